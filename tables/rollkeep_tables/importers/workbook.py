"""Excel workbooks: each visible sheet is a grid."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from datetime import datetime

from rollkeep_tables.errors import Refusal
from rollkeep_tables.importers.decoding import SAVE_AS
from rollkeep_tables.importers.grid import MAX_GRID_LINES, add_line, read_grid
from rollkeep_tables.importers.origin import Line, Origin
from rollkeep_tables.tables.draft import Draft
from rollkeep_tables.tables.limits import MAX_BYTES, MAX_ROWS, MAX_TABLES, Budget, check_count
from rollkeep_tables.tables.text import quote, visible

_MAX_UNPACKED = 8 * MAX_BYTES
_MAX_PARTS = 4 * MAX_TABLES
_MAX_CELLS = 2_000_000
_CHUNK = 1 << 16
_ABOUT_SHEET = re.compile(r"notes?|read ?me|about|info|instructions|cover|credits|contents", re.IGNORECASE)
_UNNAMED_SHEET = re.compile(r"(sheet|tabelle|feuil|feuille|hoja|foglio|blad|planilha|лист) ?\d*", re.IGNORECASE)


def read_workbook(data: bytes, origin: Origin) -> list[Draft]:
    try:
        with warnings.catch_warnings(action="ignore"):
            sheets = list(_sheets(_unpacked(data, origin), origin))
    except Refusal:
        raise
    except Exception:  # zipfile, zlib and openpyxl each have many errors for a damaged file.
        raise Refusal(f"{origin} is damaged, or is not an .xlsx workbook. {SAVE_AS}") from None
    drafts: list[Draft] = []
    for title, lines in sheets:
        found = read_grid(lines, origin)
        if not found or (_ABOUT_SHEET.fullmatch(title) and len(sheets) > 1 and not found[0].rows[0].roll):
            origin.note(f"Skipped the sheet {quote(title)}, which has no table.")
            continue
        if len(found) == 1 and not _UNNAMED_SHEET.fullmatch(title):
            found[0].title = found[0].title or title
        drafts += found
    return drafts


def _unpacked(data: bytes, origin: Origin) -> io.BytesIO:
    """The workbook with nothing compressed, so that openpyxl sees only bytes that have been counted."""
    too_large = f"{origin} unpacks to more than {_MAX_UNPACKED >> 20} MiB. Copy the tables to a new workbook."
    room = Budget(_MAX_UNPACKED, too_large)
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(copy, "w") as unpacked:
        check_count(len(packed.infolist()), _MAX_PARTS, "parts in the workbook", str(origin))
        for part in packed.infolist():
            room.spend(part.file_size)
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            # Read in chunks, a part stops at the size that it declared, whatever it really holds.
            with packed.open(part) as stream:
                content = b"".join(iter(lambda: stream.read(_CHUNK), b""))
            if b"<!ENTITY" in content.replace(b"\0", b""):
                raise zipfile.BadZipFile
            unpacked.writestr(part.filename, content)
    return copy


def _sheets(file: io.BytesIO, origin: Origin) -> Iterator[tuple[str, list[Line]]]:
    from openpyxl import load_workbook

    workbook = load_workbook(file, read_only=True, data_only=True, keep_links=False)
    check_count(len(workbook.worksheets), MAX_TABLES, "sheets", str(origin))
    cells = Budget(_MAX_CELLS, f"{origin} spans more than {_MAX_CELLS:,} cells. Copy the tables to a new workbook.")
    # Many cells may point at one long text, so text is counted as it is used.
    letters = Budget(MAX_BYTES, f"{origin} holds more than {MAX_BYTES >> 20} MiB of text. Split it into parts.")
    count = 0
    for sheet in workbook.worksheets:
        if sheet.sheet_state != "visible":
            origin.note(f"Skipped the hidden sheet {quote(sheet.title)}.")
            continue
        sheet.reset_dimensions()  # Some writers state a wrong size.
        where = ", ".join(filter(None, (origin.filename, f"sheet {quote(sheet.title)}")))
        lines = _lines(sheet.iter_rows(values_only=True), where, cells, letters)
        count += len(lines)
        if count > MAX_GRID_LINES:
            check_count(count, MAX_ROWS, "rows in the file", where)
        if lines:
            yield sheet.title, lines


def _lines(rows: Iterable[tuple[object, ...]], where: str, cells: Budget, letters: Budget) -> list[Line]:
    lines: list[Line] = []
    added = True
    for number, values in enumerate(rows, 1):
        cells.spend(1 + len(values))
        texts = [_text(value, letters) for value in values]
        added = bool(texts) and add_line(lines, f"{where}, row {number}", texts, after_blank=not added)
    width = max((len(line.cells) for line in lines), default=0)
    for line in lines:
        line.cells.extend([""] * (width - len(line.cells)))
    return lines


def _text(value: object, letters: Budget) -> str:
    if value is None:
        return ""
    if isinstance(value, datetime):
        return value.date().isoformat()
    text = f"{value:.6f}".rstrip("0").removesuffix(".") if isinstance(value, float) else str(value)
    letters.spend(len(text))
    # Excel writes a control character, such as the first half of a Windows line end, as _x000D_.
    return visible(re.sub(r"_x00[01][0-9A-F]_", " ", text))
