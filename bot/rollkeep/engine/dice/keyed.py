"""Dice derived from a key, which anyone who is shown the key can derive again. docs/fairness.md has the recipe."""

import hashlib
import hmac
import itertools
import struct
from collections.abc import Sequence

from rollkeep_tables.dice import Die

WORDS = 16  # One SHA-512 digest serves sixteen dice.
SPAN = 1 << 32
_unpack = struct.Struct(f">{WORDS}I").unpack


def commitment(key: bytes) -> str:
    return hashlib.sha256(key).hexdigest()


def fingerprint(open_commitment: str, secret_commitment: str) -> str:
    """Stands for a campaign's first two commitments, and fits one line of a phone."""
    return hashlib.sha256((open_commitment + secret_commitment).encode()).hexdigest()[:20]


class KeyedDice:
    """The dice of one interaction under one key."""

    __slots__ = ("_index", "_interaction", "_key", "_words")

    def __init__(self, key: bytes, interaction: str) -> None:
        self._key = key
        self._interaction = interaction
        self._index = 0
        self._words: list[int] = []

    def roll(self, die: Die, count: int = 1) -> list[int]:
        start, self._index = self._index, self._index + count
        while len(self._words) < self._index:
            self._words += self._block(len(self._words) // WORDS, 0)
        sides = die.sides
        fair = SPAN - SPAN % sides  # Words from here up would favour the low faces.
        words = self._words[start : self._index]
        if words and max(words) >= fair:
            words = [word if word < fair else self._redraw(index, fair) for index, word in enumerate(words, start)]
        return [word % sides + 1 for word in words]

    def pick(self, cards: Sequence[str]) -> int:
        return self.roll(Die(len(cards)))[0] - 1

    def _block(self, block: int, attempt: int) -> tuple[int, ...]:
        return _unpack(hmac.digest(self._key, f"{self._interaction}:{block}:{attempt}".encode(), "sha512"))

    def _redraw(self, index: int, fair: int) -> int:
        words = (self._block(index // WORDS, attempt)[index % WORDS] for attempt in itertools.count(1))
        return next(word for word in words if word < fair)
