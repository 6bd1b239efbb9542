"""/map: making maps, looking at them, and their terrain, labels and fog."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Literal

from rollkeep.builtin.authors import note_author, require_author, require_fog_lifter
from rollkeep.builtin.maps.access import (
    Cell,
    Cells,
    MapName,
    cell_names,
    find_map,
    map_to_change,
    public_data,
    shown,
    terrain_names,
    unseen,
)
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.saved.documents import MAPS
from rollkeep.model.cell_lists import joined, read_cells, read_chains
from rollkeep.model.commands import Option, command
from rollkeep.model.geometry import MAX_SIDE
from rollkeep.model.maps import MAX_MAPS, MAX_NAME, Map, lifted, some_cells
from rollkeep.model.names import fold, named
from rollkeep.model.replies import Button, Reply
from rollkeep.pictures.maps import is_cropped, map_picture
from rollkeep_tables.errors import Refusal

FIRST_NAME, NO_TERRAIN, MOVE_BUTTONS = "map", "none", 5
NewName = Annotated[str | None, Option("What to call it.", length=32)]
Fogged = Annotated[bool, "Start with fog over all of it."]


@command("map new")
def new(
    ctx: CoreContext,
    grid: Annotated[Literal["hex", "square"], "The shape of its cells."],
    width: Annotated[int, Option("Columns, lettered from A.", low=1, high=MAX_SIDE)],
    height: Annotated[int, Option("Rows, numbered from 1.", low=1, high=MAX_SIDE)],
    name: NewName = None,
    diagonals: Annotated[bool, "Squares that share a corner are neighbours."] = False,
    fog: Fogged = False,
) -> Reply:
    """Make a map of hexes or squares."""
    return _add(ctx, Map.grid(grid, width, height, diagonals=diagonals), name, fog)


@command("map spaces")
def spaces(
    ctx: CoreContext,
    links: Annotated[str, Option("Such as Gate - Hall - Vault, Hall - Tower.", length=4_000, multiline=True)],
    name: NewName = None,
    fog: Fogged = False,
) -> Reply:
    """Make a map of named spaces and the ways between them."""
    return _add(ctx, Map.spaces(*joined(read_chains(links))), name, fog)


@command("map show")
def show(
    ctx: CoreContext,
    map: MapName = None,
    near: Annotated[str | None, Option("The cell or token to centre a large map on.", suggest=cell_names)] = None,
    whole: Annotated[bool, "Draw all of a large map, however small its cells."] = False,
) -> Reply:
    """Draw the map."""
    name, board = find_map(ctx, map, near or "")
    tokens = board.seen().tokens
    if near and (token := named(near, tokens)):
        near = tokens[token].at
    if is_cropped(board) and not whole:
        ctx.button(Button("Whole map", "map show", {"map": name, "whole": 1}))
    if "/" not in name and len(tokens) <= MOVE_BUTTONS:
        ctx.button(*(Button(f"Move {token}", "map move", {"name": token, "map": name}) for token in tokens))
    picture = map_picture(board, near=near, whole=whole)
    return Reply(board.title or "The map", picture, data={"map": name, **public_data(board)})


@command("map peek", access="seated_gm")
def peek(ctx: CoreContext, map: MapName = None) -> Reply:
    """Look under the fog. The channel is told that you looked."""
    ctx.require_witnesses()
    board = find_map(ctx, map)[1]
    if not board.fog:
        raise Refusal("This map has no fog, so /map show has all of it.")
    ctx.log_event(undoable=False)
    ctx.aside(map_picture(replace(board, fog=[]), whole=True))
    return Reply(f"{ctx.member.seat} looked under the fog.")


@command("map delete", access="gm")
def delete(ctx: CoreContext, map: MapName = None) -> Reply:
    """Delete a map, with all that is on it."""
    name = find_map(ctx, map)[0]
    if "/" in name:
        raise Refusal(f"{name} belongs to an expansion, whose game needs it. Setting that game up again replaces it.")
    require_author(ctx, "delete", "map", [name])
    del ctx.documents.open(MAPS)[name]
    return Reply(f"The map “{name}” is deleted.", "/undo brings it back.")


def _kinds(ctx: CoreContext, given: Mapping[str, str]) -> list[str]:
    return [*terrain_names(ctx, given), "forest", "water", "mountain", "wall", "road", NO_TERRAIN]


@command("map terrain", access="gm")
def terrain(
    ctx: CoreContext,
    cells: Cells,
    kind: Annotated[str, Option("Any word, such as forest. Or none.", length=24, suggest=_kinds)],
    blocked: Annotated[bool | None, "Whether tokens are kept out of this terrain."] = None,
    map: MapName = None,
) -> Reply:
    """Give cells a terrain."""
    board = map_to_change(ctx, map)[1]
    chosen, kind = read_cells(board, cells), "" if fold(kind) == NO_TERRAIN else kind.lower()
    board.paint(chosen, kind, blocked=blocked)
    return _changed(
        ctx, board, chosen, f"{some_cells(chosen)}: {kind or 'no terrain'}{', blocked' * (kind in board.blocked)}."
    )


@command("map label")
def label(
    ctx: CoreContext,
    at: Cell,
    text: Annotated[str | None, Option("Left out, the label is rubbed out.", length=MAX_NAME)] = None,
    map: MapName = None,
) -> Reply:
    """Write on a cell."""
    board = map_to_change(ctx, map)[1]
    if (cell := board.cell(at)) in board.fog:
        ctx.require_access("gm")
    board.label(cell, text or "")
    return _changed(ctx, board, [cell], f"{cell} is labelled “{text}”." if text else f"{cell} has no label.")


@command("map fog", access="gm")
def cover(ctx: CoreContext, cells: Cells, map: MapName = None) -> Reply:
    """Hide cells, with whatever is on them or is put there."""
    board = map_to_change(ctx, map)[1]
    board.cover(chosen := read_cells(board, cells))
    return shown(board, f"Fog covers {some_cells(chosen)}.")


@command("map reveal", access="gm")
def reveal(ctx: CoreContext, cells: Cells, map: MapName = None) -> Reply:
    """Lift the fog from cells."""
    name, board = map_to_change(ctx, map)
    require_fog_lifter(ctx, name)
    before = board.seen()
    board.reveal(read_cells(board, cells))
    if not (chosen := lifted(before, board)):
        raise Refusal("There is no fog there.")
    board.focus = chosen[len(chosen) // 2]
    return shown(board, f"The fog lifts from {some_cells(chosen)}.")


def _add(ctx: CoreContext, board: Map, name: str | None, fog: bool) -> Reply:
    ctx.require_player()
    maps = ctx.documents.open(MAPS)
    if name is None and FIRST_NAME in maps:
        name = next(other for number in range(2, len(maps) + 2) if (other := f"Map {number}").lower() not in maps)
    key = fold(name or FIRST_NAME)
    if "/" in key:
        raise Refusal("Only an expansion's maps have a / in their names. Choose another name.")
    if key in maps:
        raise Refusal(f"There is already a map called {key}. Choose another name, or /map delete it first.")
    if sum("/" not in other for other in maps) >= MAX_MAPS:
        raise Refusal(f"A campaign has at most {MAX_MAPS} maps of its own. Drop one with /map delete.")
    if fog:
        ctx.require_access("gm")
        board.cover(board.cells)
    note_author(ctx, "map", [key])
    board.title, maps[key] = name or "", board
    return Reply(
        f"The map “{name}” is ready." if name else "The map is ready.",
        f"Put a token on it with /map place name:Scout at:{board.cells[0]}",
        map_picture(board),
        data={"map": key, **public_data(board)},
    )


def _changed(ctx: CoreContext, board: Map, cells: list[str], headline: str) -> Reply:
    is_hidden = not set(board.fog).isdisjoint(cells)
    return unseen(ctx, headline) if is_hidden else shown(board, headline, cells[len(cells) // 2])
