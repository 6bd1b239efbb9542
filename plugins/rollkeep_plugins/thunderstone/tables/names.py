"""Telling whether two spellings, such as "Ooze • Cavern" and "ooze cavern (ToR)", are one card."""

import re
from collections.abc import Iterable
from functools import lru_cache

TOR = " (ToR)"
"""Marks a card from the Towers of Ruin box."""
REGULAR = "Regular"
"""The hero of the starting decks."""


@lru_cache(maxsize=1_024)
def key(name: str) -> str:
    """The letters and digits alone, without the box's mark."""
    plain = name.casefold().removesuffix(TOR.casefold())
    return re.sub(r"[\W_]", "", plain) or plain


def exactly(typed: str, names: Iterable[str]) -> str | None:
    return next((name for name in names if key(name) == key(typed)), None)


def levels(hero: str) -> list[str]:
    """A hero pile's three cards. The book does not name each level, so they are numbered."""
    return [hero, f"{hero} II", f"{hero} III"]
