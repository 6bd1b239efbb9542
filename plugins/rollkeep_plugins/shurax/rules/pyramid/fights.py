"""A Chamber's fights, and what their outcomes do to the expedition.

Where the bot keeps the board, they are fought in the tracker. Otherwise the group says how each ended.
"""

from collections.abc import Sequence
from typing import Any

from rollkeep.api import step
from rollkeep_plugins.shurax.rules.basics.missing import ask_missing
from rollkeep_plugins.shurax.rules.basics.roster import heroes_called
from rollkeep_plugins.shurax.rules.basics.vitals import damage, living
from rollkeep_plugins.shurax.rules.bosses.record import vanquish
from rollkeep_plugins.shurax.rules.combat.idryil import swarm_beaten
from rollkeep_plugins.shurax.rules.combat.start import Step, begin_fight
from rollkeep_plugins.shurax.rules.pyramid.exits import give_up, leave
from rollkeep_plugins.shurax.rules.pyramid.galleries.dream import die_dreaming
from rollkeep_plugins.shurax.rules.pyramid.play import ask_keeper, ask_party, cut_short
from rollkeep_plugins.shurax.rules.world.ending import ask_if_lost
from rollkeep_plugins.shurax.rules.world.land import has_map
from rollkeep_plugins.shurax.settings import GUARD_LEVEL, TOP_GUARD_LEVEL
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.combat import BRIBED, Opponent
from rollkeep_plugins.shurax.state.counters import VITALS

WON, FLED, LOST = ENDINGS = ("Won", "Fled", "Lost")
GUARDS, FLEEING_DAMAGE = "the Guards", 3


def plan_fight(
    ctx: Ctx, foe: str, opponents: Sequence[Opponent], each_round: Step | None = None, **arguments: Any
) -> None:
    """In a step. The rest of the Chamber is played only if the party gets past."""
    if not has_map(ctx):
        ctx.then(fight, foe=foe, boss=opponents[0].kind == "Boss", swarm=any(each.swarm for each in opponents))
        return
    ctx.state.pyramid.outcome = ""
    begin_fight(ctx, foe, opponents, then=note_outcome, each_round=each_round, **arguments)
    ctx.then(after_fight)


@step("pyramid.note_outcome")
def note_outcome(ctx: Ctx, outcome: str, **_: Any) -> None:
    ctx.state.pyramid.outcome = outcome


@step("pyramid.after_fight")
def after_fight(ctx: Ctx) -> None:
    outcome = ctx.state.pyramid.outcome.title()
    ctx.wait_while(not outcome and (ctx.state.combat.owed or ctx.running(note_outcome)))
    if outcome == FLED:
        flee(ctx)
    elif outcome == LOST:
        is_real = not ctx.state.pyramid.dream
        _lose(ctx)
        if is_real:
            ctx.start(ask_if_lost)
    elif outcome not in (WON, BRIBED.title()):
        cut_short(ctx)
        if ctx.state.pyramid.route:
            ctx.state.pyramid.route.stuck = True


@step("pyramid.fight")
def fight(ctx: Ctx, foe: str, boss: bool = False, swarm: bool = False) -> None:
    end_fight(ctx, ask_party(ctx, "ending", f"How did the fight with {foe} end?", ENDINGS, fact=True), foe, boss, swarm)


def end_fight(ctx: Ctx, ending: str, foe: str, boss: bool = False, swarm: bool = False) -> None:
    if ending == FLED:
        ctx.tell(ctx.recap(f"The party flees from {foe}.", major=True))
        flee(ctx)
    elif ending == LOST:
        _lose(ctx, foe)
    else:
        ctx.tell(ctx.recap(f"The party beats {foe}.", major=True), gained=vanquish(ctx, foe) if boss else [])
        if swarm:
            swarm_beaten(ctx)


@step("pyramid.guards")
def fight_guards(ctx: Ctx) -> None:
    if has_map(ctx) and ctx.setting(GUARD_LEVEL) is None:
        levels = {str(level): f"Level {level}" for level in range(1, TOP_GUARD_LEVEL + 1)}
        prompt = "At which Level do the Guards start, by their card? I ask only once."
        ctx.configure(GUARD_LEVEL, int(ask_keeper(ctx, "level", prompt, levels)))
    plan_fight(ctx, GUARDS, [meet_guards(ctx)])


def meet_guards(ctx: Ctx) -> Opponent:
    ctx.tell(f"The party must fight the Guards, at {guard_level(ctx)}. They take no bribes.")
    (kind,), level = ctx.roll_table("guards"), _level(ctx)
    ctx.tell(f"Their type is {kind.text}. If they last 4 rounds, they gain 2 Outlast at the end of every round.")
    ctx.state.pyramid.guards_met += 1
    return Opponent("Guards", "Guards", level, type=kind.text)


def guard_level(ctx: Ctx) -> str:
    """The Level of the next Guards that the party meets."""
    if level := _level(ctx):
        return f"Level {level}"
    rise = min(ctx.state.pyramid.guards_met, TOP_GUARD_LEVEL - 1)
    return f"their card's Level +{rise} ({TOP_GUARD_LEVEL} at most)" if rise else "their card's Level"


def _level(ctx: Ctx) -> int | None:
    printed = ctx.setting(GUARD_LEVEL)
    return printed and min(printed + ctx.state.pyramid.guards_met, TOP_GUARD_LEVEL)


def flee(ctx: Ctx) -> None:
    for hero in living(ctx):
        for vital in VITALS:
            damage(ctx, hero, vital, FLEEING_DAMAGE, nonlethal=True)
    cut_short(ctx)
    route, expedition = ctx.state.pyramid.route, ctx.state.pyramid.expedition
    behind = min(route.position + (1 if route.backtracking else -1), route.last) if route else 0
    whither = f"to Chamber {behind}" if behind else "by one Chamber"
    ctx.tell(f"The party falls back {whither}. Each hero takes {FLEEING_DAMAGE} Nonlethal Health and Energy damage.")
    if not (route and expedition):
        return
    if behind:
        route.move_to(behind)
    elif expedition.dream:
        route.stuck = True
    else:
        leave(ctx, expedition)


def _lose(ctx: Ctx, foe: str = "") -> None:
    dream = ctx.state.pyramid.dream
    sleepers = heroes_called(ctx, dream.asleep) if dream else []
    ask_missing(ctx, sleepers, *VITALS)
    if foe:
        ctx.tell(ctx.recap(f"The party falls to {foe}.", major=True))
    if dream:
        ctx.tell("It was only a dream.")
        for hero in sleepers:
            die_dreaming(ctx, dream, hero)
    elif ctx.state.pyramid.route:
        give_up(ctx)
    cut_short(ctx)
