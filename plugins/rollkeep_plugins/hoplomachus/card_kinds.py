"""The kinds of card and chip. The rulebook names the new scions and the regions, and no event."""

from dataclasses import replace
from functools import partial

from rollkeep.api import DIE_KIND, CardKind, Field
from rollkeep_plugins.hoplomachus.state import REGIONS, EventDeck

EVENTS = ("Sport", "Bloodshed", "Opportunity", "Capital", "Scion", "Harbor", "Nothing")


def _number(name: str, label: str, example: int, *, low: int = 0) -> Field:
    return Field(name, label, low=low, high=99, example=str(example))


_STATS = [
    _number("health", "Health", 4, low=1),
    _number("movement", "Movement", 1),
    _number("range", "Range", 1),
    Field("attack", "Attack dice", example="1 yellow 1 blue"),
    Field("class", "Class", required=False, example="Attacker"),
]
_FACTION = Field("faction", "Faction", required=False, example="Amazons")
_ELITE = Field("elite", "Elite", required=False, choices=("yes", "no"), example="no")
_LINEUP = Field("lineup", "Lineup", example="1 local, 2 from the bag")
_SCION = Field("scion", "Scion, for Dark Days", required=False, example="Hundun")
_BANE = Field("bane", "Bane", required=False, example="Venom")
_Chip = partial(CardKind, prompt="What are the stats on the chip for {name}?")

HERO = CardKind("hero", [*_STATS, _number("leadership", "Leadership", 2), _FACTION], ["Aprilis"])
UNIT = _Chip("unit", [*_STATS, _FACTION, _ELITE], ["Centaur"], deck_field="faction")
PRIMUS = _Chip("primus", [*_STATS, _FACTION])
SCION = _Chip("scion", [*_STATS, _BANE], lambda ctx: [row.name for row in ctx.table("scions").rows])
SPORT = CardKind("sport", [_LINEUP, _SCION])
BLOODSHED = CardKind("bloodshed", [_LINEUP, _SCION])
OPPORTUNITY = CardKind("opportunity", [Field("reward", "Reward", example="1 blessing"), _SCION])
PRIMUS_EVENT = CardKind("primus event", [_LINEUP])
ARENA = CardKind(
    "arena",
    [
        Field("columns", "Columns (of hexes)", low=2, high=12, example="5"),
        Field("rows", "Rows (of hexes)", low=2, high=12, example="5"),
        Field("missing", "Missing hexes", required=False, example="A1, E1"),
        Field("blocked", "Blocked hexes, which nobody may enter", required=False, example="C3"),
        Field("side_a", "Side A", required=False, multiline=True, example="Its rules"),
        Field("side_b", "Side B", required=False, multiline=True, example="Its rules"),
    ],
    REGIONS,
    varies=False,
)
SPOT = CardKind(
    "spot",
    [
        Field("event", "Event (what is there)", choices=EVENTS, example="Sport"),
        Field("region", "Region", choices=REGIONS, example="Kunlun"),
        Field("paths", "Paths (the spots next to it, with commas)", multiline=True, example="K2, K3"),
    ],
    varies=False,
)
FACTION = CardKind("faction", [Field("units", "Units in stack", multiline=True, example="2x Archer, Scout")], REGIONS)
PROWESS, TACTIC, BANE = CardKind("prowess"), CardKind("tactic"), CardKind("bane", [replace(_SCION, label="Scion")])
FIGHTING = {"unit": UNIT, "primus": PRIMUS, "scion": SCION}
EVENT_KINDS: dict[EventDeck, CardKind] = {
    "sport": SPORT,
    "opportunity": OPPORTUNITY,
    "bloodshed": BLOODSHED,
    "primus": PRIMUS_EVENT,
}
KINDS = (HERO, *FIGHTING.values(), *EVENT_KINDS.values(), ARENA, SPOT, FACTION, PROWESS, TACTIC, BANE, DIE_KIND)
