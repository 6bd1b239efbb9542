"""/table edit: a whole table, or one row, in a form. Also the button that rolls its columns separately."""

from typing import Annotated

from rollkeep.builtin.tables.browse import row_at, row_line
from rollkeep.builtin.tables.lookup import OwnTable, handle
from rollkeep.builtin.tables.saving import (
    MOST_NAMED,
    Text,
    Where,
    Whose,
    in_use,
    own_table,
    place_of,
    save,
    some,
    with_text,
)
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.journal.events import digest
from rollkeep.engine.own_tables import Scope
from rollkeep.engine.refusals import RefusalWithButtons
from rollkeep.model.commands import Option, command
from rollkeep.model.parsing import MAX_FIELD
from rollkeep.model.replies import Button, Field, Form, Reply
from rollkeep.model.text import capitalized, unmarked
from rollkeep_tables.errors import Refusal
from rollkeep_tables.importers import Imported, import_tables
from rollkeep_tables.tables import Row, Table, dump_yaml, to_json
from rollkeep_tables.tables.correcting import correct_row, row_text
from rollkeep_tables.tables.splitting import can_split, split_columns
from rollkeep_tables.tables.text import shorten

_EMPTY = "(empty)"  # A form drops blank lines at its ends.

Version = Annotated[str, "The version shown."]
Longer = Annotated[str, Option("The text.", length=MAX_FIELD, multiline=True)]


@command("table edit")
def edit(
    ctx: CoreContext,
    name: OwnTable,
    scope: Whose = None,
    number: Annotated[int | None, "Just the row that holds this number."] = None,
) -> Form:
    """Change one of your group's tables, or one of its rows, in a form."""
    table, scope = own_table(ctx, name, scope)
    options: dict[str, int | str] = {"name": handle(table.name), "scope": scope, "was": _version(table)}
    if number is not None:
        row = row_at(table, number)
        submit = Button(f"Edit a row of {table.name}", "_table_row", options | {"at": table.index(number)})
        return Form(submit, _row_fields(table, row))
    text = dump_yaml([table])
    if not _fits(text):
        raise Refusal(
            f"{table.name} is longer than the {MAX_FIELD:,} characters that a form holds. "
            "Add number: to change one row. "
            "Or get it with /table export, and bring it back with /table import replace:true"
        )
    return Form(Button(f"Edit {table.name}", "_table_edit", options), (Field("text", "YAML", text, multiline=True),))


@command("_table_edit", costly=True)
def edited(ctx: CoreContext, name: OwnTable, scope: Where, was: Version, text: Text) -> Reply:
    """Save an edit. A table given a new name is added beside the old one."""
    try:
        table = _unchanged(ctx, name, scope, was)
        imported = ctx.offload(import_tables, text.encode(), f"{table.name}.yaml", "utf-8")
        if imported.tables == [table]:
            return Reply(f"{table.name} is unchanged.", private=True)
        if taken := [new.name for new in in_use(ctx, scope, imported.tables) if new.name != table.name]:
            raise Refusal(f"{capitalized(place_of(scope))} already has {some(taken)}. Choose another name.")
        if all(new.name != table.name for new in imported.tables):
            imported.notes.append(f"{table.name} is still here. /table delete removes it.")
        return save(ctx, imported, scope)
    except Refusal as mistake:
        raise with_text(mistake, text) from None


@command("_table_row", costly=True)
def row_edited(
    ctx: CoreContext,
    name: OwnTable,
    scope: Where,
    was: Version,
    at: Annotated[int, Option("The row's place.", low=0)],
    numbers: Annotated[str, "Its range."],
    result: Longer = "",
    columns: Longer = "",
    note: Longer = "",
    effect: Longer = "",
) -> Reply:
    """Save a change to one row."""
    try:
        table = _unchanged(ctx, name, scope, was)
        cells = ["" if cell.strip() == _EMPTY else cell for cell in columns.splitlines()]
        changed, notes = ctx.offload(correct_row, table, at, numbers, result, cells, note, effect)
        if changed == table:
            return Reply(f"{table.name} is unchanged.", private=True)
        before = set(table.rows)
        lines = [shorten(unmarked(row_line(changed, row)), 300) for row in changed.rows if row not in before]
        return save(ctx, Imported([changed], "yaml", notes), scope, preview=lines[:MOST_NAMED])
    except Refusal as mistake:
        raise with_text(mistake, "\n".join((numbers, result, columns, note, effect))) from None


@command("_table_split", costly=True)
def split(ctx: CoreContext, name: OwnTable, replace: Annotated[bool, "Replace earlier columns."] = False) -> Reply:
    """Give each of a table's columns its own roll."""
    table, scope = own_table(ctx, name, None)
    if not can_split(table):
        raise Refusal(f"{table.name} no longer has columns to roll separately.")
    whole, *columns = split_columns(table)
    if not replace and (taken := [each.name for each in in_use(ctx, scope, columns)]):
        again = Button("Replace", "_table_split", {"name": name, "replace": "on"})
        message = f"{capitalized(place_of(scope))} already has {some(taken)}, which the columns would replace."
        raise RefusalWithButtons(message, [again])
    ctx.event.input = {"name": table.name, "scope": scope}
    lines = [f"{table.name} now rolls each column by itself: {some([column.name for column in columns])}."]
    return save(ctx, Imported([whole, *columns], "yaml", []), scope, preview=lines)


def _row_fields(table: Table, row: Row) -> tuple[Field, ...]:
    fields = [
        Field("numbers", "Numbers, such as 4-6", table.span(row)),
        Field(
            "result", "Result (empty: roll again)", row_text(row), required=False, multiline=True, example="2d4 wolves"
        ),
        Field("note", "Note", row.note, required=False, multiline=True, example="They flee from fire."),
        Field("effect", "Effect", row.effect, required=False, multiline=True, example="Lose 1d4 Food."),
    ]
    if row.cells:
        cells = "\n".join(cell or _EMPTY for cell in row.cells)
        fields.insert(2, Field("columns", "The other columns, one a line", cells, required=False, multiline=True))
    if not all(_fits(field.default) for field in fields):
        raise Refusal(f"That row is longer than the {MAX_FIELD:,} characters that a form holds. Use /table export.")
    return tuple(fields)


def _fits(text: str) -> bool:
    return len(text.encode("utf-16-le")) // 2 <= MAX_FIELD


def _unchanged(ctx: CoreContext, name: str, scope: Scope, was: str) -> Table:
    """The table that a form was opened for."""
    table, _ = own_table(ctx, name, scope)
    if _version(table) != was:
        raise Refusal(f"{table.name} was changed while you were editing it. Start again with /table edit.")
    ctx.event.input = {"name": table.name, "scope": scope}
    return table


def _version(table: Table) -> str:
    return digest(to_json(table))[:8]
