"""What a game of Uprising keeps. Banes and Mercenaries are in decks."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from rollkeep.api import Between, Context, Internal, Refusal, Seat

AETHER_TOKENS, LONGEST_BUTTON = 7, 38
MAX_CHAPTERS, MAX_FACTIONS, MAX_FIGURE, MAX_NAME, MAX_RINGS, MAX_THREAT = 20, 6, 999, 40, 4, 99

Figure = Annotated[int, Between(0, MAX_FIGURE)]
Threat = Annotated[int, Between(0, MAX_THREAT)]
Kind = Literal["standard", "titans", "pirates"]
Side = Literal["empire", "chaos"]
Difficulty = Literal["rebel", "veteran", "nightmare", "apocalypse"]
Capital = Literal["basic", "nethersea", "iron", "storms"]
PieceKind = Literal["hero", "unit", "mercenary", "haven", "bladeship", "wall", "tower", "garrison", "skeleton", "curse"]
Phase = Literal["setup", "refresh", "events", "build", "actions", "nemesis", "production", "scoring", "ending", "over"]

SIDES: tuple[Side, ...] = ("empire", "chaos")
PHASES: tuple[Phase, ...] = ("refresh", "events", "build", "actions", "nemesis", "production", "scoring")
IN_PLAY: tuple[Phase, ...] = (*PHASES, "ending")
"""A game is "ending" after its last phase, until the enemies have all their points."""
ENEMIES = "Empire and Chaos"
"""Stands in `State.owing` for the enemies' score."""


@dataclass
class Rules:
    """What the group chose at set-up."""

    difficulty: Difficulty = "rebel"
    capital: Capital = "basic"
    aether: bool = True
    head_start: bool = False
    mercenaries: bool = False
    banes: bool = False
    mild_banes: bool = False
    valkyrie: bool = False
    extra_ap: bool = False
    ragnarok: bool = False

    @property
    def ap(self) -> int:
        return 9 if self.extra_ap else 8

    @property
    def resources(self) -> int:
        return 7 if self.valkyrie else 5

    def supply(self, faction: "Faction") -> None:
        faction.ap, faction.salt, faction.plunder, faction.food = self.ap, *[self.resources] * 3


@dataclass
class Named:
    name: str

    def __str__(self) -> str:
        return self.name


@dataclass
class Faction(Named):
    seat: Seat
    kind: Kind = "standard"
    vp: Figure = 0
    ap: Figure = 0
    salt: Figure = 0
    plunder: Figure = 0
    food: Figure = 0
    threat: Figure = 0
    devoured: Figure = 0
    ships: Figure = 0
    acted: Annotated[bool, "Has acted this turn"] = False
    """Whether it has done anything but Raid in this turn."""
    turn_ap: Annotated[Figure, "AP for this turn only"] = 0
    produced: Annotated[dict[str, Figure], "Last production"] = field(default_factory=dict)
    """Its last production, which the next form starts from."""
    home: str = ""
    cards: list[str] = field(default_factory=list)
    """Its Items and Feats."""


@dataclass
class Enemy(Named):
    side: Side
    threat: Threat
    maximum: Threat | None = None
    at: str = ""
    target: str = ""
    activations: Figure = 0

    @property
    def room(self) -> int:
        """How much more Threat it can take."""
        return max(0, (self.maximum or MAX_THREAT) - self.threat)


@dataclass
class Druid(Named):
    aether: Annotated[int, Between(0, AETHER_TOKENS)] = 0


@dataclass
class Roll:
    """A player's roll that Æther or a Star could still change."""

    seat: Seat
    pool: str
    symbols: dict[str, Annotated[int, Between(0)]]
    may_reroll: bool = True
    may_use_godpower: bool = True
    number: Internal[int] = 0
    """Tells it from the roll that it replaced, whose buttons must not work on it."""

    @property
    def name(self) -> str:
        """As an action's argument."""
        return f"roll {self.number}"


@dataclass
class Hex:
    card: str = ""
    """Its name in the library, once it is explored."""
    terrain: str = ""
    allows_haven: bool = False
    sea_tower: bool = False
    removed: bool = False
    """A hex that was devoured leaves bare ground, which can still be crossed."""


