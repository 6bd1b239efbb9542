"""A procedure in progress: named steps with JSON values, so that it survives restarts and changes to the code."""

from dataclasses import dataclass, field
from typing import Any

from rollkeep.model.open_questions import OpenQuestion
from rollkeep.model.values import Seat

MAX_PROCEDURES = 50


@dataclass
class Frame:
    """A step that is still to run."""

    step: str
    arguments: dict[str, Any] = field(default_factory=dict)
    answers: dict[str, Any] = field(default_factory=dict)
    """By the names of the step's own questions. One that is asked and not yet answered is None."""
    question: OpenQuestion | None = None
    """From `ctx.ask`: what is asked first. The step is given its answer."""


@dataclass
class Answered:
    """The question whose answer began a procedure. Until the first step has acted, that question stays open."""

    key: str
    answer: Any


@dataclass
class Procedure:
    id: str
    expansion: str
    frames: list[Frame]
    """The first is the one that runs or waits."""
    started_by: Seat
    seat: Seat
    """Who gave the latest answer, other than to a question for the keeper."""
    answered: Answered | None = None

    @property
    def question(self) -> OpenQuestion | None:
        """What it asks, if it is the short form that `ctx.ask` makes."""
        return self.frames[0].question if self.frames else None
