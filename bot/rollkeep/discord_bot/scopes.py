"""Which slash commands each scope should have. A scope is a server's id, or GLOBAL."""

import hashlib
import json
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from rollkeep.discord_bot.slash import Json, definitions
from rollkeep.engine.loading.toolkits import TOOLKIT_ROOTS, Toolkit, turned_off
from rollkeep.engine.transaction import Environment
from rollkeep_storage import servers
from rollkeep_storage.store import Database

GLOBAL = 0


@dataclass(frozen=True)
class Scope:
    commands: list[Json]
    digest: str
    synced: str | None
    """The digest of the commands that Discord last accepted."""

    def is_like(self, registered: list[Json]) -> bool:
        return _outline(registered) == _outline(self.commands)


class Scopes:
    def __init__(self, env: Environment) -> None:
        self._env = env
        self._of_server = lru_cache(maxsize=16)(self._server_commands)  # Most servers have the same few on.

    def read(self, db: Database, server: int) -> Scope:
        catalog = self._env.catalog
        if server == GLOBAL:
            commands = definitions(catalog.core, [c for c in catalog.core.listed if c.root not in TOOLKIT_ROOTS])
            return Scope(commands, _digest(commands), servers.meta(db, "synced"))
        switches = servers.switches(db, server)
        games = tuple(name for name in catalog.expansions if switches.get(name))
        return Scope(*self._of_server(turned_off(switches), games), servers.synced(db, server))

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
