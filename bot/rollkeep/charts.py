"""Charts that read well on a phone. Draw them in a worker: matplotlib is large, and is imported only when drawing."""

import io
import warnings
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import accumulate, count, pairwise
from math import gcd
from typing import TYPE_CHECKING, NamedTuple

from rollkeep.model.text import shorten

if TYPE_CHECKING:
    from matplotlib.axes import Axes

PALE, STRONG, INK, GRID = "#a9b8d0", "#2757c4", "#1d2433", "#e3e7ee"
MOST_BARS, MOST_LABELS, LONGEST_TITLE = 120, 20, 38
_TAIL = 0.0002  # So much may be left off each end of a long chart, where no bar could be seen.
_LABEL_ROOM = 36  # Characters that fit along the axis.


class _Bars(NamedTuple):
    width: int
    """How far apart the bars are."""
    step: int
    """How far apart the totals are. Where this is less than `width`, a bar sums several."""
    below: dict[int, float]
    reaching: dict[int, float]


def odds_chart(title: str, shares: Mapping[int, float], at_least: int, caption: str) -> bytes:
    """A PNG of each total's chance, given in ascending order. Totals of `at_least` or more stand out."""
    visible = _without_tails(shares)
    bars, png = _bars(visible, at_least), io.BytesIO()
    with _chart(title, png) as axes:
        if len(visible) <= MOST_LABELS and (len(visible) <= 12 or bars.width > bars.step):
            _draw_each(axes, visible, at_least)
            remarks = []
        else:
            _draw_along_axis(axes, bars)
            remarks = [f"{bars.width // bars.step:,} totals to a bar"] if bars.width > bars.step else []
        remarks += ["rare totals not drawn"] if len(visible) < len(shares) else []
        axes.set_xlabel(" · ".join(remarks).capitalize(), fontsize=12)
        axes.yaxis.set_major_formatter(lambda share, _: f"{100 * share:.3g}%")
        axes.text(0, 1.03, caption, transform=axes.transAxes, color=STRONG, fontsize=15, weight="bold")
    return png.getvalue()


def observed_chart(title: str, labels: list[str], observed: list[int], expected: list[float]) -> bytes:
    """A PNG of how often each face came up, against how often it should have."""
    png, places = io.BytesIO(), range(len(labels))
    with _chart(title, png) as axes:
        axes.bar(places, observed, color=PALE, label="Rolled")
        edges = [place - 0.5 for place in range(len(labels) + 1)]
        axes.stairs(expected, edges, baseline=None, color=STRONG, linewidth=2.5, label="Expected")
        _label(axes, labels)
        axes.locator_params(axis="y", integer=True)
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, frameon=False, borderpad=0, borderaxespad=0.3)
    return png.getvalue()


@contextmanager
def _chart(title: str, png: io.BytesIO) -> Iterator["Axes"]:
    from matplotlib import rc_context
    from matplotlib.figure import Figure
    from matplotlib.layout_engine import ConstrainedLayoutEngine

    style = rc_context({"font.size": 14, "text.parse_math": False, "text.color": INK, "axes.edgecolor": PALE})
    with style, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(6, 4), dpi=150, layout=ConstrainedLayoutEngine(w_pad=0.15, h_pad=0.12))
        axes = figure.subplots()
        shown = shorten(title, LONGEST_TITLE)
        axes.set_title(shown, loc="left", pad=30, fontsize=18 if len(shown) <= 28 else 13, weight="bold")
        axes.spines[["top", "right", "left"]].set_visible(False)
        axes.grid(axis="y", color=GRID)
        axes.set_axisbelow(True)
        axes.tick_params(length=0, colors=INK)
        axes.locator_params(axis="y", nbins=5, steps=[1, 2, 5, 10])
        yield axes
        figure.savefig(png, format="png", metadata={"Software": None})


def _draw_each(axes: "Axes", shares: Mapping[int, float], at_least: int) -> None:
    """A few totals, side by side however far apart they are."""
    colours = [STRONG if total >= at_least else PALE for total in shares]
    axes.bar(range(len(shares)), list(shares.values()), color=colours)
    _label(axes, [f"{total:,}" for total in shares])


def _draw_along_axis(axes: "Axes", bars: _Bars) -> None:
    starts = sorted({*bars.below, *bars.reaching})
    middles = [start + (bars.width - bars.step) / 2 for start in starts]
    below, reaching = ([part.get(start, 0) for start in starts] for part in (bars.below, bars.reaching))
    width = bars.width * (0.8 if starts[-1] - starts[0] <= 50 * bars.width else 1)
    axes.bar(middles, below, width, color=PALE)
    axes.bar(middles, reaching, width, bottom=below, color=STRONG)
    axes.set_ylim(0, 1.05 * max(map(sum, zip(below, reaching, strict=True))))
    longest = max(len(f"{end:,}") for end in (starts[0], starts[-1] + bars.width))
    axes.locator_params(axis="x", integer=True, nbins=max(_LABEL_ROOM // (longest + 2), 2), steps=[1, 2, 5, 10])
    axes.xaxis.set_major_formatter(lambda total, _: f"{round(total):,}")


def _label(axes: "Axes", labels: list[str]) -> None:
    """Label as many bars as there is room for."""
    labels = [label[:18] for label in labels]
    room = max(_LABEL_ROOM // (max(map(len, labels), default=0) + 1), 1)
    if room < len(labels) <= 12:
        axes.set_xticks(range(len(labels)), labels, rotation=35, ha="right", fontsize=12)
    else:
        every = max(-(-len(labels) // room), 1)
        axes.set_xticks(range(0, len(labels), every), labels[::every])


def _without_tails(shares: Mapping[int, float]) -> Mapping[int, float]:
    """Leave off the ends, unless that would gain little room."""
    totals, running = list(shares), list(accumulate(shares.values()))
    kept = totals[bisect_left(running, _TAIL) : bisect_left(running, running[-1] - _TAIL) + 1]
    if len(totals) <= MOST_LABELS or kept[-1] - kept[0] > 0.8 * (totals[-1] - totals[0]):
        return shares
    return {total: shares[total] for total in kept}


def _bars(shares: Mapping[int, float], at_least: int) -> _Bars:
    low, high = min(shares), max(shares)
    step = gcd(*(later - earlier for earlier, later in pairwise(shares))) or 1
    widths = (step * digit * 10**power for power in count() for digit in (1, 2, 5))
    width = next(width for width in widths if (high - low) // width < MOST_BARS)
    bars = _Bars(width, step, defaultdict(float), defaultdict(float))
    for total, share in shares.items():
        (bars.reaching if total >= at_least else bars.below)[total - (total - low) % width] += share
    return bars
