"""The end battle: who may start it, the declared Abilities and the outcome. end_battle.py runs it in the tracker."""

from itertools import combinations
from typing import Literal

from rollkeep.api import Field, Refusal, Reply, Setting, listed, step
from rollkeep_plugins.shurax.ladders import difficulty, is_moderate_or_higher
from rollkeep_plugins.shurax.overland.land import has_map
from rollkeep_plugins.shurax.ravager import sheet
from rollkeep_plugins.shurax.ravager.calling import ravager_plays_heroes
from rollkeep_plugins.shurax.ravager.state import MAX_FIGURE, Battle, Outcome, RavagerState
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.valor import mark_valor

RANKS_TO_ATTACK, ABILITIES, DECLARED = 18, 6, 3
OUTCOMES: dict[Outcome, str] = {
    "killed": "The heroes win: the Ravager is killed",
    "subdued": "The heroes win: the Ravager is Subdued",
    "heroes fell": "The Ravager wins: the heroes have fallen",
}
_TRACKED = "It dies with its last Health. If you Subdue it, press Won."
_BY_HAND = "Record damage with /ravager adjust."


def _read_names(text: str) -> list[str]:
    names = [name.strip() for name in text.replace("\n", ",").split(",") if name.strip()]
    if not len(names) == len({name.casefold() for name in names}) == ABILITIES or max(map(len, names)) > 60:
        raise Refusal("Give six different names of up to 60 characters, with commas between them.")
    return names


ABILITY_NAMES = Setting[str | None](
    "shurax.battle_abilities", "The Ravager's six Abilities in the end battle, with commas.", None, check=_read_names
)


def ravage(ravager: RavagerState) -> str:
    """What Might gives in the battle."""
    effects = [f"Defend {ravager.might}"]
    if ravager.might >= 5:
        effects.append(f"+{ravager.might // 5} to the heroes' Stat Test rolls")
    if ravager.might >= 10:
        effects.append("a targeted Health or Energy is Raised by 5 for each Vital that is not targeted")
    return f"Ravage: {'; '.join(effects)}."


def check_attack(ctx: Ctx) -> None:
    sheet.own_phase(ctx)
    total = sum(ctx.state.ravager.ranks.values())
    if total < RANKS_TO_ATTACK:
        raise Refusal(f"The Ravager can start the end battle once its ranks total {RANKS_TO_ATTACK}. They are {total}.")


def start(ctx: Ctx, *, by_heroes: bool) -> Reply:
    ravager = sheet.game(ctx)
    if ravager.battle:
        raise Refusal("The end battle has already begun. /ravager finish ends the game.")
    if by_heroes and ctx.seat == ravager.seat and not ravager_plays_heroes(ctx):
        raise Refusal("Only the heroes can start the end battle on their own terms.")
    if not by_heroes:
        sheet.acting(ctx)
        check_attack(ctx)
    ravager.battle = Battle(heroes_may_flee=by_heroes)
    return Reply(
        "The heroes begin the end battle" if by_heroes else "The Ravager begins the end battle",
        sheet.summary(ravager, "health", "energy", "outlast"),
        ravage(ravager),
        f"At {difficulty(ctx)}, it {'uses all 6' if is_moderate_or_higher(ctx) else 'declares 3'} Abilities a round.",
        f"{'Only the heroes may' if by_heroes else 'Nobody may'} Flee. {_TRACKED if has_map(ctx) else _BY_HAND}",
    )


def options(ctx: Ctx, battle: Battle, *, ravager: bool, heroes: bool) -> dict[str, str]:
    """The buttons of whoever plays these sides."""
    offered = {"declare": "Declare Abilities"} if ravager and not is_moderate_or_higher(ctx) else {}
    offered |= {"killed": "Ravager killed", "subdued": "Ravager Subdued", "heroes fell": "Heroes fell"}
    return offered | ({"flee": "Heroes fled"} if heroes and battle.heroes_may_flee else {})


@step("ravager.battle")
def report(ctx: Ctx, option: Outcome | Literal["declare", "flee"]) -> Reply:
    if option == "declare":
        return declare(ctx)
    if option == "flee":
        ctx.state.ravager.battle = None
        return Reply("The heroes Flee, and the game goes on", "The Ravager's Vitals stay as the battle left them.")
    if ctx.seat != sheet.seat(ctx) or option == "heroes fell":
        ctx.require_consent(f"end the game with the outcome “{option}”")
    return finish(ctx, option)


def under_way(ctx: Ctx) -> Battle:
    battle = sheet.game(ctx).battle
    if battle is None:
        raise Refusal("The end battle has not begun. Start it with /ravager battle.")
    return battle


def declare(ctx: Ctx, *, only_legal: bool = True) -> Reply:
    """For a battle on the cards. After the first round, each legal set is a button."""
    battle, seat, known = under_way(ctx), sheet.seat(ctx), ctx.setting(ABILITY_NAMES)
    box = Field("names", "Six names, with commas between them", multiline=True, example="A, B, C, D, E, F")
    prompt = "The book does not name the six Abilities. Enter them once."
    names = _read_names(known or ctx.fill_in("six", prompt, "Name them", [box], by=seat)["names"])
    picked = choose_three(ctx, battle, names, only_legal=only_legal)
    if not known:
        ctx.configure(ABILITY_NAMES, ", ".join(names))
    battle.round, battle.declared = min(battle.round + 1, MAX_FIGURE), picked
    return Reply(f"Round {battle.round}: the Ravager uses {listed(picked)}")


def choose_three(
    ctx: Ctx, battle: Battle, names: list[str], *, only_legal: bool = True, also: dict[str, str] | None = None
) -> list[str]:
    """In a step, three Abilities of which one at most was used in the last round. Empty for an option of `also`."""
    seat = sheet.seat(ctx)
    legal = {listed(three): three for three in combinations(names, DECLARED) if len({*three} & {*battle.declared}) < 2}
    prompt = f"Which {DECLARED} Abilities in round {battle.round + 1}?"
    if battle.declared and only_legal:
        return list(legal.get(ctx.choose("set", prompt, (also or {}) | {three: three for three in legal}, by=seat), ()))
    picked: list[str] = ctx.choose("three", prompt, names, by=seat, picks=(DECLARED, DECLARED))
    if listed(picked) not in legal:
        raise Refusal(f"Two of the three must be new, and the last round's were {listed(battle.declared)}.")
    return picked


def finish(ctx: Ctx, outcome: Outcome) -> Reply:
    ravager = sheet.game(ctx)
    if outcome != "heroes fell" and ravager.battle is None:
        raise Refusal("The heroes can win only in the end battle. Start it with /ravager battle.")
    ravager.outcome, ravager.battle, ravager.phase = outcome, None, None
    if has_map(ctx):
        ctx.end_fight()
    if outcome != "heroes fell":
        mark_valor(ctx, "ravager")
    return Reply(OUTCOMES[outcome], data={"outcome": outcome})
