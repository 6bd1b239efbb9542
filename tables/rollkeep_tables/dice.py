"""A die, and the source that every roll and draw is asked of."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

MAX_SIDES = 1_000_000_000
MAX_DICE = 1_000


@dataclass(frozen=True, slots=True)
class Die:
    """A fair die numbered from 1. `names` gives some faces a name: `Die(10, ((1, "hex"),))`."""

    sides: int
    names: tuple[tuple[int, str], ...] = ()

    def __str__(self) -> str:
        return f"d{self.sides}"

    def show(self, value: int) -> str:
        """The face as it is printed on the die."""
        return next((name for face, name in self.names if face == value), str(value))

    def read(self, face: str) -> int | None:
        """The value of a face given by name or number, or None if this die has no such face."""
        for value, name in self.names:
            if name.casefold() == face.casefold():
                return value
        if len(self.names) == self.sides:
            return None  # No number is printed on it, unless as a name.
        if face.isascii() and face.isdigit() and len(face) <= len(str(MAX_SIDES)) and 1 <= int(face) <= self.sides:
            return int(face)
        return None


class Source(Protocol):
    """Where chance comes from: keyed, entered or scripted dice."""

    def roll(self, die: Die, count: int = 1) -> list[int]:
        """Roll `count` of this die."""

    def pick(self, cards: Sequence[str]) -> int:
        """The index of one card, drawn blind."""
