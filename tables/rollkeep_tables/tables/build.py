"""Checking drafts and making tables of them: the one way in, whatever the file's format."""

import re
from collections.abc import Sequence

from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.coverage import Placed
from rollkeep_tables.tables.draft import Draft, DraftRow, Repair, Slip, fault
from rollkeep_tables.tables.inline import Link, as_links, link_name, pieces
from rollkeep_tables.tables.limits import (
    MAX_BYTES,
    MAX_COLUMNS,
    MAX_DIE_KINDS,
    MAX_LINKS,
    MAX_OPTIONS,
    MAX_ROWS,
    MAX_TABLES,
    MAX_TEXT,
    MAX_TITLE,
    Budget,
    check_count,
)
from rollkeep_tables.tables.model import Row, Table
from rollkeep_tables.tables.numbering import number_rows
from rollkeep_tables.tables.ranges import FACE_NAME
from rollkeep_tables.tables.table_die import plain_sides, spelled
from rollkeep_tables.tables.text import clean, quote, shorten, slug

_FAULTS_SHOWN = 5


def build(drafts: Sequence[Draft]) -> list[Table]:
    """The tables of one file, or one Refusal with the first fault of each table that has any."""
    tables, faults = build_each(drafts)
    if faults:
        raise as_one(faults)
    return tables


def as_one(faults: Sequence[Refusal], *more: Repair) -> Slip:
    """One refusal that names the first few faults, with every repair that would help."""
    lines = [str(each) for each in faults[:_FAULTS_SHOWN]]
    if len(faults) > _FAULTS_SHOWN:
        lines.append(f"There are {len(faults) - _FAULTS_SHOWN:,} more faults.")
    repairs = (repair for each in faults if isinstance(each, Slip) for repair in each.repairs)
    return Slip("\n".join(lines), [*repairs, *more])


def build_each(drafts: Sequence[Draft]) -> tuple[list[Table], list[Refusal]]:
    """The tables that are sound, and the first fault of each other."""
    check_count(len(drafts), MAX_TABLES, "tables in the file", drafts[-1].where)
    check_count(sum(len(draft.rows) for draft in drafts), MAX_ROWS, "rows in the file", drafts[-1].where)
    # Listing the totals of a roll such as 4d6kh3 takes a moment, once for each kind.
    kinds = {die for draft in drafts if (die := spelled(draft.die)) and not plain_sides(die)}
    check_count(len(kinds), MAX_DIE_KINDS, "kinds of roll with several dice in the file", drafts[-1].where)
    tables: dict[str, Table] = {}
    faults: list[Refusal] = []
    # A row is copied for each range that it lists or shares.
    room = Budget(2 * MAX_BYTES, f"{drafts[-1].where}: the rows repeat too much text. List fewer ranges in each.")
    _keep_links(drafts)
    for draft in drafts:
        try:
            table = _table(draft, room)
            if table.name in tables:
                raise fault(draft.where, f"two tables are named {quote(table.name)}. Rename one.")
            tables[table.name] = table
        except Refusal as refusal:
            name = slug(draft.name or draft.title)
            message = f"{refusal} (table {name})" if name and len(drafts) > 1 else str(refusal)
            faults.append(Slip(message, refusal.repairs if isinstance(refusal, Slip) else ()))
    return list(tables.values()), faults


def _keep_links(drafts: Sequence[Draft]) -> None:
    """In a file with a table named w6, `[[W6]]` is a link to it and not a die."""
    names = {slug(draft.name or draft.title) for draft in drafts}
    for row in (row for draft in drafts for row in draft.rows):
        row.name, *row.cells = (as_links(text, names.__contains__) for text in (row.name, *row.cells))


def _table(draft: Draft, room: Budget) -> Table:
    name = slug(draft.name or draft.title)
    if not name:
        raise fault(draft.where, "the table needs a name with a letter or a digit in it.")
    if not draft.rows:
        raise fault(draft.where, "the table has no rows. Add some.")
    faces = _faces(draft)
    width = max(len(draft.columns), *(1 + len(row.cells) for row in draft.rows))
    check_count(width, MAX_COLUMNS, "columns", draft.where)
    die, placed = number_rows(draft)
    room.spend(sum(_size(entry.row) for entry in placed))
    rows = tuple(_row(entry, width) for entry in placed)
    if not any(row.name or row.links for row in rows):
        raise fault(draft.where, "every row is rolled again. Give one a result.")
    if draft.alias and not name.endswith(f"-{slug(draft.alias)}"):
        draft.notes.append(
            f"{draft.where}: the alias {quote(draft.alias)} is not the end of the name, so it is dropped."
        )
        draft.alias = ""
    if any(row.choose is True for row in rows):
        _check_others(draft, rows)
    return Table(
        name=name,
        title=shorten(clean(draft.title) or clean(draft.name), MAX_TITLE),
        description=_text(draft.description, draft.where),
        die=die,
        faces=faces,
        columns=_padded([_text(heading, draft.where) for heading in draft.columns], width) if draft.columns else (),
        rows=rows,
        unique=draft.unique,
        fallback=_link(draft.fallback, draft.where) if draft.fallback else "",
        alias=slug(draft.alias),
    )