@dataclass
class Piece:
    """Anything on the map but a Legion or Horde. A Titan is its faction's Hero."""

    kind: PieceKind
    at: str
    owner: str = ""
    """Its faction. The enemies' pieces have none."""
    name: str = ""
    """The card of a Unit or Mercenary."""

    def __str__(self) -> str:
        return self.name or self.kind.title()


@dataclass
class Battle:
    """The fight under way: a faction against one enemy side or, with no faction, the Empire against Chaos."""

    at: str
    faction: str
    foe: Side
    archery: bool = True
    bane_offered: Internal[bool] = False
    roll: Roll | None = None
    foe_symbols: dict[str, Annotated[int, Between(0)]] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return f"{self.us} against {self.them} at {self.at}"

    @property
    def round(self) -> str:
        return "the Archery round" if self.archery else "a Clash round"

    @property
    def symbols(self) -> dict[str, int]:
        return self.roll.symbols if self.roll else {}

    @property
    def us(self) -> str:
        return self.faction or "Empire"

    @property
    def them(self) -> str:
        return self.foe.title()


@dataclass
class State:
    phase: Phase | None = None
    chapter: Annotated[int, Between(1, MAX_CHAPTERS)] = 1
    rules: Rules = field(default_factory=Rules)
    factions: list[Faction] = field(default_factory=list)
    vp: dict[Side, Figure] = field(default_factory=dict)
    enemies: list[Enemy] = field(default_factory=list)
    druids: list[Druid] = field(default_factory=list)
    towers: Annotated[list[str], "Sea Towers with no Mercenary"] = field(default_factory=list)
    """The Sea Towers whose Mercenary token is gone."""
    owing: Annotated[list[str], "Yet to finish this phase"] = field(default_factory=list)
    """Who has yet to finish this phase. In the Actions phase, in turn order."""
    rolls: list[Roll] = field(default_factory=list)
    rings: Annotated[int, Between(0, MAX_RINGS)] = 0
    """This field and the rest are empty unless the bot keeps the map."""
    hexes: dict[str, Hex] = field(default_factory=dict)
    pieces: list[Piece] = field(default_factory=list)
    graveyards: dict[Side, list[str]] = field(default_factory=dict)
    """The factions that have lost a Unit to each side since it last scored."""
    drawn: Annotated[list[str], "Cards drawn so far"] = field(default_factory=list)
    """The library's cards that have come up, and so are not drawn again."""
    event: str = ""
    """This chapter's, once it is drawn."""
    battle: Battle | None = None

    def __post_init__(self) -> None:
        if self.bag < 0:
            raise ValueError(f"there are only {AETHER_TOKENS} Æther tokens")
        places = {piece.at for piece in self.pieces} | {faction.home for faction in self.factions}
        places |= {cell for enemy in self.enemies for cell in (enemy.at, enemy.target)}
        if strays := places - {"", *self.hexes}:
            raise ValueError(f"{min(strays)} is not a hex of the map")
        heroes = sorted(piece.owner for piece in self.pieces if piece.kind == "hero")
        if self.hexes and self.phase in IN_PLAY and heroes != sorted(map(str, self.factions)):
            raise ValueError("each faction needs one Hero on the map")

    @property
    def bag(self) -> int:
        """The Æther that is on no Druid."""
        return AETHER_TOKENS - sum(druid.aether for druid in self.druids)

    @property
    def names(self) -> list[str]:
        return list(map(str, (*self.enemies, *self.factions)))

    @property
    def gathered(self) -> list[Faction]:
        """The factions that a new set-up keeps: those of a game that has not begun."""
        return [replace(faction, home="") for faction in self.factions if self.phase == "setup"]

    @property
    def owing_factions(self) -> list[Faction]:
        return [faction for name in self.owing for faction in self.factions if faction.name == name]


Ctx = Context[State]


def under_way(ctx: Ctx) -> State:
    """The state of a game that has begun and not ended."""
    if ctx.state.phase == "setup":
        raise Refusal("The game has not begun. Once every faction has joined, begin it from /play.")
    if ctx.state.phase not in IN_PLAY:
        raise Refusal("No game of Uprising is under way here. Start one with /start.")
    return ctx.state


def require_phase(ctx: Ctx, phase: Phase, what: str) -> None:
    if under_way(ctx).phase != phase:
        raise Refusal(f"{what} in the {phase.title()} phase, and this is the {str(ctx.state.phase).title()} phase.")
