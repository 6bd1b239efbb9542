"""What a campaign remembers of the Black Pyramid."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from rollkeep.api import Between, Internal
from rollkeep_plugins.shurax.state.counters import Count

MAX_CHAMBERS, GALLERIES, MAX_OWED = 40, 16, 9
Kind = Literal["temple", "hall", "crystal", "embalming", "vault", "gallery"]
Skill = Literal["navigate", "explore", "survival"]
Number = Annotated[int, Between(1, MAX_CHAMBERS)]


@dataclass
class Chamber:
    """One space of a Chamber Map. What is None is asked when the party gets there."""

    kind: Kind | None = None
    skill: Skill | None = None
    gallery: Annotated[int, Between(1, GALLERIES)] | None = None
    exit: bool = False
    villain: bool = False
    passage: Annotated[int, Between(0, MAX_CHAMBERS)] | None = None
    """Where its Hidden Passage leads, or 0 if the map marks none."""

    @property
    def is_known(self) -> bool:
        """Whether nothing is left to ask."""
        if self.kind == "hall":
            return self.skill is not None and (self.skill != "explore" or self.passage is not None)
        return self.kind is not None and (self.kind != "gallery" or self.gallery is not None)

    @property
    def ends_turn(self) -> bool:
        return self.villain or self.kind in ("temple", "crystal", "vault")


@dataclass
class Route:
    """A Chamber Map, and the party's way through it."""

    chambers: list[Chamber]
    vault_reward: str = ""
    position: Number = 1
    reached: Annotated[int, Between(0, MAX_CHAMBERS), "Furthest Chamber passed"] = 0
    """The furthest Chamber that is behind the party. Up to here, only replays are played."""
    cleared: list[Number] = field(default_factory=list)
    exits: list[Number] = field(default_factory=lambda: [1])
    goal: Annotated[Number, "Moving to Chamber"] = 1
    """Where the party's present move ends."""
    backtracking: bool = False
    stuck: bool = False
    """The Chamber that the party stands in has yet to be got through."""
    passage_found: bool = False
    camped: bool = False
    """Having camped, the party can only go on."""
    stage: Internal[Literal["", "arriving", "playing"]] = ""
    """Whether the present Chamber waits for its name or is being played. Empty between Chambers."""
    card: Annotated[str, "Name of the map"] = ""
    """The name under which the server remembers this map, if it was picked by one."""

    def __post_init__(self) -> None:
        passages = (chamber.passage or 0 for chamber in self.chambers)
        if max(self.position, self.reached, self.goal, *self.cleared, *self.exits, *passages) > self.last:
            raise ValueError(f"the map ends at Chamber {self.last}")

    @property
    def last(self) -> int:
        return len(self.chambers)

    @property
    def chamber(self) -> Chamber:
        return self.chambers[self.position - 1]

    def move_to(self, number: int) -> None:
        """Put the party in a Chamber without playing it, and end its move there."""
        self.position = self.goal = number
        self.backtracking = self.stuck = self.passage_found = self.camped = False


@dataclass
class Spirit:
    """The Caravan Master of Gallery 6."""

    health: Count
    energy: Count
    specialties: list[str]


@dataclass
class Dream:
    """Aahotep's dream: a second map, and the Power Up that rules it."""

    route: Route
    stat: str
    bonus: Annotated[int, Between(1, 10)]
    asleep: list[str]


@dataclass
class Expedition:
    route: Route
    inside: bool = True
    spirit: Spirit | None = None
    dream: Dream | None = None


@dataclass
class PyramidState:
    expedition: Expedition | None = None
    guards_met: Count = 0
    villain_phases: Annotated[int, Between(0, MAX_OWED), "Villain phases owed"] = 0
    """How many have fallen due and are not yet played."""
    rewards: dict[str, str] = field(default_factory=dict)
    """What the group has copied from the box, under a Gallery's number or "vault"."""
    vaults_unpaid: Annotated[Count, "Vault rewards owed"] = 0
    """Vaults that were opened while their reward was not known."""
    outcome: Internal[str] = ""
    """How the tracker's fight ended, for the Chamber that waits for it."""

    @property
    def route(self) -> Route | None:
        """The map that the party walks now: the dream's, the real one, or none outside the Pyramid."""
        if self.expedition is None or not self.expedition.inside:
            return None
        return (self.expedition.dream or self.expedition).route

    @property
    def dream(self) -> Dream | None:
        return self.expedition.dream if self.expedition else None
