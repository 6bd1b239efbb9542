"""What a campaign remembers. The dungeon's cards, those in the hall too, lie in the dungeon deck."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from rollkeep.api import Between, Context, Internal, Refusal, Seat
from rollkeep_plugins.thunderstone.settings import BEARER_DEPTH, MAX_DEPTH

Kind = Literal["hero", "village", "monster", "bearer"]
CardKindName = Literal["hero", "monster", "treasure", "curse"]
PILES: dict[Kind, int] = {"hero": 4, "village": 8, "monster": 3, "bearer": 1}
"""How many piles of each kind a game uses."""
MAX_RANKS, MAX_DARKNESS = 6, 9


@dataclass
class Setup:
    piles: dict[Kind, list[str]] = field(default_factory=dict)
    treasures: bool = False
    solo: bool = False
    scenario: str | None = None
    board: str | None = None
    filled: Internal[list[str]] = field(default_factory=list)
    """The village piles that were drawn to complete a scenario."""
    by: Annotated[Seat | None, "Chosen by"] = None
    """Who settles it while there is no GM. If nobody is named, any player does."""

    def of(self, kind: Kind) -> list[str]:
        return self.piles.get(kind, [])

    @property
    def missing_village(self) -> int:
        return max(PILES["village"] - len(self.of("village")), 0)


@dataclass
class Collection:
    """What the GM has told us about the group's own cards. It outlasts each game."""

    extras: dict[str, Kind] = field(default_factory=dict)
    groups: dict[str, list[str]] = field(default_factory=dict)
    """The cards of extra monster groups."""
    types: dict[str, str] = field(default_factory=dict)
    limits: dict[str, Annotated[int, Between(0, PILES["village"])]] = field(default_factory=dict)
    """The most village piles of each type."""
    levels: dict[str, Annotated[int, Between(1, PILES["monster"])]] = field(default_factory=dict)


@dataclass
class Claim:
    seat: Seat
    monster: str
    treasures: list[str] = field(default_factory=list)


@dataclass
class Turn:
    place: Literal["village", "dungeon"] | None = None
    """Where the hand is revealed."""
    buys: Annotated[int, Between(0)] = 0
    fought: bool = False
    won: bool = False
    gold: int = 0
    """What effects and purchases add to the hand's own, as for `attack` and `light`."""
    attack: int = 0
    light: int = 0
    changes: Annotated[dict[str, int], "Other effects on the sums"] = field(default_factory=dict)
    """To each kind of Attack, to every hero's Strength and to the monster's Health, and 1 for each rule in force."""
    strength: Internal[dict[str, list[int]]] = field(default_factory=dict)
    """By hero, what single copies have gained, the most first."""
    used: Internal[dict[str, list[str]]] = field(default_factory=dict)
    """By card, an entry for each use of an ability."""
    worked_out: Annotated[dict[str, dict[str, int]], "Numbers that vary"] = field(default_factory=dict)
    """By card, what its numbers that vary come to in this turn."""


@dataclass
class State:
    phase: Literal["new", "setup", "dungeon", "scoring", "over"] = "new"
    setup: Setup = field(default_factory=Setup)
    ranks: Annotated[int, Between(1, MAX_RANKS)] | None = None
    bearer_depth: Annotated[int, Between(0, MAX_DEPTH), "Cards shuffled with the Bearer"] = BEARER_DEPTH.default
    claims: Annotated[list[Claim], "Monsters beaten"] = field(default_factory=list)
    collection: Collection = field(default_factory=Collection)
    scores: dict[Seat, int] = field(default_factory=dict)
    # The rest is used only where the bot holds the village and the players' decks.
    darkness: list[Annotated[int, Between(0, MAX_DARKNESS)]] = field(default_factory=list)
    """Of each rank."""
    light_penalty: Annotated[int, Between(0, MAX_DARKNESS)] = 0
    kinds: Internal[dict[str, CardKindName]] = field(default_factory=dict)
    """Every card in this game that is not a village card."""
    order: Annotated[list[Seat], "Turn order"] = field(default_factory=list)
    retired: Annotated[list[Seat], "Out of the game"] = field(default_factory=list)
    """Those whom the others play on without. They keep their places and decks, in case they come back."""
    turns_taken: Annotated[int, Between(0)] = 0
    turn: Turn = field(default_factory=Turn)
    xp: dict[Seat, Annotated[int, Between(0)]] = field(default_factory=dict)

    def cleared(self) -> "State":
        """What the next game begins with. Its form offers the same Darkness again."""
        return State(collection=self.collection, darkness=self.darkness, light_penalty=self.light_penalty)

    @property
    def seat(self) -> Seat:
        """Whose turn it is."""
        return self.order[self.turns_taken % len(self.order)]

    @property
    def playing(self) -> list[Seat]:
        return [seat for seat in self.order if seat not in self.retired]


Ctx = Context[State]


def require_phase(ctx: Ctx, *phases: str) -> None:
    if ctx.state.phase not in phases:
        causes = {
            "setup": "The dungeon is not open yet. Open it with /thunderstone open.",
            "dungeon": "The dungeon is open, so the piles are settled. See it with /thunderstone hall.",
            "scoring": "The game has ended, and its points are being counted. See /play.",
        }
        raise Refusal(
            causes.get(ctx.state.phase, "No game is under way here. Start one with /start or /thunderstone setup.")
        )


def player_or_anyone(ctx: Ctx, seat: Seat | None) -> list[Seat]:
    """Who answers a question for this seat: anyone may, once its player has left."""
    return [player for player in ctx.players if player == seat]
