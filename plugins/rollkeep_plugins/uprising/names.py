"""Finding things by the names that players type."""

from collections.abc import Iterable
from typing import TypeVar

from rollkeep.api import Refusal, did_you_mean

T = TypeVar("T")
MAX_NAME = 40


def named(typed: str, things: Iterable[T]) -> T | None:
    """The thing of this name. Phones capitalise words and curl apostrophes, so neither counts."""
    return next((thing for thing in things if _folded(str(thing)) == _folded(typed)), None)


def find(typed: str, things: Iterable[T], what: str) -> T:
    """As `named`, but refused if there is none. `what` completes "There is no …"."""
    known = list(things)
    if (thing := named(typed, known)) is None:
        raise Refusal(f"There is no {what} called “{typed}”.{did_you_mean(typed, map(str, known))}")
    return thing


def _folded(name: str) -> str:
    return name.casefold().replace("’", "'")
