"""/table roll, and the questions that it opens."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Annotated

from rollkeep.builtin.hidden import EFFECT, Hidden, apply_button
from rollkeep.builtin.tables.lookup import TableName, find_for_caller, find_table, finder, handle
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.dice.rolls import DIE
from rollkeep.engine.journal.events import digest
from rollkeep.model.blocks import LONGEST_LABEL
from rollkeep.model.commands import Option, command, continuation
from rollkeep.model.replies import Button, Reply
from rollkeep.model.text import bold, counted, listed
from rollkeep_tables.dice import Die, Source
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables import Outcome, Result, Row, Table, roll_table
from rollkeep_tables.tables.limits import MAX_TITLE, TextBudget
from rollkeep_tables.tables.text import shorten

MAX_TIMES, LONGEST_HEADLINE, MAX_MORE_BUTTONS, MAX_CHOICE_BUTTONS = 100, 150, 4, 25
NOTHING_LEFT = "nothing is left"
_TIMES = {"once more": 1, "again": 1, "twice": 2, "two": 2, "thrice": 3, "three": 3, "four": 4}
# "Roll twice for damage" and "roll twice on Gems" are about something else.
_ROLL_MORE = re.compile(
    r"\b(?:re-?)?roll (?:again,? |on this table )?"
    r"(again|once more|twice|thrice|(?:two|three|four|[2-9])(?= (?:more )?times))"
    r"(?: more)?(?: times)?(?: again| more)?"
    r"(?= on (?:this|the same) (?:table|chart|list)|"
    r",? (?:and )?(?:ignor|re-?roll|combin|(?:use|keep|apply) both)| ?(?:[.;!()]|$))",
    re.IGNORECASE,
)

Modifier = Annotated[int, "Added to the table's own die."]


@command("table roll")
def roll(
    ctx: CoreContext,
    name: TableName,
    modifier: Modifier = 0,
    times: Annotated[int, Option("How many rolls.", low=1, high=MAX_TIMES)] = 1,
    distinct: Annotated[bool, "Repeat no result among these rolls."] = False,
    hidden: Hidden = False,
) -> Reply:
    """Roll a table, and follow its links to the end."""
    table = find_for_caller(ctx, name)
    return roll_table_for(ctx, table, modifier, times, distinct, hidden or ctx.is_confiding)


def roll_table_for(
    ctx: CoreContext, table: Table, modifier: int = 0, times: int = 1, distinct: bool = False, hidden: bool = False
) -> Reply:
    rollable(table)
    ctx.dice.hiding, ctx.event.input["name"] = hidden, table.name
    ctx.log_event()
    outcomes = roll_table(
        table,
        finder(ctx),
        ctx.dice,
        owned=ctx.owned(),
        absent=ctx.unavailable(),
        modifier=modifier,
        times=times,
        distinct=distinct,
    )
    _tell(ctx, outcomes)
    offer_effects(ctx, [result for outcome in outcomes for result in outcome.results])
    given = {"modifier": modifier, "times": times if times > 1 else 0, "distinct": "on" if distinct else ""}
    options = {"name": handle(table.name)} | {option: value for option, value in given.items() if value}
    _offer_more_rolls(ctx, outcomes, table)
    ctx.button(Button("Roll again", "table roll", options))
    return _one(table, outcomes[0].results) if times == 1 else _several(table, outcomes)


def roll_and_tell(ctx: CoreContext, table: Table, text: TextBudget) -> Sequence[Result]:
    """Roll once: note each die, open any question, and give the results."""
    (outcome,) = roll_table(
        rollable(table), finder(ctx), ctx.dice, owned=ctx.owned(), absent=ctx.unavailable(), text=text
    )
    _tell(ctx, [outcome])
    _offer_more_rolls(ctx, [outcome])
    for result in outcome.results:
        if details := " · ".join(_details(result)):
            ctx.note(f"{result.shown[0]} · {details}")
    return outcome.results


def offer_effects(ctx: CoreContext, results: Sequence[Result]) -> None:
    """The event keeps the words, one effect a line, so a roll that is never applied leaves nothing waiting."""
    if effects := [words for result in results for words in result.effects]:
        ctx.event.input[EFFECT] = "\n".join(filter(None, (ctx.event.input.get(EFFECT), *effects)))
        if ctx.dice.hiding:
            ctx.aside("To apply this, tap Reveal and then Apply.")
        else:
            ctx.button(apply_button(ctx.event.number))


def _offer_more_rolls(ctx: CoreContext, outcomes: Sequence[Outcome], has_button: Table | None = None) -> None:
    """A button for each result that says to roll its table again."""
    wanted: dict[tuple[str, int], str] = {}
    for result in (result for outcome in outcomes for result in outcome.results):
        if match := next(filter(None, map(_ROLL_MORE.search, (result.text, *result.cells, result.row.note))), None):
            times = _TIMES.get(match[1].lower()) or int(match[1])
            label = {1: "Roll again", 2: "Roll twice"}.get(times, f"Roll {times} times")
            if result.table is not has_button:
                wanted[result.table.name, times] = f"{label} on {shorten(result.table.title, 40)}"
            elif times > 1:
                wanted[result.table.name, times] = label
    for (name, times), label in list(wanted.items())[:MAX_MORE_BUTTONS]:
        ctx.button(Button(label, "table roll", {"name": handle(name), "times": times}))


def missing_tables(names: Sequence[str]) -> list[str]:
    if not names:
        return []
    which = shorten(listed([f"“{name}”" for name in names]), 300)
    return [f"This table links to {which}, missing here. Add what is missing with /table import."]


def why_nothing(table: Table) -> str:
    has_gaps = any(not row.name and not row.links for row in table.rows)
    return (
        "Every roll lands on a number with no result."
        if has_gaps and not table.unique
        else "The party owns all that it gives."
    )


def rollable(table: Table) -> Table:
    if not table.die:
        raise Refusal(f"{table.name} has no die. Read it by number: /table show name:{table.name} number:")
    return table


@continuation
def table_choice(ctx: CoreContext, answer: str, table: str, hidden: bool) -> Reply:
    """`table` is named where the answer is one of its rows, whose dice and links are then rolled."""
    ctx.dice.hiding = hidden
    found = finder(ctx)(table) if table else None
    row = next((row for row in found.rows if row.name == answer and not row.choose), None) if found else None
    if found is None or row is None:
        return Reply(f"{ctx.seat} chooses {answer}", data={"results": [answer]})
    outcome = _follow(ctx, found, row)
    _tell(ctx, [outcome])
    offer_effects(ctx, outcome.results)
    reply = _one(found, outcome.results)
    reply.headline = f"{ctx.seat} chooses {reply.headline}"
    return reply


class _Chosen:
    """Dice for a row that was chosen: the table's own die is not thrown."""

    def __init__(self, source: Source) -> None:
        self._source, self._is_first = source, True
        self.pick = source.pick

    def roll(self, die: Die, count: int = 1) -> list[int]:
        was_first, self._is_first = self._is_first, False
        return [1] if was_first else self._source.roll(die, count)


