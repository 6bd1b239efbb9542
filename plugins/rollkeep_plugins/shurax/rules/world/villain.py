"""The Villain phases that the party owes. Each one ends a Game Turn."""

from rollkeep.api import step
from rollkeep_plugins.shurax.rules.basics.vitals import living
from rollkeep_plugins.shurax.rules.combat.start import is_fight_owed
from rollkeep_plugins.shurax.rules.world.calling import call_ravager
from rollkeep_plugins.shurax.rules.world.game_turn import end_turn
from rollkeep_plugins.shurax.rules.world.land import has_map
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.pyramid import MAX_OWED


def owe_villain_phase(ctx: Ctx) -> None:
    """A dream has none."""
    if not ctx.state.pyramid.dream:
        ctx.state.pyramid.villain_phases = min(ctx.state.pyramid.villain_phases + 1, MAX_OWED)
        ctx.changed("A Villain phase falls due")
        call_ravager(ctx)


def settle_villain_phase(ctx: Ctx) -> None:
    """A Villain phase has been played, whether the Pyramid was owed it or not. The next Game Turn begins."""
    pyramid = ctx.state.pyramid
    pyramid.villain_phases = max(pyramid.villain_phases - 1, 0)
    end_turn(ctx)


def catch_up(ctx: Ctx) -> bool:
    """Moving on says that the group has played its Villain phases. False if one of them ends in a fight."""
    while ctx.state.pyramid.villain_phases:
        settle_villain_phase(ctx)
    return not ctx.state.bosses.are_pending


def awaits_the_ravager(ctx: Ctx) -> bool:
    """In One vs. All, only the Ravager can say that a Villain phase has been played."""
    ravager = ctx.state.ravager
    return ravager.playing and bool(ctx.state.pyramid.villain_phases or ravager.phase)


def is_held_up(ctx: Ctx) -> bool:
    """Whether a fight, or a Villain phase that the party does not play itself, comes before its next move."""
    state = ctx.state
    is_run_by_the_bot = has_map(ctx) and (state.pyramid.villain_phases or state.has_ended or not living(ctx))
    return bool(is_run_by_the_bot) or awaits_the_ravager(ctx) or is_fight_owed(ctx)


@step("overland.villain")
def villain_phase(ctx: Ctx) -> None:
    """In a co-operative game it is the keeper who is asked."""
    if call_ravager(ctx):
        ctx.tell("Villain phase: it is the Ravager's move.")
