"""What a command returns."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from rollkeep.model.blocks import Block, Button
from rollkeep.model.values import File
from rollkeep_tables.errors import Refusal

__all__ = ["Button", "Field", "Form", "RefusalWithFile", "Reply"]


class Reply:
    """The outcome in a headline, and lines or blocks under it. The core adds the dice, notes, changes and questions.

    `data` is for programs (`rollkeep play --json`). A `private` reply reaches the acting seat alone.
    """

    def __init__(
        self,
        headline: str,
        *lines: Block,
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
    """One box of a form. With `low` or `high` it takes a whole number; left empty, an optional one gives None.

    `example` is a value that the box accepts, which it shows while empty. With `choices` it takes only those.
    A number that `varies` may be given as a card prints it, such as "X" or "2 per Hero", and then comes as that text.
    """

    name: str
    label: str
    default: str = ""
    required: bool = True
    low: int | None = None
    high: int | None = None
    multiline: bool = False
    example: str = ""
    choices: tuple[str, ...] = ()
    varies: bool = False

    @property
    def is_number(self) -> bool:
        return self.low is not None or self.high is not None

    @property
    def sample(self) -> str:
        """The example, or else the default or some value that is allowed."""
        if self.example or self.default or not self.is_number:
            return self.example or self.default or next(iter(self.choices), "Example")
        return str(max(self.low or 0, 1) if self.high is None else min(max(self.low or 0, 1), self.high))


@dataclass(frozen=True)
class FilesField(Field):
    """A box that takes up to ten files, for an option of the type Files."""

    example: str = "one.jpg, two.jpg"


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
