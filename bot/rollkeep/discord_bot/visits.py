"""The message that each channel's taps grow, and every edit of a message of play.

No text is stored: a message is known from Discord's answer to its last edit, or else read back. A channel's edits take
turns, since discord.py resends one after a 429, and an older one would then land last.
"""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Collection
from functools import partial
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import discord

from rollkeep.discord_bot import growing, views
from rollkeep.discord_bot.delivery import DELIVERY_ERRORS, Sent, describe, take_off
from rollkeep.discord_bot.growing import Visit
from rollkeep.discord_bot.withdrawals import Withdrawals
from rollkeep.engine.journal.events import Event
from rollkeep.engine.permissions import BotPermissions
from rollkeep.engine.requests import Origin
from rollkeep.engine.responses import WAITING, Effects, Response
from rollkeep.service.service import Service
from rollkeep_storage import journal
from rollkeep_storage.errors import StorageError
from rollkeep_storage.journal import EventRow

log = logging.getLogger(__name__)
K = TypeVar("K")
V = TypeVar("V")
MOST_KEPT = 10_000
OLD_SECONDS, OLD_EDIT_SECONDS = 3_600, 2.0
"""Discord takes about three edits in six seconds of a channel's messages that are over an hour old."""
IN_FLIGHT_SECONDS = 20
"""How long another process may take to deliver an event."""


def may_grow(allowed: BotPermissions) -> bool:
    """Without reading a message back, an edit from a stale copy of it could drop a result."""
    return allowed.allow("post") and allowed.allow("edit") and allowed.allow("reply")


class Visits:
    def __init__(self, client: discord.Client, service: Service) -> None:
        self._client, self._service = client, service
        self.withdrawals = Withdrawals(service, self._take_off)
        self._started = self._now
        self._latest: OrderedDict[int, Visit] = OrderedDict()
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._resting: set[int] = set()
        """The channels in which an old message has just been edited."""
        self._own_events: OrderedDict[tuple[int, int], None] = OrderedDict()
        """The latest that this process made, by campaign and number."""

    @property
    def _now(self) -> float:
        return self._service.engine.env.clock()

    def turn(self, channel: int) -> asyncio.Lock:
        return self._turns.setdefault(channel, asyncio.Lock())

    async def expect(self, channel: int, response: Response) -> None:
        """Before a delivery. Edits are held back while another process may be adding the event before to a message."""
        effects = response.effects
        if response.event and not effects.repeated:
            _keep(self._own_events, (effects.campaign, response.event), None)
        if (effects.in_play or effects.withdrawn) and (effects.campaign, effects.follows) not in self._own_events:
            row = await self._event_before(effects)
            if row and Event(row).record["at"] > max(self._started, self._now - IN_FLIGHT_SECONDS):
                self.withdrawals.hold(channel, IN_FLIGHT_SECONDS)

    def scroll(self, channel: int) -> None:
        if visit := self._latest.get(channel):
            visit.room -= 1

    async def latest(self, interaction: discord.Interaction, response: Response) -> Visit | None:
        """In the channel's turn. After a restart it is the message of the event before, if nothing has come since."""
        channel = interaction.channel_id or 0
        if channel in self._latest or not response.event:
            return self._latest.get(channel)
        row = await self._event_before(response.effects)
        if not (row and row.channel == channel and Event(row).record["at"] <= self._started):
            return None
        message, newest = row.message, getattr(interaction.channel, "last_message_id", None) or 0
        if (tapped := interaction.message) and not tapped.flags.ephemeral:
            newest = max(newest, tapped.id)
            if growing.last_event(views.read(tapped)) == row.number:  # A crash may have lost the event's own note.
                message = tapped.id
        if not message:
            return None
        try:
            post = views.read(await self._message(channel, message).fetch())
        except DELIVERY_ERRORS as error:
            log.info("A message in channel %s cannot be read back (%s).", channel, describe(error))
            return None
        visit = Visit(message, post, row.number, growing.SCROLLED_AWAY if newest <= message else 0)
        return self._latest.setdefault(channel, visit) if growing.leads_on(post) else None

    def note(self, origin: Origin, response: Response, sent: list[Sent]) -> None:
        """Follow a response that has been delivered. Its message may be the latest one, grown, or take over from it."""
        channel, before = origin.channel, self._latest.get(origin.channel)
        self.withdrawals.remember(channel, sent)
        public = [message for post, message in sent if not post.private]
        if public and response.effects.in_play and may_grow(origin.permissions):
            visit = growing.visit_after(response, public[-1].id, views.read(public[-1]))
            if before and before.message == visit.message:
                before.post, before.event = visit.post, visit.event
                return
            if growing.leads_on(visit.post) and not (before and before.message > visit.message):
                self._begin(channel, visit, response.effects.withdrawn)
                return
        if before:
            before.pass_over(response)

    async def edit(self, channel: int, message: int, **changes: Any) -> discord.Message:
        """In the channel's turn."""
        if (discord.utils.utcnow() - discord.utils.snowflake_time(message)).total_seconds() > OLD_SECONDS:
            if channel in self._resting:
                await asyncio.sleep(OLD_EDIT_SECONDS)
            self._resting.add(channel)
            asyncio.get_running_loop().call_later(OLD_EDIT_SECONDS, self._resting.discard, channel)
        return await self._message(channel, message).edit(**changes, allowed_mentions=discord.AllowedMentions.none())

    def _begin(self, channel: int, visit: Visit, withdrawn: Collection[str]) -> None:
        """The message before gives up its waiting line, spent buttons, and those such as Play that the new one has."""
        if before := self._latest.pop(channel, None):
            stale = {WAITING, *(control for control in (*visit.post.controls, *withdrawn) if ":/" in control)}
            if growing.without(before.post, stale):
                self.withdrawals.add(channel, before.message, stale)
        _keep(self._latest, channel, visit)

    async def _take_off(self, channel: int, message: int, gone: Collection[str], copy: discord.Message | None) -> None:
        async with self.turn(channel):
            shown = copy or await self._message(channel, message).fetch()
            visit = self._latest.get(channel)
            if (left := growing.without(views.read(shown), gone)) and growing.is_empty(left):
                if visit and visit.message == message:
                    del self._latest[channel]
                await self._message(channel, message).delete()
                return
            edited = await take_off(partial(self.edit, channel, message), shown, gone)
            if edited and visit and visit.message == message:
                visit.post = views.read(edited)

    async def _event_before(self, effects: Effects) -> EventRow | None:
        try:
            return await self._service.read(lambda db: journal.numbered(db, effects.campaign, effects.follows))
        except (StorageError, TimeoutError) as error:
            log.warning("Could not look up an event's message: %s.", error)
            return None

    def _message(self, channel: int, message: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel).get_partial_message(message)


def _keep(recent: OrderedDict[K, V], key: K, value: V) -> None:
    recent[key] = value
    if len(recent) > MOST_KEPT:
        recent.popitem(last=False)
