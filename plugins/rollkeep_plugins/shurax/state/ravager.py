"""What a campaign remembers of the Ravager. Its hand is a secret, and lives in a deck."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, get_args

from rollkeep.api import Between, Internal, Seat
from rollkeep_plugins.shurax.state.counters import MAX_HEROES

MAX_RP, MAX_MUTANTS, MAX_SLOTS, MAX_UPGRADES, MAX_FIGURE = 20, 16, 3, 6, 9_999

Ability = Literal["might", "supremacy", "prowess"]
Ring = Literal["might", "supremacy", "prowess", "health", "energy"]
Use = Literal["prepare", "perform", "emerge", "submerge"]
"""How a Ritual is played. The last two Augment that Ability."""
PhaseAction = Literal["emerge", "submerge", "rituals", "rest"]
Outcome = Literal["killed", "subdued", "heroes fell"]
ABILITIES: tuple[Ability, ...] = get_args(Ability)
RINGS: tuple[Ring, ...] = get_args(Ring)

Figure = Annotated[int, Between(0, MAX_FIGURE)]
Rank = Annotated[int, Between(1, MAX_FIGURE)]
Points = Annotated[int, Between(0, MAX_RP)]
Upgrades = Annotated[int, Between(0, MAX_UPGRADES)]


@dataclass
class Rings:
    """How many upgrades each ring has had."""

    might: Upgrades = 0
    supremacy: Upgrades = 0
    prowess: Upgrades = 0
    health: Upgrades = 0
    energy: Upgrades = 0


@dataclass
class Ritual:
    """A card in a Ritual slot."""

    card: str
    name: str
    """What players call it, which differs from `card` for a placeholder."""
    costs: dict[Use, Points] = field(default_factory=dict)
    """Empty until its player has read them off the card."""
    prepared: bool = False
    """Paid for in this Game Turn, to take effect in the next."""
    in_effect: bool = False
    varying: Annotated[list[Use], "Costs that vary"] = field(default_factory=list)
    """These are 0 in `costs`, and are asked for each time."""


@dataclass
class Phase:
    """A Villain phase. Its first two steps need no decision, so they are over as soon as it begins."""

    step: Literal["mutants", "action", "discard"] = "mutants"
    action: PhaseAction | None = None
    nuked: bool = False
    surfaced: bool = False
    """The Ravager has been on the map at some point of this phase."""
    augments: list[str] = field(default_factory=list)
    moved: Annotated[list[str], "Mutants that have moved"] = field(default_factory=list)
    """The Mutants' tokens that have had their move."""


@dataclass
class Turn:
    """What lasts for one Game Turn, through any extra Villain phases."""

    ambition_played: bool = False
    upgraded: bool = False
    extra_phases: Figure = 0
    window: Internal[Literal["", "open", "closed"]] = ""
    """Its chance to react to the heroes' move. Empty until they have made it."""


@dataclass
class Battle:
    heroes_may_flee: bool
    round: Figure = 0
    declared: list[str] = field(default_factory=list)
    abilities: dict[str, str] = field(default_factory=dict)
    """What each does, for a battle in the tracker."""
    alternates: Internal[bool] = False
    """Whether each round has the three Abilities that the last did not."""


@dataclass
class RavagerState:
    seat: Seat | None = None
    heroes: Annotated[int, Between(0, MAX_HEROES), "Number of heroes"] = 0
    """How many heroes the Augmentations were rolled for: 0 until they are."""
    extra_cards: Figure = 0
    might: Rank = 1
    supremacy: Rank = 1
    prowess: Rank = 1
    health_1: Figure = 200
    health_2: Figure = 150
    health_3: Figure = 150
    energy_1: Figure = 200
    energy_2: Figure = 100
    outlast: Figure = 20
    rp: Points = 0
    remnants: Figure = 0
    remnant_hexes: list[str] = field(default_factory=list)
    """The middle of each Remnant, where the bot has the map."""
    mutants: Annotated[int, Between(0, MAX_MUTANTS)] = 0
    on_map: bool = False
    encounters: list[str] = field(default_factory=list)
    rituals: list[Ritual] = field(default_factory=list)
    rings: Rings = field(default_factory=Rings)
    turn: Turn = field(default_factory=Turn)
    card_due: Internal[bool] = False
    """The heroes have yet to apply what one of its cards does to them."""
    called: Internal[bool] = False
    """The heroes have played their turn, and wait for the Villain phase."""
    phase: Phase | None = None
    battle: Battle | None = None
    outcome: Outcome | None = None

    @property
    def playing(self) -> bool:
        """Whether a game of One vs. All is under way."""
        return self.seat is not None and self.outcome is None

    @property
    def health(self) -> int:
        return self.health_1 + self.health_2 + self.health_3

    @property
    def ranks(self) -> dict[Ability, int]:
        return {ability: getattr(self, ability) for ability in ABILITIES}
