"""What a campaign remembers, besides the sheets."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, TypeAlias

from rollkeep.api import Between, Context, Hero, Internal
from rollkeep_plugins.shurax.state.combat import CombatState
from rollkeep_plugins.shurax.state.counters import MUTATIONS, TRAIT_RANK, Count, Rank, Stat, Vital
from rollkeep_plugins.shurax.state.overland import OverlandState
from rollkeep_plugins.shurax.state.pyramid import PyramidState
from rollkeep_plugins.shurax.state.ravager import RavagerState

CityState = Literal["Phorora", "Dria", "Tarri", "Nemsynet"]
Faction = Literal["Faders", "Agra", "Hanta", "Embers"]


@dataclass
class Trait:
    """What is on its card, and its meter. Its rank is on the hero's sheet."""

    name: str
    meter: Annotated[int, Between(1), "Points for each rank"]
    """The Trait Points that make a rank."""
    points: Count = 0
    per_turn: Annotated[Annotated[int, Between(1)] | None, "Most points in a Game Turn"] = None
    points_this_turn: Count = 0
    bonus_at_3: Annotated[Stat | None, "Stat raised at rank 3"] = None
    bonus_at_6: Annotated[Stat | None, "Stat raised at rank 6"] = None
    bonuses_gained: Internal[list[Literal[3, 6]]] = field(default_factory=list)
    modifiers: Annotated[dict[Stat, int], "Ranks that it added"] = field(default_factory=dict)
    """What it has added to the hero's ranks, which goes if they give it up."""


@dataclass
class HeroState:
    mutations: list[str] = field(default_factory=list)
    trait: Trait | None = None
    spiced: Annotated[bool, "Has taken Spice"] = False
    hunger_turn: Internal[Count] = 0
    """The Game Turn in which their stage of Starving last moved."""


@dataclass
class Ally:
    """An Ally's Vitals, which are full until they change, and the full values once someone gives them."""

    vitals: dict[Vital, Count] = field(default_factory=dict)
    full: Annotated[dict[Vital, Count], "Full Vitals"] = field(default_factory=dict)


@dataclass
class WielderBonus:
    stat: Rank
    ranks: Annotated[int, Between(1)]


@dataclass
class Bosses:
    vanquished: list[str] = field(default_factory=list)
    bribed: list[str] = field(default_factory=list)
    rearmed: Annotated[list[str], "May appear again"] = field(default_factory=list)
    """Vanquished Bosses whose trigger is rolled all the same."""
    facing: Annotated[list[str], "Being fought"] = field(default_factory=list)
    idryil_misses: Annotated[int, Between(0, 5), "Rolls without Idryil"] = 0
    idryil_rolls: Annotated[Count, "Rolls owed for Idryil"] = 0
    """How many are owed for Swarms that are beaten."""
    ambush: Annotated[bool, "Banneki strikes this turn"] = False
    """Whether Banneki strikes when this Game Turn ends."""
    infamy: Count | None = None
    """As totalled when the fight with Banneki began."""
    honor_fame: Annotated[str | None, "Fame in the Honor Grounds"] = None
    """Fame in the Honor Grounds, once the heroes have surrendered to Astonal."""
    captive: bool = False
    setback: Internal[str] = ""
    """How a Boss fight was fled or lost, until what follows from it has begun."""

    @property
    def are_pending(self) -> bool:
        """Whether a fight or a roll for Idryil is owed. Until then the party neither moves nor ends its turn."""
        return bool(self.facing or self.idryil_rolls)


@dataclass
class Exalted:
    city: CityState | None = None
    faction: Faction | None = None
    abilities: list[CityState] = field(default_factory=list)
    stats: dict[CityState, list[Stat]] = field(default_factory=dict)
    """Each City-State's Schooling and Sparring stats, as read from its card."""
    tested_on_turn: Annotated[Count, "Game Turn of the last test"] = 0
    distances: Annotated[dict[str, str], "Reputation at each City-State"] = field(default_factory=dict)
    """What the group said of its Reputation at each City-State, until that changes."""


@dataclass
class Valor:
    astonal: bool = False
    bosses: bool = False
    pyramid: bool = False
    ravager: Annotated[int, Between(0, 2)] = 0
    score: Count | None = None


@dataclass
class State:
    stage: Internal[Literal["", "joining", "set-up", "playing"]] = ""
    """How far the set-up has got. It is empty where the commands are used with no game begun."""
    turn: Annotated[int, Between(1), "Game Turn"] = 1
    difficulty: str | None = None
    fame: str | None = None
    exalted: Exalted = field(default_factory=Exalted)
    missions: Count = 0
    caravan_masters: Count = 0
    heroes: dict[str, HeroState] = field(default_factory=dict)
    allies: dict[str, Ally] = field(default_factory=dict)
    dead_allies: list[str] = field(default_factory=list)
    wielder_bonuses: dict[str, WielderBonus] = field(default_factory=dict)
    rage_shard_rolled: bool = False
    ambushed: Internal[bool] = False
    """Whether the last turn's Spice and Raises are being kept for Banneki's ambush."""
    sold_out: list[str] = field(default_factory=list)
    bosses: Bosses = field(default_factory=Bosses)
    combat: CombatState = field(default_factory=CombatState)
    valor: Valor = field(default_factory=Valor)
    overland: OverlandState = field(default_factory=OverlandState)
    pyramid: PyramidState = field(default_factory=PyramidState)
    ravager: RavagerState = field(default_factory=RavagerState)
    upgraded_on_turn: Internal[Count] = 0
    """For upgrades.py alone."""

    @property
    def is_in_use(self) -> bool:
        """Whether anything has happened, since other games may share the server."""
        return self != _UNUSED

    @property
    def is_being_set_up(self) -> bool:
        return self.stage in ("joining", "set-up")

    @property
    def has_ended(self) -> bool:
        return bool(self.overland.ending or self.ravager.outcome)

    def of(self, hero: Hero) -> HeroState:
        """A hero's record, to change. It is made on first use."""
        self.heroes[hero.name] = self.seen(hero)
        return self.heroes[hero.name]

    def seen(self, hero: Hero) -> HeroState:
        """A hero's record, to read. It details the counters on their sheet, so a namesake inherits nothing."""
        record = self.heroes.get(hero.name) or HeroState()
        mutations = record.mutations if hero[MUTATIONS] else []
        return replace(record, mutations=mutations, trait=None if hero[TRAIT_RANK] is None else record.trait)


_UNUSED = State()
Ctx: TypeAlias = Context[State]
