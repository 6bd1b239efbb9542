"""Odds by following every sorted pool that the dice can form. Slow, but it serves any mix of modifiers."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from math import lcm
from typing import TypeVar

from rollkeep_tables.notation.arithmetic import Value
from rollkeep_tables.notation.tree import AddDie, Dice, Keep, Modifier, Rank, Reroll
from rollkeep_tables.odds.cost import HUGE, Meter, check_size, multisets, pool_step_seconds
from rollkeep_tables.odds.one_die import Fates, Tracking, scoring, treats_dice_alone
from rollkeep_tables.odds.plan import Plan, Spread
from rollkeep_tables.odds.weights import Weights, certain, evenly

T = TypeVar("T", bound=Hashable)
N = TypeVar("N", bound=Value)
Pool = tuple[int, ...]


def keeping(modifiers: Sequence[Modifier]) -> Rank | None:
    """The few that the first of these modifiers keeps. The other dice can be forgotten as soon as they land."""
    match modifiers:
        case [Keep(which=Rank() as rank, drop=False), *_]:
            return rank
    return None


def merge(kept: Rank | None, first: tuple[N, ...], second: tuple[N, ...]) -> tuple[N, ...]:
    pool = sorted(first + second)
    if kept and len(pool) > kept.count:
        return tuple(pool[len(pool) - kept.count :] if kept.highest else pool[: kept.count])
    return tuple(pool)


def without(pool: tuple[N, ...], places: Sequence[int]) -> tuple[N, ...]:
    gone = set(places)
    return tuple(value for place, value in enumerate(pool) if place not in gone)


def _split(modifiers: Sequence[Modifier]) -> tuple[Sequence[Modifier], Sequence[Modifier]]:
    """The leading modifiers that treat each die alone, and the rest."""
    cut = next((place for place, each in enumerate(modifiers) if not treats_dice_alone(each)), len(modifiers))
    return modifiers[:cut], modifiers[cut:]


def first_fates(dice: Dice, faces: Sequence[int], meter: Meter) -> tuple[Weights[Pool], Sequence[Modifier]]:
    """What one die has become by the first modifier that looks at the whole pool, and the modifiers from there on."""
    alone, rest = _split(dice.modifiers)
    return Fates(faces, alone, _pooling(rest), meter).fresh(), rest


def _pooling(next_modifiers: Sequence[Modifier]) -> Tracking[Pool]:
    return Tracking((), lambda value: (value,), partial(merge, keeping(next_modifiers)))


@dataclass(slots=True)
class _Census:
    """Upper bounds on the pools so far, and on the work of following them."""

    pools: float
    values: set[int]
    length: int
    bits: int
    seconds: float = 0

    def branch(self, ways: float, work: float) -> None:
        """Each pool goes on in so many ways, at the cost of so many steps."""
        self.seconds += self.pools * work * pool_step_seconds(self.length, self.bits)
        self.pools = min(self.pools * ways, multisets(len(self.values) + 1, self.length))
        check_size(self.pools, self.bits, self.length)


def _first_census(count: int, die: Weights[Pool], kept: Rank | None) -> _Census:
    values = {value for pool in die.of for value in pool}
    longest = max(map(len, die.of))
    length = min(count * longest, kept.count) if kept else count * longest
    # Only the exploding faces pile up, so count the pools of those apart from the pools of the others.
    piling = {value for pool in die.of for value, times in Counter(pool).items() if times > 1}
    others = count * max(sum(value not in piling for value in pool) for pool in die.of)
    pools = min(
        multisets(len(die), count),
        multisets(len(values) + 1, length),
        multisets(len(piling) + 1, length) * multisets(len(values - piling) + 1, others),
    )
    census = _Census(pools, values, length, count * die.bits)
    steps = sum(min(pools, multisets(len(die), rolled)) for rolled in range(count)) * len(die)
    census.branch(1, steps / pools)
    return census


def plan_pools(
    count: int, dice: Dice, faces: Sequence[int], die: Weights[Pool], rest: Sequence[Modifier], meter: Meter
) -> Plan:
    """`die` and `rest` are from `first_fates`."""
    meter.spend(count * 5e-6)
    join, census = _pooling(rest).join, _first_census(count, die, keeping(rest))
    stages: list[Callable[[Pool], Weights[Pool]]] = []
    while True:
        stages.append(_whole_pool_stage(rest[0], faces, census, meter))
        alone, rest = _split(rest[1:])
        if not rest:
            break
        if alone:
            stages.append(_each_die_stage(Fates(faces, alone, _pooling(rest), meter), census))
    scores = Fates(faces, alone, scoring(dice.tallies), meter)
    fates = _survey(scores, census)
    reach = [0, *(score for fate in fates for score in fate.of)]
    low, high = min(reach) * census.length, max(reach) * census.length
    widest = max(map(len, fates), default=1)
    ways = min(_power(widest, census.length), high - low + 1)
    outcomes = census.pools * ways
    census.branch(1, census.length * (2 + ways * widest / 4))

    def run() -> Spread:
        pools = reduce(lambda so_far, _: so_far.combine(die, join), range(count), certain(_pooling(()).nothing))
        return Spread(reduce(Weights.then, stages, pools).then(partial(_each_die, scores)))

    return Plan(run, low, high, 1, outcomes, census.bits, census.seconds)


def _power(base: int, exponent: int) -> float:
    return float(min(base ** min(exponent, 100), HUGE))


def _survey(fates: Fates[T], census: _Census) -> list[Weights[T]]:
    """Work out the fate of every value now, while the meter runs."""
    found = [fates.of(value) for value in census.values]
    census.bits += census.length * (lcm(*(fate.denominator for fate in found)) - 1).bit_length()
    return found


def _each_die(fates: Fates[T], pool: Pool) -> Weights[T]:
    result = certain(fates.track.nothing)
    for value in pool:
        result = result.combine(fates.of(value), fates.track.join)
    return result


def _each_die_stage(fates: Fates[Pool], census: _Census) -> Callable[[Pool], Weights[Pool]]:
    found = _survey(fates, census)
    dice, widest = census.length, max(map(len, found), default=1)
    census.values = {value for fate in found for pool in fate.of for value in pool}
    census.length *= max((len(pool) for fate in found for pool in fate.of), default=0)
    ways = min(_power(widest, dice), multisets(len(census.values) + 1, census.length))
    census.branch(ways, dice * (2 + ways * widest))
    return partial(_each_die, fates)


def _whole_pool_stage(
    modifier: Modifier, faces: Sequence[int], census: _Census, meter: Meter
) -> Callable[[Pool], Weights[Pool]]:
    if isinstance(modifier, Keep):
        census.branch(1, 4)
        census.length = min(census.length, kept.count) if (kept := keeping([modifier])) else census.length
        census.branch(1, 0)
        return lambda pool: certain(without(pool, modifier.losers(pool)))
    assert isinstance(modifier, Reroll | AddDie)
    meter.spend(len(faces) * 1e-6)
    rerolls = isinstance(modifier, Reroll)
    most = min(modifier.which.count, census.length) if rerolls and isinstance(modifier.which, Rank) else 1
    census.values.update(faces)
    census.length += not rerolls
    census.bits += most * len(faces).bit_length()
    census.branch(multisets(len(faces), most), 4 + (most + 1) * multisets(len(faces), max(most - 1, 0)) * len(faces))
    new_die = evenly(faces).map(lambda face: (face,))

    def throw_more(pool: Pool) -> Weights[Pool]:
        picked = modifier.which.pick(pool)
        result = certain(without(pool, picked) if rerolls else pool)
        for _ in picked if rerolls else picked[:1]:
            result = result.combine(new_die, partial(merge, None))
        return result

    return throw_more
