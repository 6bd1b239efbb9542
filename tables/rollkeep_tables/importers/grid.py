"""Finding the tables in a grid of cells, whether it came from a spreadsheet or from Markdown."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rollkeep_tables.importers.chances import percent_total
from rollkeep_tables.importers.columns import Layout, draft_of, guessed_layout, headed_layout, low_of, ranged_drafts
from rollkeep_tables.importers.headings import apply_preamble, is_rangelike, word
from rollkeep_tables.importers.lists import read_list
from rollkeep_tables.importers.origin import Line, Origin
from rollkeep_tables.tables.draft import Draft, fault
from rollkeep_tables.tables.limits import MAX_COLUMNS, MAX_ROWS, MAX_TABLES, check_count
from rollkeep_tables.tables.text import quote

MAX_GRID_LINES = MAX_ROWS + 4 * MAX_TABLES
MAX_WIDTH = 200
_LOOKAHEAD = 2
_DASHES = ("-", "–", "—")


@dataclass(slots=True)
class _Block:
    """One table's lines."""

    layout: Layout
    preamble: list[Line]
    header: Line | None = None
    rows: list[Line] = field(default_factory=list)


def add_line(lines: list[Line], where: str, cells: Sequence[str], *, after_blank: bool) -> bool:
    """Add a line of cells within the limits, unless it is blank. Says whether it was."""
    if not "".join(cells).strip():
        return False
    if "".join(cells[MAX_WIDTH:]).strip():
        raise fault(where, f"there are more than {MAX_WIDTH} columns, which is the limit. Use fewer.")
    lines.append(Line(where, [cell.strip() for cell in cells[:MAX_WIDTH]], after_blank))
    if len(lines) > MAX_GRID_LINES:
        check_count(len(lines), MAX_ROWS, "rows in the file", where)
    return True


def read_grid(lines: list[Line], origin: Origin) -> list[Draft]:
    counts = [len(line.filled) for line in lines]
    check_count(sum(counts), MAX_GRID_LINES * MAX_COLUMNS, "cells", str(origin))
    if set(counts) <= {1}:
        return read_list([Line(line.where, line.filled, line.after_blank) for line in lines], origin)
    blocks: list[_Block] = []
    loose: list[Line] = []
    for header, layout, body in _sections(lines):
        block = _Block(layout, loose, header)
        if layout.roll is not None:
            found, loose = _numbered(block, body, layout.roll, origin)
        else:
            found, loose = _unnumbered(block, body, last=not body or body[-1] is lines[-1])
        blocks += found
    for line in loose:
        origin.skip(line)
    check_count(len(blocks), MAX_TABLES, "tables in the file", str(origin))
    return [draft for block in blocks for draft in _drafts(block, origin)]


def has_chances(header: Line, rows: list[Line]) -> bool:
    """Whether the rows under this header have ranges or weights."""
    return _layout(header, rows) != Layout()


def read_headed(header: Line, rows: list[Line], origin: Origin) -> list[Draft]:
    """The tables of a grid that is known to be one header and its rows."""
    return _drafts(_Block(_layout(header, rows), [], header, rows), origin)


def _layout(header: Line, rows: list[Line]) -> Layout:
    return headed_layout(header, rows[:_LOOKAHEAD]) or guessed_layout(rows, headed=bool(header.filled))


def _sections(lines: list[Line]) -> Iterator[tuple[Line | None, Layout, list[Line]]]:
    """Split at each header that names its columns. A header repeated on a new page is dropped."""
    header: Line | None = None
    layout: Layout | None = None
    body: list[Line] = []
    for position, line in enumerate(lines):
        below = lines[position + 1 : position + 1 + _LOOKAHEAD]
        found = headed_layout(line, below) if len(line.filled) > 1 else None
        if found is None:
            body.append(line)
        elif not (header and body and line.cells == header.cells and _goes_on(found, body, line, below[0])):
            # What stands above the first header is its title, unless it is a numbered table itself.
            yield header, layout or _leading_layout(body), body
            header, layout, body = line, found, []
    yield header, layout or guessed_layout(body), body


def _leading_layout(lines: list[Line]) -> Layout:
    return guessed_layout(lines) if sum(len(line.filled) > 1 for line in lines) > _LOOKAHEAD else Layout()


def _goes_on(layout: Layout, body: list[Line], header: Line, following: Line) -> bool:
    if layout.roll is None:
        return not header.after_blank and len(body[-1].filled) > 1
    return low_of(following.cell(layout.roll)) != low_of(body[0].cell(layout.roll))


