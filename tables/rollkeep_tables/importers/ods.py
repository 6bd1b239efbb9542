"""OpenDocument spreadsheets, whose repeated rows and cells are counted before they are written out."""

from collections.abc import Iterator
from datetime import date
from xml.etree.ElementTree import Element, fromstring

from rollkeep_tables.importers.origin import Origin
from rollkeep_tables.tables.text import quote

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_WHITE_SPACE = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}
_MOST_SPACES = 20  # One tag can stand for any number.
UNSAVED = object()
"""The value of a formula that was saved without one, as programs that cannot calculate do."""


def ods_sheets(content: bytes, origin: Origin) -> Iterator[tuple[str, Iterator[tuple[int, list[object]]]]]:
    """Each visible sheet's title, and the number and values of each row that has any."""
    origin.room.cells.spend(content.count(b"<"))  # Every tag takes memory, whether or not it is a cell.
    root = fromstring(content)
    hidden = {
        style.get(f"{_STYLE}name")
        for style in root.iter(f"{_STYLE}style")
        if any(properties.get(f"{_TABLE}display") == "false" for properties in style)
    }
    for sheet in root.iterfind(f"{_OFFICE}body/{_OFFICE}spreadsheet/{_TABLE}table"):
        title = sheet.get(f"{_TABLE}name", "")
        if sheet.get(f"{_TABLE}style-name", "") in hidden:
            origin.note(f"Skipped the hidden sheet {quote(title)}.")
        else:
            yield title, _rows(sheet, origin)


def _rows(sheet: Element, origin: Origin) -> Iterator[tuple[int, list[object]]]:
    number = 1
    for row in sheet.iter(f"{_TABLE}table-row"):
        values, copies = _values(row, origin), _copies(row, "rows")
        if values:
            yield from ((number + copy, values) for copy in range(copies))
        number += copies


def _values(row: Element, origin: Origin) -> list[object]:
    """Without the empty cells at the end, which a sheet repeats by the thousand."""
    values: list[object] = []
    empty = 0
    for cell in row:
        value, copies = _value(cell), _copies(cell, "columns")
        if value == "":
            empty += copies
        else:
            origin.room.cells.spend(empty + copies)
            values += [None] * empty + [value] * copies
            empty = 0
    return values


def _copies(element: Element, kind: str) -> int:
    return max(int(element.get(f"{_TABLE}number-{kind}-repeated", 1)), 1)


def _value(cell: Element) -> object:
    match cell.get(f"{_OFFICE}value-type"):
        case "float":
            return float(cell.attrib[f"{_OFFICE}value"])
        case "date":
            return date.fromisoformat(cell.attrib[f"{_OFFICE}date-value"][:10])
        case None if cell.get(f"{_TABLE}formula") and not len(cell):
            return UNSAVED
        case _:
            return "\n".join(map(_words, cell.iterfind(f"{_TEXT}p")))


def _words(element: Element) -> str:
    if element.tag in _WHITE_SPACE:
        return _WHITE_SPACE[element.tag] * min(int(element.get(f"{_TEXT}c", 1)), _MOST_SPACES)
    return (element.text or "") + "".join(_words(child) + (child.tail or "") for child in element)
