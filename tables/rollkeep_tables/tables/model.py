"""A table, and what rolling it gives."""

from bisect import bisect_right
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from rollkeep_tables.tables.text import slug


@dataclass(frozen=True, slots=True)
class Row:
    """The totals from `low` to `high` (None for a last row such as `41+`), and what they give.

    A row with a `name` is a result. One without only leads to its `links`. `choose` is True when the player picks
    among the table's other rows, or else the options. A row with neither name nor links is rolled again.
    """

    low: int
    high: int | None
    name: str = ""
    note: str = ""
    cells: tuple[str, ...] = ()
    links: tuple[str, ...] = ()
    choose: bool | tuple[str, ...] = False
    data: Mapping[str, Any] = field(default_factory=dict, hash=False)
    effect: str = ""

    @property
    def label(self) -> str:
        """Something to show for the row, even when it has no name."""
        return self.name or (f"Roll on {' and '.join(self.links)}" if self.links else "No result: roll again")


@dataclass(frozen=True, slots=True)
class Table:
    """Rows in ascending order. `die` is "" for a lookup table, and `faces` is as in `Die.names`.

    `columns` is empty, or holds a heading for the rows' `name` and then one for each of their `cells`. `alias` is the
    end of `name`, by which commands also find the table.
    """

    name: str
    title: str
    die: str
    rows: tuple[Row, ...]
    description: str = ""
    faces: tuple[tuple[int, str], ...] = ()
    columns: tuple[str, ...] = ()
    unique: bool = False
    fallback: str = ""
    alias: str = ""

    @property
    def effect_column(self) -> int:
        """Which column is headed Effect, counting from 1, or else 0."""
        headings = (heading.casefold().rstrip(":") for heading in self.columns)
        return next((place for place, heading in enumerate(headings, 1) if heading in ("effect", "effects")), 0)

    def under(self, column: str, row: Row) -> str | None:
        """What a row has under the heading with this slug, or None if there is no such heading."""
        texts = zip(self.columns, (row.name, *row.cells), strict=False) if column else ()
        return next((text for heading, text in texts if slug(heading) == column), None)

    def lookup(self, number: int) -> Row | None:
        """The row that holds this number."""
        row = self.rows[self.index(number)]
        return row if row.low <= number and (row.high is None or number <= row.high) else None

    def index(self, total: int) -> int:
        """Which row a total takes: the last that starts at or below it, or else the first."""
        return max(bisect_right(self.rows, total, key=lambda row: row.low) - 1, 0)

    def span(self, row: Row) -> str:
        """A row's range as it is printed: `3`, `hex-7`, `-4 - -1`, `41+`."""
        names = dict(self.faces)
        low = names.get(row.low, str(row.low))
        if row.high is None:
            return f"{low}+"
        if row.high == row.low:
            return low
        return f"{low}{' - ' if row.low < 0 else '-'}{names.get(row.high, row.high)}"


Finder = Callable[[str], Table | None]


@dataclass(frozen=True, slots=True)
class Step:
    """One throw: on which table, with what die, what it showed and what that led to."""

    title: str
    die: str
    face: str
    text: str = ""
    remark: str = ""

    def __str__(self) -> str:
        line = f"{self.title}, {self.die}: {self.face}"
        if self.text:
            line += f" → {self.text}"
        return f"{line} ({self.remark})" if self.remark else line


@dataclass(frozen=True, slots=True)
class Result:
    """A row that came up, with the dice and links in its `text` and `cells` rolled.

    `shown` is the text and then the cells, with the notation of each roll beside its total.
    """

    table: Table
    row: Row
    text: str
    options: tuple[str, ...] = ()
    cells: tuple[str, ...] = ()
    shown: tuple[str, ...] = ()
    inner: tuple["Result", ...] = ()

    @property
    def effect(self) -> str:
        """The row's `effect`, or else what it has in a column of that name, with the dice as they came up."""
        cell = ("", self.text, *self.cells)[self.table.effect_column]
        return self.row.effect or ("" if cell.strip("-–—. ").casefold() in ("", "none", "n/a", "nothing") else cell)

    @property
    def nested(self) -> list["Result"]:
        """This result, and then those that were rolled inside its text, at any depth."""
        return [self, *(each for result in self.inner for each in result.nested)]

    @property
    def effects(self) -> list[str]:
        """Its own effect, and then those of the rows that were rolled inside its text."""
        return [each.effect for each in self.nested if each.effect]


@dataclass(frozen=True, slots=True)
class Outcome:
    """One roll followed to its end. There are no results when everything is owned.

    `missing` names the tables that its links could have led to, but that are not here.
    """

    steps: tuple[Step, ...]
    results: tuple[Result, ...]
    missing: tuple[str, ...] = ()
