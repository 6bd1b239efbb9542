"""What only the base game's rulebook says. A server is asked once, and the answers are a card in its library."""

from rollkeep.api import KEEPER, Field, Question, Refusal, Reply, step
from rollkeep_plugins.uprising.card_kinds import CORE_RULEBOOK, RULES
from rollkeep_plugins.uprising.rules.basics.picks import settled
from rollkeep_plugins.uprising.state import Ctx

ENTER, NONE = "Enter the core rules", "None of these"


def unknown(ctx: Ctx) -> list[Field]:
    known = ctx.cards.get(RULES, CORE_RULEBOOK).fields
    return [each for each in RULES.fields if each.name not in known]


def holds(ctx: Ctx, rule: str) -> bool:
    return _answer(ctx, rule) == "yes"


def number(ctx: Ctx, rule: str) -> int:
    return int(_answer(ctx, rule))


def _answer(ctx: Ctx, rule: str) -> int | str:
    if (answer := ctx.cards.get(RULES, CORE_RULEBOOK).fields.get(rule)) is None:
        raise Refusal(f"The library lacks one of the core rules. Tap “{ENTER}” in /play first.")
    return answer


def question() -> Question:
    """For a game under way, whose answers someone has deleted from the library."""
    return Question(ask_again, "The library lacks some of the core rules.", [ENTER], by=KEEPER)


@step("rules.ask_again")
def ask_again(ctx: Ctx, _: str) -> Reply | None:
    return ask(ctx)


@step("rules.ask")
def ask(ctx: Ctx) -> Reply | None:
    missing = unknown(ctx)
    if not missing:
        return None
    answers: dict[str, int | str] = {}
    if claims := {each.name: each.label for each in missing if each.choices}:
        prompt = (
            "The expansion's book leaves these to the core rulebook, so look them up there. Pick all that are true, "
            "taking a Skull as 1 damage. This server is asked only once."
        )
        true = ctx.choose("claims", prompt, claims | {NONE: NONE}, by=KEEPER, picks=(1, len(claims)))
        true = settled(ctx, true, NONE, KEEPER)
        answers |= {name: "yes" if name in true else "no" for name in claims}
    if boxes := [each for each in missing if not each.choices]:
        prompt = "Which numbers does the core rulebook give? Enter 0 where it gives nothing."
        answers |= ctx.fill_in("numbers", prompt, "Enter the numbers", boxes, by=KEEPER)
    card = ctx.cards.remember(RULES, CORE_RULEBOOK, **answers)
    return Reply("The server remembers these rules.", card.summary, f"To correct one: /cards set name:{card.name}")