def _size(row: DraftRow) -> int:
    options = row.choose if isinstance(row.choose, list) else ()
    return 20 + sum(map(len, (row.name, row.note, row.effect, *row.cells, *row.links, *options, str(row.data))))


def _faces(draft: Draft) -> tuple[tuple[int, str], ...]:
    sides = plain_sides(spelled(draft.die))
    if draft.faces and not sides:
        raise fault(draft.where, "named faces need a single die. Add one, such as `die: 1d10`.")
    for name, value in draft.faces.items():
        if not re.fullmatch(FACE_NAME, name):
            raise fault(draft.where, f"the face {quote(name)} needs a name of 1 to 20 letters, such as hex.")
        if not 1 <= value <= sides:
            raise fault(draft.where, f"the face {quote(name)} is worth {value}, but the die runs from 1 to {sides}.")
    if min(len(set(draft.faces.values())), len({name.casefold() for name in draft.faces})) < len(draft.faces):
        raise fault(draft.where, "two named faces have the same name or value. Keep one.")
    return tuple(sorted((value, name) for name, value in draft.faces.items()))


def _row(placed: Placed, width: int) -> Row:
    draft, where = placed.row, placed.row.where
    if draft.reroll:
        if draft.name or draft.links or draft.choose or draft.effect or any(draft.cells):
            raise fault(where, "a row that is rolled again can have no result. Remove `reroll` or the result.")
        return Row(placed.low, placed.high, cells=("",) * (width - 1))
    name = _text(draft.name, where) or ("Choose one" if draft.choose else "")
    cells = _padded([_text(cell, where) for cell in draft.cells], width - 1)
    links = [_link(link, where) for link in draft.links]
    inline = [_link(target, where) for text in (name, *cells) for target in _inline_targets(text, where)]
    check_count(len(links) + len(inline), MAX_LINKS, "links in the row", where)
    if draft.effect and not name:
        raise fault(where, f"the effect {quote(draft.effect)} is on a row with no text. Give the row a `name`.")
    if not (draft.choose or draft.effect or any(cells)) and (only := _only_link(name)):
        name, links = "", [only, *links]
    if not name and (any(cells) or not links):
        raise fault(where, f"the row {quote(draft.roll or str(placed.low))} has no result. Give it a text or a link.")
    if draft.choose and links:
        raise fault(where, f"{quote(name)} has both a choice and links. Keep one.")
    choose = draft.choose if isinstance(draft.choose, bool) else _options(draft.choose, where)
    note, effect = _text(draft.note, where), _text(draft.effect, where)
    return Row(placed.low, placed.high, name, note, cells, tuple(links), choose, draft.data, effect)


def _text(written: str, where: str) -> str:
    text = clean(written)
    if len(text) > MAX_TEXT:
        raise fault(where, f"{quote(text)} is longer than {MAX_TEXT:,} characters. Shorten it.")
    return text


def _padded(cells: list[str], width: int) -> tuple[str, ...]:
    return (*cells, *[""] * (width - len(cells)))


def _link(written: str, where: str) -> str:
    name = link_name(written)
    if not all(name.split("/")):
        raise fault(where, f"{quote(written)} is not a link. Name a table, such as item or shurax/item.")
    return name


def _inline_targets(text: str, where: str) -> list[str]:
    try:
        return [piece.target for piece in pieces(text) if isinstance(piece, Link)]
    except Refusal as refusal:
        advice = "To keep them as text, put \\ before them."
        raise fault(where, f"the dice in {quote(text)} cannot be rolled. {refusal} {advice}") from None


def _only_link(text: str) -> str:
    parts = [piece for piece in pieces(text) if piece != ""] if text.startswith("[[") else []
    return parts[0].target if len(parts) == 1 and isinstance(parts[0], Link) and not parts[0].column else ""


def _options(written: list[str], where: str) -> tuple[str, ...]:
    check_count(len(written), MAX_OPTIONS, "options", where)
    options = tuple(dict.fromkeys(_text(option, where) for option in written))
    if not options or not all(options):
        raise fault(where, "a choice has no options, or an empty one. List them, or write `choose: true`.")
    return options


def _check_others(draft: Draft, rows: Sequence[Row]) -> None:
    others = {row.name for row in rows if row.name and not row.choose}
    check_count(len(others), MAX_OPTIONS, "rows to choose among", draft.where)
    if not others:
        raise fault(draft.where, "`choose: true` picks among the other rows, but none has a name. List the options.")
