"""A spreadsheet of any kind (CSV, TSV, .xlsx or .ods) as sheets of rows."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from itertools import zip_longest
from typing import Any

from rollkeep_tables.importers.archive import is_zip, refusing_damage, unpack
from rollkeep_tables.importers.decoding import decode
from rollkeep_tables.importers.delimited import delimited_lines
from rollkeep_tables.importers.grid import MAX_GRID_LINES, add_line
from rollkeep_tables.importers.ods import UNSAVED, ods_sheets
from rollkeep_tables.importers.origin import Line, Origin, Room
from rollkeep_tables.tables.limits import MAX_ROWS, MAX_TABLES, check_count, check_size
from rollkeep_tables.tables.text import quote, visible

_Rows = Iterable[tuple[int, Sequence[object]]]
_PERCENT_FORMAT = re.compile(r"[0#](?:\\?\s)?%")
_NO_VALUE = re.compile(rb"(?:</f>|<f [^<>]*/>)(?:<v ?/>|<v></v>|</c>)")


@dataclass(frozen=True, slots=True)
class Sheet:
    """The rows that are not blank, each with its `cells` and `where` it is. A CSV file's one sheet has no title."""

    title: str
    lines: list[Line]
    dates: set[tuple[str, int]] = field(default_factory=set)
    """The `where` and the column of each cell that the spreadsheet holds as a date."""


def read_sheets(data: bytes, origin: Origin, heading: str = "") -> list[Sheet]:
    """The visible sheets that hold anything. `origin` gives the file's name and encoding, and collects notes."""
    check_size(len(data), origin.filename)
    if not is_zip(data):
        lines = delimited_lines(decode(data, origin), origin, heading)
        return [Sheet("", lines)] if lines else []
    parts = unpack(data, origin, lambda name: True)
    sheets: list[Sheet] = []
    count = 0
    with refusing_damage(origin), warnings.catch_warnings(action="ignore"):
        if any(b"<!ENTITY" in content.replace(b"\0", b"") for content in parts.values()):
            raise zipfile.BadZipFile
        found = ods_sheets(parts["content.xml"], origin) if "content.xml" in parts else _xlsx_sheets(parts, origin)
        for number, (title, rows) in enumerate(found, 1):
            check_count(number, MAX_TABLES, "sheets", str(origin))
            where = ", ".join(filter(None, (origin.filename, f"sheet {quote(title)}")))
            if (sheet := _sheet(title, rows, where, origin)).lines:
                sheets.append(sheet)
            count += len(sheet.lines)
            if count > MAX_GRID_LINES:
                check_count(count, MAX_ROWS, "rows in the file", where)
    return sheets


def _xlsx_sheets(parts: dict[str, bytes], origin: Origin) -> Iterator[tuple[str, _Rows]]:
    from openpyxl import load_workbook

    # Packed again with nothing compressed, so that openpyxl sees only bytes that have been counted.
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as copy:
        for name, content in parts.items():
            copy.writestr(name, content)
    load = partial(load_workbook, file, read_only=True, keep_links=False)
    # It gives a cell's value or its formula, never both, so a book with a value missing is read twice.
    formulas = load() if any(map(_NO_VALUE.search, parts.values())) else None
    for sheet in load(data_only=True).worksheets:
        if sheet.sheet_state == "visible":
            yield sheet.title, enumerate(_xlsx_rows(sheet, formulas and formulas[sheet.title]), 1)
        else:
            origin.note(f"Skipped the hidden sheet {quote(sheet.title)}.")


def _xlsx_rows(values: Any, formulas: Any) -> Iterator[list[object]]:
    for sheet in filter(None, (values, formulas)):
        sheet.reset_dimensions()  # Some writers state a wrong size.
    for row, written in zip_longest(values.iter_rows(), formulas.iter_rows() if formulas else (), fillvalue=()):
        yield [_xlsx_value(cell, source) for cell, source in zip_longest(row, written)]


def _xlsx_value(cell: Any, written: Any) -> object:
    """A percentage is stored as a fraction, and only its format tells it from one."""
    if written and written.data_type == "f" and cell.value is None and cell.data_type == "n":
        return UNSAVED
    if type(cell.value) in (int, float) and _PERCENT_FORMAT.search(cell.number_format):
        return f"{_number(100 * cell.value)}%"
    return cell.value


def _number(value: float) -> str:
    return f"{value:.6f}".rstrip("0").removesuffix(".")


def _sheet(title: str, rows: _Rows, where: str, origin: Origin) -> Sheet:
    sheet, room, last = Sheet(title, []), origin.room, 0
    lines, unsaved = sheet.lines, []
    for number, values in rows:
        room.cells.spend(1 + len(values))
        texts = [_text(value, room) for value in values]
        if texts and add_line(lines, f"{where}, row {number}", texts, after_blank=number > last + 1):
            last = number
            sheet.dates.update((lines[-1].where, at) for at, value in enumerate(values) if isinstance(value, date))
        unsaved += [number] if UNSAVED in values else []
    if unsaved:
        origin.note(
            f"{where}: formulas with no saved value are read as blank, the first in row {unsaved[0]}. "
            "Open the file in a spreadsheet program, save it, and send it again."
        )
    width = max((len(line.cells) for line in lines), default=0)
    for line in lines:
        line.cells.extend([""] * (width - len(line.cells)))
    return sheet


def _text(value: object, room: Room) -> str:
    if value is None or value is UNSAVED:
        return ""
    if isinstance(value, date):
        return value.isoformat()[:10]
    text = _number(value) if isinstance(value, float) else str(value)
    room.letters.spend(len(text))
    # Excel writes a control character, such as the first half of a Windows line end, as _x000D_.
    return visible(re.sub(r"_x00[01][0-9A-F]_", " ", text))
