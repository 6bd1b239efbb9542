"""Which columns of a grid hold ranges, weights and results, and the tables that they make."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from rollkeep_tables.importers import headings
from rollkeep_tables.importers.headings import is_rangelike, is_roll_heading, split_die, word
from rollkeep_tables.importers.origin import Line, Origin
from rollkeep_tables.tables.draft import Draft, DraftRow, fault
from rollkeep_tables.tables.ranges import read_span, read_spans
from rollkeep_tables.tables.text import quote

_SPLIT_THOUSANDS = re.compile(r"(?<=\d), (?=\d{3}\b)")


@dataclass(frozen=True, slots=True)
class Layout:
    """The column that gives each row its chance, if any. `high` is the second of a pair such as Min and Max."""

    roll: int | None = None
    high: int | None = None
    weight: int | None = None


def low_of(cell: str) -> int | None:
    spans = read_spans(cell)
    return spans[0].low if spans else None


def headed_layout(header: Line, below: Sequence[Line]) -> Layout | None:
    """The layout that this line announces, if it is a header: it names a column, and numbers follow in that column."""
    if any(map(is_rangelike, header.cells)):
        return None
    numeric = [column for column in range(len(header.cells)) if any(is_rangelike(line.cell(column)) for line in below)]

    def named(words: frozenset[str]) -> int | None:
        return next((column for column in numeric if word(header.cells[column]) in words), None)

    rolls = [column for column in numeric if is_roll_heading(header.cells[column])]
    low, high, weight = named(headings.LOW_WORDS), named(headings.HIGH_WORDS), named(headings.WEIGHT_WORDS)
    # A column that only counts the rows gives way to any other.
    true_rolls = [column for column in rolls if _names_roll(header.cells[column])]
    dice = [column for column in rolls if split_die(header.cells[column])[0]]
    if true_rolls:
        return Layout(roll=(dice or true_rolls)[0])
    if low is not None and high is not None:
        return Layout(roll=low, high=high)
    if weight is not None:
        return Layout(weight=weight)
    return Layout(roll=rolls[0]) if rolls else None


def guessed_layout(lines: Sequence[Line], *, headed: bool = False) -> Layout:
    """With no header to go by: the first column if it is mostly ranges, or another whose ranges count up from 1."""
    rows = [line for line in lines if len(line.filled) > 1]
    columns = [column for column in range(_width(rows)) if any(line.cell(column) for line in rows)]
    for column in columns:
        cells = [line.cell(column) for line in rows if is_rangelike(line.cell(column))]
        # Under a heading such as Cost, 1, 2 and 3 are results that happen to count up.
        bare = not headed and len(cells) == len(rows) and _counts_up(cells, 1)
        leads = column == columns[0] and 2 * len(cells) >= len(rows)
        if cells and (bare or leads or (3 * len(cells) >= len(rows) and are_ranges(cells))):
            return Layout(roll=column)
    return Layout()


def _width(lines: Sequence[Line]) -> int:
    return max((len(line.cells) for line in lines), default=0)


def _counts_up(cells: Sequence[str], start: int) -> bool:
    for cell in cells:
        span = read_span(cell)
        if span is None or span.low not in (start, 1):
            return False
        start = (span.high or start) + 1
    return start > 2


def are_ranges(cells: Sequence[str]) -> bool:
    """Whether the cells count up from 1, and one at least spans several numbers."""
    return _counts_up(cells, 1) and any(span and span.low != span.high for span in map(read_span, cells))


def _sharing_results(header: Line, rows: Sequence[Line], roll: int) -> list[int]:
    """Columns of ranges side by side, such as Forest and Hills, that share the results in the others."""

    def has_ranges(column: int) -> bool:
        heading = header.cell(column)
        alike = bool(heading) and _names_roll(heading) == _names_roll(header.cell(roll))
        cells = [line.cell(column) for line in rows if _is_filled(line.cell(column))]
        return alike and _counts_up(cells, 1) and (are_ranges(cells) or len(cells) < len(rows))

    first = roll - len(list(takewhile(has_ranges, reversed(range(roll)))))
    has_results_before = any(any(line.cells[:first]) for line in rows)
    columns = list(takewhile(has_ranges, range(first, len(header.cells) - (not has_results_before))))
    return columns if len(columns) > 1 and roll in columns else []


def _names_roll(heading: str) -> bool:
    return is_roll_heading(heading) and word(heading) not in headings.INDEX_WORDS


def _is_filled(cell: str) -> bool:
    return bool(cell.strip("-–— "))


def _shared_draft(header: Line, rows: Sequence[Line], roll: int, results: list[int], origin: Origin) -> Draft:
    lines = [line for line in rows if _is_filled(line.cell(roll))]
    draft = draft_of(header, lines, results, origin)
    draft.die, title = split_die(header.cell(roll))
    draft.title = title or draft.die
    for row, line in zip(draft.rows, lines, strict=True):
        row.roll = line.cell(roll)
    return draft


def ranged_drafts(header: Line | None, rows: Sequence[Line], layout: Layout, origin: Origin) -> list[Draft]:
    """One table, or several if they stand side by side. Columns that carry on the numbering are one table."""
    assert layout.roll is not None
    starts = [layout.roll]
    width = max(_width(rows), len(header.cells) if header else 0)
    if header and layout.high is None and (shared := _sharing_results(header, rows, layout.roll)):
        results = [column for column in range(width) if column not in shared]
        return [_shared_draft(header, rows, roll, results, origin) for roll in shared]
    for column in range(layout.roll + 2, width - 1):
        if layout.high is None and column > starts[-1] + 1 and _starts_again(header, rows, starts[-1], column):
            starts.append(column)
    drafts: list[Draft] = []
    for roll, (left, right) in zip(starts, pairwise([0, *starts[1:], width]), strict=True):
        lines = [line for line in rows if any(line.cells[left:right])]
        results = [column for column in range(left, right) if column not in (roll, layout.high)]
        draft = draft_of(header, lines, results, origin)
        draft.die, rest = split_die(header.cell(roll)) if header else ("", "")
        if draft.die and word(rest) not in headings.ROLL_WORDS | headings.RESULT_WORDS and not any(draft.columns):
            draft.title = rest
        for row, line in zip(draft.rows, lines, strict=True):
            high = line.cell(layout.high) if layout.high is not None else ""
            row.roll = f"{line.cell(roll)} - {high}" if high and high != line.cell(roll) else line.cell(roll)
        if drafts and _carries_on(drafts[-1], draft):
            drafts[-1].rows += draft.rows
        else:
            drafts.append(draft)
    return drafts


def _starts_again(header: Line | None, rows: Sequence[Line], previous: int, column: int) -> bool:
    cells = [line.cell(column) for line in rows if line.cell(column)]
    if not cells or not is_rangelike(cells[0]):
        return False
    if header and (heading := header.cell(column)):
        return heading == header.cell(previous) or bool(split_die(heading)[0] and not split_die(heading)[1])
    last = read_span(rows[-1].cell(previous))
    return bool(last and last.high and _counts_up(cells, last.high + 1))


def _carries_on(left: Draft, right: Draft) -> bool:
    return left.die == right.die and low_of(left.rows[0].roll) != low_of(right.rows[0].roll)


def draft_of(header: Line | None, lines: Sequence[Line], results: Sequence[int], origin: Origin) -> Draft:
    """A row for each line, from those of the `results` columns that hold anything."""
    columns = [column for column in results if any(line.cell(column) for line in lines)]
    draft = Draft((header or lines[0]).where)
    spilled: list[int] = []
    if header and any(header.cell(column) for column in columns):
        spilled = [column for column in columns if column >= len(header.cells)]
        columns = [column for column in columns if column not in spilled and not _is_index(header, lines, column)]
        draft.columns = [header.cell(column) for column in columns]
    for line in lines:
        name, *cells = [line.cell(column) for column in columns] or [""]
        if extra := [line.cell(column) for column in spilled if line.cell(column)]:
            if cells or columns[0] + 1 != spilled[0]:
                advice = "Add a heading, or put quotes around text that holds the separator."
                raise fault(line.where, f"{quote(extra[0])} is beyond the last heading. {advice}")
            name = _SPLIT_THOUSANDS.sub(",", ", ".join([name, *extra]))
            origin.note(f"{line.where}: more cells than headings, read as {quote(name)}.")
        draft.rows.append(DraftRow(line.where, name=name, cells=cells))
    return draft


def _is_index(header: Line, lines: Sequence[Line], column: int) -> bool:
    """Whether this is a first column that only counts the rows, beside others with text."""
    counts = column == 0 and word(header.cell(0)) in headings.INDEX_WORDS | {""}
    return counts and all(re.fullmatch(r"\d+", line.cell(0)) and len(line.filled) > 2 for line in lines)
