"""Whether a die's rolls look like a fair one's."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

MOST_BINS = 20
FEWEST_EXPECTED = 5  # Below this in any bin, the chi-squared test misleads.


@dataclass(frozen=True)
class Tally:
    labels: list[str]
    observed: list[int]
    expected: list[float]

    @classmethod
    def of(cls, sides: int, values: Sequence[int]) -> "Tally":
        """The rolls by face or, for a large die, by runs of faces."""
        bins = sides if sides <= MOST_BINS else MOST_BINS // 2
        edges = [-(-sides * index // bins) for index in range(bins + 1)]
        spans = list(pairwise(edges))
        observed = [0] * bins
        for value in values:
            observed[(value - 1) * bins // sides] += 1
        labels = [str(high) if high == low + 1 else f"{low + 1}–{high}" for low, high in spans]
        return cls(labels, observed, [len(values) * (high - low) / sides for low, high in spans])

    @property
    def rolls_needed(self) -> int:
        return math.ceil(FEWEST_EXPECTED * sum(self.observed) / min(self.expected) - 1e-9)

    @property
    def p_value(self) -> float | None:
        """How often a fair die is at least this uneven, or None if there are too few rolls to say."""
        if sum(self.observed) < self.rolls_needed:
            return None
        statistic = sum((seen - due) ** 2 / due for seen, due in zip(self.observed, self.expected, strict=True))
        return chi_squared_tail(statistic, len(self.observed) - 1)


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """The closed form for whole degrees of freedom, which spares the bot SciPy."""
    half = statistic / 2
    tail = math.erfc(math.sqrt(half)) if freedom % 2 else 0.0
    for twice in range(freedom % 2, freedom - 1, 2):
        tail += math.exp(-half) * math.pow(half, twice / 2) / math.gamma(twice / 2 + 1)
    return min(tail, 1.0)
