"""The cards for a new deck, from a list, a spreadsheet or the card library. A file is read in a worker process."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import PurePath

from rollkeep.card_files.listings import NAME_HEADINGS, Listing, is_number, letters, likely_names, read_listings
from rollkeep.model.cards import COPIES, Card
from rollkeep.model.text import clean
from rollkeep.model.values import File
from rollkeep_tables.card_lists import copies_in, expand
from rollkeep_tables.deck_lists import Reading, read_deck_list
from rollkeep_tables.errors import Refusal
from rollkeep_tables.importers.archive import is_zip
from rollkeep_tables.importers.decoding import decode
from rollkeep_tables.importers.origin import Origin, sample
from rollkeep_tables.importers.sheets import Sheet, read_sheets
from rollkeep_tables.tables.limits import check_size
from rollkeep_tables.tables.text import quote

MOST_READINGS = 5
QUANTITY = re.compile(rf"(card|(number|no)of)?({COPIES}|qty|quantity|count)(in(the)?(deck|box))?")
_MAYBE_QUANTITY = ("amount", "number", "num", "no", "n", "#", "x", "cards")
"""Such a column may as well hold a card's own number."""
Row = tuple[str, str, Mapping[str, object]]
"""Where a card is, its name, and its cells by their headings."""


def read_deck_file(file: File) -> list[Reading]:
    """Each way to read it, the likeliest first."""
    origin = Origin(file.name)
    check_size(len(file.data), file.name)
    text = "" if is_zip(file.data) else decode(file.data, origin)
    is_sheet = is_zip(file.data) or PurePath(file.name).suffix.lower() in (".csv", ".tsv") or _has_header(text)
    readings = _of_sheets(read_sheets(file.data, origin, "name"), origin) if is_sheet else []
    readings = readings or read_deck_list("\n".join(map(clean, text.splitlines())))
    for reading in readings:
        reading.notes = [*reading.notes, *origin.notes()]
    return readings[:MOST_READINGS]


def of_library(cards: Iterable[Card]) -> list[Reading]:
    return list(_by_quantity([(f"In the library, {card.name}", card.name, card.entered) for card in cards]))


def _has_header(text: str) -> bool:
    first = re.split(r"[,;\t|]", "".join(sample(text)[:1]))
    return len(first) > 1 and any(letters(cell) in NAME_HEADINGS for cell in first)


def _of_sheets(sheets: Sequence[Sheet], origin: Origin) -> list[Reading]:
    if listings := read_listings(sheets, origin):
        readings = of_listings(listings, origin)
        for listing in listings if len(listings) > 1 else ():
            with suppress(Refusal):
                readings.append(own := of_listings([listing], origin)[0])
                own.how.append(f"only the sheet {quote(listing.title)}")
        return readings
    lines = [line for sheet in sheets for line in sheet.lines]
    if 2 * sum(len(line.filled) > 1 for line in lines) <= len(lines):  # One column, with a comma here and there.
        return read_deck_list("\n".join(clean(", ".join(line.filled)) for line in lines))
    if all(len(line.filled) == 2 and sum(map(is_number, line.filled)) == 1 for line in lines):  # No header.
        rows = [(line.where, *sorted(line.filled, key=is_number)) for line in lines]
        return list(_by_quantity([(where, name, {"Number": number}) for where, name, number in rows]))
    readings = []
    for heading in [each for each in likely_names(sheets) if not QUANTITY.fullmatch(letters(each))][:MOST_READINGS]:
        with suppress(Refusal):
            readings.append(by_it := of_listings(read_listings(sheets, origin, heading), origin)[0])
            by_it.how.append(f"the names are under {quote(heading)}")
    if not readings:
        raise Refusal(f"{origin} has no column that I can read as the cards' names. Head that column “name”.")
    return readings


def of_listings(listings: Sequence[Listing], origin: Origin) -> list[Reading]:
    rows: list[Row] = []
    for listing in listings:
        for line in listing.totals:
            origin.note(f"{line.where}: skipped {quote(line.text)}, which is a total.")
        for line in listing.rows:
            if name := clean(line.cell(listing.names)):
                cells = enumerate(zip(listing.headings, line.cells, strict=False))
                rows.append((line.where, name, {key: cell for at, (key, cell) in cells if at != listing.names}))
            else:
                origin.note(f"{line.where}: skipped {quote(line.text)}, which has no name.")
    return list(_by_quantity(rows))


def _by_quantity(rows: Sequence[Row]) -> Iterator[Reading]:
    headings = list(dict.fromkeys(heading for _, _, cells in rows for heading in cells))
    if sure := [heading for heading in headings if QUANTITY.fullmatch(letters(heading))]:
        yield _counted(rows, sure)
        return
    for heading in (heading for heading in headings if letters(heading) in _MAYBE_QUANTITY):
        with suppress(Refusal):
            yield _counted(rows, [heading])
    # Only "3x Name" is taken for copies here: in a column of names, "Name (3)" is a name.
    yield Reading(expand(copies_in(name) if name[0].isdigit() else (name, 1) for _, name, _ in rows), ["a card a row"])


def _counted(rows: Sequence[Row], headings: Sequence[str]) -> Reading:
    """Different sheets or kinds may head it differently. A row with 0 is not in the deck."""
    pairs, blank = [], []
    for where, name, cells in rows:
        cell = next((str(cells[each]) for each in headings if cells.get(each, "") != ""), "")
        if not (number := re.fullmatch(r"[x×]?\s*([0-9]{1,9})(?:[.,]0{1,2})?\s*[x×]?", cell or "1", re.IGNORECASE)):
            raise Refusal(f"{where}: the number of copies must be a whole number, not {quote(cell)}.")
        pairs += [(name, int(number[1]))] if int(number[1]) else []
        blank += [] if cell else [name]
    notes = [f"Cards with no number of copies, such as {quote(blank[0])}, are in the deck once."] if blank else []
    return Reading(expand(pairs), [f"the copies are under {quote(headings[0])}"], notes)
