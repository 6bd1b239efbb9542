"""/table list, show and odds."""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import Annotated

from rollkeep.builtin.paging import Page, paged
from rollkeep.builtin.tables.lookup import TableName, find_for_caller, finder, handle, own_tables, table_names
from rollkeep.builtin.tables.roll import Modifier, details, missing_tables, rollable, why_nothing
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.chances import chance
from rollkeep.model.commands import Option, command
from rollkeep.model.replies import Button, Reply
from rollkeep.model.text import bold, counted, listed
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables import Row, Table, table_odds
from rollkeep_tables.tables.inline import inline_links
from rollkeep_tables.tables.pool import links_from
from rollkeep_tables.tables.splitting import can_split
from rollkeep_tables.tables.text import shorten, slug

_LISTED_TITLE = 40
_LISTED_ROW = 5_000
_MOST_SPLITS = 3


@command("table list")
def list_tables(
    ctx: CoreContext, search: Annotated[str, Option("Part of a table's name.", length=40)] = "", page: Page = 1
) -> Reply:
    """List the tables that can be rolled here."""
    ctx.confide()
    words = slug(search).split("-")
    names = [name for name in table_names(ctx) if all(word in name for word in words)]
    if not names:
        headline = f"No table here has “{search}” in its name." if search else "There are no tables here yet."
        return Reply(headline, "Add one with /table import or /table paste.", data={"tables": []}, private=True)
    scopes, find = own_tables(ctx), finder(ctx)
    again = Button("", "table list", {"search": search} if search else {})
    shown = paged(ctx, names, page, again, size=lambda name: len(name) + _LISTED_TITLE)
    lines = [_entry(table, scopes.get(table.name, "")) for table in map(find, shown) if table]
    headline = counted(len(names), "table") + (f" with “{search}”" if search else "")
    return Reply(headline, *lines, data={"tables": names}, private=True)


@command("table show")
def show(
    ctx: CoreContext,
    name: TableName,
    page: Page = 1,
    number: Annotated[int | None, "Just the row that holds this number."] = None,
) -> Reply:
    """Show a table's rows."""
    table = find_for_caller(ctx, name)
    headline = f"{table.title} ({table.die or 'read by number'})"
    if number is not None:
        return Reply(headline, row_line(table, row_at(table, number)), data=summary(table))
    if table.die:
        ctx.button(Button("Roll", "table roll", {"name": handle(table.name)}))
    ctx.button(*split_buttons([table] if "/" not in table.name else []))
    again = Button("", "table show", {"name": handle(table.name)})
    lines = paged(ctx, [_short_line(table, row) for row in table.rows], page, again)
    about = _about(table) if page == 1 else []
    return Reply(headline, *about, *lines, data=summary(table), private=page > 1)


@command("table odds", costly=True)
def odds(ctx: CoreContext, name: TableName, modifier: Modifier = 0, page: Page = 1) -> Reply:
    """Give the exact chance of each result, given what the party owns."""
    table = rollable(find_for_caller(ctx, name))
    links = links_from(table, finder(ctx))
    reached = links.found  # For a worker, which cannot read the database.
    chances = ctx.offload(
        partial(table_odds, owned={*ctx.owned(), *ctx.unavailable()}, modifier=modifier), table, reached.get
    )
    ranked = sorted(chances.items(), key=lambda outcome: -outcome[1])
    again = Button("", "table odds", {"name": handle(table.name)} | ({"modifier": modifier} if modifier else {}))
    lines = paged(ctx, [f"{bold(chance(share))} · {shorten(result, 100)}" for result, share in ranked], page, again)
    if not chances:
        lines.append(f"Nothing is left. {why_nothing(table)}")
    elif any(each.unique for each in reached.values()):
        lines.append("What the party owns is rolled again, and these odds allow for it.")
    if sum(map(float, chances.values())) > 1.000001:
        lines.append("One roll can give several results, so these add up to more than 100%.")
    if any("[[" in result and inline_links(Row(0, 0, result)) for result in chances):
        lines.append("Its links make too many results to list. Ask for the odds of each table in [[ ]].")
    lines += missing_tables(links.missing)
    headline = f"Odds on {table.title}" + (f" at {modifier:+}" if modifier else "")
    return Reply(
        headline, *lines, data={"outcomes": {result: str(share) for result, share in ranked}}, private=page > 1
    )


def split_buttons(tables: Sequence[Table]) -> list[Button]:
    """For the first few of these tables whose columns could each have a roll."""
    buttons = []
    for table in islice(filter(can_split, tables), _MOST_SPLITS):
        label = f"Split {shorten(table.name, 24)} columns" if tables[1:] else "Roll columns separately"
        buttons.append(Button(label, "_table_split", {"name": handle(table.name)}))
    return buttons


def row_at(table: Table, number: int) -> Row:
    row = table.lookup(number)
    if row is None:
        ends = f"{table.span(table.rows[0])} to {table.span(table.rows[-1])}"
        raise Refusal(f"No row of {table.name} holds {number}. Its rows run from {ends}.")
    return row


def summary(table: Table) -> dict[str, object]:
    return {"name": table.name, "die": table.die or None, "rows": _row_count(table)}


def size_of(table: Table) -> str:
    return f"{table.die or 'read by number'}, {counted(_row_count(table), 'row')}"


def _row_count(table: Table) -> int:
    return sum(bool(row.name or row.links) for row in table.rows)


def row_line(table: Table, row: Row) -> str:
    parts = [row.label, *details(table, row, row.cells)]
    if row.name and row.links:
        parts.append(f"then roll on {listed(row.links)}")
    if row.choose:
        parts.append(f"choose {'another row' if row.choose is True else listed(row.choose, 'or')}")
    return " · ".join((bold(table.span(row)), *parts))


def _short_line(table: Table, row: Row) -> str:
    """A row in a list of rows, where a very long one is only begun."""
    options = row.choose if isinstance(row.choose, tuple) else ()
    if sum(map(len, (row.name, row.note, row.effect, *row.cells, *table.columns, *options))) <= _LISTED_ROW:
        return row_line(table, row)
    return f"{bold(table.span(row))} · {shorten(row.label, 200)} · add number:{row.low} for the whole row"


def _entry(table: Table, scope: str) -> str:
    title = "" if slug(table.title) == table.name.rpartition("/")[2] else shorten(table.title, _LISTED_TITLE)
    parts = (bold(table.name), title, size_of(table), {"server": "server-wide", "secret": "secret"}.get(scope))
    return " · ".join(filter(None, parts))


def _about(table: Table) -> list[str]:
    unique = "What the party owns is rolled again." if table.unique else ""
    return [table.description, unique, f"Once it is used up, {table.fallback} is rolled." if table.fallback else ""]
