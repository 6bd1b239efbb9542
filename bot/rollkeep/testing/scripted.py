"""Dice that a test decides."""

import random
from collections import deque
from collections.abc import Iterable, Sequence

from rollkeep_tables.dice import Die


class ScriptedDice:
    """Gives the scripted faces in order. With a seed, what is not scripted is random; without, a die is an error
    and a draw takes the first card by name."""

    def __init__(self, seed: int | None) -> None:
        self._random = None if seed is None else random.Random(seed)
        self._faces: deque[str] = deque()
        self._cards: deque[str] = deque()

    def expect(self, dice: str, draws: Iterable[str]) -> None:
        self._faces, self._cards = deque(dice.replace(",", " ").split()), deque(draws)

    def check_used(self) -> None:
        if self._faces or self._cards:
            raise AssertionError(f"scripted but never used: {', '.join([*self._faces, *self._cards])}")

    def roll(self, die: Die, count: int = 1) -> list[int]:
        return [self._roll_one(die) for _ in range(count)]

    def pick(self, cards: Sequence[str]) -> int:
        if not self._cards:
            return self._random.randrange(len(cards)) if self._random else 0
        card = self._cards.popleft()
        if card not in cards:
            raise AssertionError(f"the scripted draw {card!r} is not among {sorted(set(cards))}")
        return cards.index(card)

    def _roll_one(self, die: Die) -> int:
        if not self._faces:
            if self._random is None:
                raise AssertionError(f"a {die} was rolled that is not scripted")
            return self._random.randint(1, die.sides)
        scripted = self._faces.popleft()
        size, _, face = scripted.partition("=")
        value = die.read(face)
        if size != str(die) or value is None:
            raise AssertionError(f"a {die} was rolled where the script has {scripted}")
        return value
