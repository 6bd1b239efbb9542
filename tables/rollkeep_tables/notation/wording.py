"""A finished roll, and its dice in one line of text."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass

from rollkeep_tables.dice import MAX_DICE

Strike = Callable[[str], str]


@dataclass(slots=True)
class Throw:
    """Every die of one term, and the places of those that still count if some do not."""

    dice: list[str]
    kept: Container[int] | None = None


@dataclass(slots=True)
class Dropped:
    """A member of a set that was not kept."""

    parts: list["Part"]


Part = str | Throw | Dropped


@dataclass(slots=True)
class Rolled:
    """One repeat of a roll: its total, and its notation with each term's dice in place."""

    total: int
    parts: list[Part]


def describe(rolled: Rolled, strike: Strike, limit: int = 600) -> str:
    """Such as `4d6kh3 [6, 5, 3, 1] + 2`. What `strike` returns is never cut, so its markup stays whole."""
    most = MAX_DICE
    while True:
        pieces = _pieces(rolled.parts, strike, most)
        line = "".join(pieces)
        if len(line) <= limit:
            return line
        if most == 0:
            return "".join(_fitting(pieces, limit - 1)) + "…"
        most = max(0, min(most * 7 // 8, limit // len("1, ")))


def _pieces(parts: list[Part], strike: Strike, most: int) -> list[str]:
    return [part if isinstance(part, str) else _word(part, strike, most) for part in parts]


def _word(part: Throw | Dropped, strike: Strike, most: int) -> str:
    if isinstance(part, Dropped):
        return strike("".join(_pieces(part.parts, str, most)))
    dice = part.dice[:most]
    if (kept := part.kept) is not None:
        dice = [die if place in kept else strike(die) for place, die in enumerate(dice)]
    if len(part.dice) > most:
        dice.append("…")
    return f" [{', '.join(dice)}]"


def _fitting(pieces: list[str], room: int) -> Iterator[str]:
    for piece in pieces:
        room -= len(piece)
        if room < 0:
            return
        yield piece