def _numbered(block: _Block, body: list[Line], roll: int, origin: Origin) -> tuple[list[_Block], list[Line]]:
    """The tables in these lines, a new one wherever the numbers start again after a break, and the lines left over."""
    blocks = [block]
    loose: list[Line] = []
    for line in body:
        if not _is_row(line, roll, block, loose):
            loose.append(line)
            continue
        first = low_of(block.rows[0].cell(roll)) if block.rows else None
        broken = loose or (line.after_blank and len(block.rows) > 1)
        if broken and first is not None and low_of(line.cell(roll)) in (first, min(first, 1)):
            block = _Block(block.layout, [])
            blocks.append(block)
        if block.rows or block.header:
            _between_rows(block, loose, origin)
        else:
            block.header = loose.pop() if loose and _is_header(loose[-1], line) else None
            block.preamble += loose
        block.rows.append(line)
        loose = []
    while loose and block.rows and _ends_table(loose[0]):
        _between_rows(block, [loose.pop(0)], origin)
    return [block for block in blocks if block.rows], loose


def _is_row(line: Line, roll: int, block: _Block, loose: list[Line]) -> bool:
    is_left_out = line.cell(roll) in _DASHES or (not line.cell(roll) and any(line.cells[:roll]))
    if is_rangelike(line.cell(roll)) or (is_left_out and any(map(is_rangelike, line.cells))):
        return len(line.filled) > 1 or bool(block.rows or block.header)
    # Straight under a row, a line with results is a row whose range is missing, or one of a longer table beside it.
    adjoins = bool(block.rows) and not loose and not line.after_blank
    return adjoins and not line.cell(roll) and any(line.cells[roll + 1 :])


def _is_header(line: Line, row: Line) -> bool:
    return len(line.filled) > 1 or (len(row.filled) == 2 and not line.cells[0] and not row.after_blank)


def _is_wrapped(line: Line) -> bool:
    return len(line.cells) == 1 and not line.after_blank and not line.text.startswith("#")


def _ends_table(line: Line) -> bool:
    """Whether a line straight under the last range still belongs to the table."""
    if len(line.filled) > 1:
        return not line.after_blank and not _is_total(line)
    return _is_wrapped(line) and line.text[0].islower()


def _is_total(line: Line) -> bool:
    return word(line.filled[0]) in ("total", "sum")


def _between_rows(block: _Block, lines: list[Line], origin: Origin) -> None:
    """Lines without a range inside a table: wrapped text, a subheading, or a row that will be refused by name."""
    for line in lines:
        if block.rows and _is_wrapped(line) and len(lines) < 20:
            cells = block.rows[-1].cells
            cells[-1] += f" {line.text}"
            origin.note(f"{line.where}: read {quote(line.text)} as the rest of the row above.")
        elif len(line.filled) == 1 and line.cells[0]:
            origin.skip(line)
        else:
            block.rows.append(line)


def _unnumbered(block: _Block, body: list[Line], *, last: bool) -> tuple[list[_Block], list[Line]]:
    """One table of weighted or equal rows, and the lines after it."""
    if block.header is None:
        if not last:
            return [], [*block.preamble, *body]
        start = next((position for position, line in enumerate(body) if len(line.filled) > 1), 0)
        block.preamble, body = body[:start], body[start:]
        if body and not any(map(is_rangelike, body[0].cells)):
            block.header, body = body[0], body[1:]
    end = len(body)
    while end and len(body[end - 1].filled) == 1:
        end -= 1
    # Lone cells at the end are rows until a blank line parts them from the table.
    while end < len(body) and not body[end].after_blank:
        end += 1
    if block.layout.weight is not None and end and _is_total(body[end - 1]):
        end -= 1
    block.rows = body[:end]
    return [block] if block.rows else [], body[end:]


def _drafts(block: _Block, origin: Origin) -> list[Draft]:
    if block.layout.roll is not None:
        drafts = ranged_drafts(block.header, block.rows, block.layout, origin)
    else:
        drafts = [_weighted(block, origin)]
    if len(drafts) == 1:
        apply_preamble(drafts[0], block.preamble)
    elif block.preamble:
        titles = block.preamble[-1].filled
        for draft, title in zip(drafts, titles, strict=False) if len(titles) == len(drafts) else ():
            draft.title = title
    return drafts


def _weighted(block: _Block, origin: Origin) -> Draft:
    header, rows, weight = block.header, block.rows, block.layout.weight
    if header is None and all(len(line.cells) == 2 and re.fullmatch(r"\d+", line.cells[1]) for line in rows):
        weight = 1
    width = max(len(line.cells) for line in rows)
    draft = draft_of(header, rows, [column for column in range(width) if column != weight], origin)
    if weight is None:
        taken = f" {quote(header.text)} was read as its headings." if header else ""
        origin.note(f"{draft.where}: this table has no ranges or weights, so its rows are equally likely.{taken}")
        return draft
    origin.note(f"{draft.where}: column {weight + 1} was read as how often each row comes up.")
    for row, line in zip(draft.rows, rows, strict=True):
        row.weight = line.cell(weight)
        if not row.weight:
            origin.note(f"{line.where}: {quote(row.name)} has no weight, so it counts as 1.")
    if (total := percent_total([row.weight for row in draft.rows])) and total != 100:
        origin.note(f"{draft.where}: the percentages add up to {float(total):g}, not 100, so each was scaled to fit.")
    return draft
