"""The discord.py client: each event is handed to the engine, and its response to Discord."""

import asyncio
import contextlib
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import discord
from discord.ext import tasks

from rollkeep.discord_bot import announcements, permissions
from rollkeep.discord_bot.boards import Boards
from rollkeep.discord_bot.command_sync import Syncer
from rollkeep.discord_bot.delivery import DELIVERY_ERRORS, Sent, post_response
from rollkeep.discord_bot.inline_rolls import answer_post, read_post
from rollkeep.discord_bot.interactions import is_a_form_with_files, read_request
from rollkeep.discord_bot.panels import Panels
from rollkeep.discord_bot.removals import Removals
from rollkeep.discord_bot.responder import Responder
from rollkeep.discord_bot.scopes import GLOBAL
from rollkeep.discord_bot.visits import Visits
from rollkeep.engine.engine import APOLOGY
from rollkeep.engine.requests import Invoke, Origin, Request, system_request
from rollkeep.engine.responses import Response, refusal
from rollkeep.service.scan_queue import is_a_scan
from rollkeep.service.service import Service
from rollkeep.service.workers import JOB_SECONDS
from rollkeep_storage import journal, servers
from rollkeep_storage.errors import StorageError
from rollkeep_storage.store import Database
from rollkeep_tables.errors import Refusal

log = logging.getLogger(__name__)
BACKGROUND_SECONDS, DRAIN_SECONDS = 20, JOB_SECONDS + 5
REMOVAL_CHECK_HOURS = 6


