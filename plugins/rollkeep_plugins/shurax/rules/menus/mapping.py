"""Copying the table's tiles to the bot's map, by taps or in one form."""

from collections.abc import Iterator

from rollkeep.api import Action, Field, Refusal, Reply, look_up, menu
from rollkeep_plugins.shurax.rules.overland import visits
from rollkeep_plugins.shurax.rules.world import land
from rollkeep_plugins.shurax.rules.world.calling import require_heroes_side
from rollkeep_plugins.shurax.rules.world.picking import OPEN_COUNTRY, pick_hex, pick_place
from rollkeep_plugins.shurax.state import Ctx

_TERRAINS = {land.title(terrain): terrain for terrain in land.TERRAINS} | {OPEN_COUNTRY: ""}
_KINDS = _TERRAINS | {place.title(): place for place in land.PLACES}
_NEAR, _FAR = 2, 6
"""Each area has few enough hexes for one menu."""


@menu("menu.map")
def map_menu(ctx: Ctx) -> Iterator[Action]:
    yield MARK
    yield Action("Paint terrain", _paint)
    yield Action("Fill in the map", _fill_in)


def mark(ctx: Ctx) -> Reply:
    place, cell = pick_place(ctx), pick_hex(ctx, "On which hex is it?")
    _mark_place(ctx, cell, place)
    return Reply("The map is marked.")


MARK = Action("Mark a place", mark)


def _mark_place(ctx: Ctx, cell: str, place: str) -> None:
    land.mark(ctx, cell, place)
    turn = ctx.state.overland.turn
    if cell == land.party_hex(ctx) and turn.phase == "event" and not turn.caravan and not ctx.state.pyramid.route:
        ctx.then(visits.arrive, is_new=True)


def _paint(ctx: Ctx) -> Reply:
    terrain, areas = ctx.choose("terrain", "Which terrain do you paint?", list(_TERRAINS)), _areas(ctx)
    hexes = land.headings(ctx, areas[ctx.choose("area", "Where does it lie, seen from the party?", list(areas))])
    cells = ctx.choose("hexes", f"Pick each hex that is {terrain}.", hexes, picks=(1, len(hexes)), picture=land.MAP)
    require_heroes_side(ctx, f"paint {terrain} on the map")
    land.paint(ctx, cells, _TERRAINS[terrain])
    return _painted(ctx)


def _areas(ctx: Ctx) -> dict[str, list[str]]:
    start = land.party_hex(ctx)
    others = land.clockwise(start, (cell for cell in ctx.map(land.MAP).cells if 0 < land.distance(start, cell) <= _FAR))
    areas = {f"Within {_NEAR} hexes": [start, *(cell for cell in others if land.distance(start, cell) <= _NEAR)]}
    for way, next_way in zip(land.WAYS, [*land.WAYS[1:], land.WAYS[0]], strict=True):
        areas[f"{way}, and towards {next_way}"] = [cell for cell in others if land.sector(start, cell) == way]
    return {label: cells for label, cells in areas.items() if cells}


def _fill_in(ctx: Ctx) -> Reply:
    start = land.party_hex(ctx)
    example = f"Oasis: {land.example_way(start)}\nRoad: M13; M12; M11"
    box = Field("map", "A terrain or place and its hexes on each line", multiline=True, example=example)
    prompt = f"The party is at {start}. Give each hex by its name or the way there, with semicolons between."
    typed = ctx.fill_in("map", prompt, "List the hexes", [box])["map"]
    lines = [_read(ctx, line) for line in typed.splitlines() if line.strip()]
    require_heroes_side(ctx, "fill in the map")
    for kind, cells in lines:
        if kind in land.PLACES:
            for cell in cells:
                _mark_place(ctx, cell, kind)
        else:
            land.paint(ctx, cells, kind)
    return _painted(ctx)


def _read(ctx: Ctx, line: str) -> tuple[str, list[str]]:
    """A terrain or a place, and its hexes."""
    name, _, hexes = line.partition(":")
    cells = list(dict.fromkeys(land.read_hex(ctx, part) for part in hexes.split(";") if part.strip()))
    if not cells:
        raise Refusal("Write each line as a terrain or a place, a colon and its hexes, like “Desert: M12; 2 N, 1 NE”.")
    kind = _KINDS[look_up(name.strip(), _KINDS, "a terrain or a place", loosely=True)]
    if kind in land.CITIES and cells[1:]:
        raise Refusal(f"{kind} is marked on one hex, not {len(cells)}.")
    return kind, cells


def _painted(ctx: Ctx) -> Reply:
    return Reply("The map is marked.", land.picture(ctx))
