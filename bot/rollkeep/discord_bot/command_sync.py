"""Keeping Discord's slash commands as they are declared, at a pace that leaves room for play."""

import asyncio
import logging
import math
from collections import defaultdict
from collections.abc import Coroutine
from functools import partial
from typing import Any, TypeVar

import aiohttp
import discord

from rollkeep.discord_bot.scopes import GLOBAL, Scopes
from rollkeep.service.service import Service
from rollkeep_storage import servers
from rollkeep_storage.errors import StorageError
from rollkeep_tables.errors import Refusal

T = TypeVar("T")
log = logging.getLogger(__name__)
CHECKS_A_SECOND = 15
"""Each takes at most two requests, of the 50 a second that Discord allows the whole bot."""
PATIENCE_SECONDS = 3
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 5, 3_600
_CAUSES = {
    50001: "I lack the applications.commands scope in this server, so invite me again with the link in my log",
    30032: "this server has as many commands as Discord allows",
    30034: "this server has used up Discord's 200 new commands for today",
}


class Syncer:
    """A scope is a server's id, or GLOBAL. One is overwritten only when its commands differ from those declared."""

    def __init__(self, client: discord.Client, service: Service) -> None:
        self._client, self._service = client, service
        self._locks: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._scopes = Scopes(service.engine.env)
        self._unchecked: set[int] = set()
        self._priority: dict[int, float] = {}
        self._retries: dict[int, tuple[int, asyncio.TimerHandle]] = {}
        self._worker: asyncio.Task[None] | None = None
        self._tasks: set[asyncio.Task[Any]] = set()

    async def start(self) -> None:
        self._priority = {**await self._service.read(servers.last_played), GLOBAL: math.inf}
        await self.sync_now(GLOBAL)

    async def sync_now(self, server: int) -> str | None:
        """Go ahead of the queue, and wait only briefly. If the commands are not right by then, give the cause."""
        self._unchecked.discard(server)
        syncing = self._spawn(self._sync(server))
        await asyncio.wait([syncing], timeout=PATIENCE_SECONDS)
        return syncing.result() if syncing.done() else "Discord is slow to take them"

    def check_soon(self, server: int) -> None:
        """Join the queue, in which those that played last come first."""
        self._unchecked.add(server)
        if self._worker is None or self._worker.done():
            self._worker = self._spawn(self._work())

    def prefer(self, server: int) -> None:
        """Someone is playing there now. That may be the first sign of a server that has the commands and no bot."""
        if server not in self._locks:
            self.check_soon(server)
        self._priority[server] = math.inf

    def forget(self, server: int) -> None:
        self._unchecked.discard(server)
        if retry := self._retries.pop(server, None):
            retry[1].cancel()

    def close(self) -> None:
        for server in list(self._retries):
            self.forget(server)
        for task in self._tasks:
            task.cancel()

    def _spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _work(self) -> None:
        while self._unchecked:
            server = max(self._unchecked, key=lambda server: self._priority.get(server, 0))
            self._unchecked.remove(server)
            self._spawn(self._sync(server))  # Not awaited, since Discord may make one server wait for hours.
            await asyncio.sleep(1 / CHECKS_A_SECOND)

    async def _sync(self, server: int) -> str | None:
        cause = await self._attempt(server)
        seconds = FIRST_RETRY_SECONDS
        if earlier := self._retries.pop(server, None):
            earlier[1].cancel()
            seconds = min(earlier[0] * 4, LONGEST_RETRY_SECONDS)
        if cause:
            self._retries[server] = (seconds, asyncio.get_running_loop().call_later(seconds, self.check_soon, server))
        return cause

    async def _attempt(self, server: int) -> str | None:
        try:
            async with self._locks[server]:
                await self._put_if_changed(server)
        except discord.HTTPException as error:
            cause = _CAUSES.get(error.code, f"Discord answered with error {error.status}")
        except (aiohttp.ClientError, OSError):
            cause = "Discord could not be reached"
        except (StorageError, Refusal) as error:
            cause = str(error).removesuffix(".")
        else:
            return None
        log.warning("Could not sync the commands of %s: %s.", f"server {server}" if server else "every server", cause)
        return cause

    async def _put_if_changed(self, server: int) -> None:
        scope = await self._service.read(partial(self._scopes.read, server=server))
        if scope.digest == scope.synced and scope.is_like(await self._fetch(server)):
            return
        commands = await self._service.read(partial(self._scopes.commands, scope=scope))
        payload: Any = commands
        application, http = self._client.application_id or 0, self._client.http
        await self._note(server, "unsure")  # A request that seems to fail may still have been carried out.
        if server == GLOBAL:
            await http.bulk_upsert_global_commands(application, payload)
        else:
            await http.bulk_upsert_guild_commands(application, server, payload)
        await self._note(server, scope.digest)
        log.info("Synced %d commands to %s.", len(commands), f"server {server}" if server else "every server")

    async def _fetch(self, server: int) -> Any:
        """The digest is not proof: Discord deletes a server's commands with the bot, even if it is soon added again."""
        application, http = self._client.application_id or 0, self._client.http
        if server == GLOBAL:
            return await http.get_global_commands(application)
        return await http.get_guild_commands(application, server)

    async def _note(self, server: int, digest: str) -> None:
        if server == GLOBAL:
            await self._service.write(partial(servers.set_meta, name="synced", value=digest))
        else:
            await self._service.write(partial(servers.set_synced, server=server, digest=digest))
