"""The Villain phases that the party owes. Each one ends a Game Turn."""

from rollkeep.api import Refusal
from rollkeep_plugins.shurax.game_turn import end_turn
from rollkeep_plugins.shurax.pyramid.scene import Scene
from rollkeep_plugins.shurax.pyramid.state import MAX_OWED
from rollkeep_plugins.shurax.ravager.calling import call_ravager
from rollkeep_plugins.shurax.state import Ctx


def owe_villain_phase(scene: Scene) -> None:
    """A dream has none."""
    if not scene.pyramid.dream:
        scene.pyramid.villain_phases = min(scene.pyramid.villain_phases + 1, MAX_OWED)
        scene.ctx.changed(f"Villain phases owed: {scene.pyramid.villain_phases}")
        call_ravager(scene.ctx)


def settle_villain_phase(ctx: Ctx) -> None:
    """A Villain phase has been played, whether the Pyramid was owed it or not. The next Game Turn begins."""
    pyramid = ctx.state.pyramid
    pyramid.villain_phases = max(pyramid.villain_phases - 1, 0)
    end_turn(ctx)


def show_the_way(ctx: Ctx) -> None:
    """Put the party's buttons below the Ravager's phase, which has pushed them out of sight."""
    scene = Scene(ctx)
    if scene.pyramid.route and not scene.pyramid.villain_phases and scene.is_at("crossroads"):
        scene.ask_again()
        scene.play()


def catch_up(ctx: Ctx) -> None:
    """Moving on says that the group has played its Villain phases. In One vs. All, only the Ravager can say so."""
    if ctx.state.pyramid.villain_phases and ctx.state.ravager.playing:
        raise Refusal(f"A Villain phase comes first. {ctx.state.ravager.seat} plays it with /ravager phase.")
    while ctx.state.pyramid.villain_phases:
        settle_villain_phase(ctx)
