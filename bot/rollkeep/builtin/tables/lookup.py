"""Finding a table by name: the channel's, then the server's, then those of the expansions that are on."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Annotated, Literal

from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.journal.events import digest
from rollkeep.model.commands import Option
from rollkeep.model.text import did_you_mean
from rollkeep_storage import library
from rollkeep_storage.library import Shelf
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables import Finder, Table, from_json
from rollkeep_tables.tables.inline import link_name

Scope = Literal["channel", "server"]
SCOPES: tuple[Scope, ...] = ("channel", "server")
_LARGE = 20_000  # Characters. A smaller table decodes too quickly to be worth a place in the cache.
_LONGEST_IN_BUTTON = 24

_decode_large = lru_cache(maxsize=8)(from_json)


def shelf(ctx: CoreContext, scope: Scope) -> Shelf:
    return Shelf(ctx.server, scope, ctx.campaign.home if scope == "channel" else 0, "table")


def decoded(body: str) -> Table:
    """The cache is keyed by the stored text itself, so it cannot go stale."""
    return _decode_large(body) if len(body) > _LARGE else from_json(body)


def finder(ctx: CoreContext, scopes: Iterable[Scope] = SCOPES) -> Finder:
    in_expansions, shelves = ctx.catalog.finder(ctx.enabled), [shelf(ctx, scope) for scope in scopes]

    def find(name: str) -> Table | None:
        if "/" in name:
            return in_expansions(name)
        body = next(filter(None, (library.get(ctx.db, each, name) for each in shelves)), None)
        return decoded(body) if body else None

    return find


def own_tables(ctx: CoreContext) -> dict[str, Scope]:
    """The names of the group's tables, and where the one that a name means is kept."""
    scopes: dict[str, Scope] = {}
    for scope in SCOPES:
        for name in library.names(ctx.db, shelf(ctx, scope)):
            scopes.setdefault(name, scope)
    return scopes


def table_names(ctx: CoreContext) -> list[str]:
    return [*own_tables(ctx), *(name for expansion in ctx.enabled.values() for name in expansion.tables)]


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


def _as_typed(names: Iterable[str], given: Mapping[str, str]) -> Iterable[str]:
    """Someone who types “wild m” is offered “wild magic”, which finds wild-magic."""
    return [name.replace("-", " ") for name in names] if " " in given.get("name", "") else names


TableName = Annotated[str, Option("The table.", suggest=lambda ctx, given: _as_typed(table_names(ctx), given))]
OwnTable = Annotated[
    str, Option("One of your group's tables.", suggest=lambda ctx, given: _as_typed(own_tables(ctx), given))
]
