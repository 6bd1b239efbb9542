"""Foundry VTT's RollTable JSON, versions 10 to 13."""

import json
import re
from typing import Any

from rollkeep_tables.errors import Refusal
from rollkeep_tables.importers.markup import from_foundry, from_html
from rollkeep_tables.importers.origin import Origin
from rollkeep_tables.tables.draft import Draft, DraftRow, Repair, fault
from rollkeep_tables.tables.limits import MAX_ROWS, MAX_TABLES, MAX_TEXT, MAX_TITLE, check_count
from rollkeep_tables.tables.table_die import plain_sides, spelled
from rollkeep_tables.tables.text import quote, shorten, slug

_BLANK = "(blank)"
_SPACE = re.compile(r"\s*")


def read_foundry(text: str, origin: Origin) -> list[Draft]:
    tables = _documents(text, origin)
    if not tables or not all(isinstance(table, dict) and isinstance(table.get("results"), list) for table in tables):
        known = "Rollkeep's own, with a list of “rows”, and a RollTable exported from Foundry, with a list of “results”"
        raise Refusal(f"{origin} is not a table that I can read. I read two kinds of JSON: {known}.")
    check_count(sum(len(table["results"]) for table in tables), MAX_ROWS, "rows in the file", str(origin))
    names = {_text(table, "_id"): _text(table, "name") for table in tables if _text(table, "_id")}
    return [_table(table, names, origin) for table in tables]


def _documents(text: str, origin: Origin) -> list[Any]:
    """One table, a list of them, or one a line as in a compendium's .db file."""

    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        entries: dict[str, Any] = {}
        for key, value in pairs:
            if entries.setdefault(key, value) is not value:
                raise Refusal(f"{origin} has the key {quote(key)} twice in one object. Keep one.")
        return entries

    decoder = json.JSONDecoder(object_pairs_hook=without_repeats, parse_float=_number, strict=False)
    documents: list[Any] = []
    end = 0
    try:
        while (space := _SPACE.match(text, end)) and space.end() < len(text):
            document, end = decoder.raw_decode(text, space.end())
            documents += document if isinstance(document, list) and document else [document]
            check_count(len(documents), MAX_TABLES, "tables in the file", str(origin))
    except json.JSONDecodeError as error:
        raise fault(origin.at(error.lineno), f"this is not valid JSON ({error.msg}). Export the table again.") from None
    except (ValueError, RecursionError):
        raise Refusal(f"{origin} has JSON nested too deep, or a number too long. Export the table again.") from None
    return documents


def _number(written: str) -> float:
    number = float(written)
    return int(number) if number.is_integer() else number


def _text(entries: dict[str, Any], key: str) -> str:
    value = entries.get(key)
    return str(value) if isinstance(value, str | int | float) else ""


def _table(table: dict[str, Any], names: dict[str, str], origin: Origin) -> Draft:
    draft = Draft(str(origin), title=from_html(_text(table, "name")), die=_die(_text(table, "formula"), origin))
    # Foundry rolls again when no result matches, and gives every result that does.
    draft.shares, draft.repairs = True, {Repair.GAPS, Repair.REACH}
    draft.description = shorten(from_foundry(_text(table, "description")), MAX_TEXT)
    for number, result in enumerate(table["results"], 1):
        where = origin.at(number, "result")
        match result:
            case str():
                draft.rows.append(DraftRow(where, name=from_foundry(result) or _BLANK))
            case {"range": [int(low), int(high)]} if low > high:
                origin.note(f"{where}: skipped this result, since no roll is from {low} up to {high}.")
            case dict():
                draft.rows.append(_row(result, where, names, origin))
            case _:
                raise fault(where, "a result must be a text, or have a range and a text. Export the table again.")
    if draft.die and not any(row.roll for row in draft.rows):
        _number_in_order(draft)
    if table.get("replacement") is False:
        origin.note(f"Foundry draws {quote(draft.title)} without replacement. Here, ask for no repeats when you roll.")
    return draft


def _die(formula: str, origin: Origin) -> str:
    if "@" in formula:
        origin.note(f"{origin}: a character's value in {quote(formula)} counts as 0. Roll with modifier: to add it.")
    formula = re.sub(r"[+-] ?@[\w.]+|\[[^\[\]]*\]", "", formula[:MAX_TITLE]).strip()
    return re.sub(r"^[dD]", "1d", formula)  # Foundry's d66 has 66 sides.


def _number_in_order(draft: Draft) -> None:
    """Results without ranges take the totals of a single die from 1, each as many as its weight."""
    if plain_sides(spelled(draft.die)) and all(re.fullmatch(r"([1-9][0-9]{0,8})?", row.weight) for row in draft.rows):
        end = 0
        for row in draft.rows:
            start, end = end + 1, end + int(row.weight or 1)
            row.roll, row.weight = f"{start}-{end}", ""


def _row(result: dict[str, Any], where: str, names: dict[str, str], origin: Origin) -> DraftRow:
    row = DraftRow(where)
    match result.get("range"):
        case None | []:
            row.weight = _text(result, "weight")
        case [low, high]:
            row.roll = f"{low}" if low == high else f"{low} - {high}"
        case other:
            raise fault(where, f"{quote(str(other))} is not a range. Give two numbers, such as [1, 3].")
    name = from_foundry(_text(result, "text") or _text(result, "name"))
    description = from_foundry(_text(result, "description"))
    row.name, row.note = name or description or _BLANK, description if name and name != description else ""
    if max(len(row.name), len(row.note)) > MAX_TEXT:
        row.name, row.note = shorten(row.name, MAX_TEXT), shorten(row.note, MAX_TEXT)
        origin.note(f"{where}: {quote(row.name)} was cut to {MAX_TEXT:,} characters, which is the limit.")
    kind = _text(result, "documentUuid") or _text(result, "documentCollection")
    target = names.get(_text(result, "documentId") or kind.rpartition(".")[2])
    if result.get("type") not in (0, "text") and (target or re.search(r"RollTable|[.-]\w{0,9}tables$", kind)):
        row.name, row.links = "", [slug(target or name)]
    return row
