"""The links between tables: naming them, following them, and checking that they end."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.inline import inline_links, relink
from rollkeep_tables.tables.limits import MAX_DEPTH, MAX_LINKED_ROWS, Budget
from rollkeep_tables.tables.model import Finder, Row, Table
from rollkeep_tables.tables.text import quote


def qualified(table: Table, namespace: str) -> Table:
    """The table with `namespace/` before its name, its fallback and its links to siblings."""
    return renamed(table, lambda name: name if "/" in name or not name else f"{namespace}/{name}")


def renamed(table: Table, new: Callable[[str], str]) -> Table:
    """The table with a new name for itself and for each that it leads to."""

    def relinked(row: Row) -> Row:
        cells = tuple(relink(cell, new) for cell in row.cells)
        return replace(row, name=relink(row.name, new), cells=cells, links=tuple(map(new, row.links)))

    return replace(table, name=new(table.name), fallback=new(table.fallback), rows=tuple(map(relinked, table.rows)))


def linked_names(table: Table) -> list[str]:
    """The other tables that this one's rows and fallback name."""
    in_rows = (name for row in table.rows for name in (*inline_links(row), *row.links))
    return sorted({*in_rows, table.fallback} - {"", table.name})


def check_links(tables: Iterable[Table], find: Finder) -> None:
    """Refuse a link to nothing, a loop, or links too deep. `tables` stand in for any that `find` has by their names."""
    tables = list(tables)
    links = Links(find, tables)
    for table in tables:
        links.check(table)


class Links:
    """Finds each table once in a call.

    With `allow_missing`, a group's table that is not here yet is listed in `missing`, and has one row that says so.
    """

    def __init__(self, find: Finder, known: Iterable[Table], *, allow_missing: bool = False) -> None:
        self.missing: list[str] = []
        self._allow_missing = allow_missing
        self._find = find
        self._tables = {table.name: table for table in known}
        self._targets: dict[str, list[Table]] = {}
        self._depths: dict[str, int] = {}
        self._rows = Budget(MAX_LINKED_ROWS, f"These links reach more than {MAX_LINKED_ROWS:,} rows. Remove some.")

    @property
    def found(self) -> dict[str, Table]:
        """The tables found so far, without stand-ins for those that are missing."""
        missing = set(self.missing)
        return {name: table for name, table in self._tables.items() if name not in missing}

    @property
    def reach_unique(self) -> bool:
        """Whether what is owned matters to any table found so far."""
        return any(table.unique for table in self._tables.values())

    def follow(self, origin: Table, name: str) -> Table:
        table = self._tables.get(name) or self._find(name)
        if table is None and self._allow_missing and "/" not in name:
            self._rows.spend(10)
            self.missing.append(name)
            table = Table(name, name, "1d1", (Row(1, 1, f"(missing table {name})"),))
        if table is None:
            advice = "Add that table, enable its expansion, or change the link."
            raise Refusal(f"{quote(origin.name)} links to {quote(name)}, but there is no such table here. {advice}")
        if not table.die:
            raise Refusal(f"{quote(origin.name)} links to {quote(name)}, a lookup table. Give that table a die.")
        self._tables[name] = table
        return table

    def with_fallbacks(self, table: Table) -> Iterator[Table]:
        """The table, then each that stands in for the one before. They may lead back to each other."""
        seen: list[str] = []
        while table.name not in seen:
            if len(seen) > MAX_DEPTH:
                raise Refusal(f"{quote(seen[0])} has more than {MAX_DEPTH} fallbacks in a row. Remove some.")
            seen.append(table.name)
            yield table
            if table.fallback:
                table = self.follow(table, table.fallback)

    def targets(self, table: Table) -> list[Table]:
        """The tables that this one's own rows lead to."""
        if table.name not in self._targets:
            self._rows.spend(len(table.rows))
            names = dict.fromkeys(name for row in table.rows for name in (*inline_links(row), *row.links))
            self._targets[table.name] = [self.follow(table, name) for name in names]
        return self._targets[table.name]

    def check(self, table: Table, path: tuple[str, ...] = ()) -> int:
        """How many links deep a roll on the table can go."""
        if table.name in path:
            loop = " → ".join((*path[path.index(table.name) :], table.name))
            raise Refusal(f"These tables link in a loop: {loop}. Remove one of the links.")
        if len(path) + self._depths.get(table.name, 0) > MAX_DEPTH:
            raise Refusal(f"The links from {quote(path[0])} go more than {MAX_DEPTH} tables deep. Remove some.")
        if table.name not in self._depths:
            targets = [target for stand_in in self.with_fallbacks(table) for target in self.targets(stand_in)]
            depths = (1 + self.check(target, (*path, table.name)) for target in targets)
            self._depths[table.name] = max(depths, default=0)
        return self._depths[table.name]
