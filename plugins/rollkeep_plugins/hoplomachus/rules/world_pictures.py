"""The world as pictures: its regions, the hero's surroundings, and all the spots that the server has entered."""

from collections.abc import Iterator, Mapping

from rollkeep.api import Map, Picture, map_picture
from rollkeep_plugins.hoplomachus.rules.world import World, within_reach
from rollkeep_plugins.hoplomachus.state import MAX_NAME, REGIONS, Ctx, hero_of

COLUMNS, ROWS = 4, 7
MOST_SPOTS, MOST_LINKS = 40, 120
"""What one of the core's maps holds."""


def around_hero(ctx: Ctx) -> Iterator[Picture]:
    """The hero's spot on top, and below it a row or more for each step away, to one step out of reach."""
    state = ctx.state
    if state.spot is None:
        return
    world = World(ctx)
    here, legal = world[state.spot].name, within_reach(ctx, world)
    routes = world.routes(here, max(map(len, legal.values()), default=2))
    rows = [[here]]
    for steps in range(1, ROWS):
        ring = [name for name, route in routes.items() if len(route) == steps + 1]
        rows += [ring[first : first + COLUMNS] for first in range(0, len(ring), COLUMNS)]
    places = {
        name: (x + (COLUMNS - len(row)) // 2, y) for y, row in enumerate(rows[:ROWS]) for x, name in enumerate(row)
    }
    board = _spots(ctx, world, places, f"Around {here}")
    for name in places:
        board.label(name, world[name].as_seen_from(state.region) or "?")
    yield map_picture(board, brief=True, marked=legal)


def regions(ctx: Ctx) -> Picture:
    """In the book's order. It gives no borders, so the only lines are those of paths that have been entered."""
    world = World(ctx)
    crossings = ((spot.region, world[name].region) for spot in world.entered for name in spot.paths)
    places = {region: (number % 2, number // 2) for number, region in enumerate(REGIONS)}
    board = Map.spaces(places, [pair for pair in crossings if all(pair)], title="The ancient world")
    for primus in ctx.state.primuses:
        if primus.region in places:
            board.label(primus.region, "Primus beaten" if primus.beaten else primus.name[:MAX_NAME])
    if ctx.state.region:
        board.place(hero_of(ctx)[:MAX_NAME], ctx.state.region)
    return map_picture(board, brief=True)


def whole(ctx: Ctx) -> Iterator[Picture]:
    """In a step, the regions and then their spots. If those are too many for one picture, it asks for a region."""
    world = World(ctx)
    spots, title = world.entered, "The world map"
    if len(spots) > MOST_SPOTS:
        title = ctx.choose("region", "The spots of which region?", dict.fromkeys(spot.region for spot in spots).keys())
        spots = [spot for spot in spots if spot.region == title][:MOST_SPOTS]
    yield regions(ctx)
    if spots:
        board = _spots(ctx, world, [spot.name for spot in spots], title)
        for spot in spots:
            board.label(spot.name, spot.event)
            board.paint([spot.name], spot.region)
        yield map_picture(board, brief=True)


def _spots(ctx: Ctx, world: World, names: list[str] | Mapping[str, tuple[int, int]], title: str) -> Map:
    links = [(name, other) for name in names for other in world[name].paths if other in names and name < other]
    board = Map.spaces(names, links[:MOST_LINKS], title=title)
    if ctx.state.spot and (here := world[ctx.state.spot].name) in names:
        board.place(hero_of(ctx)[:MAX_NAME], here)
    return board
