"""The tables that a group has imported: the channel's, and then the server's."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from rollkeep.engine.transaction import Transaction
from rollkeep_storage import library
from rollkeep_storage.library import Shelf
from rollkeep_tables.tables import Finder, Table, from_json

Scope = Literal["channel", "server", "secret"]
SCOPES: tuple[Scope, ...] = ("channel", "server")
"""Those that the whole group shares. A member's secret tables are reached only by asking for them."""
WITH_SECRET: tuple[Scope, ...] = ("secret", *SCOPES)
_LARGE = 20_000  # Characters. A smaller table decodes too quickly to be worth a place in the cache.

_decode_large = lru_cache(maxsize=8)(from_json)


def shelf(tx: Transaction, scope: Scope) -> Shelf:
    if scope == "secret":
        return Shelf(tx.origin.server, "user", tx.origin.person.id, "table")
    return Shelf(tx.origin.server, scope, tx.campaign.home if scope == "channel" else 0, "table")


def decoded(body: str) -> Table:
    """The cache is keyed by the stored text itself, so it cannot go stale."""
    return _decode_large(body) if len(body) > _LARGE else from_json(body)


def finder(tx: Transaction, scopes: Iterable[Scope] = SCOPES) -> Finder:
    """It finds those of the expansions that are on, too."""
    shelves = [shelf(tx, scope) for scope in scopes]

    def find(name: str) -> Table | None:
        if "/" in name:
            game = tx.catalog_with(space := name.partition("/")[0]).expansions.get(space)
            return game.tables.get(name) if game and tx.is_on(game) else None
        body = next(filter(None, (library.get(tx.db, each, name) for each in shelves)), None)
        return decoded(body) if body else None

    return find


def scopes_by_name(tx: Transaction, among: Iterable[Scope] = SCOPES) -> dict[str, Scope]:
    """Where the table that each name means is kept."""
    scopes: dict[str, Scope] = {}
    for scope in among:
        for name in library.names(tx.db, shelf(tx, scope)):
            scopes.setdefault(name, scope)
    return scopes
