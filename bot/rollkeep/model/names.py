"""Finding things by the names that players type."""

import re
from collections.abc import Iterable
from typing import TypeVar

from rollkeep.model.text import did_you_mean, likeliest
from rollkeep_tables.errors import Refusal

T = TypeVar("T")
MOST_OFFERED = 12


class UnknownName(Refusal):
    """Refuses a typed name. The likeliest of the known ones become buttons, which run the command again."""

    def __init__(self, message: str, typed: str, known: Iterable[str]) -> None:
        names = list(dict.fromkeys(known))
        super().__init__(message + did_you_mean(typed, names))
        self.typed = typed
        self.likely = likeliest(typed, names) or (names if len(names) <= MOST_OFFERED else [])


def fold(name: str) -> str:
    """A name as it is compared: phones capitalise words and curl apostrophes."""
    return name.casefold().replace("’", "'")


def named(typed: str, things: Iterable[T]) -> T | None:
    """The first thing whose `str` is the typed name, as `fold` compares them."""
    wanted = fold(typed)
    for thing in things:
        if fold(str(thing)) == wanted:
            return thing
    return None


def look_up(typed: str, things: Iterable[T], what: str, *, loosely: bool = False) -> T:
    """As `named`, but refused if there is none, with the likeliest names. `what` completes "“Axe” is not …".

    `loosely` also ignores spaces and punctuation, and takes a part of a name if only one has it.
    """
    known = list(things)
    found = named(typed, known)
    if found is None and loosely and (letters := _letters(typed)):
        near = [thing for thing in known if letters in _letters(thing)]
        near = [thing for thing in near if letters == _letters(thing)] or near
        if len(names := dict.fromkeys(map(str, near))) > 1:
            raise Refusal(f"“{typed}” fits {len(names)} names.{did_you_mean('', names)}")
        found = next(iter(near), None)
    if found is None:
        raise Refusal(f"“{typed}” is not {what}.{did_you_mean(typed, map(str, known))}")
    return found


def _letters(name: object) -> str:
    return re.sub(r"[\W_]", "", fold(str(name)))
