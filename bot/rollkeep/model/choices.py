"""A choice is data, so that it outlives the process: whose it is, what is legal, and what runs next."""

from dataclasses import dataclass, field
from typing import Any

from rollkeep.model.replies import Field
from rollkeep.model.values import Seat

MAX_OPEN, MAX_OPTIONS, MAX_PICKS = 100, 1_000, 25


@dataclass
class Choice:
    id: str
    """The number of the event that asked it and its place there, so that it is never used again after an undo."""
    expansion: str
    then: str
    arguments: dict[str, Any]
    prompt: str
    options: dict[str, str]
    """Each legal value and its label."""
    owners: list[Seat]
    """Who may answer. Empty means any player."""
    each: bool = False
    secret: bool = False
    picks: tuple[int, int] | None = None
    fields: list[Field] = field(default_factory=list)

    @property
    def event(self) -> int:
        return int(self.id.partition(".")[0])
