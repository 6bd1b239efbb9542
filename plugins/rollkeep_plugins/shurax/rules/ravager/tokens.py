"""The Ravager, its Remnants and its Mutants on the bot's map.

The mat's figures lead. Whenever a rule or a card moves one, its player is asked what that means on the map.
"""

from collections.abc import Collection, Mapping
from itertools import count

from rollkeep.api import Reply, counted, step
from rollkeep_plugins.shurax.rules.ravager import sheet
from rollkeep_plugins.shurax.rules.world import land
from rollkeep_plugins.shurax.state import Ctx

RAVAGER, MUTANT = "Ravager", "Mutant"
CITY_RANK, MOST_PLACES, RING = 10, 10, "ring "


def _hexes(ctx: Ctx) -> dict[str, str]:
    return {name: token.at for name, token in ctx.map(land.MAP).tokens.items()} if land.has_map(ctx) else {}


def mutants(ctx: Ctx) -> dict[str, str]:
    """Each Mutant's hex, by its token's name."""
    return {name: cell for name, cell in _hexes(ctx).items() if name.startswith(f"{MUTANT} ")}


def lair(ctx: Ctx) -> str | None:
    """The Ravager's hex."""
    return _hexes(ctx).get(RAVAGER)


def distance(ctx: Ctx, cell: str) -> int:
    """From the party."""
    return land.distance(land.party_hex(ctx), cell)


def advance(ctx: Ctx) -> None:
    """Bring the map into line with the mat, one piece at a time."""
    ravager = ctx.state.ravager
    if lair(ctx) and not ravager.on_map:
        ctx.map(land.MAP).remove(RAVAGER)
    if ravager.on_map and not lair(ctx):
        ctx.start(place_ravager)
    elif ravager.remnants != len(ravager.remnant_hexes):
        ctx.start(place_remnant if ravager.remnants > len(ravager.remnant_hexes) else remove_remnant)
    elif ravager.mutants != len(mutants(ctx)):
        ctx.start(place_mutant if ravager.mutants > len(mutants(ctx)) else remove_mutant)


def sink(ctx: Ctx) -> None:
    """Leave a Remnant and a Mutant where the Ravager stood."""
    if cell := lair(ctx):
        ctx.map(land.MAP).remove(RAVAGER)
        _lay_remnant(ctx, cell)
        if ctx.state.ravager.mutants > len(mutants(ctx)):
            _stand_mutant(ctx, cell)


def lose_mutant(ctx: Ctx, name: str | None) -> None:
    sheet.change(ctx, "mutants", -1)
    if name:
        ctx.map(land.MAP).remove(name)


@step("ravager.place")
def place_ravager(ctx: Ctx) -> Reply:
    spared = [land.BLACK_PYRAMID, *(land.CITIES if ctx.state.ravager.supremacy < CITY_RANK else ())]
    cell = choose_hex(ctx, "On which Ravager Node do you Emerge?", spared)
    ctx.map(land.MAP).place(RAVAGER, cell, side=RAVAGER)
    return Reply(ctx.recap(f"The Ravager stands {whereabouts(ctx, cell)}."))


@step("ravager.place_remnant")
def place_remnant(ctx: Ctx) -> Reply:
    cell = choose_hex(ctx, "Where is the middle of the new Remnant?", [land.BLACK_PYRAMID, *land.CITIES])
    _lay_remnant(ctx, cell)
    return Reply(f"A Remnant lies {whereabouts(ctx, cell)}.")


@step("ravager.remove_remnant")
def remove_remnant(ctx: Ctx) -> None:
    hexes = ctx.state.ravager.remnant_hexes
    hexes.remove(cell := _choose(ctx, "hex", "Which Remnant leaves the map?", land.headings(ctx, hexes)))
    ctx.tell(f"The Remnant at {cell} leaves the map.")
    if cell not in hexes:
        land.mark(ctx, cell, "")


@step("ravager.place_mutant")
def place_mutant(ctx: Ctx) -> Reply:
    prompt, elsewhere = "Where does the new Mutant stand?", {"elsewhere": "Elsewhere"}
    cell = _choose(ctx, "remnant", prompt, land.headings(ctx, ctx.state.ravager.remnant_hexes) | elsewhere)
    name = _stand_mutant(ctx, choose_hex(ctx, prompt) if cell in elsewhere else cell)
    return Reply(f"{name} stands {whereabouts(ctx, mutants(ctx)[name])}.")


@step("ravager.remove_mutant")
def remove_mutant(ctx: Ctx) -> None:
    ctx.map(land.MAP).remove(name := choose_mutant(ctx, "Which Mutant leaves the map?", mutants(ctx)))
    ctx.tell(f"{name} leaves the map.")


def choose_mutant(ctx: Ctx, prompt: str, among: Mapping[str, str]) -> str:
    labels = land.headings(ctx, among.values())
    return _choose(ctx, "mutant", prompt, {name: f"{name}, {labels[cell]}" for name, cell in among.items()})


def choose_hex(ctx: Ctx, prompt: str, spared: Collection[str] = ()) -> str:
    """In a step, any hex that is none of the `spared` places: a marked one in a tap, and any other in two."""
    here, places = land.party_hex(ctx), land.known_places(ctx)
    free = {cell: land.distance(here, cell) for cell in ctx.map(land.MAP).cells if places.get(cell) not in spared}
    marked = sorted((cell for cell in free if cell == here or cell in places), key=free.__getitem__)[:MOST_PLACES]
    rings = {f"{RING}{n}": f"{counted(n, 'hex', 'hexes')} from the party" for n in sorted({*free.values()} - {0})}
    picked = _choose(ctx, "area", prompt, land.headings(ctx, marked) | rings)
    if picked not in rings:
        return picked
    ring = [cell for cell, away in free.items() if f"{RING}{away}" == picked]
    return _choose(ctx, picked, "On which hex, from the party's?", land.headings(ctx, ring))


def _choose(ctx: Ctx, name: str, prompt: str, options: Mapping[str, str]) -> str:
    says = {"Elsewhere": "Elsewhere on the map, a Mutant appears.", "": "The spot is {}."}
    return str(ctx.choose(name, prompt, options, by=sheet.seat(ctx), fact=True, picture=land.MAP, says=says))


def _lay_remnant(ctx: Ctx, cell: str) -> None:
    ctx.state.ravager.remnant_hexes.append(cell)
    land.mark(ctx, cell, land.TOWER)


def _stand_mutant(ctx: Ctx, cell: str) -> str:
    """A hex holds one Mutant, so a second stands beside it, on any terrain."""
    board, others = ctx.map(land.MAP), mutants(ctx)
    name = next(name for number in count(1) if (name := f"{MUTANT} {number}") not in others)
    nearest = (cell, *board.neighbours(cell), *sorted(board.cells, key=lambda other: land.distance(cell, other)))
    board.place(name, next(near for near in nearest if near not in others.values()), side=MUTANT)
    return name


def whereabouts(ctx: Ctx, cell: str) -> str:
    if cell == land.party_hex(ctx):
        return f"on the party's hex, {cell}"
    return f"{land.heading(land.party_hex(ctx), cell)} of the party, at {land.describe(ctx, cell)}"
