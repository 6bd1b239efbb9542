"""The stored form of a table that has been checked."""

import json
from dataclasses import fields
from typing import Any

from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.model import Row, Table

_VERSION = 1


def to_json(table: Table) -> str:
    stored = {field.name: getattr(table, field.name) for field in fields(table)}
    stored["rows"] = [
        (row.low, row.high, row.name, row.note, row.cells, row.links, row.choose, dict(row.data)) for row in table.rows
    ]
    return json.dumps({"version": _VERSION, **stored}, ensure_ascii=False, separators=(",", ":"))


def from_json(text: str) -> Table:
    """Read what `to_json` wrote, without checking it again."""
    stored: dict[str, Any] = json.loads(text)
    if stored.pop("version") > _VERSION:
        raise Refusal("This table was saved by a newer Rollkeep. Ask the bot's host to upgrade.")
    stored["faces"] = tuple(map(tuple, stored["faces"]))
    stored["columns"] = tuple(stored["columns"])
    stored["rows"] = tuple(
        Row(low, high, name, note, tuple(cells), tuple(links), _choice(choose), data)
        for low, high, name, note, cells, links, choose, data in stored["rows"]
    )
    return Table(**stored)


def _choice(stored: bool | list[str]) -> bool | tuple[str, ...]:
    return stored if isinstance(stored, bool) else tuple(stored)
