"""What only the base game's rulebook says. A server is asked once, and the answers are a card in its library."""

from collections.abc import Sequence

from rollkeep.api import KEEPER, Field, Refusal, Reply, Seat, step
from rollkeep_plugins.uprising.card_kinds import CORE_RULEBOOK, RULES
from rollkeep_plugins.uprising.state import Ctx

ENTER, NONE = "Enter the core rules", "None of these"


def unknown(ctx: Ctx) -> list[Field]:
    known = ctx.cards.get(RULES, CORE_RULEBOOK).fields
    return [each for each in RULES.fields if each.name not in known]


def holds(ctx: Ctx, rule: str) -> bool:
    return _answer(ctx, rule) == "yes"


def _answer(ctx: Ctx, rule: str) -> int | str:
    if (answer := ctx.cards.get(RULES, CORE_RULEBOOK).fields.get(rule)) is None:
        raise Refusal(f"The library lacks one of the core rules. Tap “{ENTER}” in /play first.")
    return answer


def number(ctx: Ctx, rule: str) -> int:
    return int(_answer(ctx, rule))


@step("rules.ask")
def ask(ctx: Ctx, _: str = "") -> Reply | None:
    if not (missing := unknown(ctx)):
        return None
    answers: dict[str, int | str] = {}
    if claims := {each.name: each.label for each in missing if each.choices}:
        prompt = "Which of these are true in the core rulebook, if a Skull is 1 damage? This server is asked only once."
        says = {NONE: "None of these rules holds.", "": "The core rulebook has these rules: {}."}
        true = ctx.choose("claims", prompt, claims | {NONE: NONE}, by=KEEPER, picks=(1, len(claims)), says=says)
        true = settled(ctx, true, NONE, KEEPER)
        answers |= {name: "yes" if name in true else "no" for name in claims}
    if boxes := [each for each in missing if not each.choices]:
        prompt = "Which numbers does the core rulebook give? Enter 0 where it gives nothing."
        answers |= ctx.fill_in("numbers", prompt, "Enter the numbers", boxes, by=KEEPER)
    ctx.cards.remember(RULES, CORE_RULEBOOK, **answers)
    return Reply("The server remembers these rules.", f"/cards set corrects one, on the card “{CORE_RULEBOOK}”.")


def settled(ctx: Ctx, picks: list[str], none: str, by: Sequence[Seat]) -> list[str]:
    """In a step, the other picks. If they came with "none", those who were asked say which they mean."""
    others = [pick for pick in picks if pick != none]
    if others and none in picks:
        ways = {"others": "The ones that I picked", "none": "None at all"}
        meant = ctx.choose(f"meant by {picks}", "You picked some, and also none. Which do you mean?", ways, by=by)
        return others if meant == "others" else []
    return others
