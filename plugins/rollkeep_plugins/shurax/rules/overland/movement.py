"""The Movement phase: the party picks a pace and a hex, as one."""

from collections.abc import Iterator
from fractions import Fraction

from rollkeep.api import Action, Question, Reply, menu
from rollkeep_plugins.shurax.rules.basics.cards import can_gain
from rollkeep_plugins.shurax.rules.basics.roster import party_seats
from rollkeep_plugins.shurax.rules.basics.vitals import drain, living, rest
from rollkeep_plugins.shurax.rules.heroes.legendary import FEILO
from rollkeep_plugins.shurax.rules.overland.skills import chance_to_keep_course
from rollkeep_plugins.shurax.rules.world import land
from rollkeep_plugins.shurax.rules.world.standing import fame
from rollkeep_plugins.shurax.settings import CAMP_HEALING, NORMAL_HEXES, RECKLESS_DRAIN, RECKLESS_HEXES
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.overland import Pace

ROAD = "road"
_PACES: dict[str, Pace] = {"cautious": "cautious", ROAD: "cautious", "normal": "normal", "reckless": "reckless"}
_MOST_PLACES = 6


def questions(ctx: Ctx) -> Iterator[Question]:
    turn, seats = ctx.state.turn, party_seats(ctx)
    if ctx.state.bosses.captive:
        prompt = f"In Game Turn {turn}, Astonal holds the party. Play an event in the Honor Grounds. How does it go?"
        yield Question(captivity, prompt, by=seats, arguments={"turn": turn}, fact=True)
        return
    prompt = f"In Game Turn {turn}, where to from {land.describe(ctx, land.party_hex(ctx))}?"
    prompt += "" if chance_to_keep_course(ctx) is None else " A percentage is the chance to arrive without Wandering."
    yield Question(moves, prompt, by=seats, arguments={"turn": turn})


@menu("overland.move")
def moves(ctx: Ctx, turn: int) -> Iterator[Action]:
    """A marked place in reach is one tap. Any other hex is two."""
    ways = _ways(ctx)
    odds = _chances(ctx, ways)
    is_safe = land.here(ctx) != land.REMNANT
    yield Action("Camp" if is_safe else "Camp, and face the Monstrosity", _camp, harmless=is_safe)
    for way, label in _labels(ctx, ways).items():
        yield Action(label, _go, way, chance=odds.get(way))
    for cell, way in list(_places_in_reach(ctx, ways).items())[:_MOST_PLACES]:
        pace = _PACES[way]
        yield Action(f"{land.describe(ctx, cell)}, {pace.title()}", _travel, cell, pace, chance=odds.get(way))
    if ways:
        yield Action("To an unmarked place", _discover)


def _go(ctx: Ctx, way: str) -> Reply:
    return _travel(ctx, _pick_hex(ctx, way), _PACES[way])


def _discover(ctx: Ctx) -> Reply:
    ways, seats = _ways(ctx), party_seats(ctx)
    place = ctx.choose(
        "place", "What kind of place does the party go to?", {name: name.title() for name in land.PLACES}, by=seats
    )
    way = ctx.choose("pace", "At what pace does it go?", _labels(ctx, ways), by=seats, chances=_chances(ctx, ways))
    cell = _pick_hex(ctx, way)
    land.mark(ctx, cell, place)
    return _travel(ctx, cell, _PACES[way])


def _pick_hex(ctx: Ctx, way: str) -> str:
    hexes = land.headings(ctx, land.clockwise(land.party_hex(ctx), _ways(ctx)[way]))
    return str(ctx.choose(f"{way} hex", "To which hex?", hexes, by=party_seats(ctx), picture=land.MAP))


@menu("overland.captive")
def captivity(ctx: Ctx, turn: int) -> Iterator[Action]:
    yield Action("Our Fame there rises", _fight_for_honor, True)
    yield Action("It stays as it is", _fight_for_honor, False, harmless=True)


def _fight_for_honor(ctx: Ctx, rises: bool) -> Reply:
    """A captive party goes nowhere, so the turn skips to its Villain phase."""
    ctx.state.overland.turn.phase = "event"
    return fame(ctx, honor_grounds=True) if rises else Reply("The party fights on in the Honor Grounds.")


def _camp(ctx: Ctx) -> Reply:
    overland = ctx.state.overland
    overland.turn.pace, overland.turn.origin = "camp", land.party_hex(ctx)
    overland.camps += 1
    rest(ctx)
    healing = f"Each hero Heals {ctx.setting(CAMP_HEALING)} Health and Energy."
    return Reply(ctx.recap(f"The party Camps at {land.describe(ctx, land.party_hex(ctx))}."), healing)


def _travel(ctx: Ctx, cell: str, pace: Pace) -> Reply:
    overland, start = ctx.state.overland, land.party_hex(ctx)
    overland.turn.pace, overland.turn.origin, overland.camps = pace, start, 0
    land.put_party(ctx, cell)
    if pace == "reckless":
        for hero in living(ctx):
            drain(ctx, hero, ctx.setting(RECKLESS_DRAIN))
    if ctx.map(land.MAP).terrain.get(cell) == land.SILT_SEA and can_gain(ctx, FEILO):
        ctx.note("Each Silt Sea hex may bring Feilo. To roll for that, open /play and tap The party, Fame and deeds.")
    return Reply(f"The party makes a {pace.title()} move {land.heading(start, cell)}, to {land.describe(ctx, cell)}.")


def _ways(ctx: Ctx) -> dict[str, list[str]]:
    """The hexes of each way to travel, nearest first. Reckless has only those that Normal cannot reach."""
    board, start = ctx.map(land.MAP), land.party_hex(ctx)
    near = board.reach(start, ctx.setting(NORMAL_HEXES))
    far = board.reach(start, ctx.setting(RECKLESS_HEXES))[len(near) :]
    by_road = land.reach_by_road(ctx, ctx.setting(NORMAL_HEXES)) if land.has_roads(ctx) else near
    ways = {"cautious": board.reach(start), ROAD: by_road, "normal": near, "reckless": far}
    return {way: cells for way, cells in ways.items() if cells}


def _labels(ctx: Ctx, ways: dict[str, list[str]]) -> dict[str, str]:
    labels = {
        "cautious": "Cautious: 1 hex",
        ROAD: "Cautious: by road or river",
        "normal": f"Normal: up to {ctx.setting(NORMAL_HEXES)}",
        "reckless": f"Reckless: up to {ctx.setting(RECKLESS_HEXES)}",
    }
    return {way: labels[way] for way in ways}


def _chances(ctx: Ctx, ways: dict[str, list[str]]) -> dict[str, Fraction]:
    odds = chance_to_keep_course(ctx)
    return {} if odds is None else {way: odds for way in ways if _PACES[way] != "cautious"}


def _places_in_reach(ctx: Ctx, ways: dict[str, list[str]]) -> dict[str, str]:
    """Each marked hex, nearest first, with the safest way that the map shows."""
    known, found = land.known_places(ctx), dict[str, str]()
    for way, cells in ways.items():
        for cell in cells:
            if cell in known and (way != ROAD or land.has_roads(ctx)):
                found.setdefault(cell, way)
    return found
