"""Rolling a table, and following each result to its end."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate
from math import gcd

from rollkeep_tables.dice import MAX_DICE, MAX_SIDES, Die, Source
from rollkeep_tables.errors import Refusal
from rollkeep_tables.notation import Expression, describe, parse, roll
from rollkeep_tables.tables.inline import Link, as_words, in_a_row, inline_links, pieces
from rollkeep_tables.tables.limits import Budget, TextBudget
from rollkeep_tables.tables.model import Finder, Outcome, Result, Row, Step, Table
from rollkeep_tables.tables.pool import Pool, links_from
from rollkeep_tables.tables.table_die import plain_sides, weight
from rollkeep_tables.tables.text import folded, shorten

# After this many misses, one die is thrown among the rows that are left, which has the same odds.
MAX_REROLLS = 12
_MAX_WORK = 200_000
_STEP_TEXT = 80


def roll_table(
    table: Table,
    find: Finder,
    source: Source,
    *,
    owned: Iterable[str] = (),
    absent: Iterable[str] = (),
    modifier: int = 0,
    times: int = 1,
    distinct: bool = False,
    text: TextBudget | None = None,
) -> list[Outcome]:
    """Roll `times` times. The modifier counts on this table's die alone, and `distinct` repeats no result.

    What is `absent` from the game is rolled again just as what is `owned` is. Calls that make one reply share `text`.
    """
    if not 1 <= times <= MAX_DICE:
        raise Refusal(f"A table can be rolled from 1 to {MAX_DICE:,} times at once, not {times:,}.")
    roller = _Roller(table, find, source, owned, absent, distinct, text or TextBudget())
    return [roller.outcome(table, modifier) for _ in range(times)]


class _Counted:
    """A source that stops at the limit on dice."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._dice = Budget(MAX_DICE, f"That takes more than {MAX_DICE:,} dice. Roll fewer times, or use fewer links.")

    def roll(self, die: Die, count: int = 1) -> list[int]:
        self._dice.spend(count)
        return self._source.roll(die, count)

    def pick(self, cards: Sequence[str]) -> int:
        return self._source.pick(cards)


