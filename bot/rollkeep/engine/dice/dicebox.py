"""The dice of one command: where each comes from, and the record of them all."""

from collections.abc import Sequence

from rollkeep.engine.dice.keyed import KeyedDice
from rollkeep.engine.lazy import lazy
from rollkeep.engine.saved.campaign import Metadata
from rollkeep.model.text import counted, listed
from rollkeep_tables.dice import MAX_DICE, Die, Source
from rollkeep_tables.errors import Refusal


class DiceBox:
    """Open rolls use the open key, or the dice that the member entered. Draws and hidden rolls use the secret key."""

    def __init__(self, keys: Metadata, interaction: str, entered: Sequence[str], script: Source | None = None) -> None:
        self.open: list[tuple[int, int]] = []
        self.secret: list[tuple[int, int]] = []
        self.hidden_rolls: list[tuple[int, int]] = []
        """The secret dice that their roller sees. Nobody sees a draw's die: it would tell what the hands hold."""
        self.hiding = False
        self._keys = (keys.open_key, keys.secret_key)
        self._interaction, self._entered, self._script = interaction, entered, script

    @property
    def used_entered(self) -> bool:
        return bool(self._entered and self.open)

    @property
    def is_the_callers_own(self) -> bool:
        """Whether its open rolls are hidden, or were thrown by hand."""
        return self.hiding or bool(self._entered)

    def roll(self, die: Die, count: int = 1) -> list[int]:
        if len(self.open) + len(self.hidden_rolls) + count > MAX_DICE:
            raise Refusal(f"That takes more than {MAX_DICE:,} dice, the limit for one command. Roll fewer at a time.")
        if self.hiding:
            values = self._secret_dice.roll(die, count)
        elif self._entered:
            values = [self._read_entered(die, len(self.open) + offset) for offset in range(count)]
        else:
            values = self._open_dice.roll(die, count)
        thrown = [(die.sides, value) for value in values]
        for record in (self.secret, self.hidden_rolls) if self.hiding else (self.open,):
            record += thrown
        return values

    def pick(self, cards: Sequence[str]) -> int:
        index = self._secret_dice.pick(cards)
        self.secret.append((len(cards), index + 1))
        return index

    def check_none_left(self) -> None:
        if self.used_entered and (left := self._entered[len(self.open) :]):
            wanted = listed(f"d{sides}" for sides, _ in self.open[:12])
            raise self._mismatch(f"This roll takes only {_dice(len(self.open))} ({wanted}), leaving {' '.join(left)}.")

    def _read_entered(self, die: Die, index: int) -> int:
        if index >= len(self._entered):
            raise self._mismatch(f"This roll needs another die after your {_dice(index)}: a {_described(die)}.")
        value = die.read(self._entered[index])
        if value is None:
            raise self._mismatch(
                f"Die {index + 1} must be a {_described(die)}, and “{self._entered[index]}” is not on it."
            )
        return value

    def _mismatch(self, cause: str) -> Refusal:
        return Refusal(f"{cause} Nothing changed. Give all the dice again with /dice enter, or drop them: /dice clear.")

    @lazy
    def _open_dice(self) -> Source:
        return self._script or KeyedDice(bytes.fromhex(self._keys[0]), self._interaction)

    @lazy
    def _secret_dice(self) -> Source:
        return self._script or KeyedDice(bytes.fromhex(self._keys[1]), self._interaction)


def _dice(count: int) -> str:
    return counted(count, "die", "dice")


def _described(die: Die) -> str:
    faces = ", ".join(dict.fromkeys(map(die.show, range(1, die.sides + 1)))) if die.names and die.sides <= 30 else ""
    return f"{die} ({faces or f'1 to {die.sides}'})"
