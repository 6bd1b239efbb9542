"""What each operator and function means. Rolls and odds both work from these."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction

from rollkeep_tables.errors import Refusal

Value = int | Fraction


def _divisor(value: Value) -> Value:
    if value == 0:
        raise Refusal("That can divide by zero. Write a divisor that is never 0.")
    return value


def _as_number(test: Callable[[Value, Value], bool]) -> Callable[[Value, Value], Value]:
    return lambda left, right: int(test(left, right))


COMPARISONS: dict[str, Callable[[Value, Value], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}

OPERATORS: dict[str, Callable[[Value, Value], Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda left, right: Fraction(left, _divisor(right)),
    "//": lambda left, right: left // _divisor(right),
    "%": lambda left, right: left % _divisor(right),
    **{sign: _as_number(test) for sign, test in COMPARISONS.items()},
}

FUNCTIONS: dict[str, Callable[[Value], Value]] = {
    "-": lambda value: -value,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda value: (2 * value + 1) // 2,
}
