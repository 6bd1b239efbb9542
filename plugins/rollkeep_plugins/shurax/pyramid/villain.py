"""The Villain phases that the party owes. Each one ends a Game Turn."""

from rollkeep.api import Refusal
from rollkeep_plugins.shurax.game_turn import end_turn
from rollkeep_plugins.shurax.pyramid.scene import TASK, Scene
from rollkeep_plugins.shurax.pyramid.state import MAX_OWED
from rollkeep_plugins.shurax.ravager.calling import call_ravager
from rollkeep_plugins.shurax.state import Ctx


def owe_villain_phase(scene: Scene) -> None:
    """A dream has none."""
    if not scene.pyramid.dream:
        scene.pyramid.villain_phases = min(scene.pyramid.villain_phases + 1, MAX_OWED)
        scene.ctx.changed(f"Villain phases owed: {scene.pyramid.villain_phases}")
        call_ravager(scene.ctx)


def settle_villain_phase(ctx: Ctx) -> bool:
    """Mark one phase as played, and begin the next Game Turn. False, with nothing done, if none is owed."""
    pyramid = ctx.state.pyramid
    if not pyramid.villain_phases:
        return False
    pyramid.villain_phases -= 1
    end_turn(ctx)
    if pyramid.villain_phases:
        call_ravager(ctx)
    elif ctx.state.ravager.playing:
        ctx.turns.stop()
        if pyramid.route and ctx.party.heroes:
            ctx.turns.hand_to(*(hero.seat for hero in ctx.party.heroes), task=TASK)
    return True


def catch_up(ctx: Ctx) -> None:
    """Moving on says that the group has played its Villain phases. In One vs. All, only the Ravager can say so."""
    if ctx.state.pyramid.villain_phases and ctx.state.ravager.playing:
        raise Refusal(f"A Villain phase comes first. {ctx.state.ravager.seat} plays it with /ravager phase.")
    while settle_villain_phase(ctx):
        pass
