"""What an expansion's files declare, as plain values. Every effect is still in its author's words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from rollkeep.api import CardKind, Map, SymbolDie, Table

HEALTH = "health"
ALL = 1_000
"""As the size of a market, every card that a deck can hold."""


@dataclass(frozen=True)
class CounterRule:
    name: str
    title: str
    start: int
    maximum: int | None = None


@dataclass(frozen=True)
class DeckRule:
    """With `each`, every player has these cards as a deck of their own."""

    cards: tuple[str, ...]
    market: int = 0
    keep: bool = False
    hand: int | None = None
    each: bool = False
    reshuffle: bool = True
    face_up: bool = False
    supply: tuple[str, ...] = ()
    piles: tuple[tuple[str, bool], ...] = ()


@dataclass(frozen=True)
class MapRule:
    """Where `board` has named spaces, they are laid out when a game begins. Effects are by cell."""

    board: Map
    spaces: tuple[str, ...] = ()
    links: tuple[tuple[str, str], ...] = ()
    start: str = ""
    enter: Mapping[str, str] = field(default_factory=dict)
    explore: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class FightRule:
    foes: tuple[str, ...]
    actions: Mapping[str, str]
    lost: str = ""


@dataclass(frozen=True)
class CommandRule:
    help: str
    effect: str


@dataclass(frozen=True)
class Phase:
    name: str
    actions: Mapping[str, str]
    effect: str = ""
    together: bool = False
    repeat: bool = False


@dataclass(frozen=True)
class Condition:
    """That a counter, or a deck's count, is from `low` to `high`. For a player's counter: any one's, or `every`."""

    words: str
    of: Literal["party", "each", "deck"]
    name: str
    low: int | None = None
    high: int | None = None
    every: bool = False

    def is_met_by(self, value: int) -> bool:
        return (self.low is None or self.low <= value) and (self.high is None or value <= self.high)


@dataclass(frozen=True)
class Ending:
    """`ranks` are the players' counters that decide the winner, each with 1 for the most or -1 for the fewest."""

    when: tuple[Condition, ...] = ()
    lost: tuple[Condition, ...] = ()
    rounds: int = 0
    ranks: tuple[tuple[CounterRule, int], ...] = ()
    all_win: bool = False


@dataclass(frozen=True, kw_only=True)
class Game:
    name: str
    title: str
    help: str = ""
    players: tuple[int, int] = (1, 12)
    party: Mapping[str, CounterRule] = field(default_factory=dict)
    each: Mapping[str, CounterRule] = field(default_factory=dict)
    items: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    tables: tuple[Table, ...] = ()
    other_names: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """What else an effect may call each table."""
    kinds: tuple[CardKind, ...] = ()
    decks: Mapping[str, DeckRule] = field(default_factory=dict)
    dice: tuple[SymbolDie, ...] = ()
    maps: Mapping[str, MapRule] = field(default_factory=dict)
    fight: FightRule | None = None
    commands: Mapping[str, CommandRule] = field(default_factory=dict)
    setup: str = ""
    phases: tuple[Phase, ...] = ()
    end: Ending = Ending()

    @cached_property
    def hand_deck(self) -> str:
        """The one that "your deck" means, if hands are dealt."""
        return next((name for name, deck in self.decks.items() if deck.each or deck.hand is not None), "")

    @cached_property
    def event_decks(self) -> tuple[str, ...]:
        """Those whose cards are played as they are drawn. With no turns, the player is asked how they draw."""
        printed = (card for kind in self.kinds for card in kind.printed.items())
        worded = {name for name, fields in printed if fields.get("effects") or fields.get("text")}
        held = {name for name, deck in self.decks.items() if deck.each or deck.hand is not None or deck.keep}
        played = (name for name, deck in self.decks.items() if name not in held and worded & {*deck.cards})
        return tuple(played) if self.phases else ()

    @cached_property
    def walked_map(self) -> str:
        """The one on which the players have tokens."""
        return next((name for name, rule in self.maps.items() if rule.start), "")

    @property
    def has_sheets(self) -> bool:
        """Whether a player has anything to keep."""
        return bool(self.each or self.items or self.conditions or self.decks or self.walked_map)
