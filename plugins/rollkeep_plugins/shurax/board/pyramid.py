"""Where the expedition stands."""

from collections.abc import Iterator

from rollkeep.api import Block, Meter, Picture, counted, listed
from rollkeep_plugins.shurax.rules.pyramid.fights import guard_level
from rollkeep_plugins.shurax.rules.pyramid.galleries.spirit import spirit_vitals
from rollkeep_plugins.shurax.rules.pyramid.picture import KEY, route_picture
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.pyramid import Expedition


def whereabouts(expedition: Expedition) -> str:
    route = (expedition.dream or expedition).route
    if not expedition.inside:
        return f"The party left the Black Pyramid at Chamber {route.position}"
    realm = "Aahotep's dream" if expedition.dream else "Black Pyramid"
    return f"{realm}: Chamber {route.position} of {route.last}"


def picture(expedition: Expedition, *, whole: bool = True) -> Picture:
    return route_picture((expedition.dream or expedition).route, whereabouts(expedition), whole=whole)


def board(ctx: Ctx) -> Iterator[Block]:
    yield from standing(ctx)
    if (expedition := ctx.state.pyramid.expedition) and expedition.inside:
        yield from (picture(expedition, whole=False), KEY)


def standing(ctx: Ctx) -> Iterator[Block]:
    pyramid = ctx.state.pyramid
    if expedition := pyramid.expedition:
        yield whereabouts(expedition)
        yield Meter("Chambers cleared", len(expedition.route.cleared), expedition.route.last)
        exits = expedition.route.exits
        yield f"The party can leave or re-enter at Chamber {listed(exits, 'or')}." if exits else ""
        if dream := expedition.dream:
            yield f"Still asleep in Chamber {expedition.route.position}: {listed(dream.asleep)}."
        if expedition.spirit:
            yield f"The Lost Spirit has {spirit_vitals(expedition.spirit)}."
    if pyramid.guards_met:
        yield f"The next Guards fight at {guard_level(ctx)}."
    if pyramid.villain_phases:
        yield f"The party owes {counted(pyramid.villain_phases, 'Villain phase')}."
