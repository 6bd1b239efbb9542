"""Finding the public messages that offer closed questions, to have those taken off. Their buttons are refused anyway,
so this may fail, and nothing waits for it."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Collection, Iterable
from dataclasses import dataclass, field
from functools import partial

import discord

from rollkeep.discord_bot import views
from rollkeep.discord_bot.delivery import DELIVERY_ERRORS, Sent, describe
from rollkeep.engine import controls
from rollkeep.engine.requests import Origin
from rollkeep.engine.responses import WAITING, Effects
from rollkeep.engine.saved.campaign import Campaign
from rollkeep.engine.saved.documents import QUESTIONS
from rollkeep.service.service import Service
from rollkeep_storage import campaigns, posted_buttons
from rollkeep_storage.errors import StorageError
from rollkeep_storage.posted_buttons import Posted
from rollkeep_storage.store import Database

log = logging.getLogger(__name__)
EDITS_A_SECOND, CHANNEL_SECONDS, DRAIN_SECONDS, MOST_RECENT = 10, 1.0, 3.0, 1_000
TakeOff = Callable[[int, int, Collection[str], discord.Message | None], Awaitable[None]]


@dataclass
class _Edit:
    controls: set[str] = field(default_factory=set)
    message: discord.Message | None = None
    """The message as it was tapped, where the bot may not read it again."""


class Withdrawals:
    def __init__(self, service: Service, take_off: TakeOff) -> None:
        self._service, self._take_off = service, take_off
        # A question can close while its message is still on its way to Discord, or its row to the database.
        self._just_posted: deque[Posted] = deque(maxlen=MOST_RECENT)
        self._just_closed: deque[str] = deque(maxlen=MOST_RECENT)
        self._due: dict[int, dict[int, _Edit]] = {}
        """By channel, then by message."""
        self._held: dict[int, float] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._pace = asyncio.Lock()

    def remember(self, channel: int, sent: Iterable[Sent]) -> None:
        """Note the questions that these messages offer in public."""
        for post, message in sent:
            for control in () if post.private else post.controls:
                if ":/" not in control:
                    posted = Posted(controls.read(control).campaign or 0, control, channel, message.id)
                    self._just_posted.append(posted)
                    self._service.writer.ride_along(partial(posted_buttons.add, posted=posted))
                    if control in self._just_closed:
                        self.add(channel, message.id, [control])

    def add(self, channel: int, message: int, gone: Iterable[str]) -> None:
        self._edit(channel, message).controls.update(gone)

    def hold(self, channel: int, seconds: float) -> None:
        """Make no edit in a channel for a while."""
        self._held[channel] = asyncio.get_running_loop().time() + seconds

    async def follow(self, origin: Origin, effects: Effects, tapped: discord.Message | None, done: int | None) -> None:
        """Have what a command withdrew taken off the message that was tapped, and off all others that offered it.

        `done` is one that has lost it already, as it grew.
        """
        gone = effects.withdrawn
        self._just_closed += gone
        try:
            stored = await self._service.read(partial(posted_buttons.of_controls, controls=gone))
        except (StorageError, TimeoutError) as error:
            log.warning("Could not look up withdrawn buttons: %s.", error)
            stored = []
        board = effects.stale_board.message if effects.stale_board else None  # It is drawn again, whole.
        may_edit = origin.permissions.allow("edit")
        may_read = origin.permissions.allow("reply")
        if tapped and not tapped.flags.ephemeral and tapped.id not in (board, done) and may_edit:
            edit = self._edit(origin.channel, tapped.id)
            edit.controls.update(gone)
            edit.message = None if may_read else tapped
            if not may_read:  # It may have been tapped before an earlier edit landed, which this one must not undo.
                edit.controls.update(views.read(tapped).controls.intersection(self._just_closed))
        for posted in (*stored, *(each for each in self._just_posted if each.control in gone)):
            if posted.message not in (board, done) and (may_read or posted.channel != origin.channel):
                self.add(posted.channel, posted.message, [posted.control])
        if done:
            self._service.writer.ride_along(partial(posted_buttons.remove, controls=gone, message=done))

    async def close(self) -> None:
        if self._due:
            await asyncio.wait(self._tasks, timeout=DRAIN_SECONDS)
        for task in self._tasks:
            task.cancel()

    def _edit(self, channel: int, message: int) -> _Edit:
        """The edit that is due for a message. All that is withdrawn before its turn comes is part of it."""
        if channel not in self._due:
            self._due[channel] = {}
            self._tasks.add(task := asyncio.create_task(self._work_through(channel)))
            task.add_done_callback(self._tasks.discard)
        return self._due[channel].setdefault(message, _Edit())

    async def _work_through(self, channel: int) -> None:
        """The newest message first, since it is the one on the screen."""
        try:
            while due := self._due[channel]:
                if until := self._held.pop(channel, None):
                    await asyncio.sleep(until - asyncio.get_running_loop().time())
                    continue
                await self._pace.acquire()
                asyncio.get_running_loop().call_later(1 / EDITS_A_SECOND, self._pace.release)
                message = max(due)
                try:
                    await self._strip(channel, message, due.pop(message))
                except (*DELIVERY_ERRORS, StorageError) as error:
                    log.info("Withdrawn buttons stay in channel %s (%s).", channel, describe(error))
                await asyncio.sleep(CHANNEL_SECONDS)
        finally:
            del self._due[channel]

    async def _strip(self, channel: int, message: int, edit: _Edit) -> None:
        if gone := await self._service.read(partial(_still_closed, closed=edit.controls)):
            self._service.writer.ride_along(partial(posted_buttons.remove, controls=gone, message=message))
            await self._take_off(channel, message, gone, edit.message)


def _still_closed(db: Database, closed: set[str]) -> set[str]:
    """An undo opens a question again under its old id, and its old buttons then work."""
    rows = campaigns.live_among(db, {controls.read(control).campaign or 0 for control in closed - {WAITING}})
    return closed - {
        controls.of_question(row.id, question)
        for row in rows
        for question in Campaign(db, row).documents.open(QUESTIONS)
    }
