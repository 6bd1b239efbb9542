"""Matching what is typed on a phone with names such as "Ooze • Cavern" and "Goron's Den"."""

import re
from collections.abc import Iterable

from rollkeep.api import Refusal, did_you_mean

TOR = " (ToR)"
"""Marks a card from the Towers of Ruin box."""


def key(name: str) -> str:
    """The letters and digits alone, without the box's mark."""
    plain = name.casefold().removesuffix(TOR.casefold())
    return re.sub(r"[\W_]", "", plain) or plain


def exactly(typed: str, names: Iterable[str]) -> str | None:
    return next((name for name in names if key(name) == key(typed)), None)


def find(typed: str, names: Iterable[str], what: str) -> str:
    """The name that was typed, or the only one that contains it."""
    known = list(names)
    if exact := exactly(typed, known):
        return exact
    partial = [name for name in known if key(typed) in key(name)]
    if len(partial) != 1:
        raise Refusal(f"“{typed}” does not name one {what}.{did_you_mean(typed, partial or known)}")
    return partial[0]
