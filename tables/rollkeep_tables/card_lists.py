"""Lists of cards as a GM types them."""

import re
from collections.abc import Iterable
from itertools import filterfalse

from rollkeep_tables.blank import is_blank
from rollkeep_tables.decks import MAX_CARDS
from rollkeep_tables.errors import Refusal

MAX_NAME = 80
_NUMBER = r"[0-9]{1,3}(?:,000)+|[0-9]+"
_COPIES = (
    re.compile(r"(?P<copies>[0-9]+)\s*[x×*]\s+(?P<name>.+)", re.IGNORECASE),
    re.compile(r"(?P<name>.+?)\s+[x×*]\s*(?P<copies>[0-9]+)", re.IGNORECASE),
    re.compile(r"(?P<name>.+?)\s*\([x×]?(?P<copies>[0-9]+)[x×]?\)", re.IGNORECASE),
)
_BRACKETED = r"\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]"
_RANKS = ("Ace", *map(str, range(2, 11)), "Jack", "Queen", "King")
STANDARD_52 = tuple(f"{rank} of {suit}" for suit in ("Clubs", "Diamonds", "Hearts", "Spades") for rank in _RANKS)


def read_cards(text: str, placeholder: str = "Card") -> list[str]:
    """The cards of a list such as "Sword, 3x Potion, Trap (2)", or numbered placeholders for a count or a range.

    Lines or semicolons part the names where there are any, so that a name may hold a comma.
    A comma or semicolon inside brackets belongs to the name.
    """
    text = text.strip()
    if re.fullmatch(_NUMBER, text):
        return [f"{placeholder} {number}" for number in range(1, _checked(_number(text)) + 1)]
    if run := re.fullmatch(rf"({_NUMBER}) ?[-–] ?({_NUMBER})", text):
        numbers = range(_number(run[1]), _number(run[2]) + 1)
        _checked(len(numbers))
        return [f"{placeholder} {number}" for number in numbers]
    return expand(map(copies_in, filterfalse(is_blank, map(str.strip, split_entries(text)))))


def copies_in(entry: str) -> tuple[str, int]:
    """The name and the number of copies in "3x Potion", "Potion x3", "Potion (3)" or "Potion"."""
    patterns = _COPIES if len(entry) <= 2 * MAX_NAME else ()  # They are slow on a very long line.
    match = next(filter(None, (pattern.fullmatch(entry) for pattern in patterns)), None)
    return (match["name"], int(match["copies"])) if match else (entry, 1)


def expand(counted: Iterable[tuple[str, int]]) -> list[str]:
    """A name for each copy, within a deck's limits."""
    cards: list[str] = []
    for name, copies in counted:
        if len(name) > MAX_NAME:
            raise Refusal(f"A card's name has at most {MAX_NAME} characters: shorten “{name[:30]}…”.")
        if is_blank(name):
            raise Refusal(f"“{copies}x {name}” has no name that can be seen. Give the card one.")
        if not copies:
            raise Refusal(f"“{name}” has no copies. Leave it out, or give it at least one.")
        _checked(len(cards) + copies)
        cards += [name] * copies
    _checked(len(cards))
    return cards


def split_entries(text: str) -> list[str]:
    if "\n" in text:
        return text.split("\n")
    separator = ";" if ";" in re.sub(_BRACKETED, "", text) else ","
    return re.findall(rf"(?:{_BRACKETED}|[^{separator}])+", text)


def _number(digits: str) -> int:
    digits = digits.replace(",", "")
    if len(digits) > 18:
        raise Refusal(f"“{digits[:18]}…” is too large a number. A deck holds 1 to {MAX_CARDS:,} cards.")
    return int(digits)


def _checked(count: int) -> int:
    if not 1 <= count <= MAX_CARDS:
        raise Refusal(f"A deck holds 1 to {MAX_CARDS:,} cards. List them like “Sword, 3x Potion”, or give a count.")
    return count
