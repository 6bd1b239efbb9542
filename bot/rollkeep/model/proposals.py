"""A command or tap that waits for another person to agree to it."""

from dataclasses import dataclass, field
from typing import Any

from rollkeep.model.values import Seat

DAYS_OPEN, MOST_EACH = 7, 3


@dataclass
class Proposal:
    id: str
    by: int
    """The seat of the member who made it."""
    what: str
    """It completes "Ann proposes to …". If the request comes to mean anything else, the agreement does not hold."""
    request: dict[str, Any]
    """What is run again once it is agreed."""
    until: int
    details: list[str] = field(default_factory=list)
    of: int = 0
    """The seat that it reaches into, whose player may agree even where there is a GM."""
    apart_from: list[int] = field(default_factory=list)
    """The seats whose agreement is not enough."""
    is_brief: bool = False
    """Whether it lapses as soon as the game changes."""

    @property
    def made_at(self) -> int:
        return self.until - DAYS_OPEN * 86_400

    @property
    def seats(self) -> set[int]:
        """Those that it is by or about."""
        return {self.by, self.of, self.request["seat"], *self.request.get("people", {}).values()}

    @property
    def sentence(self) -> str:
        return f"{Seat(self.by)} proposes to {self.what}."
