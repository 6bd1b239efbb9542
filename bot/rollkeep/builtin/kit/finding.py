"""Finding a table by name: the channel's, then the server's, then those of the expansions that are on."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Annotated, Literal

from rollkeep.engine import gate
from rollkeep.engine.events import digest
from rollkeep.engine.run import Run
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


def shelf(run: Run, scope: Scope) -> Shelf:
    return Shelf(run.origin.server, scope, run.campaign.home if scope == "channel" else 0, "table")


def decoded(body: str) -> Table:
    """The cache is keyed by the stored text itself, so it cannot go stale."""
    return _decode_large(body) if len(body) > _LARGE else from_json(body)


def finder(run: Run, scopes: Iterable[Scope] = SCOPES) -> Finder:
    in_games, shelves = run.world.catalog.finder(run.games), [shelf(run, scope) for scope in scopes]

    def find(name: str) -> Table | None:
        if "/" in name:
            return in_games(name)
        body = next(filter(None, (library.get(run.db, each, name) for each in shelves)), None)
        return decoded(body) if body else None

    return find


def own_tables(run: Run) -> dict[str, Scope]:
    """The names of the group's tables, and where the one that a name means is kept."""
    scopes: dict[str, Scope] = {}
    for scope in SCOPES:
        for name in library.names(run.db, shelf(run, scope)):
            scopes.setdefault(name, scope)
    return scopes


def table_names(run: Run) -> list[str]:
    return [*own_tables(run), *(name for game in run.games.values() for name in game.tables)]


def handle(name: str) -> str:
    """What a button calls a table, since its id has no room for a long name."""
    return name if name.isascii() and len(name) <= _LONGEST_IN_BUTTON else f"~{digest(name)[:12]}"


def find_table(run: Run, name: str) -> Table:
    """The table of this name or handle, however it is capitalised or spaced. Refused if there is none."""
    if name.startswith("~"):
        name = next((known for known in table_names(run) if handle(known) == name), name)
    wanted = link_name(name)
    if table := finder(run)(wanted):
        return table
    namespace, slash, _ = wanted.partition("/")
    if slash and namespace in run.world.catalog.games:
        gate.admit_game(run, namespace)
    advice = did_you_mean(wanted or name, table_names(run))
    raise Refusal(f"There is no table “{name}” here.{advice} /table list shows them all.")


def _as_typed(names: Iterable[str], given: Mapping[str, str]) -> Iterable[str]:
    """Someone who types “wild m” is offered “wild magic”, which finds wild-magic."""
    return [name.replace("-", " ") for name in names] if " " in given.get("name", "") else names


TableName = Annotated[str, Option("The table.", suggest=lambda ctx, given: _as_typed(table_names(ctx.run), given))]
OwnTable = Annotated[
    str, Option("One of your group's tables.", suggest=lambda ctx, given: _as_typed(own_tables(ctx.run), given))
]
