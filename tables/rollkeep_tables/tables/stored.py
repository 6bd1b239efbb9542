"""The stored form of a table that has been checked."""

import json
from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.inline import as_links
from rollkeep_tables.tables.links import linked_names
from rollkeep_tables.tables.model import Row, Table

_VERSION = 1
HEAD_END = ',"name":'
"""What stands before this in a stored table lists its links, so that they can be read without its rows."""


def to_json(table: Table) -> str:
    stored = {field.name: getattr(table, field.name) for field in fields(table)}
    stored["rows"] = [
        (row.low, row.high, row.name, row.note, row.cells, row.links, row.choose, dict(row.data))
        + ((row.effect,) if row.effect else ())
        for row in table.rows
    ]
    head = {"version": _VERSION, "links": linked_names(table)}
    return json.dumps(head | stored, ensure_ascii=False, separators=(",", ":"))


def from_json(text: str) -> Table:
    """Read what `to_json` wrote, without checking it again."""
    stored: dict[str, Any] = json.loads(text)
    if stored.pop("version") > _VERSION:
        raise Refusal("This table was saved by a newer Rollkeep. Ask the bot's host to upgrade.")
    # In 0.1.0, which listed no links, [[W6]] could only be one.
    if stored.pop("links", None) is None and (marked := as_links(text, lambda name: True)) != text:
        stored["rows"] = json.loads(marked)["rows"]
    stored["faces"] = tuple(map(tuple, stored["faces"]))
    stored["columns"] = tuple(stored["columns"])
    stored["rows"] = tuple(
        Row(low, high, name, note, tuple(cells), tuple(links), _choice(choose), data, *effect)
        for low, high, name, note, cells, links, choose, data, *effect in stored["rows"]
    )
    return Table(**stored)


def links_in_head(head: str) -> list[str] | None:
    """The links that a stored table's head lists, or None if it was stored by 0.1.0, which listed none."""
    links: list[str] | None = json.loads(head + "}").get("links")
    return links


def linking_to(name: str, bodies: Iterable[str]) -> list[str]:
    """The names of those stored tables that link to this one, found by reading every row."""
    return [table.name for table in map(from_json, bodies) if name in linked_names(table)]


def _choice(stored: bool | list[str]) -> bool | tuple[str, ...]:
    return stored if isinstance(stored, bool) else tuple(stored)
