"""Noticing which servers have removed the bot, and deleting their data after the grace period.

A server that the gateway does not list may still have the commands without the bot member. So only Discord's own word
counts as removal, and it is asked again before anything is deleted.
"""

import asyncio
import logging
from functools import partial

import discord

from rollkeep.discord_bot.command_sync import Syncer
from rollkeep.discord_bot.delivery import DELIVERY_ERRORS, code_of, describe
from rollkeep.service.service import Service
from rollkeep_storage import scan_drafts, servers, uploads
from rollkeep_storage.errors import StorageError
from rollkeep_storage.servers import GRACE_DAYS

log = logging.getLogger(__name__)
QUESTIONS_A_SECOND = 5
NOT_INSTALLED = (10004, 50001)


class Removals:
    def __init__(self, client: discord.Client, service: Service, syncer: Syncer) -> None:
        self._client, self._service, self._syncer = client, service, syncer
        self._removed: set[int] = set()
        """The marks in the database, kept here so that an interaction costs no query."""

    @property
    def _now(self) -> int:
        return int(self._service.engine.env.clock())

    async def load(self) -> None:
        self._removed = set(await self._service.read(partial(servers.ids, removed=True)))

    async def removed(self, server: int) -> None:
        log.info("Removed from server %s. Its data goes in %d days, unless I am added again.", server, GRACE_DAYS)
        self._syncer.forget(server)
        self._removed.add(server)
        await self._service.write(partial(servers.mark_removed, server=server, at=self._now))

    async def alive(self, server: int) -> None:
        if server in self._removed:
            self._syncer.check_soon(server)
            try:
                await self._service.write(partial(servers.mark_present, server=server))
                self._removed.discard(server)
            except StorageError as error:
                log.error("Could not note that server %s is back: %s.", server, error)

    async def check_unlisted(self) -> None:
        """Ask after each server that has data and that the gateway does not list."""
        for server in await self._service.read(partial(servers.ids, removed=False)):
            if self._client.get_guild(server) is None:
                match await self._is_installed(server):
                    case True:
                        self._syncer.check_soon(server)
                    case False:
                        await self.removed(server)

    async def purge(self) -> None:
        await self._service.write(*(partial(kept.expire, now=self._now) for kept in (uploads, scan_drafts)))
        cut_off = self._now - GRACE_DAYS * 86_400
        for server in await self._service.read(partial(servers.removed_before, at=cut_off)):
            match await self._is_installed(server):
                case True:
                    await self.alive(server)
                case False:
                    await self._service.write(partial(servers.delete_if_removed, server=server, before=cut_off))
                    log.info("Deleted the data of server %s.", server)

    async def _is_installed(self, server: int) -> bool | None:
        """Discord lists a server's commands only to an application that is installed there. None if it did not say."""
        await asyncio.sleep(1 / QUESTIONS_A_SECOND)
        try:
            await self._client.http.get_guild_commands(self._client.application_id or 0, server)
        except DELIVERY_ERRORS as error:
            if code_of(error) in NOT_INSTALLED:
                return self._client.get_guild(server) is not None
            log.warning("Could not ask Discord about server %s (%s).", server, describe(error))
            return None
        return True
