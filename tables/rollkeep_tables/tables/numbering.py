"""Giving each row its totals, so that every total of the die has exactly one row."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import lcm
from unicodedata import normalize

from rollkeep_tables.dice import MAX_SIDES
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.draft import Draft, DraftRow, fault
from rollkeep_tables.tables.ranges import DATE_MEND, Span, is_date, read_span
from rollkeep_tables.tables.table_die import die_totals, plain_sides, spelled
from rollkeep_tables.tables.text import quote

# A comma before three digits may be a decimal mark or a thousands mark, so it is not read.
_WEIGHT = re.compile(r"[0-9]{1,9}(\.[0-9]{1,9}|,[0-9]{1,2})?([eE][-+]?0?[0-9])?")
_COMMON_SIDES = (4, 6, 8, 10, 12, 20)
_DAY_NUMBERS = range(36_526, 55_000)  # How spreadsheets store the dates from 2000 to 2050.


@dataclass(slots=True)
class Placed:
    """A row with its totals. `low` equals `high` for now when the row is open below."""

    row: DraftRow
    low: int
    high: int | None
    open_below: bool = False

    @property
    def top(self) -> int:
        return self.low if self.high is None else self.high

    def __str__(self) -> str:
        return quote(f"{self.row.roll} {self.row.name}")


def number_rows(draft: Draft) -> tuple[str, list[Placed]]:
    """The table's die, worked out if it was not given, and its rows in ascending order."""
    die = spelled(draft.die)
    if die and draft.lookup:
        raise fault(draft.where, "a lookup table has no die. Remove `die` or `lookup`.")
    if not draft.lookup and not any(row.roll for row in draft.rows):
        return _by_weight(draft, die)
    placed = _by_range(draft)
    _check_overlaps(placed)
    if not die and not draft.lookup and placed[-1].high is not None:
        die = _likely_die(placed)
    if die:
        possible = _totals(draft, die)
        _check_reach(placed, die, possible)
        if placed[0].open_below:
            placed[0].low = min(placed[0].low, possible[0])
    elif placed[0].open_below:
        mend = "Give it one, or name the table's die, such as 2d6."
        raise fault(placed[0].row.where, f"{placed[0]} needs a lowest number, since this table has no die. {mend}")
    else:
        possible = range(placed[0].low, placed[-1].top + 1)
    _check_gaps(placed, possible)
    return die, placed


def _totals(draft: Draft, die: str) -> Sequence[int]:
    try:
        return die_totals(die)
    except Refusal as refusal:
        raise fault(draft.where, f"{quote(draft.die or die)} cannot be a table's die. {refusal}") from None


def _weight(row: DraftRow) -> Fraction:
    text = normalize("NFKC", row.weight).removesuffix("%").strip() or "1"
    if not _WEIGHT.fullmatch(text) or not (value := Fraction(text.replace(",", "."))):
        raise fault(row.where, f"the weight {quote(row.weight)} is not a plain number above 0, such as 3 or 0.5.")
    return value


def _by_weight(draft: Draft, die: str) -> tuple[str, list[Placed]]:
    weights = [_weight(row) for row in draft.rows]
    scale = lcm(*(weight.denominator for weight in weights))
    counts = [int(weight * scale) for weight in weights]
    total = sum(counts)
    if total > MAX_SIDES:
        raise fault(draft.where, f"the weights add up to more than {MAX_SIDES:,}. Use smaller ones.")
    die = die or f"1d{total}"
    possible = _totals(draft, die)
    if total != len(possible):
        have = f"there are {total} rows" if total == len(counts) else f"the weights add up to {total}"
        raise fault(draft.where, f"{die} has {len(possible)} totals, but {have}. Mend the rows, or leave the die out.")
    if total != len(counts) and not plain_sides(die):
        raise fault(draft.where, f"weights need a single die, not {die}. Give ranges, or leave the die out.")
    placed, start = [], 0
    for row, count in zip(draft.rows, counts, strict=True):
        placed.append(Placed(row, possible[start], possible[start + count - 1]))
        start += count
    return die, placed


