"""What a game of Beneath Nexus keeps. All of it is public: hands lie in the decks."""

import re
from dataclasses import dataclass, field
from typing import Annotated, Literal

from rollkeep.api import Between, Context, Internal, Seat

LORD = "The Blight Lord"
FINAL_ENCOUNTER = 3
MAX_HEROES, MAX_NAME = 6, 40
CHARACTER_ACTION, PASSIVE = "Character card action", "Passive ability"
FORM_BOXES = 5
MOST = 999
"""The limit on hit points, charges and anything else that is typed in."""

Phase = Literal["idle", "setup", "dungeon", "arranging", "fight", "between", "over"]
DEALT: tuple[Phase, ...] = ("dungeon", "arranging", "fight", "between")
Speed = Literal["very fast", "fast", "slow", "very slow"]
Fate = Literal["discard", "lasting", "summon"]
"""What becomes of a card once it resolves."""
Count = Annotated[int, Between(0)]
HitPoints = Annotated[int, Between(0, MOST)]


@dataclass
class Adventurer:
    """What this game adds to a hero of the party, whose hit points are the party's health counter."""

    name: str
    speed: Speed
    ether: Count = 0
    fallen: bool = False


@dataclass
class Piece:
    """Something in play. No two share a name."""

    name: str
    kind: Literal["monster", "summon", "gem", "lasting", "relic"]
    owner: str = LORD
    card: str | None = None
    hp: HitPoints | None = None
    max_hp: HitPoints | None = None
    guard: bool = False
    hidden: bool = False

    def __str__(self) -> str:
        return self.name

    @property
    def printed_name(self) -> str:
        """Without the number of a second copy."""
        return re.sub(r" #[0-9]+$", "", self.name)

    @property
    def is_monster(self) -> bool:
        """Summons and the final gems count as Monsters."""
        return self.kind in ("monster", "summon", "gem")


@dataclass
class Effect:
    """One thing that a play does. Its kind is one of `effects.KINDS`, and its target is empty until it is aimed."""

    kind: str
    amount: Count = 0
    target: str = ""
    spread: bool = False


@dataclass
class Hit:
    """Damage that has been dealt."""

    amount: Count
    lost: Count
    """Less than the amount if there were not that many hit points to lose."""


@dataclass
class Play:
    """An action or a Reaction."""

    by: str
    name: str
    fate: Fate | None = None
    """None unless a card was played from the hand."""
    hp: HitPoints | None = None
    passed: Annotated[list[str], "Passed on reacting"] = field(default_factory=list)
    """The sides that are not asked for a Reaction to it: its own, and those that have passed."""
    is_reaction: bool = False
    stage: Internal[Literal["by hand", "unread", "aiming", "with the heroes", "declared"]] = "by hand"
    """Where the bot keeps the board it is read, aimed and declared. Otherwise the players apply it by hand."""
    effects: list[Effect] = field(default_factory=list)
    cancelled: bool = False

    def __str__(self) -> str:
        return f"{self.name} ({self.by})"

    @property
    def title(self) -> str:
        """What a sentence calls it."""
        return f"{self.by}'s {self.name.lower()}" if self.name in (CHARACTER_ACTION, PASSIVE) else self.name


@dataclass
class Turn:
    of: Annotated[str, "Whose"]
    actions: Count
    cast: list[str] = field(default_factory=list)
    used: list[str] = field(default_factory=list)
    """The Blight Lord's Spells and Monsters of this turn. A Summon is both, and may act once as each."""
    monster_acted: bool = False
    extra_taken: bool = False
    ending: bool = False
    """It is over but for the discards that are owed."""

    def grant_action(self) -> str:
        self.actions, self.extra_taken = self.actions + 1, True
        return f"{self.of} gains an extra action."


@dataclass
class Interlude:
    """The steps between two encounters."""

    survivors: list[str] = field(default_factory=list)
    relic_discarded: bool = False
    spells_settled: bool = False


@dataclass
class State:
    phase: Phase = "idle"
    lord: Annotated[Seat | None, "Blight Lord"] = None
    heroes: list[Adventurer] = field(default_factory=list)
    encounter: Annotated[int, Between(1, FINAL_ENCOUNTER)] = 1
    dungeon: str | None = None
    relics_forbidden: bool = False
    round: Annotated[int, Between(1)] = 1
    acted: Annotated[list[str], "Had a turn this round"] = field(default_factory=list)
    """Who has had a turn this round."""
    turn: Turn | None = None
    """None while Heroes of one speed decide who goes next."""
    stack: Annotated[list[Play], "Plays to resolve"] = field(default_factory=list)
    last_resolved: Internal[list[Play]] = field(default_factory=list)
    landed: Internal[dict[str, Hit]] = field(default_factory=dict)
    """The last hit on each target since the latest action, which a late Reaction may still lessen."""
    pieces: list[Piece] = field(default_factory=list)
    charges: dict[str, Count] = field(default_factory=dict)
    printed_hp: Annotated[dict[str, HitPoints], "Printed hit points"] = field(default_factory=dict)
    """The hit points given for each named card, so that nobody is asked twice."""
    interlude: Annotated[Interlude, "Between encounters"] = field(default_factory=Interlude)
    winner: Literal["heroes", "blight_lord"] | None = None
    lobby: Internal[Literal["gathering", "begun"] | None] = None
    """How far /start has got. It is None in a set-up that players may still join, which waits for Deal."""
    lord_card: Annotated[str, "Blight Lord's card"] = ""
    stocked: Internal[list[str]] = field(default_factory=list)
    """The decks that were made from the library, and are made again for the next game."""
    named_decks: Internal[list[str]] = field(default_factory=list)
    """The decks that were dealt with no placeholder, so that their lists hold no name that was given in secret."""
    dungeon_unread: Internal[bool] = False
    other_goal: Annotated[bool, "The Dungeon has its own goal"] = False
    """Whether the Dungeon is known to ask for something other than a clear table."""
    last_words: Internal[list[str]] = field(default_factory=list)
    """The sides that are beaten unless they react to the hit that did it."""
    passing: list[Seat] = field(default_factory=list)
    """The players who pass on Reactions until their next turn."""
    extra_actions: list[str] = field(default_factory=list)
    """The sides that get one more action in their next turn."""
    discards_owed: dict[str, Count] = field(default_factory=dict)
    usual: Internal[dict[str, Effect]] = field(default_factory=dict)
    """What each action without figures in the library last did, which is offered again."""


Ctx = Context[State]
