"""Which slash commands each scope should have. A scope is a server's id, or GLOBAL."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from importlib.metadata import version
from typing import Any

from rollkeep.discord_bot.slash import Json, definitions
from rollkeep.engine.loading.catalog import LoadedExpansion
from rollkeep.engine.loading.command_limits import check_commands
from rollkeep.engine.loading.toolkits import TOOLKIT_ROOTS, Toolkit, turned_off
from rollkeep.engine.transaction import Environment
from rollkeep_storage import added_expansions, servers
from rollkeep_storage.added_expansions import AddedRow
from rollkeep_storage.store import Database
from rollkeep_tables.errors import Refusal

GLOBAL = 0


@dataclass(frozen=True)
class Scope:
    id: int
    commands: list[Json]
    """All but those of the server's own expansions, which are built only when Discord must be sent them."""
    digest: str
    synced: str | None
    """The digest of the commands that Discord last accepted."""
    added: tuple[AddedRow, ...] = ()
    added_roots: frozenset[str] = frozenset()

    def is_like(self, registered: list[Json]) -> bool:
        theirs = _outline(registered)
        return theirs == _outline(self.commands) | {root: theirs.get(root) for root in self.added_roots}


class Scopes:
    def __init__(self, env: Environment) -> None:
        self._env, self._release = env, version("rollkeep")
        self._of_server = lru_cache(maxsize=16)(self._server_commands)  # Most servers have the same few on.

    def read(self, db: Database, server: int) -> Scope:
        catalog = self._env.catalog
        if server == GLOBAL:
            commands = definitions(catalog.core, [c for c in catalog.core.listed if c.root not in TOOLKIT_ROOTS])
            return Scope(server, commands, _digest(commands), servers.meta(db, "synced"))
        switches, stored = servers.switches(db, server), added_expansions.on_server(db, server)
        catalog = catalog.without({row.name for row in stored})
        games = tuple(name for name in catalog.expansions if switches.get(name))
        commands, digest = self._of_server(turned_off(switches), games)
        played = () if all(row.is_current for row in stored) else added_expansions.games(db, server)
        added = [row for row in stored if switches.get(row.name) and (row.is_current or row.version in played)]
        added.sort(key=lambda row: not row.is_current)
        roots = sorted({root for row in added for root in row.roots.split() if root not in catalog.roots})
        digest = _digest([digest, self._release, [row.version for row in added]]) if added else digest
        synced = servers.synced(db, server)
        return Scope(server, commands, digest, synced, tuple(added), frozenset(roots[: catalog.free_roots]))

    def commands(self, db: Database, scope: Scope) -> list[Json]:
        """An old version that is still being played adds the commands that the current one lacks, if they fit."""
        own: list[Json] = []
        for newest, *older in self._versions(db, scope):
            merged = {each.path: each for each in newest.listed}
            for expansion in older:
                with suppress(Refusal):
                    more = {each.path: each for each in expansion.listed} | merged
                    check_commands(more.values(), newest.describe)
                    merged = more
            own += definitions(newest, [each for each in merged.values() if each.root in scope.added_roots])
        return [*scope.commands, *own]

    def _versions(self, db: Database, scope: Scope) -> Iterator[list[LoadedExpansion]]:
        for name in dict.fromkeys(row.name for row in scope.added):
            assert self._env.added
            loaded = (self._env.added.load(db, scope.id, name, row.version) for row in scope.added if row.name == name)
            if versions := [each for each in loaded if not isinstance(each, str)]:
                yield versions

    def _server_commands(self, off: tuple[Toolkit, ...], games: tuple[str, ...]) -> tuple[list[Json], str]:
        catalog = self._env.catalog
        tools = [c for c in catalog.core.listed if c.root in TOOLKIT_ROOTS and not any(t.has(c.path) for t in off)]
        commands = definitions(catalog.core, tools)
        for name in games:
            commands += definitions(catalog.expansions[name], catalog.expansions[name].listed)
        return commands, _digest(commands)


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def _outline(commands: list[Json]) -> dict[str, Any]:
    """Only the names, since Discord adds fields to what it is sent and leaves defaults out."""
    return {command["name"]: _outline(command.get("options") or []) for command in commands}
