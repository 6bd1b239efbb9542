"""What a campaign remembers. Event cards, the Opportunities in camp and the bag's chips lie in decks."""

import re
from dataclasses import dataclass, field
from typing import Annotated, Literal

from rollkeep.api import ANYONE, Between, Context, Internal, Refusal, Seat
from rollkeep_plugins.hoplomachus.settings import PRECEDENCE

ACTS, PRIMUSES = 4, 7
MAX_NAME = 40
"""On a map."""
MAX_CARD_NAME = 80
MAX_LISTED = 200
REGIONS = (
    "Lamosians",
    "Atlanteans",
    "Pluto's Refugees",
    "New Argonauts",
    "Vesuvians",
    "Amazons",
    "Parthians",
    "Kunlun",
)
SHORT_ACT, LONG_ACT = 6, 12
STAT, INFLUENCE, NAVIGATION, CAPACITY = Between(0, 99), Between(0, 999), Between(1, 4), Between(3, 5)
WHICH = "which"
"""The name under which a move takes the answer to its follow-up."""

EventDeck = Literal["sport", "opportunity", "bloodshed", "primus"]
Fight = Literal["sport", "bloodshed", "primus", "scion"]
Supply = Literal[
    "sport",
    "opportunity",
    "bloodshed",
    "primus",
    "scion_sport",
    "scion_opportunity",
    "scion_bloodshed",
    "neutral_units",
    "faction_units",
    "banes",
    "scion_banes",
]
Topic = Literal["modules", "difficulty", "names", "pad", "cards"]
Reward = Literal["upgrade", "primus", "recruit_or_tactics", "recruit_and_tactics", "recruit", "tactics", "attack"]
MODULES = {
    "boots": "Mercury's Boots",
    "faces_of_evil": "Faces of Evil",
    "dark_days": "Dark Days",
    "strange_sands": "Strange Sands",
    "rivals": "The Rivals",
}


@dataclass
class Modules:
    boots: bool = True
    faces_of_evil: bool = False
    dark_days: bool = False
    strange_sands: bool = False
    rivals: bool = False


@dataclass
class Pad:
    """The hero tracking pad. None is a value that the player has not given."""

    hero: str | None = None
    hero_class: str | None = None
    attack: str | None = None
    movement: Annotated[int, STAT] | None = None
    range: Annotated[int, STAT] | None = None
    health: Annotated[int, STAT] | None = None
    hp: Annotated[int, STAT] | None = None
    leadership: Annotated[int, STAT] | None = None
    blessings: Annotated[int, STAT] | None = None
    influence: Annotated[int, INFLUENCE] = 0
    navigation: Annotated[int, NAVIGATION] = 1
    capacity: Annotated[int, CAPACITY] = 3


@dataclass
class Primus:
    name: str
    beaten: bool = False
    region: str | None = None
    """Whose capital it was met in."""


@dataclass
class Roll:
    dice: str
    who: str
    target: str = ""
    """The unit in the arena that it would hurt."""
    hits: int = 0


@dataclass
class Combat:
    kind: Fight
    title: str
    """The event card, the primus or the scion."""
    last_roll: Internal[Roll | None] = None
    """The roll that an Opportunity would redo."""

    @property
    def name(self) -> str:
        return f"{self.kind.title()} combat {'against' if self.kind in ('primus', 'scion') else 'set by'} {self.title}"


@dataclass
class State:
    phase: Literal["new", "setup", "playing", "won", "lost"] = "new"
    questions: Internal[list[Topic]] = field(default_factory=list)
    """What the set-up has still to ask."""
    player: Seat | None = None
    shared: Annotated[bool, "Anyone may move the hero"] = True
    """Whether the other players may move the hero too."""
    modules: Modules = field(default_factory=Modules)
    difficulty: str | None = None
    scion: str | None = None
    pad: Annotated[Pad, "Hero"] = field(default_factory=Pad)
    week: Annotated[int, Between(1, ACTS * LONG_ACT)] = 1
    region: str | None = None
    spot: str | None = None
    """None while the world map is on the group's table."""
    came_from: str | None = None
    side: Literal["A", "B"] = "A"
    primuses: list[Primus] = field(default_factory=list)
    unused_primuses: list[str] = field(default_factory=list)
    camp: list[str] = field(default_factory=list)
    """Units, tactics and whatever else the troop has gained."""
    tactics: list[str] = field(default_factory=list)
    """The names that are known to be no unit's."""
    banes: list[str] = field(default_factory=list)
    """Those that have come out of the bag, so that one is still known for a bane once it is renamed."""
    combat: Combat | None = None
    owed: Annotated[list[Reward], "Rewards owed"] = field(default_factory=list)
    rivals: Annotated[list[str], "Units to recruit"] = field(default_factory=list)
    """The units that a reward may recruit."""
    supplies: dict[Supply, str] = field(default_factory=dict)
    """The GM's lists of cards and chips, as typed."""

    @property
    def act_length(self) -> int:
        return SHORT_ACT if self.modules.boots else LONG_ACT

    @property
    def last_week(self) -> int:
        return ACTS * self.act_length

    @property
    def act(self) -> int:
        return min((self.week - 1) // self.act_length + 1, ACTS)

    @property
    def beaten(self) -> list[str]:
        return [primus.name for primus in self.primuses if primus.beaten]

    @property
    def unbeaten(self) -> list[str]:
        return [primus.name for primus in self.primuses if not primus.beaten]


Ctx = Context[State]


def is_placeholder(name: str) -> bool:
    return bool(re.search(r"\b(Sport|Opportunity|Bloodshed|Event|unit|[Bb]ane|[Pp]rimus) \d+$", name))


def require_journey(ctx: Ctx) -> None:
    if ctx.state.phase == "setup":
        raise Refusal("The set-up is not finished. /play shows its next question.")
    if ctx.state.phase != "playing":
        raise Refusal("No journey is under way here. Start one with /start or /hoplomachus setup.")


def hero_of(ctx: Ctx) -> str:
    return ctx.state.pad.hero or "Your hero"


def movers(ctx: Ctx) -> tuple[Seat, ...]:
    """The one player who may move the hero, besides the GM. While there is no GM, anyone may."""
    state = ctx.state
    return (state.player,) if state.player is not None and ctx.gms and not state.shared else ANYONE


def require_playing(ctx: Ctx) -> None:
    """Refuse a move unless a journey is under way, and its hero is the caller's to play."""
    require_journey(ctx)
    if movers(ctx) and not ctx.may_correct:
        ctx.require(movers(ctx)[0], f"play {ctx.state.pad.hero}")


def follows_rivals(ctx: Ctx) -> bool:
    """Whether The Rivals decides lineups and empty capitals, on which it clashes with Mercury's Boots."""
    modules = ctx.state.modules
    return modules.rivals and (not modules.boots or ctx.setting(PRECEDENCE) == "rivals")
