"""Cells, and the ways between spaces, as people list them."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from rollkeep.model.geometry import CellGrid, Link, cell_name
from rollkeep.model.maps import Map
from rollkeep.model.names import fold, named
from rollkeep_tables.errors import Refusal

ALL = "all"
_DASH = re.compile(r"\s*(?:[-–—:]|\.\.|\bto\b)\s*", re.IGNORECASE)


def read_cells(board: Map, typed: str) -> list[str]:
    """A list such as "C4, D5", which on a grid may hold blocks such as "A1-C3". Or "all"."""
    if fold(typed) == ALL and not named(typed, board.cells):
        return board.cells
    if isinstance(grid := board.shape, CellGrid):
        parts = re.split(r"[,;\s]+", re.sub(r"(?<=\b[^\W\d]) (?=\d)", "", _DASH.sub("-", typed)))
        cells = [cell for part in parts if part for cell in _block(grid, part)]
    else:
        cells = [board.cell(part.strip()) for part in re.split("[,;]", typed) if part.strip()]
    if not cells:
        raise Refusal(f"Name some cells, such as {board.cells[0]}, or say {ALL}.")
    return list(dict.fromkeys(cells))


def read_chains(typed: str) -> Iterator[list[str]]:
    """The spaces of each chain in "Gate - Hall - Vault, Hall - Tower"."""
    # Where some dash has a space beside it, the others belong to names such as Half-Moon Inn.
    dash = r"\s-+>?|-+>?\s|[–—>→]" if re.search(r" -|- |[–—→]", typed) else "->|[->]"
    for chain in re.split("[,;\n]", typed):
        yield list(filter(None, (" ".join(part.split()) for part in re.split(dash, chain))))


def joined(chains: Iterable[Iterable[str]]) -> tuple[list[str], list[Link]]:
    """The spaces, each as it was first spelled, and the links between them."""
    names: dict[str, str] = {}
    links = [link for chain in chains for link in pairwise([names.setdefault(fold(space), space) for space in chain])]
    return list(names.values()), links


def _block(grid: CellGrid, typed: str) -> list[str]:
    first, _, last = typed.partition("-")
    if last.isdecimal():  # C-4 is one cell.
        return [grid.read(typed)]
    corners = [grid.position(grid.read(corner)) for corner in (first, last or first)]
    columns, rows = (range(min(ends), max(ends) + 1) for ends in zip(*corners, strict=True))
    return [cell for row in rows for column in columns if (cell := cell_name(column, row)) not in grid.holes]
