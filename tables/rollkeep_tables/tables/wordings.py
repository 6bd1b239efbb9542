"""Every way that a text can read once its links are rolled, with the chance of each."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import partial

from rollkeep_tables.tables.inline import as_words, in_a_row, split_at_links
from rollkeep_tables.tables.limits import Budget
from rollkeep_tables.tables.links import Links
from rollkeep_tables.tables.model import Row, Table
from rollkeep_tables.tables.pool import Pool
from rollkeep_tables.tables.table_die import weight
from rollkeep_tables.tables.text import folded

Readings = dict[tuple[tuple[str, ...], frozenset[str]], Fraction]
"""The chance of each run of texts, together with the names won so far that a unique table would roll again."""


class Wordings:
    """Follows links as a roll does. `watched` is every name that a unique table would roll again once it is won."""

    def __init__(self, links: Links, budget: Budget, owned: set[str], watched: frozenset[str]) -> None:
        self._links, self._budget, self._owned, self._watched = links, budget, owned, watched
        self._known: dict[tuple[str, str, frozenset[str]], Readings] = {}

    def after_winning(self, row: Row, won: frozenset[str]) -> frozenset[str]:
        return won if row.choose else won | (self._watched & {folded(row.name)})

    def of_text(self, table: Table, text: str, won: frozenset[str]) -> Readings:
        """Each reading is one text. Dice in it stay as they are written."""
        readings: Readings = {((), won): Fraction(1)}
        for piece in split_at_links(text):
            if isinstance(piece, str):
                readings = {((*texts, piece), names): chance for (texts, names), chance in readings.items()}
            else:
                target = self._links.follow(table, piece.target)
                readings = self._then(readings, partial(self._words, target, piece.column))
        return self._joined(readings, "".join)

    def _words(self, table: Table, column: str, won: frozenset[str]) -> Readings:
        return self._joined(self._results(table, column, won), in_a_row)

    def _results(self, asked: Table, column: str, won: frozenset[str]) -> Readings:
        if (key := (asked.name, column, won)) not in self._known:
            self._budget.spend(len(self._owned) // 50)
            pool = Pool(self._links, self._budget, self._owned | won)
            table = pool.stand_in(asked)
            self._known[key] = self._of_rows(table, column, pool, won) if table else {((), won): Fraction(1)}
        return self._known[key]

    def _of_rows(self, table: Table, column: str, pool: Pool, won: frozenset[str]) -> Readings:
        weights = {index: weight(table, index, 0) for index in pool.rows_left(table, 0)}
        total = sum(weights.values())
        readings: Readings = defaultdict(Fraction)
        for index, ways in weights.items():
            row = table.rows[index]
            of_row: Readings = {((), self.after_winning(row, won)): Fraction(ways, total)}
            if row.name and (cell := table.under(column, row)) is not None:
                of_row = self._then(of_row, partial(self.of_text, table, cell))
            elif row.name:
                for text in (row.name, *row.cells):
                    of_row = self._then(of_row, partial(self.of_text, table, text))
                of_row = self._joined(of_row, partial(as_words, pool.options(table, row), table.effect_column))
            for link in row.links:
                of_row = self._then(of_row, partial(self._results, self._links.follow(table, link), column))
            for reading, chance in of_row.items():
                readings[reading] += chance
        return readings

    def _then(self, before: Readings, following: Callable[[frozenset[str]], Readings]) -> Readings:
        after: Readings = defaultdict(Fraction)
        for (texts, won), first in before.items():
            for (more, names), second in following(won).items():
                chance = first * second
                self._budget.spend(1 + (len(names) + chance.denominator.bit_length()) // 20)
                after[(*texts, *more), names] += chance
        return after

    def _joined(self, readings: Readings, join: Callable[[tuple[str, ...]], str]) -> Readings:
        joined: Readings = defaultdict(Fraction)
        for (texts, names), chance in readings.items():
            self._budget.spend(1 + sum(map(len, texts)) // 20)
            joined[(join(texts),), names] += chance
        return joined
