"""Writing tables as YAML that `load_yaml` reads back unchanged."""

from collections.abc import Iterable
from typing import Any

import yaml

from rollkeep_tables.tables.model import Row, Table
from rollkeep_tables.tables.table_die import die_totals

_DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
_NO_WRAPPING = 1 << 30


def dump_yaml(tables: Iterable[Table]) -> str:
    """One YAML document a table. A name loses its namespace, which a file cannot claim."""
    documents = [_table(table) for table in tables]
    text: str = yaml.dump_all(documents, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=_NO_WRAPPING)
    return text


class _Dumper(_DUMPER):  # type: ignore[misc,valid-type]
    def ignore_aliases(self, data: object) -> bool:
        return True


def _filled(**entries: Any) -> dict[str, Any]:
    return {key: value for key, value in entries.items() if value}


def _table(table: Table) -> dict[str, Any]:
    name = table.name.rpartition("/")[2]
    return _filled(
        name=name,
        alias=table.alias,
        title=table.title if table.title != name else "",
        description=table.description,
        die=table.die,
        lookup=not table.die,
        faces={face: value for value, face in table.faces},
        columns=table.columns,
        unique=table.unique,
        fallback=table.fallback,
        rows={_range(table, row): _row(row) for row in table.rows},
    )


def _range(table: Table, row: Row) -> str | int:
    if table.die and row is table.rows[0] and row.low < die_totals(table.die)[0]:
        return f"{row.high} or less"
    span = table.span(row)
    return row.low if span == str(row.low) else span


def _row(row: Row) -> str | dict[str, Any]:
    if not row.name and not row.links:
        return {"reroll": True}
    more = _filled(note=row.note, effect=row.effect, cells=row.cells, links=row.links, choose=row.choose)
    more |= _filled(data=dict(row.data))
    return _filled(name=row.name, **more) if more else row.name