class Bot(discord.Client):
    def __init__(self, service: Service, **options: Any) -> None:
        options.setdefault("intents", discord.Intents(guilds=True, guild_messages=True))
        super().__init__(allowed_mentions=discord.AllowedMentions.none(), max_messages=None, **options)
        self.service = service
        self.syncer, self.boards = Syncer(self, service), Boards(self, service)
        self.removals = Removals(self, service, self.syncer)
        self.visits = Visits(self, service)
        self._panels = Panels()
        self._in_flight: set[asyncio.Task[Any]] = set()
        self._stopping = False
        self._answered: deque[tuple[int, str]] = deque()

    # Starting and stopping

    async def setup_hook(self) -> None:
        application = self.application_id or 0
        await self.service.write(partial(servers.claim, application=application))
        scopes = ("bot", "applications.commands")
        link = discord.utils.oauth_url(application, permissions=permissions.WANTED, scopes=scopes)
        log.info("Invite link: %s", link)
        await self.removals.load()
        await self.syncer.start()

    async def on_ready(self) -> None:
        log.info(
            "Ready in %d servers, with: %s.", len(self.guilds), ", ".join(self.service.catalog.expansions) or "no games"
        )
        for loop in (self._run_background, self._check_removals):
            if not loop.is_running():
                loop.start()

    async def stop(self) -> None:
        """Finish what is in flight, then disconnect."""
        self._stopping = True
        self._run_background.cancel()
        self._check_removals.cancel()
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=DRAIN_SECONDS)
        self.syncer.close()
        await asyncio.gather(self.boards.close(), self.visits.withdrawals.close())
        await self.close()

    @tasks.loop(seconds=BACKGROUND_SECONDS)
    async def _run_background(self) -> None:
        await _try_each(self._remind, self.service.writer.catch_up)

    @tasks.loop(hours=REMOVAL_CHECK_HOURS)
    async def _check_removals(self) -> None:
        await _try_each(self.removals.check_unlisted, self.removals.purge)

    # Servers and channels

    async def on_guild_available(self, guild: discord.Guild) -> None:
        """Each login brings this for every server, and anything may have happened while the bot was away."""
        self.syncer.check_soon(guild.id)
        await self.removals.alive(guild.id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.syncer.prefer(guild.id)
        await self.on_guild_available(guild)
        if welcome := await announcements.welcome(self.service, guild):
            await self._announce(*welcome)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.removals.removed(guild.id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.service.handle(system_request(channel.guild.id, channel.id, "_channel_gone"))

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.service.handle(system_request(event.guild_id, event.thread_id, "_channel_gone"))

    # Posting unasked

    async def _remind(self) -> None:
        async for reminder in announcements.reminders(self, self.service):
            await self._announce(*reminder)

    async def _announce(self, origin: Origin, response: Response) -> None:
        """Nobody asked, so a private message has no reader."""
        public = replace(response, messages=[message for message in response.messages if not message.private])
        await self.visits.expect(origin.channel, response)
        self.visits.note(origin, response, sent := await post_response(self, origin, public))
        await self._follow_through(origin, response, sent)

    # Play

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        respond = self._suggest if interaction.type is discord.InteractionType.autocomplete else self._answer
        with self._tracked():
            await respond(interaction)
            if interaction.guild_id:
                self.syncer.prefer(interaction.guild_id)
                await self.removals.alive(interaction.guild_id)

    async def on_message(self, message: discord.Message) -> None:
        """Edits are never listened to, so they cannot roll again."""
        if message.author != self.user:
            self.visits.scroll(message.channel.id)
        if self.user and (request := read_post(message, self.user)):
            with self._tracked():
                response = await self._handle(request)
                answer = await answer_post(self, message, request.origin, response)
                self.visits.note(request.origin, response, answer)
                await self._follow_through(request.origin, response, answer)

    async def _suggest(self, interaction: discord.Interaction) -> None:
        with contextlib.suppress(Refusal, *DELIVERY_ERRORS):
            names = (await self.service.handle(await read_request(interaction))).suggestions
            await interaction.response.autocomplete([discord.app_commands.Choice(name=n, value=n) for n in names])

    async def _answer(self, interaction: discord.Interaction) -> None:
        panel = self._panels.of(interaction.message)
        responder = Responder(interaction, panel, self.visits)
        with contextlib.ExitStack() as panels_turn:
            if panel:
                await panel.turn.acquire()
                panels_turn.callback(panel.turn.release)
            if is_a_form_with_files(interaction):
                responder.expect_a_wait()
                panels_turn.close()
            try:
                request = await read_request(interaction)
                if is_a_scan(request) or self._has_secrets(request):
                    responder.expect_secrets()
                response = await self._handle(request, responder)
            except Refusal as mistake:
                await responder.send(refusal(str(mistake)))
                return
            except Exception:
                log.exception("A bug in interaction %s.", interaction.id)
                await responder.send(refusal(APOLOGY))
                return
            sent = await responder.send_outcome(request.origin, response, panels_turn.close)
        if trouble := await self._follow_through(request.origin, response, sent, interaction.message):
            await responder.tell(trouble)

    async def _handle(self, request: Request, responder: Responder | None = None) -> Response:
        if self._stopping:
            return refusal("I am restarting, so nothing was changed. Try again in a moment.")
        response = await self.service.handle(request, responder.expect if responder else None)
        await self.visits.expect(request.origin.channel, response)
        if response.effects.resync and (cause := await self.syncer.sync_now(request.origin.server)):
            response.messages[-1].blocks.append(
                f"⚠ The slash commands here are not updated yet: {cause}. I will keep trying."
            )
        return response

    async def _follow_through(
        self, origin: Origin, response: Response, sent: list[Sent], tapped: discord.Message | None = None
    ) -> str:
        """Gives anything more to tell the member."""
        message = next((message.id for post, message in sent if not post.private), None)
        if response.event and message and not response.effects.repeated:
            self._answered.append((message, origin.interaction))
            self.service.writer.ride_along(self._note_answers)
        if response.effects.withdrawn:
            await self.visits.withdrawals.follow(origin, response.effects, tapped, message)
        return await self.boards.follow(origin, response, message)

    def _note_answers(self, db: Database) -> None:
        """On the writer's thread. The first call of a commit notes them all."""
        journal.note_messages(db, [self._answered.popleft() for _ in range(len(self._answered))])

    def _has_secrets(self, request: Request) -> bool:
        if not isinstance(request, Invoke) or (found := self.service.catalog.command(request.path)) is None:
            return False
        secret = {parameter.name for parameter in found[1].parameters if parameter.option.secret}
        may_be_secret = request.path.startswith(("map ", "table ", "expansions "))  # Only running it tells.
        return bool(may_be_secret or request.options.get("hidden") or secret & request.options.keys())

    @contextlib.contextmanager
    def _tracked(self) -> Iterator[None]:
        task = asyncio.current_task()
        assert task is not None
        self._in_flight.add(task)
        try:
            yield
        finally:
            self._in_flight.discard(task)


class ShardedBot(Bot, discord.AutoShardedClient):
    """Opens as many connections as Discord recommends."""

    def __init__(self, service: Service, **options: Any) -> None:
        super().__init__(service, **options)
        self._connection.parsers["READY"] = self._parse_ready

    def _parse_ready(self, ready: Any) -> None:
        """After a new login, discord.py would keep the servers that removed the bot while the shard was down."""
        listed = {int(guild["id"]) for guild in ready["guilds"]}
        for guild in list(self.guilds):
            if guild.shard_id == ready["shard"][0] and guild.id not in listed:
                self._connection.parse_guild_delete({"id": guild.id, "unavailable": False})
        self._connection.parse_ready(ready)
        if self.is_ready():
            self.syncer.check_soon(GLOBAL)

    async def on_shard_disconnect(self, shard: int) -> None:
        log.info("Shard %d is reconnecting.", shard)

    async def on_shard_connect(self, shard: int) -> None:
        log.info("Shard %d is connected.", shard)

    on_shard_resumed = on_shard_connect


async def _try_each(*jobs: Callable[[], Awaitable[None]]) -> None:
    """An exception would end a background loop for good."""
    for job in jobs:
        try:
            await job()
        except Exception as error:
            log.error("A background task failed: %s.", error, exc_info=not isinstance(error, StorageError))
