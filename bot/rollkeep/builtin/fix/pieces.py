"""Fix › A piece: the tokens on the maps, and the pieces that a game keeps in its state."""

from collections.abc import Iterator
from functools import partial

from rollkeep.builtin.fix.entries import (
    MOST_CHOICES,
    VALUE,
    Change,
    Entry,
    Node,
    Typed,
    folder,
    from_to,
    in_secret,
    in_words,
)
from rollkeep.builtin.fix.state import states
from rollkeep.builtin.maps.access import live_maps
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.maps import Map
from rollkeep.model.replies import Field
from rollkeep_tables.errors import Refusal

PROMPT = "Which piece? If it is not listed, go back and look under “A number”."


def contents(ctx: CoreContext) -> Iterator[Node]:
    maps = live_maps(ctx)
    for name, board in reversed(maps.items()):
        tokens = list(_tokens(ctx, board))
        yield from folder(in_words(name.rpartition("/")[2]), tokens) if len(maps) > 1 else tokens
    for state in states(ctx):
        yield from state.pieces(state.value, type(state.value))


def _tokens(ctx: CoreContext, board: Map) -> Iterator[Node]:
    """Only the GM is shown those under the fog."""
    choices = tuple(cells) if len(cells := board.cells) <= MOST_CHOICES else ()
    for name, token in (board if ctx.member.gm else board.seen()).tokens.items():
        box = Field(VALUE, "Where does it stand?", default=token.at, choices=choices)
        yield Entry(name, token.at, box, partial(_move, ctx, board, name))


def _move(ctx: CoreContext, board: Map, name: str, title: str, typed: Typed) -> Change:
    old, new = board.tokens[name].at, board.cell(str(typed))
    if new in board.fog and not ctx.member.gm:
        raise Refusal(f"{new} is under fog, where only a GM can put a piece.")
    board.move(name, new)
    change = from_to(title, old, new)
    return in_secret(ctx, change, "something under the fog") if {old, new} & {*board.fog} else change
