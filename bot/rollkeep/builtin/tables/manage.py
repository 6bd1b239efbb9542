"""/table export and delete."""

from collections.abc import Iterator
from typing import Annotated

from rollkeep.builtin.authors import require_author
from rollkeep.builtin.tables.browse import size_of
from rollkeep.builtin.tables.lookup import OwnTable, TableName, find_for_caller, finder, own_tables, shelf
from rollkeep.builtin.tables.saving import (
    Whose,
    own_table,
    place_of,
    some,
    yaml_file,
)
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.own_tables import SCOPES, Scope
from rollkeep.model.commands import command
from rollkeep.model.replies import Reply
from rollkeep_storage import library
from rollkeep_tables.errors import Refusal
from rollkeep_tables.naming import as_name
from rollkeep_tables.tables.links import linked_names
from rollkeep_tables.tables.stored import HEAD_END, linking_to, links_in_head


@command("table export")
def export(ctx: CoreContext, name: TableName) -> Reply:
    """Get a table as a YAML file."""
    table = find_for_caller(ctx, name)
    links = linked_names(table)
    return Reply(
        f"{table.name} ({size_of(table)})",
        f"It links to {some(links)}, which this file does not hold." if links else "",
        files=[yaml_file(table.name, [table])],
        private=True,
    )


@command("table delete", costly=True)
def delete(
    ctx: CoreContext,
    name: OwnTable,
    scope: Whose = None,
    force: Annotated[bool, "Delete it even though other tables link to it."] = False,
) -> Reply:
    """Delete one of your group's tables. The reply keeps a copy."""
    table, scope = own_table(ctx, name, scope)
    uncovered = scope == "channel" and finder(ctx, ["server"])(table.name) is not None
    broken = [] if uncovered else list(_linking_to(ctx, table.name, scope))
    if broken and not force:
        raise Refusal(f"{table.name} is linked from {some(broken)}. Edit or delete those first, or add force:true")
    if scope == "channel":
        require_author(ctx, "delete", "table", [table.name])
    ctx.delete_entry(shelf(ctx, scope), table.name)
    who = "You" if scope == "secret" else ctx.member.seat
    if scope != "secret":
        ctx.log_event()
    return Reply(
        f"{who} deleted the table {as_name(table.name)} from {place_of(scope)}.",
        "To bring it back, give this file to /table import.",
        f"The server's {table.name} is used here from now on." if uncovered else "",
        f"Until then, it is missing from {some(broken)}." if broken else "",
        "Tables in other channels that link to it are affected too." if broken and scope == "server" else "",
        files=[yaml_file(table.name, [table])],
    )


def _linking_to(ctx: CoreContext, name: str, scope: Scope) -> Iterator[str]:
    """The tables of this channel and the server whose links lead to this one."""
    is_covered = scope == "server" and own_tables(ctx)[name] == "channel"
    for holder in (scope,) if is_covered or scope == "secret" else SCOPES[: SCOPES.index(scope) + 1]:
        kept = shelf(ctx, holder)
        links = {other: links_in_head(head) for other, head in library.heads(ctx.db, kept, HEAD_END).items()}
        yield from (other for other, names in links.items() if names and name in names)
        bodies = (library.get(ctx.db, kept, other) or "" for other, names in links.items() if names is None)
        if unlisted := [body for body in bodies if name in body or "[[" in body]:
            yield from ctx.offload(linking_to, name, unlisted)
