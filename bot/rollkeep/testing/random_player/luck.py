"""What chance did in one request, and dice that do the same again."""

import random
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rollkeep_tables.decks import PILE, is_secret
from rollkeep_tables.dice import Die, Source


class CardMove(NamedTuple):
    source: str
    to: str
    cards: list[str]

    @property
    def is_open(self) -> bool:
        return not is_secret(self.to) or not is_secret(self.source or PILE)

    def as_seen(self) -> object:
        """What the whole table learns from it."""
        return self if self.is_open else (self.source, self.to, len(self.cards))


@dataclass
class Draw:
    card: str
    is_hidden: bool | None = None
    """Whether it went into a hand or face down. None until the card is put down."""


@dataclass
class Luck:
    """Dice that note what they give, and every card that moves."""

    dice: Source
    rolls: list[tuple[Die, list[int]]] = field(default_factory=list)
    draws: list[Draw] = field(default_factory=list)
    moves: list[CardMove] = field(default_factory=list)

    def roll(self, die: Die, count: int = 1) -> list[int]:
        values = self.dice.roll(die, count)
        self.rolls.append((die, list(values)))
        return values

    def pick(self, cards: Sequence[str]) -> int:
        index = self.dice.pick(cards)
        self.draws.append(Draw(cards[index]))
        return index

    def note_move(self, source: str, to: str, cards: list[str]) -> None:
        self.moves.append(move := CardMove(source, to, list(cards)))
        for draw in self.draws[len(self.draws) - len(cards) :]:
            if draw.is_hidden is None:
                draw.is_hidden = not move.is_open and to != PILE


class Again:
    """Rolls and draws as in an earlier request, as far as it can. With `redraw`, what was drawn unseen differs."""

    def __init__(self, luck: Luck, chance: random.Random, *, redraw: bool) -> None:
        self._rolls, self._draws = deque(luck.rolls), deque(luck.draws)
        self._chance, self._redraw = chance, redraw

    def roll(self, die: Die, count: int = 1) -> list[int]:
        rolled, values = self._rolls.popleft() if self._rolls else (None, [])
        if rolled == die and len(values) == count:
            return list(values)
        return [self._chance.randint(1, die.sides) for _ in range(count)]

    def pick(self, cards: Sequence[str]) -> int:
        draw = self._draws.popleft() if self._draws else Draw("")
        if draw.card in cards and not (self._redraw and draw.is_hidden):
            return cards.index(draw.card)
        spared = {draw.card, *(later.card for later in self._draws if not later.is_hidden)}
        return self._chance.choice([n for n, card in enumerate(cards) if card not in spared] or range(len(cards)))
