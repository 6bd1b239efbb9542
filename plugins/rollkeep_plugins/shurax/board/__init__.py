"""What /play and the status show."""

from rollkeep.api import Block, Progress
from rollkeep_plugins.shurax.board import fight, overland, pyramid, ravager, sheets
from rollkeep_plugins.shurax.rules.ravager.setup import enter_deck
from rollkeep_plugins.shurax.state import Ctx


def progress(ctx: Ctx) -> Progress | None:
    state = ctx.state
    if state.is_being_set_up or state.overland.ravager_seat is not None or ctx.running(enter_deck):
        return Progress(0)
    return Progress(state.turn, state.has_ended) if state.is_in_use else None


def turn(ctx: Ctx) -> str:
    """A Game Turn in the Black Pyramid can hold many Chambers, so each is a point to go back to."""
    state, name = ctx.state, f"Game Turn {ctx.state.turn}"
    if state.is_being_set_up:
        return ""
    if state.ravager.battle:
        return f"{name}, end battle"
    if state.ravager.phase:
        return f"{name}, Villain phase"
    if route := state.pyramid.route:
        return f"{name}, {'Dream ' if state.pyramid.dream else ''}Chamber {route.position}"
    return name


def blocks(ctx: Ctx) -> list[Block]:
    """The viewer's own sheet comes first, and the map last."""
    parts = (sheets.own_sheets, fight.board, sheets.board, ravager.board, pyramid.board, overland.board)
    return [block for part in parts for block in part(ctx)]
