"""What a campaign remembers of combat, besides the tracker's record."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from rollkeep.api import Internal
from rollkeep_plugins.shurax.state.counters import Count

Kind = Literal["Encounter", "Boss", "Mutant", "Ravager", "Guards", "Ally"]
Planned = Literal["attack", "defend", "first mastery", "second mastery"]
WON, LOST, FLED, BRIBED, SURRENDERED = "won", "lost", "fled", "bribed", "surrendered"


@dataclass
class Opponent:
    """One of those to be fought. Its figures and actions are on its card in the library, which is asked for once."""

    name: str = ""
    """Its card. Left empty, the players are asked which one they drew."""
    kind: Kind = "Encounter"
    """A Mutant is asked for its Mutation. Guards take no bribes, and gain Outlast from the end of round 4."""
    level: int | None = None
    """Guards have a card for each Level. For the others it is only shown."""
    swarm: bool = False
    """Its card's keywords may say so too. Beating a Swarm brings the roll for Idryil."""
    no_fleeing: bool = False
    no_bribes: bool = False
    takes_surrender: bool = False
    minion: bool = False
    """The fight is won without beating it."""
    gives_reward: bool = True
    """Whether the reward is the one on its card."""
    keywords: str = ""
    """Besides its card's, as in docs/games/shurax-combat.md: "Defend 5, Immune Outlast, 1 Outlast per hero"."""
    type: str = ""
    """In place of its card's, such as "Undead"."""
    mutation: str = ""
    """The name of a Mutation that it has for certain."""
    vitals: dict[str, int] = field(default_factory=dict)
    """Its "health", "energy" and "outlast", for one with no card. Then nothing is asked, and it gives no reward."""
    actions: str = ""
    """For one with `vitals`, its Action Key. A line such as "always Ravage: 5 health" needs no die."""
    outlast_tests: str = ""
    """For one with `vitals`, the stats that lower its Outlast."""
    blend: Annotated[str, "Its two Encounters"] = ""
    """The Monstrosity's two Encounters, once the players have said."""
    worked_out: Internal[dict[str, int]] = field(default_factory=dict)
    """What those of its card's Vitals that vary come to in this fight."""
    fighter: Internal[str] = ""
    """Its name in the tracker, once it is there."""


@dataclass
class Move:
    """What someone does in this round. An effect that was entered by hand has no `actor`."""

    actor: str
    name: str
    words: Annotated[str, "Effect"]
    """As they were typed."""
    targets: list[str] | None = None
    helped: list[str] | None = None
    """This and `targets` are None until they are chosen."""
    is_energetic: Internal[bool] = True
    """Whether its actor had half their Energy before paying for it."""


@dataclass
class Round:
    phase: Literal["declaration", "opponent", "resolution"] = "declaration"
    declared: dict[str, str] = field(default_factory=dict)
    """Each hero's action."""
    by_plan: Internal[list[str]] = field(default_factory=list)
    too_sick: list[str] = field(default_factory=list)
    """Poisoned heroes who have failed their test to spend Energy."""
    halt: Internal[str] = ""
    """Why no plan is followed in this round."""
    proposal: Internal[str] = ""
    """The way out of the fight that the group is deciding on."""
    tried_to_flee: bool = False
    hook_has_run: Internal[bool] = False
    asks_apart: Internal[bool] = False
    """Whether each hero has buttons of their own, because those are posted already."""
    strength: Internal[Count] = 0
    standing: Internal[list[str]] = field(default_factory=list)
    """The opponents' Health and Outlast, and those on the heroes' side, before anything happened."""
    moves: list[Move] = field(default_factory=list)
    by_hand: Annotated[list[str], "Left to do by hand"] = field(default_factory=list)
    """What the players have to apply before the round is resolved."""
    delayed: Annotated[list[Move], "Delayed Potions"] = field(default_factory=list)
    """Enhanced Potions from the round before."""


@dataclass
class Spending:
    """What a hero has put into one fight."""

    energy: Count = 0
    items: list[str] = field(default_factory=list)
    sustained: list[str] = field(default_factory=list)


@dataclass
class Battle:
    """A fight that is owed, with the arguments of `begin_fight`. Steps go by their names."""

    title: str
    opponents: list[Opponent]
    heroes: list[str] | None = None
    then: Internal[str] = ""
    each_round: Internal[str] = ""
    arguments: Internal[dict[str, Any]] = field(default_factory=dict)
    boss: str = ""
    """Set by boss_fights.py, which then asks how it ended and keeps the record itself."""
    is_open: Internal[bool] = False
    """Whether the tracker has it."""
    was_taken_over: Internal[bool] = False
    """Whether a group that fights on the table has asked the bot to run this one."""
    allies: list[Opponent] = field(default_factory=list)
    round: Round = field(default_factory=Round)
    spent: dict[str, Spending] = field(default_factory=dict)
    idle_rounds: Internal[Count] = 0
    """How many in a row have left the opponents no weaker."""
    was_played: Internal[bool] = False
    """Whether any round was resolved here, and not on the real table."""


@dataclass
class Plan:
    action: Planned
    energy: Count = 0
    """The most to spend in one fight."""
    items: list[str] = field(default_factory=list)
    """Each may be used once in a fight."""
    stop_at: Annotated[Count, "Stop at this Health"] = 0
    bosses: bool = False


@dataclass
class Mastery:
    cost: Count
    words: Annotated[str, "Effect"]


@dataclass
class Tactics:
    """How a hero fights, as their player has said once."""

    plan: Plan | None = None
    masteries: dict[str, Mastery] = field(default_factory=dict)
    favored: Annotated[str | None, "Favored Opponent"] = None
    """Their Favored Opponent. It is empty if they have none, and None until they are asked."""


@dataclass
class CombatState:
    owed: Annotated[list[Battle], "Fights to come"] = field(default_factory=list)
    tactics: Annotated[dict[str, Tactics], "Plans and Masteries"] = field(default_factory=dict)
    reworded: Annotated[dict[str, str], "Reworded actions"] = field(default_factory=dict)
    """What is played in place of an action's own words."""
    corroded: dict[str, int] = field(default_factory=dict)
    """The Game Turn in which each hero cannot be healed."""
    unattended: Internal[Count] = 0
    """How long the plans have run since anyone declared, in dice."""

    @property
    def battle(self) -> Battle | None:
        """The one in the tracker, until its rewards are given."""
        return self.owed[0] if self.owed and self.owed[0].is_open else None

    def of(self, hero: str) -> Tactics:
        """A hero's record, to change."""
        return self.tactics.setdefault(hero, Tactics())

    def seen(self, hero: str) -> Tactics:
        """A hero's record, to read."""
        return self.tactics.get(hero) or Tactics()
