"""A part of a roll before its odds are worked out, and after."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import gcd

from rollkeep_tables.notation.arithmetic import Value
from rollkeep_tables.odds.cost import MAX_SECONDS, check_size, too_costly
from rollkeep_tables.odds.weights import Weights, average

# Stands for infinity in a bound. It is far past any total, and unlike a float it mixes with exact numbers.
ENDLESS = 10**2000
_FAR = 10**1000


def is_endless(bound: Value) -> bool:
    return not -_FAR <= bound <= _FAR


def hull(values: Iterable[Value]) -> tuple[Value, Value]:
    """The least and the greatest."""
    listed = list(values)
    low, high = (max(-ENDLESS, min(end, ENDLESS)) for end in (min(listed), max(listed)))
    return low, high


def common_step(first: Value, second: Value) -> Value:
    """The largest number that both are multiples of. A step of 0 is unknown, and stays so."""
    if not first or not second:
        return 0
    shared = gcd(first.numerator * second.denominator, second.numerator * first.denominator)
    return Fraction(shared, first.denominator * second.denominator)


@dataclass(frozen=True, slots=True)
class Spread:
    """The odds of a part. `beyond` and `true_mean` tell of outcomes that were cut off."""

    weights: Weights[Value]
    beyond: tuple[Value, ...] = ()
    true_mean: Fraction | None = None

    def bounds(self) -> tuple[Value, Value]:
        return hull([*self.weights.of, *self.beyond])

    def exact_mean(self) -> Fraction | None:
        return self.true_mean if self.weights.missing else average(self.weights)


@dataclass(frozen=True, slots=True)
class Plan:
    """How to work out a part, and upper bounds on what that takes. A plan that is too costly cannot be made."""

    run: Callable[[], Spread]
    low: Value
    high: Value
    step: Value  # Every outcome is a multiple of this; 0 if no such number is known.
    outcomes: float
    bits: int
    seconds: float

    def __post_init__(self) -> None:
        if self.seconds > MAX_SECONDS:
            raise too_costly()
        check_size(self.size, self.bits)

    @property
    def size(self) -> float:
        """The most outcomes that there can be."""
        return float(min(self.outcomes, (self.high - self.low) // self.step + 1)) if self.step else self.outcomes

    @property
    def whole(self) -> bool:
        return self.step != 0 and self.step.denominator == 1
