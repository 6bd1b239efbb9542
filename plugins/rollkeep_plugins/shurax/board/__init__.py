"""What /play and the status show."""

from rollkeep.api import Block, Progress
from rollkeep_plugins.shurax.board import overland, pyramid, ravager, sheets
from rollkeep_plugins.shurax.rules.ravager.setup import enter_deck
from rollkeep_plugins.shurax.state import Ctx


def progress(ctx: Ctx) -> Progress | None:
    state = ctx.state
    if state.is_being_set_up or state.overland.ravager_seat is not None or ctx.running(enter_deck):
        return Progress(0)
    return Progress(state.turn, state.has_ended) if state.is_in_use else None


def blocks(ctx: Ctx) -> list[Block]:
    return [*sheets.board(ctx), *overland.board(ctx), *pyramid.board(ctx), *ravager.board(ctx)]
