"""Passing the move to the Ravager, for the parts of the game that reach a Villain phase."""

from typing import Any

from rollkeep.api import Context


def call_ravager(ctx: Context[Any]) -> bool:
    """Hand the Ravager its phase. False, with nothing done, if no game of One vs. All is under way."""
    ravager = ctx.state.ravager
    if ravager.playing:
        ctx.turns.hand_to(ravager.seat, task="play the Villain phase with /ravager phase")
    return bool(ravager.playing)
