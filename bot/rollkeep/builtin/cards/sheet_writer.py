"""Cards as an .xlsx or CSV file. It runs in a worker process."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from rollkeep.card_files.listings import FORMULA
from rollkeep.model.cards import TEXT, Card, CardKind, all_fields
from rollkeep.model.replies import Field

Sheets = Sequence[tuple[CardKind, Sequence[Card]]]
_APOSTROPHE = f"'{FORMULA}"
"""A workbook marks its cells as text, so there only an apostrophe that reading would drop needs another."""


def write_csv(sheets: Sheets) -> bytes:
    columns = _columns(sheets)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_guarded(["kind", "name", *columns], FORMULA))
    for kind, cards in sheets:
        writer.writerows(_guarded([kind.name, *_cells(card, columns)], FORMULA) for card in cards)
    return text.getvalue().encode("utf-8-sig")


def write_xlsx(sheets: Sheets) -> bytes:
    from openpyxl import Workbook
    from openpyxl.comments import Comment
    from openpyxl.styles import Font

    book, file = Workbook(), io.BytesIO()
    book.remove(book.worksheets[0])
    for kind, cards in sheets:
        sheet, columns, fields = book.create_sheet(kind.name), _columns([(kind, cards)]), all_fields(kind)
        sheet.append(_guarded(["name", *columns], _APOSTROPHE))
        for card in cards:
            sheet.append(_guarded(_cells(card, columns), _APOSTROPHE))
        for cell in (cell for row in sheet.iter_rows() for cell in row if isinstance(cell.value, str)):
            cell.data_type, cell.number_format = "s", "@"
        for cell, name in zip(sheet[1], ["name", *columns], strict=True):
            cell.font, column = Font(bold=True), sheet.column_dimensions[cell.column_letter]
            column.width = {"name": 28, TEXT.name: 60}.get(name, 14)
            if name in fields:
                cell.comment = Comment(_describe(fields[name]), "Rollkeep")
            if name not in fields or fields[name].low is None:
                column.number_format = "@"  # Or Excel would make a date of "1-3".
        sheet.freeze_panes = "B2"
    book.save(file)
    return file.getvalue()


def _describe(field: Field) -> str:
    takes = f": {', '.join(field.choices)}" if field.choices else ""
    return f"{field.label}{takes}." + (f" For example: {field.example}" if field.example else "")


def _columns(sheets: Sheets) -> list[str]:
    declared = (each.name for kind, _ in sheets for each in kind.fields)
    entered = (name for _, cards in sheets for card in cards for name in card.fields if name != TEXT.name)
    return [*dict.fromkeys((*declared, *entered)), TEXT.name]


def _cells(card: Card, columns: Iterable[str]) -> list[int | str | None]:
    return [card.name, *(card.fields.get(column) for column in columns)]


def _guarded(cells: Iterable[int | str | None], pattern: str) -> list[int | str | None]:
    return [f"'{cell}" if isinstance(cell, str) and re.match(pattern, cell) else cell for cell in cells]
