"""Answering one interaction: exactly once, within three seconds, and to the right audience."""

import asyncio
import contextlib
import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, cast

import discord

from rollkeep.discord_bot import layout, permissions, views
from rollkeep.discord_bot.delivery import (
    ACKNOWLEDGED_ALREADY,
    DELIVERY_ERRORS,
    LOCKED,
    Sent,
    code_of,
    describe,
    post_all,
    send_post,
    take_off,
    with_text_fallback,
)
from rollkeep.discord_bot.panels import Panel
from rollkeep.discord_bot.parts import Post
from rollkeep.discord_bot.visits import Visits, may_grow
from rollkeep.engine.requests import Origin
from rollkeep.engine.responses import AS_PROMPT, Message, Response, refusal

log = logging.getLogger(__name__)
DEFER_SECONDS = 1.5
UNANSWERABLE = (10062, 10015, 50027, LOCKED)
"""The interaction has expired, or its thread is locked."""


class Responder:
    """Most commands are answered in one request. One that is slow, or has a file to upload, is deferred first.

    A private message that was tapped is updated in place, so that a panel's next step replaces it. A move that is
    made by a tap grows the channel's latest message of play, if it can.
    """

    def __init__(self, interaction: discord.Interaction, panel: Panel | None, visits: Visits) -> None:
        self._interaction, self._visits = interaction, visits
        self._panel = panel if panel and not panel.holds_a_file else None
        """The private message that was tapped, for as long as the answer may be an edit of it."""
        self._is_in_place = bool(self._panel)
        """Whether it is to be acknowledged with no placeholder, since the answer may be an edit."""
        self._follows_a_secret = panel is not None
        """Whether a public answer would show as a reply to a private message."""
        self._has_secrets = self._acknowledged = self._expired = False
        self._deferring: asyncio.Task[None] | None = None
        self._placeholder_is_private: bool | None = None
        """None while no placeholder is up."""
        self._timer = asyncio.get_running_loop().call_later(DEFER_SECONDS, self._defer_meanwhile)

    def expect_secrets(self) -> None:
        """Anyone who can see a placeholder can see the options that were typed."""
        self._has_secrets = True

    def expect_a_wait(self) -> None:
        """For minutes of work: a private placeholder shows that it has begun, where an edit in place would not."""
        self._has_secrets, self._is_in_place, self._panel = True, False, None

    def expect(self, response: Response) -> None:
        """Its pictures may take a while, but its audience is known."""
        self._has_secrets = any(message.private for message in response.messages)
        self._is_in_place |= bool(self._interaction.message and response.effects.in_play)

    async def send_outcome(self, origin: Origin, response: Response, free_panel: Callable[[], None]) -> list[Sent]:
        """`send`, for a request that has been run. A panel's next tap need not wait for the channel's message."""
        tapped = self._interaction.message
        if not (tapped and response.effects.in_play and may_grow(origin.permissions)):
            self._visits.note(origin, response, sent := await self.send(response))
            return sent
        public = replace(response, messages=[message for message in response.messages if not message.private])
        # The channel's message may be off the screen, above the panel, which therefore shows the move too.
        echoing = asyncio.create_task(self.send(layout.echo(response))) if tapped.flags.ephemeral else None
        if echoing:
            echoing.add_done_callback(lambda _: free_panel())
        async with self._visits.turn(origin.channel):
            sent = await self._grow(origin, public)
            if echoing and not sent:
                await echoing
                self._panel = None
            sent = sent or await self.send(public)
            self._visits.note(origin, response, sent)
        if echoing:
            await echoing
        elif private := [message for message in response.messages if message.private and _adds_to(sent, message)]:
            sent += await self.send(replace(response, messages=private, event=None))
        return sent

    async def send(self, response: Response) -> list[Sent]:
        """Deliver as much of the response as Discord takes, and give what arrived."""
        is_next_step = response.ok and not response.effects.repeated and any(m.private for m in response.messages[:1])
        if response.effects.pin:
            posts = [layout.board(m) for m in response.messages if not m.private][:1]
        else:
            over_v2 = bool(is_next_step and self._panel and self._panel.message.flags.components_v2)
            posts = await layout.lay_out(response, over_v2=over_v2)
        await self._stop_timer()
        if response.dialog and not self._acknowledged:
            try:
                await self._interaction.response.send_modal(views.modal(response.dialog))
            except DELIVERY_ERRORS as error:
                self._note_failure(error, response)
            return []
        if response.dialog and not posts:
            posts = layout.posts(refusal("I was too slow to open that form. Try again."))
        if self._panel and await self._update_panel(self._panel, response, posts[0] if is_next_step else None):
            posts = posts[1:]
        sent = [Sent(post, message) for post in posts if (message := await self._deliver(post, response))]
        if len(sent) < len(posts) and not response.effects.repeated:
            await self.tell(
                f"Discord did not take all of my answer. {_fate(response)} /pending has any open questions."
            )
        return sent

    async def tell(self, text: str) -> None:
        """Add a private word after the response."""
        if not self._expired:
            with contextlib.suppress(*DELIVERY_ERRORS):
                await self._answer(layout.posts(refusal(text))[0])

    async def _grow(self, origin: Origin, response: Response) -> list[Sent]:
        """Gives nothing if the response needs a message of its own, as it does whenever the edit fails."""
        visit, tapped = await self._visits.latest(self._interaction, response), self._interaction.message
        if not (tapped and visit and (post := visit.grown_by(response))):
            return []
        if not tapped.flags.ephemeral:
            await self._stop_timer()
            if not self._acknowledged and (post.is_heavy or tapped.id != visit.message):
                await self._defer(private=False)
        is_tapped = tapped.id == visit.message
        if self._placeholder_is_private is not None or not (is_tapped or _may_post(self._interaction, post)):
            return []
        try:
            edit = self._edit_tapped if is_tapped else partial(self._visits.edit, origin.channel, visit.message)
            return [Sent(post, await edit(**views.to_edit(post)))]
        except DELIVERY_ERRORS as error:
            log.info("A message in channel %s could not grow (%s).", origin.channel, describe(error))
            return []

    async def _stop_timer(self) -> None:
        self._timer.cancel()
        if self._deferring:
            await self._deferring

    async def _update_panel(self, panel: Panel, response: Response, post: Post | None) -> bool:
        """Replace the tapped message with a post, and say so, or else take its withdrawn buttons off."""
        if panel.holds_a_file:  # The tap before this one has put it there.
            return False
        if post and post.is_heavy and not self._acknowledged:
            await self._defer(private=True)
        edited: discord.Message | None
        try:
            if post:
                edited = await with_text_fallback(lambda post: self._edit_tapped(**views.to_edit(post)), post)
            else:
                edited = await take_off(self._edit_tapped, panel.message, response.effects.withdrawn)
        except DELIVERY_ERRORS as error:
            self._note_failure(error, response)
            return False
        panel.message = edited or panel.message
        return post is not None

    async def _edit_tapped(self, **changes: Any) -> discord.Message:
        """Gives the message as it is now."""
        if self._acknowledged:
            return await self._interaction.edit_original_response(**changes)
        answer = await self._interaction.response.edit_message(**changes)
        self._acknowledged = True
        return cast(discord.Message, answer and answer.resource)

    async def _deliver(self, post: Post, response: Response) -> discord.Message | None:
        self._follows_a_secret |= post.private and (not self._acknowledged or self._placeholder_is_private is not None)
        is_posted = self._follows_a_secret and not (post.private or response.effects.repeated)
        if is_posted and _may_post(self._interaction, post):
            if not self._acknowledged:
                self._is_in_place = True
                await self._defer(private=True)
            if message := await self._post_in_channel(post):
                return message
        while not self._expired:
            try:
                return await send_post(self._answer, post)
            except DELIVERY_ERRORS as error:
                self._note_failure(error, response)
                if code_of(error) != ACKNOWLEDGED_ALREADY or self._acknowledged or response.effects.repeated:
                    break
                self._acknowledged = True  # An earlier try arrived after all, so this must be a follow-up.
        if not self._expired or post.private or not response.event or response.effects.repeated:
            return None
        # It is too late to answer, but the game has moved on and the next player must hear of it.
        return (
            await self._post_in_channel(post) if permissions.of_interaction(self._interaction).allow("post") else None
        )

    async def _post_in_channel(self, post: Post) -> discord.Message | None:
        sent = await post_all(self._interaction.client, self._interaction.channel_id or 0, [post])
        return sent[0].message if sent else None

    async def _answer(self, post: Post) -> discord.Message:
        interaction = self._interaction
        if post.is_heavy and not self._acknowledged:
            await self._defer(private=post.private)
        if not self._acknowledged:
            answer = await interaction.response.send_message(ephemeral=post.private, **views.to_send(post))
            self._acknowledged = True
            return cast(discord.Message, answer.resource)
        await self._clear_placeholder_for(post)
        message: discord.Message
        if post.is_v2 and self._placeholder_is_private is not None:  # Only an edit can give a placeholder that flag.
            message = await interaction.edit_original_response(**views.to_edit(post))
        else:
            message = await interaction.followup.send(ephemeral=post.private, wait=True, **views.to_send(post))
        self._placeholder_is_private = None
        return message

    async def _clear_placeholder_for(self, post: Post) -> None:
        """A follow-up would be an edit of the placeholder, which keeps its audience and pings nobody."""
        suits_audience = self._placeholder_is_private == post.private
        if self._placeholder_is_private is None or (suits_audience and not post.pings):
            return
        try:
            await self._interaction.delete_original_response()
            self._placeholder_is_private = None
        except DELIVERY_ERRORS:
            if not suits_audience:  # A silent post is better than none, but a secret must not be shown.
                raise

    def _defer_meanwhile(self) -> None:
        self._deferring = asyncio.create_task(self._defer(private=self._has_secrets))

    async def _defer(self, *, private: bool) -> None:
        """If this fails, the first post tries to acknowledge for itself."""
        try:
            await self._interaction.response.defer(thinking=not self._is_in_place, ephemeral=private)
        except DELIVERY_ERRORS as error:
            if code_of(error) != ACKNOWLEDGED_ALREADY:  # Which a retry is told, if the first try did arrive.
                return
        self._acknowledged, self._placeholder_is_private = True, None if self._is_in_place else private

    def _note_failure(self, error: Exception, response: Response) -> None:
        log.warning("Could not answer interaction %s (%s). %s", self._interaction.id, describe(error), _fate(response))
        self._expired = code_of(error) in UNANSWERABLE


def _may_post(interaction: discord.Interaction, post: Post) -> bool:
    allowed = permissions.of_interaction(interaction)
    return allowed.allow("post") and (allowed.allow("attach") or not post.is_heavy)


def _adds_to(sent: list[Sent], message: Message) -> bool:
    """A question that the channel's message shows already need not be shown again in private."""
    shown = {control for post, _ in sent for control in post.controls}
    is_a_question = all(isinstance(block, str) and block.startswith(AS_PROMPT) for block in message.blocks)
    return not (is_a_question and shown.issuperset(offer.control for offer in message.offers))


def _fate(response: Response) -> str:
    return f"It is event {response.event} in /log." if response.event else "It changed no campaign."
