"""Turning a table whose columns come up together into one that rolls each column by itself."""

from dataclasses import replace

from rollkeep_tables.tables.limits import MAX_LINKS, MAX_NAME, MAX_TITLE
from rollkeep_tables.tables.model import Row, Table
from rollkeep_tables.tables.text import shorten, slug

_WORDS_IN_A_NAME = 3


def can_split(table: Table) -> bool:
    has_more = any(row.choose or row.links or row.effect or row.note for row in table.rows)
    return bool(table.die) and 0 < len(table.rows[0].cells) < MAX_LINKS and not (has_more or table.effect_column)


def split_columns(table: Table) -> list[Table]:
    """A table of the same name that joins the columns' results, then a table for each. A blank cell is rolled again."""
    parts: dict[str, Table] = {}
    for place, texts in enumerate(zip(*((row.name, *row.cells) for row in table.rows), strict=True), 1):
        heading = table.columns[place - 1] if table.columns else ""
        stem = f"{table.name[: MAX_NAME // 2]} {heading[: MAX_NAME // 3] if slug(heading) else place}"
        name = slug(f"{stem} {place}" if slug(stem) in (*parts, table.name) else stem)
        rows = tuple(Row(row.low, row.high, text) for row, text in zip(table.rows, texts, strict=True))
        if any(texts):
            title = shorten(heading or f"Column {place}", MAX_TITLE)
            parts[name] = Table(name, title, table.die, rows, faces=table.faces, unique=table.unique)
    is_name = all(len(row.name.split()) <= _WORDS_IN_A_NAME for part in parts.values() for row in part.rows)
    joined = (" " if is_name and len(parts) <= _WORDS_IN_A_NAME else " · ").join(f"[[{name}]]" for name in parts)
    whole = replace(table, die="1d1", rows=(Row(1, 1, joined),), faces=(), columns=(), unique=False)
    return [whole, *parts.values()]
