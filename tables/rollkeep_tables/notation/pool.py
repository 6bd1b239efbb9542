"""The dice of one term on the table, as its modifiers change them."""

from collections.abc import Callable, Sequence

from rollkeep_tables.notation.tree import Clamp, Explode, Keep, Modifier, Reroll
from rollkeep_tables.notation.wording import Throw


class Pool:
    """`values` are the dice that still count, and `_places` is where each stands among all the dice shown."""

    __slots__ = ("_faces", "_places", "_roll_one", "_shown", "values")

    def __init__(self, values: list[int], faces: Sequence[int], roll_one: Callable[[], int]) -> None:
        self.values = list(values)
        self._shown = [f"{value}" for value in values]
        self._places = list(range(len(values)))
        self._faces = faces
        self._roll_one = roll_one

    def throw(self) -> Throw:
        return Throw(self._shown, set(self._places))

    def apply(self, modifier: Modifier) -> None:
        if isinstance(modifier, Keep):
            self._drop(modifier.losers(self.values))
        elif isinstance(modifier, Reroll):
            self._reroll(modifier)
        elif isinstance(modifier, Explode):
            for die in modifier.trigger(self._faces).pick(self.values):
                self._explode(die, modifier)
        elif isinstance(modifier, Clamp):
            self._clamp(modifier)
        elif modifier.which.pick(self.values):
            self._add(self._roll_one())

    def _add(self, value: int, shown: str = "") -> None:
        self._places.append(len(self._shown))
        self._shown.append(shown or f"{value}")
        self.values.append(value)

    def _drop(self, dice: list[int]) -> None:
        for die in sorted(dice, reverse=True):
            del self.values[die], self._places[die]

    def _change(self, die: int, value: int, note: str) -> None:
        self.values[die] = value
        self._shown[self._places[die]] += note

    def _clamp(self, clamp: Clamp) -> None:
        for die, value in enumerate(self.values):
            if clamp.apply(value) != value:
                self._change(die, clamp.limit, f"→{clamp.limit}")

    def _reroll(self, reroll: Reroll) -> None:
        picked = reroll.which.pick(self.values)
        self._drop(picked)
        for _ in picked:
            value = self._roll_one()
            while not reroll.once and reroll.which.pick([value]):
                self._shown.append(f"{value}")
                value = self._roll_one()
            self._add(value)

    def _explode(self, die: int, explode: Explode) -> None:
        trigger = explode.trigger(self._faces)
        faces = [self._roll_one()]
        while trigger.passes(faces[-1]):
            faces.append(self._roll_one())
        if explode.style == "compounds":
            self._change(die, self.values[die] + sum(faces), "".join(f"{face:+}" for face in faces))
            return
        self._change(die, self.values[die], "!")
        for face in faces:
            shown = f"{face}{'!' if trigger.passes(face) else ''}{'-1' if explode.penalty else ''}"
            self._add(face - explode.penalty, shown)
