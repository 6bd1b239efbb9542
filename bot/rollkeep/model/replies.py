"""What a command returns."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from rollkeep.model.values import File
from rollkeep_tables.errors import Refusal


class Reply:
    """The outcome in a headline, and any lines under it. The core adds the dice, notes, changes and choices.

    `data` is for programs (`rollkeep play --json`). A `private` reply reaches the acting seat alone.
    """

    def __init__(
        self,
        headline: str,
        *lines: str,
        data: Mapping[str, Any] | None = None,
        private: bool = False,
        files: Iterable[File] = (),
    ) -> None:
        self.headline = headline
        self.lines = [line for line in lines if line]
        self.data = dict(data or {})
        self.private = private
        self.files = list(files)


@dataclass(frozen=True)
class Field:
    """One box of a form. With `low` or `high` it takes a whole number; left empty, an optional one gives None."""

    name: str
    label: str
    default: str = ""
    required: bool = True
    low: int | None = None
    high: int | None = None
    multiline: bool = False


@dataclass(frozen=True)
class Button:
    """Runs a command with these options, as whoever presses it. Nothing is stored, so it never goes stale."""

    label: str
    command: str
    options: Mapping[str, int | str] = field(default_factory=dict)


@dataclass(frozen=True)
class Form:
    """Boxes to fill in, which become further options of `submit`'s command. Its label is the form's title."""

    submit: Button
    fields: tuple[Field, ...]


class RefusalWithFile(Refusal):
    """A refusal that hands the member's input back."""

    def __init__(self, message: str, file: File) -> None:
        super().__init__(message)
        self.file = file
