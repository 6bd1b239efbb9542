"""The dice of one term on the table, as its modifiers change them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rollkeep_tables.notation.tree import AddDie, Clamp, Explode, Keep, Modifier, Reroll
from rollkeep_tables.notation.wording import Throw


@dataclass(slots=True, eq=False)
class _Landed:
    value: int
    text: str
    kept: bool = True


class Pool:
    __slots__ = ("_dice", "_faces", "_roll_one")

    def __init__(self, values: list[int], faces: Sequence[int], roll_one: Callable[[], int]) -> None:
        self._dice = [_Landed(value, str(value)) for value in values]
        self._faces = faces
        self._roll_one = roll_one

    def values(self) -> list[int]:
        """Of the dice that still count."""
        return [die.value for die in self._dice if die.kept]

    def throw(self) -> Throw:
        return Throw([die.text for die in self._dice], {place for place, die in enumerate(self._dice) if not die.kept})

    def apply(self, modifier: Modifier) -> None:
        kept = [die for die in self._dice if die.kept]
        values = [die.value for die in kept]
        match modifier:
            case Keep():
                for place in modifier.losers(values):
                    kept[place].kept = False
            case Reroll():
                for place in sorted(modifier.which.pick(values)):
                    self._reroll(kept[place], modifier)
            case AddDie():
                if modifier.which.pick(values):
                    self._dice.append(self._another())
            case Clamp():
                for die in kept:
                    if (value := modifier.apply(die.value)) != die.value:
                        die.value, die.text = value, f"{die.text}→{value}"
            case Explode():
                for place in modifier.trigger(self._faces).pick(values):
                    self._explode(kept[place], modifier)

    def _another(self) -> _Landed:
        value = self._roll_one()
        return _Landed(value, str(value))

    def _insert_after(self, die: _Landed, more: list[_Landed]) -> None:
        place = self._dice.index(die) + 1
        self._dice[place:place] = more

    def _reroll(self, die: _Landed, reroll: Reroll) -> None:
        die.kept = False
        more = [self._another()]
        while not reroll.once and reroll.which.pick([more[-1].value]):
            more[-1].kept = False
            more.append(self._another())
        self._insert_after(die, more)

    def _explode(self, die: _Landed, explode: Explode) -> None:
        trigger = explode.trigger(self._faces)
        faces = [self._roll_one()]
        while trigger.passes(faces[-1]):
            faces.append(self._roll_one())
        if explode.style == "compounds":
            die.value += sum(faces)
            die.text += "".join(f"{face:+}" for face in faces)
            return
        more = [_Landed(face - explode.penalty, f"{face}-1" if explode.penalty else str(face)) for face in faces]
        for exploded in (die, *more[:-1]):
            exploded.text += "!"
        self._insert_after(die, more)
