"""/map: placing, moving and removing tokens."""

from collections.abc import Mapping
from itertools import count as numbers
from typing import Annotated

from rollkeep.builtin.authors import require_fog_lifter
from rollkeep.builtin.maps.access import (
    Cell,
    MapName,
    TokenName,
    cell_names,
    find_token,
    live_maps,
    map_to_change,
    shown,
    token_name,
    token_names,
    unseen,
)
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.commands import Option, command, continuation
from rollkeep.model.geometry import CellGrid
from rollkeep.model.maps import MAX_COUNT, MAX_NAME, Map, Token, token_changes
from rollkeep.model.names import named
from rollkeep.model.replies import Button, Reply
from rollkeep.model.text import listed
from rollkeep_tables.errors import Refusal

STAY = ""
_ARROWS = ("↖↑↗", "←·→", "↙↓↘")


def _names(ctx: CoreContext, given: Mapping[str, str]) -> list[str]:
    return [*ctx._rules.players(), *token_names(ctx, given)]


@command("map place")
def place(
    ctx: CoreContext,
    name: Annotated[str, Option("What to call the token.", length=MAX_NAME, suggest=_names)],
    at: Cell,
    count: Annotated[int | None, Option("How many pieces are in the stack.", low=1, high=MAX_COUNT)] = None,
    side: Annotated[str | None, Option("Such as foes. Each side has its own shape and colour.", length=24)] = None,
    map: MapName = None,
) -> Reply:
    """Put a token on the map, or change one that is there."""
    board = map_to_change(ctx, map)[1]
    name = token_name(ctx, board, name)
    if (cell := board.cell(at)) in board.fog and not ctx.may_correct:
        raise Refusal(f"{cell} is under fog, where only the GM can place a token. Explore it with /map move.")
    if (known := named(name, board.tokens)) and _is_hidden(board, known) and not ctx.member.gm:
        _rename(board, known)
        known = None
    name, before = known or name, dict(board.tokens)
    was = before.get(name, Token(cell))
    board.place(name, cell, count=count or was.count, side=side or was.side)
    return _told(ctx, board, name, before)


@command("map move")
def move(
    ctx: CoreContext,
    name: TokenName,
    to: Annotated[str | None, Option("A cell such as C4. Left out, pick a neighbour.", suggest=cell_names)] = None,
    map: MapName = None,
) -> Reply:
    """Move a token."""
    key, board = map_to_change(ctx, map, name)
    name = find_token(ctx, board, name)
    ctx.withdraw(step_token, by=ctx.seat)
    if to is not None:
        return move_token(ctx, key, board, name, board.cell(to))
    if _is_hidden(board, name):
        raise Refusal(f"{name} is under the fog, so say where it goes with to:")
    start, options = board.tokens[name].at, ways_out(board, name)
    ctx.ask(step_token, f"Where does {name} go?", options | {STAY: "Stay"}, map=key, name=name, start=start)
    return shown(board, f"{name} is at {start}.", start, options)


def ways_out(board: Map, name: str) -> dict[str, str]:
    """The cells that a token in sight can step to, and their buttons' labels."""
    seen, start = board.seen(), board.tokens[name].at
    if not (cells := seen.reach(start)):
        raise Refusal(f"{name} has no way out of {start}. To put it anywhere, use /map move with to:")
    return {cell: _way(seen, start, cell) for cell in cells}


@continuation
def step_token(ctx: CoreContext, to: str, map: str, name: str, start: str) -> Reply:
    board = live_maps(ctx).get(map)
    token = board.seen().tokens.get(name) if board else None
    if not (board and token and token.at == start) or to not in (STAY, *board.neighbours(start)):
        return Reply(f"{name} is no longer at {start}, so that move is cancelled.")
    return move_token(ctx, *map_to_change(ctx, map), name, to) if to != STAY else Reply(f"{name} stays at {start}.")


@command("map remove")
def remove(ctx: CoreContext, name: TokenName, map: MapName = None) -> Reply:
    """Take a token off the map."""
    board = map_to_change(ctx, map, name)[1]
    name, before = find_token(ctx, board, name), dict(board.tokens)
    board.remove(name)
    return _told(ctx, board, name, before)


def move_token(ctx: CoreContext, key: str, board: Map, name: str, to: str) -> Reply:
    """A token in sight that goes into the fog lifts it, and finds out what is there."""
    before, start = dict(board.tokens), board.tokens[name].at
    if to == start:
        raise Refusal(f"{name} is at {to} already.")
    explores = to in board.fog and start not in board.fog
    if explores:
        if to not in board.neighbours(start):
            if not ctx.may_correct:
                raise Refusal(
                    f"{to} is under fog. Go there one step at a time, so that {name} sees what is in the way."
                )
            require_fog_lifter(ctx, key)
        board.reveal([to])
    if board.is_blocked(to):
        if explores:
            return shown(board, f"{name} finds {board.terrain[to]} at {to}, and stays at {start}.", start)
        raise Refusal(f"{to} is blocked by {board.terrain[to]}. /map place puts a token anywhere.")
    board.move(name, to)
    if start not in board.fog:
        (typed,) = ctx.named([name])
        ctx.button(Button(f"Move {typed}", "map move", {"name": typed, "map": key}))
    return _told(ctx, board, name, before)


def _told(ctx: CoreContext, board: Map, name: str, before: Mapping[str, Token]) -> Reply:
    ends = [tokens[name].at for tokens in (before, board.tokens) if name in tokens]
    headline = next(token_changes(before, board.tokens), f"{name} is at {ends[0]} already.")
    return unseen(ctx, headline) if any(cell in board.fog for cell in ends) else shown(board, headline, ends[-1])


def _is_hidden(board: Map, name: str) -> bool:
    return board.tokens[name].at in board.fog


def _rename(board: Map, hidden: str) -> None:
    """Free a hidden token's name for a player's, since refusing it would tell them what the fog hides."""
    names = (f"{hidden[: MAX_NAME - 4]} {number}" for number in numbers(2))
    board.tokens[next(name for name in names if not named(name, board.tokens))] = board.tokens.pop(hidden)


def _way(board: Map, start: str, cell: str) -> str:
    """A button's label: the direction, the cell, and what is seen there."""
    there = ["fog" * (cell in board.fog), board.labels.get(cell) or board.terrain.get(cell), *board.tokens_at(cell)[:1]]
    label = f"{cell} ({listed(filter(None, there))})" if any(there) else cell
    if not isinstance(grid := board.shape, CellGrid):
        return label
    (x1, y1), (x2, y2) = grid.position(start), grid.position(cell)
    is_slanted = grid.kind == "hex" and x1 != x2 and y1 == y2
    down = x2 % 2 - x1 % 2 if is_slanted else y2 - y1
    return f"{label} {_ARROWS[down + 1][x2 - x1 + 1]}"
