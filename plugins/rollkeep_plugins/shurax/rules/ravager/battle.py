"""The end battle: who may start it, the declared Abilities and the outcome. end_battle.py runs it in the tracker."""

from collections.abc import Iterator
from itertools import combinations

from rollkeep.api import KEEPER, Action, Field, Question, Refusal, Reply, listed, menu
from rollkeep_plugins.shurax.rules.basics.ladders import difficulty, is_moderate_or_higher
from rollkeep_plugins.shurax.rules.ravager import sheet
from rollkeep_plugins.shurax.rules.world.ending import end_game
from rollkeep_plugins.shurax.settings import ABILITY_NAMES, read_ability_names
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.ravager import MAX_FIGURE, Battle, Outcome, RavagerState

RANKS_TO_ATTACK, DECLARED = 18, 3


def ravage(ravager: RavagerState) -> str:
    """What Might gives in the battle."""
    effects = [f"the Ravager has Defend {ravager.might}"]
    if ravager.might >= 5:
        effects.append(f"the heroes' Stat Tests roll at +{ravager.might // 5}")
    if ravager.might >= 10:
        effects.append("a targeted Health or Energy is Raised by 5 for each Vital that is not targeted")
    return f"By Ravage, {listed(effects)}."


def check_attack(ctx: Ctx) -> None:
    sheet.own_phase(ctx)
    total = sum(ctx.state.ravager.ranks.values())
    if total < RANKS_TO_ATTACK:
        raise Refusal(f"The Ravager can start the end battle once its ranks total {RANKS_TO_ATTACK}. They are {total}.")


def attack(ctx: Ctx) -> Reply:
    return start(ctx, by_heroes=False)


def start(ctx: Ctx, *, by_heroes: bool) -> Reply:
    ravager = sheet.game(ctx)
    ravager.battle = Battle(heroes_may_flee=by_heroes)
    return Reply(
        ctx.recap("The heroes begin the end battle." if by_heroes else "The Ravager begins the end battle."),
        sheet.summary(ravager, "health", "energy", "outlast"),
        ravage(ravager),
        f"On {difficulty(ctx)}, it {'uses all 6' if is_moderate_or_higher(ctx) else 'declares 3'} Abilities a round.",
        f"{'Only the heroes may' if by_heroes else 'Nobody may'} Flee.",
    )


@menu("ravager.battle")
def reports(ctx: Ctx, ravager: bool, heroes: bool) -> Iterator[Action]:
    """For a battle on the cards: the buttons of whoever plays these sides."""
    if ravager and not is_moderate_or_higher(ctx):
        yield Action("Declare Abilities", _declare)
    yield Action("Ravager killed", claim, "killed")
    yield Action("Ravager Subdued", claim, "subdued")
    yield Action("Heroes fell", claim, "heroes fell")
    if heroes and under_way(ctx).heroes_may_flee:
        yield Action("Heroes fled", _flee)


def claim(ctx: Ctx, outcome: Outcome) -> Reply:
    """Only the Ravager's own defeat needs nobody else's word."""
    if outcome != "heroes fell" and sheet.game(ctx).battle is None:
        raise Refusal("The heroes can win only in the end battle. Start it with /ravager battle.")
    what = f"end the game with {'the heroes fallen' if outcome == 'heroes fell' else f'the Ravager {outcome}'}"
    if ctx.seat != sheet.seat(ctx):
        ctx.require_consent(what, of=sheet.seat(ctx))
    elif outcome == "heroes fell":
        ctx.require_consent(what)
    return finish(ctx, outcome)


def _flee(ctx: Ctx) -> Reply:
    ctx.state.ravager.battle = None
    return Reply(ctx.recap("The heroes Flee the end battle."), "The Ravager's Vitals stay as the battle left them.")


def under_way(ctx: Ctx) -> Battle:
    battle = sheet.game(ctx).battle
    if battle is None:
        raise Refusal("The end battle has not begun. Start it with /ravager battle.")
    return battle


def _declare(ctx: Ctx) -> Reply:
    """For a battle on the cards. After the first round, each legal set is a button."""
    battle, known = under_way(ctx), ctx.setting(ABILITY_NAMES)
    box = Field("names", "Six names, with commas between them", multiline=True, example="A, B, C, D, E, F")
    prompt = "What are the six Abilities on the Ravager's mat called? I ask only once."
    names = read_ability_names(known or ctx.fill_in("six", prompt, "Name them", [box], by=KEEPER)["names"])
    picked = choose_three(ctx, battle, names, {})
    if not known:
        ctx.configure(ABILITY_NAMES, ", ".join(names))
    battle.round, battle.declared = min(battle.round + 1, MAX_FIGURE), picked
    return Reply(f"In round {battle.round}, the Ravager uses {listed(picked)}.")


def choose_three(ctx: Ctx, battle: Battle, names: list[str], also: dict[str, str]) -> list[str]:
    """In a step, three Abilities of which one at most was used in the last round. Empty for an option of `also`."""
    seat = sheet.seat(ctx)
    legal = {listed(three): three for three in combinations(names, DECLARED) if len({*three} & {*battle.declared}) < 2}
    prompt = f"Which {DECLARED} Abilities do you use in round {battle.round + 1}?"
    if battle.declared:
        options = also | {three: three for three in legal}
        return list(legal.get(ctx.choose("set", prompt, options, by=seat, harmless=next(iter(options))), ()))
    asked = [Question("three", prompt, names, by=seat, picks=(DECLARED, DECLARED))]
    if also:
        asked.append(Question("other", "Or spare the heroes this wait.", also, by=seat, harmless=next(iter(also))))
    name, picked = ctx.ask_any(*asked)
    return list(picked) if name == "three" else []


def finish(ctx: Ctx, outcome: Outcome) -> Reply:
    return end_game(ctx, "fallen" if outcome == "heroes fell" else outcome)
