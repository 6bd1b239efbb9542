"""The small questions that many menus ask. Each is for use in a step."""

from collections.abc import Iterable, Sequence
from itertools import islice

from rollkeep.api import Field, Hero, Seat
from rollkeep_plugins.shurax.rules.basics.vitals import living
from rollkeep_plugins.shurax.rules.world import land
from rollkeep_plugins.shurax.state import Ctx

_EVERYONE, _ANOTHER_HEX, _MOST_PLACES = "Everyone", "Another hex", 100
OPEN_COUNTRY, _MOST_NAMES = "Open country", 200


def pick_hero(ctx: Ctx, heroes: Sequence[Hero], prompt: str = "Which hero?", name: str = "hero") -> Hero:
    return ctx.party.hero(ctx.choose(name, prompt, [hero.name for hero in heroes]))


def pick_heroes(ctx: Ctx) -> list[Hero]:
    """One living hero, or all of them."""
    heroes = living(ctx)
    options = {f"hero {hero}": hero.name for hero in heroes} | ({_EVERYONE: _EVERYONE} if heroes[1:] else {})
    picked = ctx.choose("heroes", "Which heroes does it affect?", options)
    return [hero for hero in heroes if picked in (_EVERYONE, f"hero {hero}")]


def pick_hex(ctx: Ctx, prompt: str) -> str:
    """The party's own, a marked place, or any other that is typed."""
    start = land.party_hex(ctx)
    cells = dict.fromkeys([start, *list(land.known_places(ctx))[:_MOST_PLACES]])
    picked = ctx.choose("hex", prompt, land.headings(ctx, cells) | {_ANOTHER_HEX: _ANOTHER_HEX}, picture=land.MAP)
    if picked != _ANOTHER_HEX:
        return str(picked)
    box = Field("hex", "The way there, or its name on my map", example=land.example_way(start))
    return land.read_hex(ctx, ctx.fill_in("typed hex", f"The party is at {start}.", "Name the hex", [box])["hex"])


def pick_place(ctx: Ctx) -> str:
    """One of `land.PLACES`, or "" for open country."""
    options = {place: place.title() for place in land.PLACES} | {OPEN_COUNTRY: OPEN_COUNTRY}
    place = ctx.choose("place", "What kind of place is there?", options)
    return "" if place == OPEN_COUNTRY else str(place)


def pick_name(
    ctx: Ctx, slot: str, prompt: str, names: Iterable[str], another: str, example: str, by: Sequence[Seat] | None = None
) -> str:
    """One of these names, or after a tap on `another` one that is typed."""
    name = str(ctx.choose(slot, prompt, [*islice(names, _MOST_NAMES), another], by=by, fact=True))
    box = Field("name", "Its name", example=example)
    return name if name != another else str(ctx.fill_in(f"{slot} name", prompt, "Name it", [box], by=by)["name"])
