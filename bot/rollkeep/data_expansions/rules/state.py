"""What a campaign keeps. It goes by names and not by places in lists, so that it fits a newer version of the files."""

from dataclasses import dataclass, field
from typing import cast

from rollkeep.api import Context, Expansion, Internal, Seat, Vocabulary
from rollkeep.data_expansions.rules.game import Game


@dataclass
class State:
    round: Internal[int] = 0
    phase: Internal[str] = ""
    heroes: Internal[dict[Seat, str]] = field(default_factory=dict)
    """Each player's sheet, in the order of play."""
    up: Internal[list[Seat]] = field(default_factory=list)
    """Whose turn it is."""
    to_act: Internal[list[Seat]] = field(default_factory=list)
    """Those of them who have yet to finish this phase."""
    done: Internal[list[Seat]] = field(default_factory=list)
    """Who has had this turn of the round."""
    is_over: Internal[bool] = False
    made: Internal[list[str]] = field(default_factory=list)
    """The decks and maps that it has set up here, and so may replace."""
    explored: Internal[list[str]] = field(default_factory=list)


Ctx = Context[State]


@dataclass(frozen=True, kw_only=True)
class DataExpansion(Expansion):
    """All of them share their steps, which find the game here."""

    game: Game
    words: Vocabulary


def game_of(ctx: Ctx) -> Game:
    return cast(DataExpansion, ctx.expansion).game


def has_begun(ctx: Ctx) -> bool:
    """Whether a game with turns is under way or over."""
    return bool(game_of(ctx).phases and ctx.state.heroes) and not ctx.in_lobby


def is_under_way(ctx: Ctx) -> bool:
    return has_begun(ctx) and not ctx.state.is_over
