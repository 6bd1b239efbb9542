"""Finding a table by name: the channel's, then the server's, then those of the expansions that are on."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from rollkeep.engine import own_tables as own
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.journal.events import digest
from rollkeep.engine.own_tables import SCOPES, WITH_SECRET, Scope
from rollkeep.model.commands import Option
from rollkeep.model.text import did_you_mean
from rollkeep_storage.library import Shelf
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables import Finder, Table
from rollkeep_tables.tables.inline import link_name

_LONGEST_IN_BUTTON = 24


def shelf(ctx: CoreContext, scope: Scope) -> Shelf:
    return own.shelf(ctx._tx, scope)


def finder(ctx: CoreContext, scopes: Iterable[Scope] = ()) -> Finder:
    return own.finder(ctx._tx, scopes or _in_reach(ctx))


def _in_reach(ctx: CoreContext) -> tuple[Scope, ...]:
    """Secret tables exist only for a command whose reply is known to be secret."""
    return WITH_SECRET if ctx.is_confiding else SCOPES


def secret_names(ctx: CoreContext) -> list[str]:
    return list(own.scopes_by_name(ctx._tx, ["secret"]))


def find_for_caller(ctx: CoreContext, name: str) -> Table:
    """As `find_table`, but the caller's secret tables come first, and one of those makes the reply secret."""
    wanted = link_name(name)
    if any(wanted == known or name == handle(known) for known in secret_names(ctx)):
        ctx.confide()
    return find_table(ctx, name)


def own_tables(ctx: CoreContext) -> dict[str, Scope]:
    """The names of the group's tables, and where the one that a name means is kept."""
    return own.scopes_by_name(ctx._tx, _in_reach(ctx))


def table_names(ctx: CoreContext) -> list[str]:
    return [*own_tables(ctx), *(name for expansion in ctx.enabled.values() for name in expansion.tables)]


def tables_in_play(ctx: CoreContext) -> list[str]:
    """The group's, and then those of a game that is played as a plain one."""
    return [*own_tables(ctx), *(ctx.game.tables if ctx.game and ctx.is_plain else ())]


def handle(name: str) -> str:
    """What a button calls a table, since its id has no room for a long name."""
    return name if name.isascii() and len(name) <= _LONGEST_IN_BUTTON else f"~{digest(name)[:12]}"


def find_table(ctx: CoreContext, name: str) -> Table:
    """The table of this name or handle, however it is capitalised or spaced. Refused if there is none."""
    if name.startswith("~"):
        name = next((known for known in table_names(ctx) if handle(known) == name), name)
    wanted = link_name(name)
    if table := finder(ctx)(wanted) or _by_short_name(ctx, wanted):
        return table
    namespace, slash, _ = wanted.partition("/")
    if slash and namespace in ctx.catalog.expansions:
        ctx.require_expansion(namespace)
    advice = did_you_mean(wanted or name, table_names(ctx))
    raise Refusal(f"There is no table “{name}” here.{advice} /table list shows them all.")


def _by_short_name(ctx: CoreContext, wanted: str) -> Table | None:
    """A table from an Obsidian note answers to its block's name if no other does, and a `^main` to its note's."""
    find = finder(ctx)
    names = [name for name in own_tables(ctx) if name.endswith(f"-{wanted}")]
    if len(names) == 1 and (table := find(names[0])) and table.alias == wanted:
        return table
    table = find(f"{wanted}-main")
    return table if table and table.alias == "main" else None


def _as_typed(ctx: CoreContext, shared: Iterable[str], given: Mapping[str, str]) -> Iterable[str]:
    """Someone who types “wild m” is offered “wild magic”, which finds wild-magic."""
    names = [*secret_names(ctx), *shared]
    return [name.replace("-", " ") for name in names] if " " in given.get("name", "") else names


TableName = Annotated[str, Option("The table.", suggest=lambda ctx, given: _as_typed(ctx, table_names(ctx), given))]
OwnTable = Annotated[
    str, Option("One of your group's tables.", suggest=lambda ctx, given: _as_typed(ctx, own_tables(ctx), given))
]