class _Roller:
    def __init__(
        self,
        table: Table,
        find: Finder,
        source: Source,
        owned: Iterable[str],
        absent: Iterable[str],
        distinct: bool,
        text: TextBudget,
    ) -> None:
        self._links = links_from(table, find)
        self._source = _Counted(source)
        self._text = text
        self._budget = Budget(_MAX_WORK, "That is too much work for one roll. Roll fewer times, or use fewer links.")
        self._absent = set(map(folded, absent)) if self._links.reach_unique else set()
        names = self._absent.union(map(folded, owned)) if self._links.reach_unique else set()
        self._results = Pool(self._links, self._budget, names, distinct=distinct)
        # Words inside a result may repeat even when results may not.
        self._words = Pool(self._links, self._budget, names)
        self._steps: list[Step] = []

    def outcome(self, table: Table, modifier: int) -> Outcome:
        self._steps = []
        results = self._follow(table, self._results, modifier)
        return Outcome(tuple(self._steps), tuple(results), tuple(self._links.missing))

    def _follow(self, asked: Table, pool: Pool, modifier: int = 0, column: str = "") -> list[Result]:
        table = pool.stand_in(asked, modifier)
        if table is None:
            return []
        if table.name in self._links.missing:
            name = table.rows[0].name
            self._text.spend(len(name))
            return [Result(table, table.rows[0], name, shown=(name,))]
        if table is asked:
            row = self._row(table, pool, modifier, "", column)
        else:
            row = self._row(table, pool, 0, f"{asked.title} is used up", column)
        results = []
        if row.name:
            options = pool.options(table, row)
            headings = (heading for heading, cell in zip(table.columns[1:], row.cells, strict=False) if cell)
            self._text.spend(sum(map(len, (row.name, row.note, row.effect, *row.cells, *headings, *options))))
            pool.win(row)
            results.append(self._result(table, row, options, column))
        for link in row.links:
            results += self._follow(self._links.follow(table, link), pool, column=column)
        return results

    def _result(self, table: Table, row: Row, options: tuple[str, ...], column: str) -> Result:
        if (cell := table.under(column, row)) is not None:  # Its words alone, with no effect.
            table, row, options = replace(table, columns=()), Row(row.low, row.high, cell), ()
        plain, shown, rolled = zip(*(self._resolve(table, text) for text in (row.name, *row.cells)), strict=True)
        # What is rolled inside an effect has become part of its words.
        inner = (each for place, found in enumerate(rolled, 1) if place != table.effect_column for each in found)
        return Result(table, row, plain[0], options, plain[1:], shown, tuple(inner))

    def _row(self, table: Table, pool: Pool, modifier: int, remark: str, column: str) -> Row:
        for _ in range(1 + MAX_REROLLS):
            total, die, face = self._throw(table)
            row = table.rows[table.index(total + modifier)]
            if modifier:
                face += f" {'+' if modifier > 0 else '−'} {abs(modifier)} = {total + modifier}"
            gone = pool.why_gone(table, row)
            if gone == "owned" and folded(row.name) in self._absent:
                gone = "not in play"
            remarks = "; ".join(filter(None, (remark, gone and f"{gone}, roll again")))
            if remarks or die != "d1" or not inline_links(row):  # A row that only joins other tables needs no line.
                self._steps.append(Step(table.title, die, face, self._label(table, row, column), remarks))
            if not gone:
                return row
            remark = ""
        return self._row_among_those_left(table, pool, modifier, column)

    def _throw(self, table: Table) -> tuple[int, str, str]:
        """The total, and how to show the die and its face."""
        if sides := plain_sides(table.die):
            die = Die(sides, table.faces)
            [value] = self._source.roll(die)
            return value, str(die), die.show(value)
        total, dice = self._total(parse(table.die))
        return total, dice, str(total)

    def _total(self, expression: Expression) -> tuple[int, str]:
        self._budget.spend(10)
        [rolled] = roll(expression, self._source)
        return rolled.total, describe(rolled, "({})".format, _STEP_TEXT)

    def _row_among_those_left(self, table: Table, pool: Pool, modifier: int, column: str) -> Row:
        indexes = pool.rows_left(table, modifier)
        weights = [weight(table, index, modifier) for index in indexes]
        unit = gcd(*weights)
        ends = list(accumulate(share // unit for share in weights))
        value = self._below(ends[-1])
        row = table.rows[indexes[bisect_right(ends, value)]]
        label = self._label(table, row, column)
        self._steps.append(Step(table.title, f"d{ends[-1]}", str(value + 1), label, "of those left"))
        return row

    def _below(self, bound: int) -> int:
        """An even pick from 0 up to `bound`, which may be more than one die has sides."""
        if bound <= MAX_SIDES:
            return self._source.roll(Die(bound))[0] - 1
        while True:
            value = self._below(-(-bound // MAX_SIDES)) * MAX_SIDES + self._below(MAX_SIDES)
            if value < bound:
                return value

    def _label(self, table: Table, row: Row, column: str) -> str:
        name = "".join(map(_shown, pieces(table.under(column, row) or row.name)))
        return shorten(name or " and ".join(self._links.follow(table, link).title for link in row.links), _STEP_TEXT)

    def _resolve(self, table: Table, text: str) -> tuple[str, str, list[Result]]:
        """The text with its dice and links rolled: with bare totals, with their notation too, and the links' rows."""
        plain = shown = ""
        inner: list[Result] = []
        for piece in pieces(text):
            if isinstance(piece, str):
                plain, shown = plain + piece, shown + piece
            elif isinstance(piece, Link):
                results = self._follow(self._links.follow(table, piece.target), self._words, column=piece.column)
                plain += in_a_row([as_words(r.options, r.table.effect_column, (r.text, *r.cells)) for r in results])
                shown += in_a_row([as_words(r.options, r.table.effect_column, r.shown) for r in results])
                inner += results
            else:
                total, dice = self._total(piece)
                plain, shown = f"{plain}{total}", f"{shown}{total} ({piece.text})"
                self._steps.append(Step(table.title, dice, str(total)))
        return plain, shown, inner


def _shown(piece: str | Link | Expression) -> str:
    if isinstance(piece, Link):
        return f"[{piece.target}]"
    return piece if isinstance(piece, str) else piece.text
