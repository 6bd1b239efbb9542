"""The ground: rings of hexes around the Capital, and which lead to which."""

from functools import cache
from string import ascii_uppercase

from rollkeep.api import Map, fold
from rollkeep_plugins.uprising.state import State

UNDERNEST = "A1"
"""A corner that the rings never reach."""


@cache
def square(rings: int) -> Map:
    """The grid that the rings are cut from. It is shared, so nothing is put on it."""
    return Map.grid("hex", 2 * rings + 1, 2 * rings + 1)


def capital(state: State) -> str:
    return f"{ascii_uppercase[state.rings]}{state.rings + 1}"


@cache
def _around(rings: int, cell: str) -> list[str]:
    return [] if cell == UNDERNEST else sorted(set(square(rings).neighbours(cell)) - {UNDERNEST})


@cache
def distance(rings: int, start: str, end: str) -> int:
    return square(rings).distance(start, end) or 0


def neighbours(state: State, cell: str) -> list[str]:
    """The hexes that touch this one."""
    return [other for other in _around(state.rings, cell) if other in state.hexes]


def adjacent(state: State, cell: str) -> list[str]:
    """Where one step leads. From an explored Sea Tower that is anywhere."""
    if cell == UNDERNEST:
        return [tower for tower in sea_towers(state) if is_explored(state, tower)]
    if state.hexes[cell].sea_tower and is_explored(state, cell):
        return [other for other in state.hexes if other != cell]
    return neighbours(state, cell)


def sea_towers(state: State) -> list[str]:
    return [cell for cell, tile in state.hexes.items() if tile.sea_tower]


def is_explored(state: State, cell: str) -> bool:
    return bool(state.hexes[cell].card) or state.hexes[cell].removed


def is_ice(state: State, cell: str) -> bool:
    return fold(state.hexes[cell].terrain).startswith("ice")


def ground(state: State, cell: str) -> str:
    """A word or two for what a hex is."""
    tile = state.hexes[cell]
    if cell == capital(state):
        return "Capital"
    if tile.sea_tower:
        return "Sea Tower" if tile.card else "unexplored Sea Tower"
    return "bare ground" if tile.removed else tile.terrain or "unexplored"
