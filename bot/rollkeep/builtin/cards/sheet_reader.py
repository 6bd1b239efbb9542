"""The cards in an uploaded spreadsheet. It runs in a worker process."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

from rollkeep.builtin.cards.columns import ANY_CARD, field_called, kind_called, read_kind, read_value
from rollkeep.card_files.listings import Listing, letters, likely_names, read_listings, refuse_other_formats
from rollkeep.engine.cards.library import MAX_CARDS
from rollkeep.model.cards import Card, CardKind, all_fields
from rollkeep.model.names import fold
from rollkeep.model.parsing import read_text
from rollkeep.model.replies import Field
from rollkeep.model.text import clean
from rollkeep.model.values import File
from rollkeep_tables.card_lists import MAX_NAME
from rollkeep_tables.errors import Refusal
from rollkeep_tables.importers.origin import Line, Origin
from rollkeep_tables.importers.sheets import read_sheets
from rollkeep_tables.importers.workbook import UNNAMED_SHEET


@dataclass
class Upload:
    """Each card and each skipped row comes with where it is in the file."""

    cards: list[tuple[str, Card]] = field(default_factory=list)
    skipped: list[tuple[str, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    name_columns: list[str] | None = None
    """If no column is known to hold the names, the headings of those that may."""


def read_upload(
    file: File,
    encoding: str,
    declared: Sequence[CardKind],
    known: Mapping[str, Sequence[str]],
    fields: Sequence[str],
    names: str = "",
) -> Upload:
    """`known` has the kinds of the cards that the library can name, and `fields` the fields that it holds."""
    origin, upload = Origin(file.name, encoding), Upload()
    places: dict[tuple[str, str], str] = {}
    refuse_other_formats(file)
    if not (sheets := read_sheets(file.data, origin, names or "name")):
        raise Refusal(f"{file.name} is empty.")
    if not (listings := read_listings(sheets, origin, names)):
        return Upload(name_columns=likely_names(sheets))
    if sum(len(listing.rows) for listing in listings) > 2 * MAX_CARDS:
        raise Refusal(f"{file.name} has too many rows: a game's library holds at most {MAX_CARDS:,} cards.")
    for listing in listings:
        reader = _RowReader(listing, file.name, declared, known, fields)
        for line in listing.rows:
            where = line.where.removeprefix(f"{file.name}, ")
            try:
                card = reader.read(line)
                if (first := places.setdefault((card.kind.name, fold(card.name)), where)) != where:
                    raise Refusal(f"{card.name} is already at {first}.")
                upload.cards.append((where, card))
            except Refusal as mistake:
                upload.skipped.append((where, str(mistake)))
        for line in listing.totals:
            why = f"“{line.cell(listing.names)}” looks like a sum. If it is a card, give it a kind or some text."
            upload.skipped.append((line.where.removeprefix(f"{file.name}, "), why))
    if declared:
        for name in dict.fromkeys(n for _, card in upload.cards for n in card.fields if n not in all_fields(card.kind)):
            origin.note(f"The game does not use the column “{name}” for those cards. It is kept, and shown with them.")
    upload.notes = origin.notes()
    return upload


class _RowReader:
    def __init__(
        self,
        listing: Listing,
        filename: str,
        declared: Sequence[CardKind],
        known: Mapping[str, Sequence[str]],
        fields: Sequence[str],
    ) -> None:
        self._name, title = listing.names, listing.title
        # If other names were picked, a column headed "name" is one more field, which cannot be called that.
        self._headings = ["other name" if letters(each) == "name" else each for each in listing.headings]
        keys = [letters(heading) for heading in self._headings]
        self._kind = keys.index("kind") if "kind" in keys else None
        self._declared, self._known, self._fields = declared, known, fields
        self._title = "" if UNNAMED_SHEET.fullmatch(title) else title
        kinds = declared or [CardKind(name) for name in sorted({name for names in known.values() for name in names})]
        if not title and (kind := _kind_in_filename(filename, kinds)):
            self._title = kind.name
        self._columns: dict[tuple[str, int], Field] = {}

    def read(self, line: Line) -> Card:
        cells = {index: cell for index, cell in enumerate(line.cells) if cell}
        name = read_text(clean(cells.pop(self._name, "")), "The name", MAX_NAME)
        kind = self._kind_of(name, "" if self._kind is None else cells.pop(self._kind, ""))
        values = {}
        for index, text in cells.items():
            column = self._column(kind, index)
            if (value := read_value(kind, column, text, in_sheet=True)) is not None:
                values[column.name] = value
        return Card(kind, name, values)

    def _kind_of(self, name: str, written: str) -> CardKind:
        if written or kind_called(self._title, self._declared) or (self._title and not self._declared):
            return read_kind(written or self._title, self._declared)
        if len(kinds := self._known.get(fold(name), ())) == 1:
            return read_kind(kinds[0], self._declared)
        if self._declared or (kinds and ANY_CARD not in kinds):
            example = kinds[0] if kinds else self._declared[0].name
            raise Refusal(f"{name} needs a kind, such as {example}, in a column headed “kind”.")
        return CardKind(ANY_CARD)

    def _column(self, kind: CardKind, index: int) -> Field:
        if index >= len(self._headings) or not self._headings[index]:
            raise Refusal(f"Column {index + 1} has no heading. In a CSV file, put quotes around text that has a comma.")
        if (kind.name, index) not in self._columns:
            self._columns[kind.name, index] = field_called(kind, self._headings[index], self._fields)
        return self._columns[kind.name, index]


def _kind_in_filename(filename: str, kinds: Sequence[CardKind]) -> CardKind | None:
    """One sheet saved as CSV is named after it, as in `cards - beast.csv` or `cards-beast.csv`."""
    parts = PurePath(filename).stem.split("-")
    return next((kind for start in range(len(parts)) if (kind := kind_called("".join(parts[start:]), kinds))), None)
