"""The shapes of maps: hex grids, square grids and named spaces. A cell is known by its name, such as C4."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import product
from math import dist, inf
from string import ascii_uppercase
from typing import Literal

from rollkeep.model.names import look_up
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.text import shorten

MAX_SIDE, MAX_SPACES, MAX_LINKS, SPACE_COLUMNS, SPACE_ROWS = 26, 40, 120, 5, 10
LETTERS = ascii_uppercase

Position = tuple[int, int]
"""A column and a row, counted from 0 at the top left."""
Link = tuple[str, str]

_PASSES = 4
_SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))
_AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
_HIGH_HEX = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 0), (-1, -1))
_LOW_HEX = ((0, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0))
_CELL = re.compile(r"([A-Z])\W?0*([0-9]{1,3})")
_LOOKALIKES = str.maketrans("АВСЕНКМОРТХΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "ABCEHKMOPTXABEZHIKMNOPTYX")  # Cyrillic, then Greek.


@dataclass(frozen=True)
class CellGrid:
    """Lettered columns and numbered rows. Hexes are flat on top, and columns B, D, F… stand half a hex lower."""

    kind: Literal["hex", "square"]
    width: int
    height: int
    diagonals: bool = False
    holes: tuple[str, ...] = ()

    @property
    def cells(self) -> list[str]:
        names = (cell_name(column, row) for row in range(self.height) for column in range(self.width))
        return [name for name in names if name not in self.holes]

    def read(self, typed: str) -> str:
        found = _CELL.fullmatch(typed.strip().upper().translate(_LOOKALIKES))
        if found and self._has(*self.position(cell := found[1] + found[2])):
            return cell
        last = cell_name(self.width - 1, self.height - 1)
        raise Refusal(f"“{shorten(typed, 40)}” is not a cell of this map, which runs from A1 to {last}.")

    def position(self, cell: str) -> Position:
        return LETTERS.index(cell[0]), int(cell[1:]) - 1

    def neighbours(self, cell: str) -> list[str]:
        """Clockwise from the top."""
        return list(_around(self, cell))

    def _has(self, column: int, row: int) -> bool:
        return 0 <= column < self.width and 0 <= row < self.height and cell_name(column, row) not in self.holes


@lru_cache(maxsize=4_096)  # Rules look for a way across the same few grids at every move.
def _around(grid: CellGrid, cell: str) -> tuple[str, ...]:
    column, row = grid.position(cell)
    if grid.kind == "hex":
        steps: Sequence[Position] = _LOW_HEX if column % 2 else _HIGH_HEX
    else:
        steps = _AROUND if grid.diagonals else _SIDES
    return tuple(cell_name(column + x, row + y) for x, y in steps if grid._has(column + x, row + y))


@dataclass(frozen=True)
class Spaces:
    """Named spaces, with links that go both ways. Their positions matter only to the picture."""

    positions: dict[str, Position]
    links: tuple[Link, ...]

    @property
    def cells(self) -> list[str]:
        return list(self.positions)

    def read(self, typed: str) -> str:
        return typed if typed in self.positions else look_up(typed, self.positions, "a space here", loosely=True)

    def position(self, cell: str) -> Position:
        return self.positions[cell]

    def neighbours(self, cell: str) -> list[str]:
        return _linked(cell, self.links)


def cell_name(column: int, row: int) -> str:
    return f"{LETTERS[column]}{row + 1}"


def distances(start: str, neighbours: Callable[[str], Iterable[str]], limit: float = inf) -> dict[str, int]:
    """The fewest steps to each cell that can be reached within the limit, the nearest first."""
    steps, frontier = {start: 0}, deque([start])
    while frontier:
        cell = frontier.popleft()
        for other in neighbours(cell) if steps[cell] < limit else ():
            if other not in steps:
                steps[other] = steps[cell] + 1
                frontier.append(other)
    return steps


def arrange(names: Sequence[str], links: Sequence[Link]) -> dict[str, Position]:
    """Positions for spaces, each as near as may be to those that it is linked to."""
    columns = SPACE_COLUMNS if len(names) > 20 else 4 if len(names) > 6 else 3
    spots = [(column, row) for row, column in product(range(min(len(names), SPACE_ROWS)), range(columns))]
    linked = {name: _linked(name, links) for name in names}
    placed: dict[str, Position] = {}

    def strain(name: str, spot: Position) -> float:
        """A link to anything but the next space is hard to follow."""
        lengths = (dist(spot, placed[other]) for other in linked[name] if other in placed)
        return sum(length + 3 * (length > 1.5) for length in lengths) + 0.05 * spot[1]

    while left := [name for name in names if name not in placed]:
        name = max(left, key=lambda name: sum(other in placed for other in linked[name]))
        free = (spot for spot in spots if spot not in placed.values())
        placed[name] = min(free, key=partial(strain, name)) if placed else (1, 0)
    for _, name, spot in product(range(_PASSES), names, spots):
        swap = {other: placed[name] for other in names if placed[other] == spot} | {name: spot}
        back = {other: placed[other] for other in swap}
        before = sum(strain(*entry) for entry in back.items())
        placed |= swap
        if sum(strain(*entry) for entry in swap.items()) > before + 0.06:  # A level swap may open a better one.
            placed |= back
    return {name: placed[name] for name in names}


def _linked(name: str, links: Iterable[Link]) -> list[str]:
    return [second if first == name else first for first, second in links if name in (first, second)]
