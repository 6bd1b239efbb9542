"""The cards for a new deck, from a list, a spreadsheet or the card library. A file is read in a worker process."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePath

from rollkeep.card_files.listings import (
    NAME_HEADINGS,
    Listing,
    is_number,
    letters,
    likely_names,
    read_listings,
    refuse_other_formats,
)
from rollkeep.model.cards import COPIES, Card
from rollkeep.model.text import clean
from rollkeep.model.values import File
from rollkeep_tables.card_lists import copies_in, expand
from rollkeep_tables.deck_lists import ASIDE, Reading, read_deck_list
from rollkeep_tables.errors import Refusal
from rollkeep_tables.importers.archive import is_zip
from rollkeep_tables.importers.decoding import decode
from rollkeep_tables.importers.origin import Origin, sample
from rollkeep_tables.importers.sheets import Sheet, read_sheets
from rollkeep_tables.tables.limits import check_size
from rollkeep_tables.tables.text import quote

MOST_READINGS = 5
_HOW_MANY = f"{COPIES}|qty|quantity|count|anzahl|quantité|cantidad|quantidade|quantità|aantal"
QUANTITY = re.compile(
    rf"((cards?|(number|num|no)?(of)?)({_HOW_MANY})|(number|num|no)?ofcards)((in|per)(the)?(deck|box))?"
)
_MAYBE_QUANTITY = re.compile(rf"amount|amt|number|num|no|n|#|x|cards|.*(in(deck|box)|{COPIES}|qty|quantity).*")
"""Such a column may as well hold a card's own number."""
_A_CARD_A_ROW = "a card a row"
Row = tuple[str, str, Mapping[str, object]]
"""Where a card is, its name, and its cells by their headings."""


def read_deck_file(file: File) -> list[Reading]:
    """Each way to read it, the likeliest first."""
    origin = Origin(file.name)
    check_size(len(file.data), file.name)
    refuse_other_formats(file)
    text = "" if is_zip(file.data) else decode(file.data, origin)
    is_sheet = is_zip(file.data) or PurePath(file.name).suffix.lower() in (".csv", ".tsv") or _is_grid(text)
    readings = _of_sheets(read_sheets(file.data, origin, "name"), origin) if is_sheet else []
    readings = readings or read_deck_list("\n".join(map(clean, text.splitlines())))
    for reading in readings:
        reading.notes = [*reading.notes, *origin.notes()]
    return readings[:MOST_READINGS]


def of_library(cards: Iterable[Card]) -> list[Reading]:
    return list(_by_quantity([(f"In the library, {card.name}", card.name, card.entered) for card in cards]))


def _is_grid(text: str) -> bool:
    """Whether it was copied from a spreadsheet or a note's table: its first row of several cells heads them."""
    lines = sample(text)
    rows = [cells for line in lines if len(cells := re.split(r"[,;\t|]", line.strip())) > 1]
    if lines and letters(lines[0]) in ("name", "cardname"):
        return True
    is_headed = any(key in NAME_HEADINGS or QUANTITY.fullmatch(key) for row in rows[:1] for key in map(letters, row))
    is_headed = is_headed and (2 * len(rows) > len(lines) or lines[0].strip().startswith(rows[0][0]))
    return is_headed or 2 * sum(line.strip().count("\t") > 1 for line in lines) > len(lines)


def _of_sheets(sheets: Sequence[Sheet], origin: Origin) -> list[Reading]:
    if listings := read_listings(sheets, origin):
        readings = of_listings(listings, origin)
        if len(readings) == 1 and readings[0].how == [_A_CARD_A_ROW] and any(each.headings[1:] for each in listings):
            origin.note("No column is headed “copies” or “quantity”, so each row is one card.")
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
    if not rows:
        raise Refusal(f"{origin} has no cards' names under its headings.")
    main = [row for row in rows if not _is_aside(row[2])]
    if len(main) in (0, len(rows)):
        return list(_by_quantity(rows))
    ways = ((main, "without the sideboard"), (rows, "with the sideboard"))
    return [replace(each, how=[*each.how, how]) for some, how in ways for each in _by_quantity(some)]


def _is_aside(cells: Mapping[str, object]) -> bool:
    boards = (cell for heading, cell in cells.items() if heading.casefold() in ("board", "section"))
    return any(ASIDE.fullmatch(str(cell)[:40].casefold()) for cell in boards)


def _by_quantity(rows: Sequence[Row]) -> Iterator[Reading]:
    headings = list(dict.fromkeys(heading for _, _, cells in rows for heading in cells))
    if sure := [heading for heading in headings if QUANTITY.fullmatch(letters(heading))]:
        yield (first := _counted(rows, sure))
        for heading in sure[1:MOST_READINGS]:  # Rows may have two that disagree.
            with suppress(Refusal):
                if (other := _counted(rows, [heading, *sure])).cards != first.cards:
                    yield other
        return
    for heading in (heading for heading in headings if _MAYBE_QUANTITY.fullmatch(letters(heading))):
        with suppress(Refusal):
            yield _counted(rows, [heading])
    # Only "3x Name" is taken for copies here: in a column of names, "Name (3)" is a name.
    yield Reading(expand(copies_in(name) if name[0].isdigit() else (name, 1) for _, name, _ in rows), [_A_CARD_A_ROW])


def _counted(rows: Sequence[Row], headings: Sequence[str]) -> Reading:
    """Different sheets or kinds may head it differently. A row with 0 is not in the deck."""
    pairs, blank = [], []
    for where, name, cells in rows:
        cell = next((str(cells[each]) for each in headings if cells.get(each, "") != ""), "")
        if not (number := re.fullmatch(r"[x×]?\s*(\d{1,9})(?:[.,]0{1,2})?\s*[x×]?", cell or "1", re.IGNORECASE)):
            raise Refusal(f"{where}: the number of copies must be a whole number, not {quote(cell)}.")
        pairs += [(name, int(number[1]))] if int(number[1]) else []
        blank += [] if cell else [name]
    notes = [f"Cards with no number of copies, such as {quote(blank[0])}, are in the deck once."] if blank else []
    return Reading(expand(pairs), [f"the copies are under {quote(headings[0])}"], notes)
