"""What /start and /campaign decide settled for a campaign."""

from dataclasses import dataclass, field
from typing import Literal

from rollkeep.model.values import Seat

Rule = Literal["first", "leader", "majority", "everyone"]
Fallback = Literal["most votes", "leader", "wait"]


@dataclass
class Started:
    game: str = ""
    """An expansion's name or "plain". It is empty in a campaign that has begun none."""
    by: Seat | None = None
    begun: bool = False
    """Whether the players are in, and the game's own set-up has been started."""
    event: int = 0
    """The one that chose the game."""
    is_gathering: bool = False
    """Whether players may go on joining until the first round, as after a game's own set-up command."""
    boards: dict[str, bool] = field(default_factory=dict)
    """By game, whether the bot keeps its board. Where that is not given, it keeps that of the chosen game."""
    results: dict[str, str] = field(default_factory=dict)
    """By game, who has won it. While players gather, an empty one marks a game whose last state is still stored."""
    keeper: Seat | None = None
    """Who has the box, if /campaign keeper has named someone."""
    version: str = ""
    """Which version of a server's own expansion it began with, and so keeps."""

    def is_left_over(self, game: str) -> bool:
        """Whether this game's state is that of the last one, which its `start` step has yet to replace."""
        return not self.begun and game in self.results


@dataclass
class Decisions:
    """How the group answers a question that is put to several players."""

    by: Rule = "first"
    leader: Seat | None = None
    hours: int = 24
    """How long a vote runs after its first vote."""
    fallback: Fallback = "most votes"
    sealed: bool = False
