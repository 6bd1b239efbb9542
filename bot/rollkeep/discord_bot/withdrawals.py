"""Taking the buttons of closed questions off the public messages that have them. They are refused anyway, so this may
fail, and nothing waits for it."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from functools import partial

import discord

from rollkeep.discord_bot import views
from rollkeep.discord_bot.delivery import DELIVERY_ERRORS, Sent, describe, take_off
from rollkeep.engine import controls
from rollkeep.engine.requests import Origin
from rollkeep.engine.responses import Effects
from rollkeep.engine.saved.campaign import Campaign
from rollkeep.engine.saved.documents import QUESTIONS
from rollkeep.service.service import Service
from rollkeep_storage import campaigns, posted_buttons
from rollkeep_storage.errors import StorageError
from rollkeep_storage.posted_buttons import Posted
from rollkeep_storage.store import Database

log = logging.getLogger(__name__)
EDITS_A_SECOND, CHANNEL_SECONDS, DRAIN_SECONDS, MOST_RECENT = 10, 1.0, 3.0, 1_000


@dataclass
class _Edit:
    controls: set[str] = field(default_factory=set)
    message: discord.Message | None = None
    """The message as it was tapped, where the bot may not read it again."""


class Withdrawals:
    def __init__(self, client: discord.Client, service: Service) -> None:
        self._client, self._service = client, service
        # A question can close while its message is still on its way to Discord, or its row to the database.
        self._just_posted: deque[Posted] = deque(maxlen=MOST_RECENT)
        self._just_closed: deque[str] = deque(maxlen=MOST_RECENT)
        self._due: dict[int, dict[int, _Edit]] = {}
        """By channel, then by message."""
        self._tasks: set[asyncio.Task[None]] = set()
        self._pace = asyncio.Lock()

    def remember(self, channel: int, sent: Iterable[Sent]) -> None:
        """Note the questions that these messages offer in public."""
        for post, message in sent:
            for control in () if post.private else post.controls:
                if ":/" not in control:
                    posted = Posted(controls.read(control).campaign or 0, control, channel, message)
                    self._just_posted.append(posted)
                    self._service.writer.ride_along(partial(posted_buttons.add, posted=posted))
                    if control in self._just_closed:
                        self._edit(channel, message).controls.add(control)

    async def follow(self, origin: Origin, effects: Effects, tapped: discord.Message | None) -> None:
        """Have what a command withdrew taken off the message that was tapped, and off all others that offered it."""
        if not (gone := effects.withdrawn):
            return
        self._just_closed += gone
        try:
            stored = await self._service.read(partial(posted_buttons.of_controls, controls=gone))
        except (StorageError, TimeoutError) as error:
            log.warning("Could not look up withdrawn buttons: %s.", error)
            stored = []
        board = effects.stale_board.message if effects.stale_board else None  # It is drawn again, whole.
        may_edit = origin.permissions.allow("edit")
        may_read = origin.permissions.allow("reply")
        if tapped and not tapped.flags.ephemeral and tapped.id != board and may_edit:
            edit = self._edit(origin.channel, tapped.id)
            edit.controls.update(gone)
            edit.message = None if may_read else tapped
            if not may_read:  # It may have been tapped before an earlier edit landed, which this one must not undo.
                edit.controls.update(views.controls_on(tapped).intersection(self._just_closed))
        for posted in (*stored, *(each for each in self._just_posted if each.control in gone)):
            if posted.message != board and (may_read or posted.channel != origin.channel):
                self._edit(posted.channel, posted.message).controls.add(posted.control)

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
        gone = await self._service.read(partial(_still_closed, closed=edit.controls))
        if not gone:
            return
        self._service.writer.ride_along(partial(posted_buttons.remove, controls=gone, message=message))
        place = self._client.get_partial_messageable(channel).get_partial_message(message)
        change = partial(place.edit, allowed_mentions=discord.AllowedMentions.none())
        await take_off(change, edit.message or await place.fetch(), among(gone))


def among(withdrawn: Collection[str]) -> Callable[[str], bool]:
    """Tells these controls and their Back buttons from all others."""
    questions = {controls.read(control).question for control in withdrawn} - {None}
    return lambda control: control in withdrawn or _backs_out_of(control) in questions


def _backs_out_of(control: str) -> str | None:
    read = controls.read(control)
    return read.options.get("choice") if read.command == "_back" else None


def _still_closed(db: Database, closed: set[str]) -> set[str]:
    """An undo opens a question again under its old id, and its old buttons then work."""
    rows = campaigns.live_among(db, {controls.read(control).campaign or 0 for control in closed})
    return closed - {
        controls.of_question(row.id, question)
        for row in rows
        for question in Campaign(db, row).documents.open(QUESTIONS)
    }
