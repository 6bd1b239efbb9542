"""What becomes of one die under modifiers that treat each die alone."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from operator import add
from typing import Generic, TypeVar

from rollkeep_tables.notation.tree import Clamp, Explode, Keep, Modifier, Reroll, Tally, Test, score
from rollkeep_tables.odds.cost import Meter, pool_step_seconds
from rollkeep_tables.odds.weights import Weights, certain, either, evenly

T = TypeVar("T", bound=Hashable)

RARE = 10**9  # A chain of explosions is followed until it is less likely than one in this many.


@dataclass(frozen=True, slots=True)
class Tracking(Generic[T]):
    """What is remembered of the dice that are left: their score, or the dice themselves."""

    nothing: T
    one: Callable[[int], T]
    join: Callable[[T, T], T]


def scoring(tallies: Sequence[Tally]) -> Tracking[int]:
    return Tracking(0, lambda value: score(value, tallies), add)


def treats_dice_alone(modifier: Modifier) -> bool:
    return isinstance(modifier, Clamp | Explode) or (
        isinstance(modifier, Keep | Reroll) and isinstance(modifier.which, Test)
    )


class Fates(Generic[T]):
    """A die's `stage` is the place of the next modifier that it meets."""

    def __init__(self, faces: Sequence[int], modifiers: Sequence[Modifier], track: Tracking[T], meter: Meter) -> None:
        self.faces, self.modifiers, self.track, self.meter = faces, modifiers, track, meter
        self._known: dict[tuple[int, int], Weights[T]] = {}
        self._replacements: dict[int, Weights[T]] = {}
        self._extras: dict[int, Weights[T]] = {}

    def fresh(self) -> Weights[T]:
        """Of a die that is yet to be rolled."""
        return self._onward(self._rolled(), 0)

    def of(self, value: int, stage: int = 0) -> Weights[T]:
        """Of a die that shows this value."""
        if stage == len(self.modifiers):
            return certain(self.track.one(value))
        if (value, stage) not in self._known:
            self._pay(4)
            self._known[value, stage] = self._meet(value, stage)
        return self._known[value, stage]

    def _pay(self, steps: int, bits: int = 0) -> None:
        self.meter.spend(steps * pool_step_seconds(0, bits))

    def _rolled(self, unless: Test | None = None) -> Weights[int]:
        self._pay(len(self.faces))
        return evenly([face for face in self.faces if not (unless and unless.passes(face))])

    def _onward(self, values: Weights[int], stage: int) -> Weights[T]:
        def follow(value: int) -> Weights[T]:
            fate = self.of(value, stage)
            self._pay(2 + len(fate), fate.bits)
            return fate

        return values.then(follow)

    def _meet(self, value: int, stage: int) -> Weights[T]:
        match modifier := self.modifiers[stage]:
            case Clamp():
                return self.of(modifier.apply(value), stage + 1)
            case Keep() if modifier.losers([value]):
                return certain(self.track.nothing)
            case Reroll(which=Test() as test) if test.passes(value):
                if stage not in self._replacements:
                    self._replacements[stage] = self._onward(self._rolled(None if modifier.once else test), stage + 1)
                return self._replacements[stage]
            case Explode() if modifier.trigger(self.faces).passes(value):
                return self._exploded(value, modifier, stage)
        return self.of(value, stage + 1)

    def _exploded(self, value: int, explode: Explode, stage: int) -> Weights[T]:
        if explode.style == "compounds":
            added = Fates(self.faces, [explode], scoring(()), self.meter).extra_dice(explode, 0)
            return self._onward(added.map(lambda more: value + more), stage + 1)
        if stage not in self._extras:
            self._extras[stage] = self.extra_dice(explode, stage)
        own, extras = self.of(value, stage + 1), self._extras[stage]
        self._pay(len(own) * len(extras), own.bits + extras.bits)
        return own.combine(extras, self.track.join)

    def link(self, explode: Explode, stage: int) -> Weights[tuple[T, bool]]:
        """One extra die, and whether it explodes in its turn."""
        trigger = explode.trigger(self.faces)

        def land(face: int) -> Weights[tuple[T, bool]]:
            fate = self.of(face - explode.penalty, stage + 1)
            self._pay(4 + 2 * len(fate), fate.bits)
            return fate.map(lambda left: (left, trigger.passes(face)))

        return self._rolled().then(land)

    def extra_dice(self, explode: Explode, stage: int) -> Weights[T]:
        """All the dice that one explosion brings."""
        link = self.link(explode, stage)
        going, ended = certain(self.track.nothing), []
        while sum(going.of.values()) * RARE > going.denominator:
            self._pay(len(going) * (2 * len(link) + 4), going.bits + link.bits)
            chains = going.then(lambda so_far: self._lengthen(so_far, link))
            going, stopped = (
                Weights({left: weight for (left, more), weight in chains.of.items() if more == on}, chains.denominator)
                for on in (True, False)
            )
            ended.append(stopped)
        return either(ended)

    def _lengthen(self, so_far: T, link: Weights[tuple[T, bool]]) -> Weights[tuple[T, bool]]:
        """A die that changes nothing and explodes might as well not have been rolled, so 2d6!kh1 needs no cut-off."""
        longer = dict(link.map(lambda extra: (self.track.join(so_far, extra[0]), extra[1])).of)
        idle = longer.pop((so_far, True), 0)
        return Weights(longer, link.denominator - idle)
