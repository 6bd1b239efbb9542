"""The map. The real one is laid from tiles, so ours is a blank grid on which the group marks what it finds."""

import re
from collections.abc import Iterable
from itertools import takewhile
from typing import get_args

from rollkeep.api import Map, Picture, Refusal, listed, map_picture
from rollkeep_plugins.shurax.rules.basics.dice import D6
from rollkeep_plugins.shurax.state import CityState, Ctx

MAP, PARTY = "shurax", "Party"
SIDE, START = 26, "M13"

CITY, CARAVANSARY, OASIS, VILLAGE = "city-state", "caravansary", "oasis", "ruined village"
TOWER, REMNANT, BLACK_PYRAMID, LAIR, SITE = "crystal tower", "remnant", "black pyramid", "boss lair", "other place"
CITIES: tuple[CityState, ...] = get_args(CityState)
PLACES = [*CITIES, CARAVANSARY, OASIS, VILLAGE, TOWER, REMNANT, BLACK_PYRAMID, LAIR, SITE]
"""What a hex may be marked as. A City-State is its terrain and a label, and each of the others a terrain."""
ROAD, SILT_SEA, IMPASSABLE = "road or river", "silt sea", "impassable"
TERRAINS = [ROAD, "desert", "highland", "wastes", SILT_SEA, IMPASSABLE]
"""What open country may be painted as. The rulebook does not say which terrain bars the way, so the keeper does."""
_STEPS = {"N": (0, -2), "NE": (1, -1), "SE": (1, 1), "S": (0, 2), "SW": (-1, 1), "NW": (-1, -1)}
"""Clockwise, in columns and half hexes."""
WAYS = list(_STEPS)
_LEG = re.compile(r"([0-9]{1,2}) ?(NE|NW|SE|SW|N|S)[ ,]*")


def lay_map(ctx: Ctx) -> None:
    ctx.new_map(MAP, Map.grid("hex", SIDE, SIDE, title="Shurax")).place(PARTY, START)


def has_map(ctx: Ctx) -> bool:
    """Whether the bot keeps the board, and has laid it."""
    return ctx.keeps_board and ctx.state.stage == "playing"


def party_hex(ctx: Ctx) -> str:
    """The start, if the GM has taken the party's token off."""
    token = ctx.map(MAP).tokens.get(PARTY)
    return token.at if token else START


def picture(ctx: Ctx, marked: Iterable[str] = ()) -> Picture:
    """Around the party. A question asks for it as `picture=MAP`."""
    return map_picture(ctx.map(MAP), near=party_hex(ctx), brief=True, marked=marked)


def put_party(ctx: Ctx, cell: str) -> None:
    ctx.map(MAP).place(PARTY, cell)


def stray(ctx: Ctx, *, roams: bool = False) -> str:
    """Wander one hex or Roam a die's worth, in one random direction as far as it is open, and say where to."""
    board, start = ctx.map(MAP), party_hex(ctx)
    hexes = ctx.roll(D6, "Roam") if roams else 1
    way = ctx.pick([heading(start, cell).split()[1] for cell in board.neighbours(start)], "Direction")
    (x, y), (across, down) = _position(start), _STEPS[way]
    ahead = (_cell_at(x + count * across, y + count * down) for count in range(1, hexes + 1))
    line = list(takewhile(lambda cell: cell and not board.is_blocked(cell), ahead))
    if not line:
        verb = "Roam" if roams else "Wander"
        return ctx.recap(f"The party would {verb} {way}, but that way is barred, so it stays at {start}.")
    put_party(ctx, line[-1])
    return ctx.recap(f"The party {'Roams' if roams else 'Wanders'} {way}, to {describe(ctx, line[-1])}.")


def has_roads(ctx: Ctx) -> bool:
    return ROAD in ctx.map(MAP).terrain.values()


def reach_by_road(ctx: Ctx, hexes: int) -> list[str]:
    """A place's mark hides its terrain, so a road may run through it."""
    board = ctx.map(MAP)
    off_road = (cell for cell in board.cells if board.terrain.get(cell) != ROAD and not place_at(ctx, cell))
    return board.reach(party_hex(ctx), hexes, avoiding=off_road)


def place_at(ctx: Ctx, cell: str) -> str:
    """One of PLACES, or "" for open country."""
    board = ctx.map(MAP)
    terrain, label = board.terrain.get(cell, ""), board.labels.get(cell, "")
    if terrain == CITY:
        return label if label in CITIES else SITE
    return terrain if terrain in PLACES else ""


def here(ctx: Ctx) -> str:
    return place_at(ctx, party_hex(ctx))


def known_places(ctx: Ctx) -> dict[str, str]:
    """By hex."""
    return {cell: place for cell in ctx.map(MAP).seen().terrain if (place := place_at(ctx, cell))}


