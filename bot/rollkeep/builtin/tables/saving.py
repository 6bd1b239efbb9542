"""What the commands that change a group's tables share: who may, saving, and saying what was saved."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from rollkeep.builtin.authors import note_author, require_author
from rollkeep.builtin.tables.browse import row_line, size_of, split_buttons, summary
from rollkeep.builtin.tables.lookup import find_for_caller, find_table, finder, handle, own_tables, secret_names, shelf
from rollkeep.engine.access.consent import NeedsConsent
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.own_tables import SCOPES, WITH_SECRET, Scope
from rollkeep.model.commands import Option
from rollkeep.model.parsing import MAX_FIELD
from rollkeep.model.replies import Button, RefusalWithFile, Reply
from rollkeep.model.text import bold, counted, listed, unmarked
from rollkeep.model.values import File
from rollkeep_storage import library
from rollkeep_tables.errors import Refusal
from rollkeep_tables.importers import Imported
from rollkeep_tables.naming import as_name
from rollkeep_tables.tables import Table, dump_yaml, to_json
from rollkeep_tables.tables.links import Links
from rollkeep_tables.tables.text import shorten

MOST_NAMED, ROWS_PREVIEWED = 12, 8

Where = Annotated[Scope, "Keep it for this channel, (admins) for the whole server, or (the GM) secret."]
Whose = Annotated[Scope | None, "Which one, if the channel and the server each have a table of that name."]
Text = Annotated[str, Option("The table.", length=MAX_FIELD, multiline=True)]


def admit(ctx: CoreContext, scope: Scope) -> None:
    if scope == "server":
        ctx.require_access("admin")
    elif scope == "secret":
        if not secret_names(ctx):  # A former GM can still change theirs.
            ctx.require_access("seated_gm")
        ctx.confide()
    else:
        ctx.require_player()


def own_table(ctx: CoreContext, name: str, scope: Scope | None) -> tuple[Table, Scope]:
    """A table that the caller may change, and where it is kept."""
    name = (find_table if scope in SCOPES else find_for_caller)(ctx, name).name
    if "/" in name:
        raise Refusal(f"{name} belongs to an expansion. For a copy of your own, use /table export and /table import.")
    scope = scope or own_tables(ctx)[name]
    table = finder(ctx, [scope])(name)
    if table is None:
        raise Refusal(f"There is no table {name} in {place_of(scope)}. Leave scope: out.")
    admit(ctx, scope)
    return table, scope


def save(ctx: CoreContext, imported: Imported, scope: Scope, preview: Sequence[str] = ()) -> Reply:
    """Keep these tables, in place of any of the same names. `preview` is shown instead of their first rows."""
    tables = imported.tables
    old, links = in_use(ctx, scope, tables), links_for(ctx, scope, tables)
    for table in tables:
        links.check(table)
    if scope == "channel":
        require_author(ctx, "change", "table", [table.name for table in old])
        note_author(ctx, "table", {table.name for table in tables} - {table.name for table in old})
    ctx.save_entries(shelf(ctx, scope), {table.name: to_json(table) for table in tables})
    if scope != "secret":
        ctx.log_event()
    ctx.button(Button(f"Roll {shorten(tables[0].name, 33)}", "table roll", {"name": handle(tables[0].name)}))
    ctx.button(*(splits := [] if preview else split_buttons(tables)))
    who = "You" if scope == "secret" else ctx.member.seat
    what = f"the table {as_name(tables[0].name)}" if len(tables) == 1 else counted(len(tables), "table")
    return Reply(
        f"{who} {'replaced' if len(old) == len(tables) else 'added'} {what} for {place_of(scope)}.",
        *(preview or (_preview(tables[0]) if len(tables) == 1 else _overview(tables))),
        *imported.notes,
        "A roll gives one whole row. To mix the columns, as for names, tap the button for that." if splits else "",
        f"Not here yet, but linked to: {some(links.missing)}. Add each when you can." if links.missing else "",
        *_shadows(ctx, scope, tables),
        f"The file holds what was replaced: {some([table.name for table in old])}." if old else "",
        data={"tables": [summary(table) for table in tables], "format": imported.format},
        files=[yaml_file("replaced", old)] if old else [],
    )


def place_of(scope: Scope) -> str:
    return "your secret set" if scope == "secret" else f"this {scope}"


def in_use(ctx: CoreContext, scope: Scope, tables: Sequence[Table]) -> list[Table]:
    """The kept tables that have the same names as these."""
    find = finder(ctx, [scope])
    return [kept for table in tables if (kept := find(table.name))]


def _shadows(ctx: CoreContext, scope: Scope, tables: Sequence[Table]) -> Iterator[str]:
    if scope == "secret":
        yield "Only you can see or roll it, anywhere in this server. For you, it comes before any other of its name."
        return
    others = set(library.names(ctx.db, shelf(ctx, "server" if scope == "channel" else "channel")))
    if both := [table.name for table in tables if table.name in others]:
        yield f"Both this channel and the server have {some(both)}. Here, the channel's is used."


def _preview(table: Table) -> list[str]:
    """The rows as they were read. Of a long table, the first few and the last."""
    rows = table.rows if len(table.rows) <= ROWS_PREVIEWED else (*table.rows[: ROWS_PREVIEWED - 2], table.rows[-1])
    lines = [shorten(unmarked(row_line(table, row)), 120) for row in rows]
    if len(rows) < len(table.rows):
        lines.insert(-1, f"… {len(table.rows) - len(rows):,} more in /table show")
    return [f"{table.title}: {size_of(table)}", *lines]


def _overview(tables: Sequence[Table]) -> list[str]:
    lines = [f"{bold(table.name)} · {size_of(table)}" for table in tables[:MOST_NAMED]]
    return lines + ([f"… {len(tables) - MOST_NAMED} more in /table list"] if len(tables) > MOST_NAMED else [])


def links_for(ctx: CoreContext, scope: Scope, tables: Sequence[Table]) -> Links:
    return Links(finder(ctx, WITH_SECRET[WITH_SECRET.index(scope) :]), tables, allow_missing=True)


def yaml_file(name: str, tables: Sequence[Table]) -> File:
    return File(f"{name.rpartition('/')[2]}.yaml", dump_yaml(tables).encode())


def some(names: Sequence[str]) -> str:
    return listed(names if len(names) <= MOST_NAMED else [*names[:MOST_NAMED], f"{len(names) - MOST_NAMED} more"])


def your_text(text: str) -> File:
    return File("your-text.txt", text.encode())


def with_text(mistake: Refusal, text: str) -> Refusal:
    """Discord forgets a sent form, so a refusal hands it back: as a file, since a message drops blank lines."""
    if isinstance(mistake, NeedsConsent):
        return mistake  # The proposal keeps the text.
    return RefusalWithFile(f"{mistake}\nNothing was saved. Your text is in the file.", your_text(text))