def _follow(ctx: CoreContext, table: Table, row: Row) -> Outcome:
    rows = (replace(row, low=1, high=1),)
    alone = Table(f"{table.name}: {row.name}", table.title, "1d1", rows, columns=table.columns)
    (outcome,) = roll_table(alone, finder(ctx), _Chosen(ctx.dice), owned=ctx.owned(), absent=ctx.unavailable())
    return replace(outcome, steps=outcome.steps[1:])


def _tell(ctx: CoreContext, outcomes: Sequence[Outcome]) -> None:
    hidden = ctx.dice.hiding
    for line in missing_tables(outcomes[0].missing):
        ctx.note(line)
    for outcome in outcomes:
        for step in outcome.steps:
            ctx.note(f"{DIE} {step}")
        for result in outcome.results:
            table = result.table
            if result.options and ctx.is_confiding:  # An open question is the campaign's, and outlives its asker.
                _offer_in_secret(ctx, result)
            elif result.options:
                rows_of = table.name if result.row.choose is True else ""
                prompt = f"{result.text} ({table.title})"
                ctx.ask(table_choice, prompt, result.options, secret=hidden, table=rows_of, hidden=hidden)


def _offer_in_secret(ctx: CoreContext, result: Result) -> None:
    ctx.note(f"Choose one: {shorten(listed(result.options, 'or'), 1_000)}")
    given = {"name": handle(result.table.name), "is_row": str(result.row.choose is True)}
    shown, buttons = (
        ctx._tx.draft.below[2],
        (
            Button(shorten(each, LONGEST_LABEL), "_table_choose", given | {"pick": digest(each)[:8]})
            for each in result.options[:MAX_CHOICE_BUTTONS]
        ),
    )
    ctx.below((), (), [*shown, *(each for each in buttons if each not in shown)][:MAX_CHOICE_BUTTONS])


