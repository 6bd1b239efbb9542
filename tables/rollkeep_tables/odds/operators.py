"""Plans the odds of arithmetic and sets from the plans of their parts."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial, reduce
from itertools import product

from rollkeep_tables.notation.arithmetic import COMPARISONS, FUNCTIONS, OPERATORS, Value
from rollkeep_tables.notation.tree import Keep
from rollkeep_tables.odds.cost import check_size, multisets, pool_step_seconds, step_seconds
from rollkeep_tables.odds.plan import ENDLESS, Plan, Spread, common_step, hull, is_endless
from rollkeep_tables.odds.pools import keeping, merge, without
from rollkeep_tables.odds.weights import Weights, certain

_FRACTION_SECONDS = 5e-6  # What a step costs on top where outcomes are fractions.
Bounds = tuple[Value, Value]


def plan_number(value: Value) -> Plan:
    return Plan(lambda: Spread(certain(value)), value, value, value or 1, 1, 0, 0)


def plan_call(name: str, argument: Plan) -> Plan:
    function = FUNCTIONS[name]

    def run() -> Spread:
        spread = argument.run()
        linear = name == "-" or argument.whole
        mean = spread.true_mean if linear else None
        mean = -mean if mean is not None and name == "-" else mean
        return Spread(spread.weights.map(function), tuple(map(function, spread.beyond)), mean)

    low, high = hull(map(function, (argument.low, argument.high)))
    seconds = argument.size * (step_seconds(argument.bits) + _FRACTION_SECONDS * (not argument.whole))
    step = argument.step if name == "-" else 1
    return Plan(run, low, high, step, argument.size, argument.bits, argument.seconds + seconds)


def plan_operator(sign: str, left: Plan, right: Plan) -> Plan:
    pairs = left.size * right.size
    whole = left.whole and right.whole and sign != "/"
    seconds = pairs * (step_seconds(left.bits, right.bits) + _FRACTION_SECONDS * (not whole))
    low, high = _bounds(sign, (left.low, left.high), (right.low, right.high))
    return Plan(
        lambda: _operate(sign, left.run(), right.run()),
        low=low,
        high=high,
        step=_step(sign, left, right),
        outcomes=pairs,
        bits=left.bits + right.bits,
        seconds=left.seconds + right.seconds + seconds,
    )


def _corners(sign: str, left: Bounds, right: Bounds) -> list[Value]:
    return [OPERATORS[sign](*corner) for corner in product(left, right)]


def _bounds(sign: str, left: Bounds, right: Bounds) -> Bounds:
    if sign in COMPARISONS:
        return 0, 1
    if sign == "%":
        return hull([0, *right])
    if sign in ("/", "//") and right[0] <= 0 <= right[1]:
        return -ENDLESS, ENDLESS
    return hull(_corners(sign, left, right))


def _step(sign: str, left: Plan, right: Plan) -> Value:
    if sign in ("+", "-", "%"):
        return common_step(left.step, right.step)
    if sign == "*":
        return left.step * right.step
    if sign == "/":
        return abs(Fraction(left.step, right.low)) if right.low == right.high != 0 else 0
    return 1


def _operate(sign: str, left: Spread, right: Spread) -> Spread:
    weights = left.weights.combine(right.weights, OPERATORS[sign])
    if not weights.missing:
        return Spread(weights)
    ends = left.bounds(), right.bounds()
    beyond = _endless_remainders(*ends) if sign == "%" else hull(_corners(sign, *ends))
    left_mean, right_mean = left.exact_mean(), right.exact_mean()
    # The two sides are independent, so the mean of their product is the product of their means.
    linear = sign in ("+", "-", "*") or (sign == "/" and len(right.weights) == 1 and not right.weights.missing)
    if not linear or left_mean is None or right_mean is None:
        return Spread(weights, beyond)
    return Spread(weights, beyond, Fraction(OPERATORS[sign](left_mean, right_mean)))


def _endless_remainders(left: Bounds, right: Bounds) -> tuple[Value, ...]:
    """A remainder has no end only if its divisor has none, and is taken of a number as large or of the other sign."""
    return tuple(end for end in right if is_endless(end) and any(is_endless(each) or each * end < 0 for each in left))


def plan_set(members: Sequence[Plan], keeps: Sequence[Keep]) -> Plan:
    kept = keeping(keeps)
    step = reduce(common_step, (member.step for member in members))
    low, high = hull(end for member in members for end in (member.low, member.high))
    values = int(sum(member.size for member in members))
    values = min(values, (high - low) // step + 1) if step else values
    bits = sum(member.bits for member in members)
    each = pool_step_seconds(len(members), bits) + sum(_FRACTION_SECONDS for member in members if not member.whole)
    pools, seconds = 1.0, 0.0
    for length, member in enumerate(members, 1):
        seconds += member.seconds + pools * member.size * each
        pools = min(pools * member.size, multisets(values, min(length, kept.count) if kept else length))
        check_size(pools, bits, length)

    def total(pool: tuple[Value, ...]) -> Value:
        return sum(reduce(lambda left, keep: without(left, keep.losers(left)), keeps, pool))

    def run() -> Spread:
        spreads = [member.run() for member in members]
        pools: Weights[tuple[Value, ...]] = certain(())
        for spread in spreads:
            pools = pools.combine(spread.weights.map(lambda value: (value,)), partial(merge, kept))
        extremes = zip(*(spread.bounds() for spread in spreads), strict=True)
        return Spread(pools.map(total), tuple(map(total, extremes)) if pools.missing else ())

    seconds += pools * each * 4 * len(keeps)
    return Plan(run, min(low, 0) * len(members), max(high, 0) * len(members), step, pools, bits, seconds)
