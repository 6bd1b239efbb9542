"""Chances as whole numbers over one denominator, which is far quicker than a Fraction for each."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import Generic, TypeVar

from rollkeep_tables.notation.arithmetic import Value

T = TypeVar("T", bound=Hashable, covariant=True)
U = TypeVar("U", bound=Hashable)
V = TypeVar("V", bound=Hashable)


@dataclass(frozen=True, slots=True)
class Weights(Generic[T]):
    """The weights add up to less than the denominator where exploding dice were cut off."""

    of: Mapping[T, int]
    denominator: int

    def __len__(self) -> int:
        return len(self.of)

    @property
    def bits(self) -> int:
        return self.denominator.bit_length()

    @property
    def missing(self) -> int:
        return self.denominator - sum(self.of.values())

    def map(self, change: Callable[[T], U]) -> Weights[U]:
        changed: defaultdict[U, int] = defaultdict(int)
        for outcome, weight in self.of.items():
            changed[change(outcome)] += weight
        return Weights(changed, self.denominator)

    def combine(self, other: Weights[U], join: Callable[[T, U], V]) -> Weights[V]:
        """Of two independent things."""
        joined: defaultdict[V, int] = defaultdict(int)
        for left, left_weight in self.of.items():
            for right, right_weight in other.of.items():
                joined[join(left, right)] += left_weight * right_weight
        return Weights(joined, self.denominator * other.denominator)

    def then(self, follow: Callable[[T], Weights[U]]) -> Weights[U]:
        """Of a second step that depends on this one."""
        # Branches are gathered by denominator, so that each can be forgotten at once.
        gathered: defaultdict[int, defaultdict[U, int]] = defaultdict(lambda: defaultdict(int))
        for outcome, weight in self.of.items():
            branch = follow(outcome)
            into = gathered[branch.denominator]
            for result, branch_weight in branch.of.items():
                into[result] += weight * branch_weight
        return either([Weights(of, denominator * self.denominator) for denominator, of in gathered.items()])


def certain(outcome: U) -> Weights[U]:
    return Weights({outcome: 1}, 1)


def evenly(outcomes: Collection[U]) -> Weights[U]:
    return Weights(Counter(outcomes), len(outcomes))


def either(cases: list[Weights[U]]) -> Weights[U]:
    """Cases that exclude each other, put together."""
    if len(cases) == 1:
        return cases[0]
    denominator = lcm(*(case.denominator for case in cases))
    merged: defaultdict[U, int] = defaultdict(int)
    for case in cases:
        scale = denominator // case.denominator
        for outcome, weight in case.of.items():
            merged[outcome] += weight * scale
    return Weights(merged, denominator)


def average(weights: Weights[Value]) -> Fraction:
    """Of the outcomes that are listed."""
    return Fraction(sum(value * weight for value, weight in weights.of.items()), sum(weights.of.values()))
