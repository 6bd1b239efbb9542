"""Finding the cards' rows in a spreadsheet, for a library or a deck. It runs in a worker process."""

import codecs
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rollkeep.model.names import fold
from rollkeep.model.values import File
from rollkeep_tables.errors import Refusal
from rollkeep_tables.importers.origin import Line, Origin
from rollkeep_tables.importers.sheets import Sheet
from rollkeep_tables.tables.ranges import is_date
from rollkeep_tables.tables.text import quote

NAME_HEADINGS = ("name", "cardname", "card", "title")
FORMULA = r"'*[=+\-@＝＋－＠]"
"""A spreadsheet would run such a cell of a CSV file, so it is written behind an apostrophe, which reading drops."""
_MISREAD_MARK = tuple(codecs.BOM_UTF8.decode(encoding) for encoding in ("cp1250", "cp1251", "cp1252"))
_TOTAL = re.compile(r"(grand|sub)?(totals?|sum)(of)?(cards?)?")
_NUMBER = re.compile(r"[-+$€£]?[0-9][0-9., ]*%?")
_FAILED = re.compile(r"#(NAME\?|REF!|VALUE!|DIV/0!|N/A|NUM!|NULL!|SPILL!|CALC!|ERROR!)|Err:5[0-9]{2}")
_OF_DATES = re.compile(r"\bdate|date\b|releas|added|updated|created|modified|bought|\bday\b", re.IGNORECASE)
_RULE = re.compile(r":?-+:?")
_DATA = re.compile(rb'(?:\xef\xbb\xbf)?\s{0,99}(?:(?P<json>\{\s*"|\[\s*[\[{"])|<[?!]|<\w[^<>]*>\s*<)')
_HEADER_ROWS = 20


@dataclass
class Listing:
    """A sheet of cards: its headings, which of them is over the names, and the rows under them."""

    title: str
    headings: list[str]
    names: int
    rows: list[Line] = field(default_factory=list)
    totals: list[Line] = field(default_factory=list)


def refuse_other_formats(file: File) -> None:
    """Their lines would all pass for names."""
    if found := _DATA.match(file.data[:1000]):
        what = "JSON" if found["json"] else "XML or a web page"
        what = "a Tabletop Simulator file" if found["json"] and b'"ObjectStates"' in file.data else what
        advice = "Export or copy the cards as CSV or plain text, with a card on each line."
        raise Refusal(f"{file.name} is {what}, which I cannot read cards from. {advice}")


def read_listings(sheets: Sequence[Sheet], origin: Origin, names: str = "") -> list[Listing]:
    """The sheets with a column of names, or with one headed `names`. One that cannot be read stops no other."""
    found, faults, longest = [], [], max((len(sheet.lines) for sheet in sheets), default=0)
    for sheet in sheets:
        try:
            if listing := _listing(sheet, origin, [heading_key(names)] if names else NAME_HEADINGS):
                found.append(listing)
            elif len(sheets) > 1:
                origin.note(f"Skipped the sheet {quote(sheet.title)}, which has no column headed “{names or 'name'}”.")
        except Refusal as fault:
            faults += [fault] if len(sheet.lines) == longest else []  # A side sheet's is not why there are no cards.
            origin.note(f"Skipped the sheet {quote(sheet.title)}. {fault}")
    if faults and not found:
        raise faults[0]
    return found


