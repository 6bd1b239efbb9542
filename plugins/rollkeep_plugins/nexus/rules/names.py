"""Matching what a player typed to a name."""

from collections.abc import Iterable
from typing import TypeVar

from rollkeep.api import Refusal, did_you_mean, fold

T = TypeVar("T")


def find(typed: str, things: Iterable[T]) -> T | None:
    """The thing of this name, however a phone has capitalised it or curled its apostrophes."""
    return next((thing for thing in things if fold(str(thing)) == fold(typed)), None)


def need(typed: str, things: Iterable[T], where: str) -> T:
    """As `find`, but refused if there is none. `where` completes "There is no X …"."""
    known = list(things)
    found = find(typed, known)
    if found is None:
        raise Refusal(f"There is no “{typed}” {where}.{did_you_mean(typed, map(str, known))}")
    return found