@command("_table_choose")
def choose_in_secret(
    ctx: CoreContext, name: TableName, is_row: Annotated[bool, "It is a row."], pick: Annotated[str, "Its digest."]
) -> Reply:
    """Make the choice that a roll on a secret table gave."""
    ctx.confide()
    table = find_table(ctx, name)
    options = (each for row in table.rows for each in (row.choose if isinstance(row.choose, tuple) else [row.name]))
    if (answer := next((each for each in options if digest(each)[:8] == pick), None)) is None:
        raise Refusal(f"{table.name} has been changed since that roll. Roll it again.")
    ctx.event.command = "table roll"
    ctx.log_event()
    return table_choice(ctx, answer, table.name if is_row else "", hidden=True)


def _one(table: Table, results: Sequence[Result]) -> Reply:
    data = {"results": [result.text for result in results]}
    if not results:
        return Reply(f"{table.title}: {NOTHING_LEFT}.", why_nothing(table), data=data)
    headline = " + ".join(result.shown[0] for result in results)
    if len(headline) > LONGEST_HEADLINE:
        return Reply(table.title, *map(_line, results), data=data)
    if len(results) == 1:
        return Reply(headline, *_details(results[0]), data=data)
    return Reply(headline, *(_line(result) for result in results if any(_details(result))), data=data)


def _several(table: Table, outcomes: Sequence[Outcome]) -> Reply:
    given = [outcome.results for outcome in outcomes if outcome.results]
    lines = [f"{number}) {' + '.join(map(_line, results))}" for number, results in enumerate(given, 1)]
    if missing := len(outcomes) - len(given):
        lines.append(f"Then {NOTHING_LEFT}, with {counted(missing, 'roll')} to go.")
    data = {"results": [result.text for results in given for result in results]}
    return Reply(f"{table.title}, {len(outcomes)} rolls", *lines, data=data)


def _line(result: Result) -> str:
    text = result.shown[0]
    return " · ".join((bold(text) if len(text) <= LONGEST_HEADLINE else text, *_details(result)))


def _details(result: Result) -> Iterator[str]:
    yield from details(result.table, result.row, result.shown[1:])
    yield from (f"Effect: {words}" for inner in result.inner for words in inner.effects if words != inner.text)


def details(table: Table, row: Row, cells: Sequence[str]) -> Iterator[str]:
    """A row's further columns under their headings, then its note and its effect."""
    for heading, cell in zip_longest(table.columns[1:], cells):
        if cell:
            yield f"{shorten(heading, MAX_TITLE)}: {cell}" if heading else cell
    yield from filter(None, (row.note, row.effect and f"Effect: {row.effect}"))