def _span(row: DraftRow, faces: dict[str, int]) -> Span:
    if not row.roll:
        raise fault(row.where, f"{quote(row.name)} has no range. Give every row one, such as 3 or 4-6.")
    if row.weight:
        raise fault(row.where, f"{quote(row.name)} has both a range and a weight. Keep one.")
    span = read_span(row.roll, faces)
    if span is None and is_date(row.roll):
        raise fault(row.where, f"{quote(row.roll)} is a date, not a range. {DATE_MEND}")
    if span is None:
        raise fault(row.where, f"{quote(row.roll)} is not a range. Write one such as 3, 4-6 or 7+.")
    if span.low is not None and span.high is not None and span.low > span.high:
        raise fault(row.where, f"the range {quote(row.roll)} runs backwards. Put the lower number first.")
    return span


def _by_range(draft: Draft) -> list[Placed]:
    faces = {name.casefold(): value for name, value in draft.faces.items()}
    placed: list[Placed] = []
    for row in draft.rows:
        span = _span(row, faces)
        if span == Span(0, 0) and placed and placed[-1].high in (9, 99, 999):
            # After 9 comes the d10's 0, and after 99 a 00 that a spreadsheet shortened.
            span = Span(placed[-1].top + 1, placed[-1].top + 1)
        low = span.high if span.low is None else span.low
        assert low is not None
        placed.append(Placed(row, low, span.high, open_below=span.low is None))
    _check_day_numbers(placed)
    return sorted(placed, key=lambda entry: entry.low)


def _check_day_numbers(placed: list[Placed]) -> None:
    days = [entry for entry in placed if entry.low == entry.high and entry.low in _DAY_NUMBERS]
    if days and sum(entry.top >= _DAY_NUMBERS.start - 1 for entry in placed) == len(days):
        row = days[0].row
        raise fault(row.where, f"{quote(row.roll)} looks like a date's day number, not a range. {DATE_MEND}")


def _check_overlaps(placed: list[Placed]) -> None:
    for before, after in pairwise(placed):
        if before.high is None or after.open_below or after.low <= before.high:
            shared = before.low if after.open_below else after.low
            raise fault(after.row.where, f"{shared} is in two rows, {before} and {after}. Take it out of one.")


def _likely_die(placed: list[Placed]) -> str:
    low, high = placed[0].low, placed[-1].top
    if (low, high) == (11, 66) and all(entry.low % 10 in range(1, 7) for entry in placed):
        return "d66"
    if low in (2, 3, 4) and high % low == 0 and high // low in _COMMON_SIDES:
        return f"{low}d{high // low}"
    if (low, high) == (-4, 4):
        return "4dF"
    return f"1d{high + 1}-1" if low == 0 else f"1d{max(high, 1)}"


def _check_reach(placed: list[Placed], die: str, possible: Sequence[int]) -> None:
    """Refuse totals that the die cannot show, unless an open end marks them as meant for modifiers."""
    first, last = placed[0], placed[-1]
    if first.low < possible[0] and not first.open_below:
        mend = f"Mend it, or write the first row as “{first.top} or less” if modifiers reach it."
        raise fault(first.row.where, f"{die} cannot roll {first.low}, in {first}. {mend}")
    if last.high is not None and last.high > possible[-1]:
        mend = f"Mend it, or write the last row as “{last.low}+” if modifiers reach it."
        raise fault(last.row.where, f"{die} cannot roll {last.high}, in {last}. {mend}")
    for entry in placed:
        inside = possible[0] < entry.low < possible[-1] and entry.high is not None
        if inside and possible[bisect_left(possible, entry.low)] > entry.top:
            raise fault(entry.row.where, f"{die} cannot roll {entry.low}, in {entry}. Mend the range or the die.")


def _check_gaps(placed: list[Placed], possible: Sequence[int]) -> None:
    def check(after: int, before: int, entry: Placed, side: str) -> None:
        missed = possible[bisect_right(possible, after) : bisect_left(possible, before)]
        if missed:
            numbers = f"{missed[0]} to {missed[-1]}" if len(missed) > 1 else missed[0]
            raise fault(entry.row.where, f"no row has {numbers}, {side} {entry}. Add a row, or widen a range.")

    check(possible[0] - 1, placed[0].low, placed[0], "before")
    for earlier, later in pairwise(placed):
        check(earlier.top, later.low, later, f"between {earlier} and")
    if placed[-1].high is not None:
        check(placed[-1].top, possible[-1] + 1, placed[-1], "after")
