"""The sum of the highest, lowest or middle few of many like dice, which is icepool's strength."""

from collections.abc import Sequence

from rollkeep_tables.notation.tree import Keep, Modifier, Rank
from rollkeep_tables.odds.weights import Weights, certain

_MOST_FACES = 300  # icepool recurses for each face, and runs out of stack not far above this.


def kept_places(count: int, modifiers: Sequence[Modifier]) -> range | None:
    """The places in the sorted pool that are kept, or None if these modifiers do more than keep and drop by rank."""
    places = range(count)
    for keep in modifiers:
        if not (isinstance(keep, Keep) and isinstance(keep.which, Rank)):
            return None
        cut = max(0, len(places) - keep.which.count) if keep.which.highest else keep.which.count
        places = places[cut:] if keep.which.highest != keep.drop else places[:cut]
    return places


def can_rank(count: int, die: Weights[int], places: range) -> bool:
    return len(die) <= _MOST_FACES or _is_one_end(count, places)


def _is_one_end(count: int, places: range) -> bool:
    return len(places) == 1 and places[0] in (0, count - 1)


def ranked_seconds(count: int, die: Weights[int], places: range) -> float:
    bits = count * die.bits
    if _is_one_end(count, places):
        return len(die) * (2e-5 + bits * bits * 2e-12)
    depth = min(count - places.start, places.stop)
    sums = min(len(places) * (max(die.of) - min(die.of) + 1), len(die) ** min(len(places), 20))
    adding = len(die) * sums * (depth + 12) ** 2 * 3.5e-8 * (1 + bits / 1500)
    return adding + len(die) * count * (count * 1e-7 + 2e-5 + depth * 1e-5)


def ranked_sum(count: int, die: Weights[int], places: range) -> Weights[int]:
    if not places:
        return certain(0)
    # Slow to import, and most odds do without it.
    import icepool  # type: ignore[import-untyped]

    one = icepool.Die(dict(die.of))
    if _is_one_end(count, places):
        total = one.highest(count) if places[0] else one.lowest(count)
    else:
        total = one.pool(count)[places.start : places.stop].sum()
    listed, denominator = sum(die.of.values()) ** count, total.denominator()
    return Weights(
        {value: ways * listed // denominator for value, ways in total.items() if ways}, die.denominator**count
    )
