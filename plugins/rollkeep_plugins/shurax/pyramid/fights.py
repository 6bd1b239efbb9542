"""Combat stays on the cards: say what is faced, ask how it ended, and deal with that."""

from rollkeep_plugins.shurax.bosses.idryil import swarm_beaten
from rollkeep_plugins.shurax.bosses.record import vanquish
from rollkeep_plugins.shurax.counters import VITALS
from rollkeep_plugins.shurax.pyramid.exits import leave
from rollkeep_plugins.shurax.pyramid.galleries.dream import die_dreaming
from rollkeep_plugins.shurax.pyramid.scene import Scene, step
from rollkeep_plugins.shurax.pyramid.settings import GUARD_LEVEL, TOP_GUARD_LEVEL
from rollkeep_plugins.shurax.resuming import named
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.vitals import damage

WON, FLED, LOST = ENDINGS = ("Won", "Fled", "Lost")
GUARDS, FLEEING_DAMAGE = "the Guards", 3


@step
def fight(scene: Scene, foe: str, boss: bool = False, swarm: bool = False) -> None:
    end_fight(scene, scene.choose("ending", f"How did the fight with {foe} end?", ENDINGS), foe, boss, swarm)


def end_fight(scene: Scene, ending: str, foe: str, boss: bool = False, swarm: bool = False) -> None:
    if ending == FLED:
        _flee(scene, foe)
    elif ending == LOST:
        _lose(scene, foe)
    else:
        scene.say(f"The party beats {foe}.")
        if boss:
            scene.gained += vanquish(scene.ctx, foe)
        if swarm:
            swarm_beaten(scene.ctx)


def meet_guards(scene: Scene) -> None:
    (kind,) = scene.ctx.roll_table("guards")
    scene.say(f"Fight the Guards, as {kind.text}, at {guard_level(scene.ctx)}. They take no bribes.")
    scene.say("If they last 4 rounds, they gain 2 Outlast at the end of every round.")
    scene.pyramid.guards_met += 1


def guard_level(ctx: Ctx) -> str:
    """The Level of the next Guards that the party meets."""
    printed, rise = ctx.setting(GUARD_LEVEL), min(ctx.state.pyramid.guards_met, TOP_GUARD_LEVEL - 1)
    if printed is not None:
        return f"Level {min(printed + rise, TOP_GUARD_LEVEL)}"
    return f"their card's Level +{rise} ({TOP_GUARD_LEVEL} at most)" if rise else "their card's Level"


def _flee(scene: Scene, foe: str) -> None:
    for hero in scene.heroes():
        for vital in VITALS:
            damage(scene.ctx, hero, vital, FLEEING_DAMAGE, nonlethal=True)
    scene.cut_short()
    route, expedition = scene.pyramid.route, scene.pyramid.expedition
    behind = min(route.position + (1 if route.backtracking else -1), route.last) if route else 0
    whither = f"to Chamber {behind}" if behind else "by one Chamber"
    scene.say(f"The party flees from {foe}, back {whither}, for {FLEEING_DAMAGE} Nonlethal Health and Energy each.")
    if not (route and expedition):
        return
    if behind:
        route.move_to(behind)
    elif expedition.dream:
        route.stuck = True
    else:
        leave(scene, expedition)


def _lose(scene: Scene, foe: str) -> None:
    if dream := scene.pyramid.dream:
        sleepers = named(scene.ctx, dream.asleep)
        scene.need(sleepers, *VITALS)
        scene.say(f"The party falls to {foe}, but only in its dream.")
        for hero in sleepers:
            die_dreaming(scene, dream, hero)
    else:
        scene.say(f"The party falls to {foe}.")
        if scene.pyramid.route:
            scene.pyramid.expedition = None
            scene.say("The expedition is over. If that was a slip, /undo takes it back.")
    scene.cut_short()
