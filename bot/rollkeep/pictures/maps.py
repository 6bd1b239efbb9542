"""A map as a picture, with its alt text and its text form."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from math import dist

from rollkeep.model.blocks import Picture
from rollkeep.model.geometry import CellGrid, Position, cell_name
from rollkeep.model.maps import Map, stack
from rollkeep.model.text import clip, counted
from rollkeep.pictures.map_drawings import GridDrawing, SpacesDrawing

UNCUT, WINDOW, WIDEST, LEAST = 11, 9, 13, (7, 3)
"""In cells: the largest grid that is drawn whole, the most of a larger one, the same with marks, and the least."""
BRIEF = 400


def map_picture(
    board: Map,
    *,
    near: str | None = None,
    whole: bool = False,
    brief: bool = False,
    marked: Iterable[str] = (),
    badges: Mapping[str, str] | None = None,
) -> Picture:
    """What the fog leaves in sight. Unless `whole`, a large grid is cut to what lies `near` the latest move.

    `marked` are the cells in reach, or a question's values: those that end in a cell's name mark it.
    `badges` are a few characters to show with tokens, by name, such as "5 HP". The text form of a `brief` one gives
    the tokens alone.
    """
    seen, shape = replace(board.seen(), focus=""), board.shape
    endings = {value.split(" ", n)[-1] for value in marked for n in range(value.count(" ") + 1)}
    marks = tuple(cell for cell in shape.cells if cell in endings) if endings else ()
    worn = {name: badge for name, badge in (badges or {}).items() if name in seen.tokens}
    drawing: GridDrawing | SpacesDrawing
    if isinstance(shape, CellGrid):
        about, title = f"A {shape.kind} map, A1 to {cell_name(shape.width - 1, shape.height - 1)}", seen.title
        columns, rows = range(shape.width), range(shape.height)
        if is_cropped(board) and not whole:
            columns, rows = _window(seen, shape, seen.cell(near) if near else board.focus or "A1", marks)
            part = f"{cell_name(columns[0], rows[0])} to {cell_name(columns[-1], rows[-1])}"
            about, title = f"{about}, drawn from {part}", f"{title}, part of the map" if title else "Part of the map"
        drawing = GridDrawing(seen, shape, title, columns, rows, marks, worn)
    else:
        about = f"A map of {counted(len(shape.positions), 'space')}"
        drawing = SpacesDrawing(seen, shape, seen.title, marks, worn)
    tokens = f"Tokens: {_tokens(seen, worn)}" if seen.tokens else ""
    lines = tuple(filter(None, [about, tokens, f"In reach: {_runs(seen, marks)}" if marks else "", *_ground(seen)]))
    alt = ". ".join(filter(None, [seen.title, *lines])) + "."
    return Picture(drawing, alt, (clip(tokens or about, BRIEF),) if brief else lines, "map")


def is_cropped(board: Map) -> bool:
    return isinstance(board.shape, CellGrid) and max(board.shape.width, board.shape.height) > UNCUT


def _window(board: Map, grid: CellGrid, centre: str, marked: Iterable[str]) -> tuple[range, range]:
    """The columns and rows of all that is marked, and then of as much as fits: tokens, labels and terrain, in turn."""
    middle, held = grid.position(centre), list(map(grid.position, marked))

    def hold(cells: Iterable[str], most: int) -> None:
        for place in sorted(map(grid.position, cells), key=lambda place: dist(place, middle)):
            if all(max(axis) - min(axis) < most for axis in zip(place, *_corners(held), strict=True)):
                held[:] = _corners([*held, place])

    hold([centre, *grid.neighbours(centre)], WIDEST)
    hold((token.at for token in board.tokens.values()), WINDOW)
    if not marked:
        hold(board.labels, WINDOW)
        hold(board.terrain, WINDOW)
    first, last = _corners(held)
    return _at_least(first[0], last[0], LEAST[0], grid.width), _at_least(first[1], last[1], LEAST[1], grid.height)


def _corners(places: list[Position]) -> list[Position]:
    """Of the box that holds them."""
    across, down = [x for x, _ in places], [y for _, y in places]
    return [(min(across), min(down)), (max(across), max(down))] if places else []


def _at_least(first: int, last: int, least: int, length: int) -> range:
    size = min(max(last - first + 1, least), length)
    start = max(min((first + last + 1 - size) // 2, length - size), 0)
    return range(start, start + size)


def _tokens(board: Map, badges: Mapping[str, str]) -> str:
    cells = defaultdict(list)
    for name, token in board.tokens.items():
        about = ", ".join(filter(None, [token.side, badges.get(name)]))
        cells[token.at].append(stack(name, token) + (f" ({about})" if about else ""))
    return " · ".join(f"{', '.join(names)} at {cell}" for cell, names in cells.items())


def _ground(board: Map) -> Iterator[str]:
    if board.labels:
        yield "Labels: " + " · ".join(f"{cell} {label}" for cell, label in board.labels.items())
    for kind in dict.fromkeys(board.terrain.values()):
        cells = [cell for cell, other in board.terrain.items() if other == kind]
        yield f"{kind.capitalize()}{' (blocked)' * (kind in board.blocked)}: {_runs(board, cells)}"
    if board.fog:
        yield f"Fog: {_runs(board, board.fog)}"
    if not isinstance(board.shape, CellGrid) and board.shape.links:
        yield "Links: " + ", ".join(f"{first}–{second}" for first, second in board.shape.links)


def _runs(board: Map, cells: Iterable[str]) -> str:
    """Cells that follow each other down a column are written as one run: C1–C4."""
    if not isinstance(board.shape, CellGrid):
        return ", ".join(cells)
    runs: list[list[str]] = []
    for column, row in sorted(map(board.shape.position, cells)):
        if runs and runs[-1][-1] == cell_name(column, row - 1):
            runs[-1][1:] = [cell_name(column, row)]
        else:
            runs.append([cell_name(column, row)])
    return ", ".join("–".join(run) for run in runs)