def mark(ctx: Ctx, cell: str, place: str) -> None:
    """Mark a hex as one of PLACES, or with "" as open country."""
    board = ctx.map(MAP)
    if place in CITIES:
        for other, known in known_places(ctx).items():
            if known == place and other != cell:
                mark(ctx, other, "")
    board.paint([cell], CITY if place in CITIES else place)
    board.label(cell, place if place in CITIES else "")
    ctx.changed(f"{cell} is marked as {place.title() or 'open country'}")


def paint(ctx: Ctx, cells: Iterable[str], terrain: str) -> None:
    """Give hexes one of TERRAINS, or with "" none. A marked place keeps its mark."""
    cells = list(dict.fromkeys(cells))
    if kept := [describe(ctx, cell) for cell in cells if place_at(ctx, cell)]:
        ctx.note(f"A marked place is not painted over: {listed(kept)}.")
    if painted := [cell for cell in cells if not place_at(ctx, cell)]:
        ctx.map(MAP).paint(painted, terrain, blocked=terrain == IMPASSABLE or None)
        ctx.changed(f"{title(terrain) or 'Open country'}: {listed(painted)}")


def title(kind: str) -> str:
    return kind.capitalize() if kind == ROAD else kind.title()


def describe(ctx: Ctx, cell: str) -> str:
    terrain = ctx.map(MAP).terrain.get(cell, "")
    kind = place_at(ctx, cell) or (terrain if terrain in TERRAINS else "")
    return f"{title(kind)} ({cell})" if kind else cell


def headings(ctx: Ctx, cells: Iterable[str]) -> dict[str, str]:
    """A label for each hex. The real map has no coordinates, so it says how to get there from the party's."""
    start = party_hex(ctx)
    return {cell: f"{heading(start, cell)}: {describe(ctx, cell)}" for cell in cells}


def heading(start: str, end: str) -> str:
    """The straightest way between two hexes, such as "2 N, 1 NE"."""
    (x, y), (to_x, to_y) = _position(start), _position(end)
    across, down, side = abs(to_x - x), to_y - y, "E" if to_x > x else "W"
    slope = max(-across, min(down, across))
    legs = {
        "S" if down > 0 else "N": abs(down - slope) // 2,
        f"N{side}": (across - slope) // 2,
        f"S{side}": (across + slope) // 2,
    }
    return ", ".join(f"{count} {way}" for way, count in legs.items() if count) or "Here"


def clockwise(start: str, cells: Iterable[str]) -> list[str]:
    """Those that lie the same way together, so that a long menu can be scanned."""

    def place(cell: str) -> tuple[int, int, list[int]]:
        legs = _LEG.findall(heading(start, cell))
        return WAYS.index(sector(start, cell)), len(legs), [int(count) for count, _ in legs]

    return sorted(cells, key=place)


def sector(start: str, end: str) -> str:
    """The direction in which another hex lies, or else the one just before it, clockwise."""
    first, *others = sorted(WAYS.index(way) for _, way in _LEG.findall(heading(start, end)))
    return WAYS[others[0] if others and others[0] - first > 1 else first]


def example_way(start: str) -> str:
    """A way for a form to suggest, which stays on the map from any hex."""
    x, y = _position(start)
    way, side = "N" if y >= SIDE // 2 else "S", "E" if x < SIDE // 2 else "W"
    return f"2 {way}, 1 {way}{side}"


def read_hex(ctx: Ctx, typed: str) -> str:
    """A hex by its name, or by the way to it from the party's, such as "2 N, 1 NE"."""
    board, words = ctx.map(MAP), typed.strip().upper()
    if not words[:1].isdecimal():
        return board.cell(typed)
    if _LEG.sub("", words):
        raise Refusal(f"Give the way like “2 N, 1 NE”. The directions are {', '.join(_STEPS)}.")
    x, y = _position(party_hex(ctx))
    for count, way in _LEG.findall(words):
        x, y = x + int(count) * _STEPS[way][0], y + int(count) * _STEPS[way][1]
    if cell := _cell_at(x, y):
        return cell
    raise Refusal(f"That leads off my map, which is {SIDE} hexes across. Give a shorter way.")


def distance(start: str, end: str) -> int:
    """In hexes, whatever lies between."""
    (x, y), (to_x, to_y) = _position(start), _position(end)
    return max(abs(to_x - x), (abs(to_x - x) + abs(to_y - y)) // 2)


def _cell_at(column: int, height: int) -> str:
    """Empty if that is off the map."""
    row = height // 2
    return f"{chr(ord('A') + column)}{row}" if 0 <= column < SIDE and 1 <= row <= SIDE else ""


def _position(cell: str) -> tuple[int, int]:
    """Its column, and its height in half hexes."""
    column = ord(cell[0]) - ord("A")
    return column, 2 * int(cell[1:]) + column % 2
