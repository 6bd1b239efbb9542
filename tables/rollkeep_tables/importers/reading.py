"""From a file, a zip of files or a form to tables: naming what was read, and checking it."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from itertools import chain, count, filterfalse

from rollkeep_tables.errors import Refusal
from rollkeep_tables.importers.archive import unpack
from rollkeep_tables.importers.entries import entries_of, is_numbered
from rollkeep_tables.importers.formats import is_folder, read_file, split_name
from rollkeep_tables.importers.headings import RESULT_WORDS, word
from rollkeep_tables.importers.lists import unbulleted
from rollkeep_tables.importers.origin import MAX_ZIPPED, Origin
from rollkeep_tables.tables.build import as_one, build_each
from rollkeep_tables.tables.draft import Draft, DraftRow, Repair
from rollkeep_tables.tables.inline import Link, split_at_links
from rollkeep_tables.tables.limits import MAX_NAME, MAX_ROWS, MAX_TABLES, MAX_TITLE, check_count, check_size
from rollkeep_tables.tables.model import Table
from rollkeep_tables.tables.ranges import read_span
from rollkeep_tables.tables.text import clean, quote, shorten, slug

_NO_TABLES = re.compile(r"read ?me|licen[cs]e|changelog|module|system|package|manifest", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Imported:
    """`format` is yaml, csv, xlsx, ods, markdown, html, foundry, roll20, list or zip.

    `notes` say what was assumed or skipped.
    """

    tables: list[Table]
    format: str
    notes: list[str]


def import_tables(data: bytes, filename: str, encoding: str = "", repairs: Collection[Repair] = ()) -> Imported:
    """Every table in a file, or a Refusal. Their links are not followed: that is for `check_links`."""
    filename = clean(filename)
    origin = Origin(shorten(filename, 2 * MAX_TITLE), encoding)
    check_size(len(data), origin.filename)
    if is_folder(data, origin):
        drafts, faults = _of_folder(data, origin)
        return _checked(drafts, faults, "zip", origin, repairs)
    kind, drafts = _of_file(data, filename, origin, set())
    return _checked(drafts, [], kind, origin, repairs)


def import_rows(text: str, title: str, die: str, repairs: Collection[Repair] = ()) -> Imported:
    """A table typed into a form, where every line is a row."""
    origin = Origin("")
    lines = [(line.where, unbulleted(line.text)) for line in origin.lines(text)]
    entries = entries_of(lines)
    is_ranged = is_numbered([entry for entry in entries if entry], len(lines))
    draft = Draft("The form", title=title, die=die)
    for (where, written), entry in zip(lines, entries, strict=True):
        roll, name = (entry.roll, entry.text) if entry and is_ranged else ("", written)
        draft.rows.append(DraftRow(where, roll=roll, name=name))
    _count_from_zero([draft], origin)
    return _checked([draft], [], "list", origin, repairs)


def _of_file(data: bytes, filename: str, origin: Origin, taken: set[str]) -> tuple[str, list[Draft]]:
    stem, ending = split_name(filename)
    kind, drafts = read_file(data, ending, origin)
    check_count(len(drafts), MAX_TABLES, "tables in the file", str(origin))
    _name(drafts, stem if slug(stem) else "table", origin, taken, kind)
    if kind != "yaml":
        _drop_weightless(drafts, origin)
        _unloop(drafts, origin)
    if kind not in ("yaml", "foundry"):
        _count_from_zero(drafts, origin)
    return kind, drafts


def _of_folder(data: bytes, origin: Origin) -> tuple[list[Draft], list[Refusal]]:
    """The tables of every file in a zip, and the fault of each file that cannot be read."""
    files = {clean(path): content for path, content in unpack(data, origin, _may_hold_tables).items()}
    size = sum(map(len, files.values()))
    if size > MAX_ZIPPED:
        advice = "Zip one folder at a time."
        raise Refusal(f"{origin} holds more than {MAX_ZIPPED >> 20} MiB of notes and tables. {advice}")
    drafts: list[Draft] = []
    faults: list[Refusal] = []
    paths, taken, empty = tuple(sorted(files)), set[str](), []
    for path in paths:
        inner = replace(origin, filename=path[-2 * MAX_TITLE :], zipped=paths)
        try:
            _, found = _of_file(files[path], path, inner, taken)
        except Refusal as refusal:
            faults.append(refusal)
            continue
        drafts += found
        empty += [] if found else [path]
        check_count(sum(len(draft.rows) for draft in drafts), MAX_ROWS, "rows in the file", str(origin))
        check_count(len(drafts), MAX_TABLES, "tables in the file", str(origin))
    if empty:
        others = f" and {len(empty) - 1:,} more" if len(empty) > 1 else ""
        origin.note(f"Skipped {quote(empty[0])}{others}, with no table to roll.")
    return drafts, faults


def _may_hold_tables(path: str) -> bool:
    stem, ending = split_name(path)
    is_hidden = any(part.startswith((".", "__MACOSX")) for part in re.split(r"[/\\]", path))
    return ending not in ("", "zip") and not is_hidden and not _NO_TABLES.fullmatch(stem)


def _checked(
    drafts: list[Draft], faults: list[Refusal], kind: str, origin: Origin, repairs: Collection[Repair]
) -> Imported:
    if not drafts and not faults:
        raise Refusal(f"{origin} has no table in it. Put each row on its own line, such as “1-3 Goblins”.")
    for draft in drafts:
        draft.repairs.update(repairs)
    tables, more = build_each(drafts) if drafts else ([], [])
    if faults := faults + more:
        if not tables:
            raise as_one(faults)
        if Repair.REST not in repairs:
            raise as_one(faults, Repair.REST)
    built = {table.name: table for table in tables}
    for draft in drafts:
        if table := built.get(slug(draft.name or draft.title)):
            for note in draft.notes:
                origin.note(note)
            if not draft.die and not draft.lookup and draft.rows and draft.rows[0].roll:
                reading = (
                    f"its ranges were read as {table.die}" if table.die else "it is a lookup table, read by number"
                )
                origin.note(f"{quote(table.name)} names no die, so {reading}.")
    _note_unknown_columns(built, origin)
    left_out = [f"Left out: {line}" for line in str(as_one(faults)).splitlines()]
    return Imported(tables, kind, left_out + origin.notes())


def _note_unknown_columns(tables: Mapping[str, Table], origin: Origin) -> None:
    texts = (text for table in tables.values() for row in table.rows for text in (row.name, *row.cells))
    for link in dict.fromkeys(part for text in texts if " column:" in text for part in split_at_links(text)):
        if not (isinstance(link, Link) and link.column and (target := tables.get(link.target))):
            continue
        if target.under(link.column, target.rows[0]) is None:
            origin.note(f"{quote(target.name)} has no column {quote(link.column)}, so links give its whole row.")


def _unloop(drafts: list[Draft], origin: Origin) -> None:
    """Other tools let a row roll its own table. Here it is rolled again, or says how often to roll."""
    for draft in drafts:
        own = Link(draft.name)
        for row in draft.rows:
            if " column:" in row.name:
                row.name = re.sub(rf"\[\[{re.escape(draft.name)} column:[^\[\]]*\]\]", str(own), row.name)
            parts = [*split_at_links(row.name), *map(Link, row.links)] if "[[" in row.name or row.links else []
            if not (times := parts.count(own)):
                continue
            origin.note(f"{row.where}: this row rolls its own table, so it was read as “roll again”.")
            words = {1: "again", 2: "twice"}.get(times, f"{times} times")
            if any(row.cells) or any(part != own and str(part).strip(" ,+") for part in parts):
                row.name = row.name.replace(f"[[{draft.name}]]", "(roll again on this table)")
            else:
                row.name, row.reroll = f"Roll {words} on this table" if times > 1 else "", times == 1
            row.links = [link for link in row.links if link != draft.name]


def _name(drafts: list[Draft], stem: str, origin: Origin, taken: set[str], kind: str) -> None:
    """Name each table that has no title after the file or, among several, after its one column."""
    own: set[str] = set()
    for draft in drafts:
        if not slug(draft.name or draft.title):
            heading = draft.columns[0] if len(drafts) > 1 and len(draft.columns) == 1 else ""
            draft.name, draft.title = (
                "",
                draft.title or (heading if slug(heading) and word(heading) not in RESULT_WORDS else stem),
            )
        name = first = slug(draft.name or draft.title) or slug(stem)
        if kind != "yaml" and name in taken:
            is_of_another_note = bool(origin.zipped) and kind == "markdown" and name not in own
            name = free_name(name, stem if is_of_another_note else "", taken.__contains__)
            draft.alias = ""
            origin.note(f"{draft.where}: {quote(first)} is taken by an earlier table, so this one is {quote(name)}.")
        draft.name, draft.title = name, draft.title or draft.name
        taken.add(name)
        own.add(first)


def free_name(name: str, stem: str, is_taken: Callable[[str], bool]) -> str:
    """For a name that is in use: with its file's name before it, or else with a number after it."""
    filed = [] if f"-{slug(stem)}-" in f"-{name}-" else [slug(f"{stem[: MAX_NAME // 2]} {name}")]
    numbered = (f"{name[: MAX_NAME - 4]}-{number}" for number in count(2))
    return next(filterfalse(is_taken, chain(filed, numbered)))


def _count_from_zero(drafts: list[Draft], origin: Origin) -> None:
    """Ten-sided dice are printed from 0, and some books number their rows to match."""
    for draft in drafts:
        if draft.rows and (die := re.fullmatch(r"1?d(100?0?|%)", draft.die)):
            sides = 100 if die[1] == "%" else int(die[1])
            first, last = read_span(draft.rows[0].roll), read_span(draft.rows[-1].roll)
            if first and last and (first.low, last.high) == (0, sides - 1):
                draft.die = f"1d{sides}-1"
                origin.note(f"{draft.where}: the rows run from 0 to {sides - 1}, so the die is {draft.die}.")


def _drop_weightless(drafts: list[Draft], origin: Origin) -> None:
    for draft in drafts:
        rows, draft.rows = draft.rows, []
        for row in rows:
            if re.fullmatch(r"0+([.,]0+)? ?%?", row.weight):
                origin.note(f"{row.where}: skipped {quote(row.name)}, whose weight is 0.")
            else:
                draft.rows.append(row)