def letters(text: str) -> str:
    """Text without its case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", fold(text)) or text


def heading_key(heading: str) -> str:
    """Short enough for a button to carry."""
    return letters(heading)[:24]


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def likely_names(sheets: Sequence[Sheet]) -> list[str]:
    """The headings of the columns that could be the names, the likeliest first: different words in every row."""
    merits: dict[str, tuple[bool, bool, float]] = {}
    for sheet in sheets:
        header = max(sheet.lines[:_HEADER_ROWS], key=lambda line: len(line.filled))
        if len(sheets) == 1 and _is_a_card(header, sheet):
            advice = "Add a row above it that heads each column, such as “name” and “copies”."
            raise Refusal(f"{header.where} looks like a card, and I find no headings. {advice}")
        rows = sheet.lines[sheet.lines.index(header) + 1 :]
        for index, heading in enumerate(header.cells):
            cells = {row.cell(index) for row in rows} - {""}
            if heading and cells and not is_number(heading):
                merits[heading] = "name" in letters(heading), not all(map(is_number, cells)), len(cells) / len(rows)
    return sorted(merits, key=merits.__getitem__, reverse=True)


def _is_a_card(line: Line, sheet: Sheet) -> bool:
    """Whether it has numbers in just the columns where the rows under it have."""
    below = sheet.lines[sheet.lines.index(line) + 1 :][:_HEADER_ROWS]
    numeric = [at for at in range(len(line.cells)) if below and all(is_number(row.cell(at)) for row in below)]
    return bool(numeric) and all(is_number(line.cells[at]) for at in numeric)


def _listing(sheet: Sheet, origin: Origin, wanted: Sequence[str]) -> Listing | None:
    """Its header is the first row that heads a column of names. A title may stand above it."""
    top = sheet.lines[:_HEADER_ROWS]
    places = ((line, at) for key in wanted for line in top for at, c in enumerate(line.cells) if heading_key(c) == key)
    if not (place := next(places, None)):
        return None
    header, names = place
    listing = Listing(sheet.title, _headings(header), names)
    for line in sheet.lines[sheet.lines.index(header) + 1 :]:
        if names == len(header.cells) - 1 and any(line.cells[names + 1 :]):
            line = replace(line, cells=[*line.cells[:names], ", ".join(filter(None, line.cells[names:]))])
            origin.note(f"{line.where}: more cells than headings, read as {quote(line.cells[names])}.")
        if line.filled != header.filled and not all(map(_RULE.fullmatch, line.filled)):
            row = replace(line, cells=[_cell(line, at, listing, sheet, origin) for at in range(len(line.cells))])
            others = (cell for at, cell in enumerate(row.cells) if cell and at != names)
            is_total = _TOTAL.fullmatch(letters(row.cell(names))) and all(map(is_number, others))
            (listing.totals if is_total else listing.rows).append(row)
    return listing


def _headings(header: Line) -> list[str]:
    headings = [_text(cell) for cell in header.cells]
    if headings[0].startswith(_MISREAD_MARK):
        raise Refusal(
            f"{header.where}: the heading “{headings[0][:40]}” shows that a CSV file "
            "was not opened as UTF-8. Retype that heading and any garbled letters, or use the xlsx format."
        )
    keys = [letters(heading) for heading in headings]
    if twice := next((key for at, key in enumerate(keys) if key and key in keys[:at]), None):
        raise Refusal(f"{header.where}: two columns are headed “{twice}”. Rename one.")
    return headings


def _cell(line: Line, index: int, listing: Listing, sheet: Sheet, origin: Origin) -> str:
    """Blank, with a note, where the spreadsheet has put something in the place of what was typed."""
    if not (cell := line.cells[index]):
        return ""
    heading = listing.headings[index] if index < len(listing.headings) else ""
    if _FAILED.fullmatch(cell):
        origin.note(f"{line.where}: {quote(heading)} is left blank, since its formula gave {cell}.")
        return ""
    if is_date(cell[:40]) and cell.count("/") != 1 and not _OF_DATES.search(heading):
        is_lost = (line.where, index) in sheet.dates
        what = "is left blank, since it holds the date" if is_lost else "holds what looks like a date,"
        advice = "If you typed something like 1-3, format that column as text and type it again."
        origin.note(f"{line.where}: {quote(heading)} {what} {cell}. {advice}")
        return "" if is_lost else cell
    return _text(cell)


def _text(cell: str) -> str:
    cell = unicodedata.normalize("NFC", cell)  # A Mac may save é as two characters, and nobody types it so.
    return cell[1:] if re.match(f"'{FORMULA}", cell) else cell
