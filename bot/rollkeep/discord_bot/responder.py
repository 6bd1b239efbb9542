"""Answering one interaction: exactly once, within three seconds, and to the right audience."""

import asyncio
import contextlib
import logging
from typing import Any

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
    take_off,
    with_text_fallback,
)
from rollkeep.discord_bot.panels import Panel
from rollkeep.discord_bot.parts import Post
from rollkeep.discord_bot.withdrawals import among
from rollkeep.engine.responses import Response, refusal

log = logging.getLogger(__name__)
DEFER_SECONDS = 1.5
UNANSWERABLE = (10062, 10015, 50027, LOCKED)
"""The interaction has expired, or its thread is locked."""


class Responder:
    """Most commands are answered in one request. One that is slow, or has a file to upload, is deferred first.

    A private message that was tapped is updated in place, so that a panel's next step replaces it.
    """

    def __init__(self, interaction: discord.Interaction, panel: Panel | None) -> None:
        self._interaction = interaction
        self._panel = panel if panel and not panel.holds_a_file else None
        """The private message that was tapped, for as long as the answer may be an edit of it."""
        self._has_secrets = self._acknowledged = self._expired = False
        self._deferring: asyncio.Task[None] | None = None
        self._placeholder_is_private: bool | None = None
        """None while no placeholder is up."""
        self._timer = asyncio.get_running_loop().call_later(DEFER_SECONDS, self._defer_meanwhile)

    def expect_secrets(self) -> None:
        """Anyone who can see a placeholder can see the options that were typed."""
        self._has_secrets = True

    def expect(self, response: Response) -> None:
        """Its pictures may take a while, but its audience is known."""
        self._has_secrets = any(message.private for message in response.messages)

    async def send(self, response: Response) -> list[Sent]:
        """Deliver as much of the response as Discord takes, and give what arrived."""
        is_next_step = response.ok and not response.effects.repeated and any(m.private for m in response.messages[:1])
        if response.effects.pin:
            posts = [layout.board(m) for m in response.messages if not m.private][:1]
        else:
            over_v2 = bool(is_next_step and self._panel and self._panel.message.flags.components_v2)
            posts = await layout.lay_out(response, over_v2=over_v2)
        self._timer.cancel()
        if self._deferring:
            await self._deferring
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

    async def _update_panel(self, panel: Panel, response: Response, post: Post | None) -> bool:
        """Replace the tapped message with a post, and say so, or else take its withdrawn buttons off."""
        if panel.holds_a_file:  # The tap before this one has put it there.
            return False
        if post and post.uploads and not self._acknowledged:
            await self._defer(private=True)
        try:
            if post:
                edited = await with_text_fallback(lambda post: self._edit_panel(**views.to_edit(post)), post)
            else:
                edited = await take_off(self._edit_panel, panel.message, among(response.effects.withdrawn))
        except DELIVERY_ERRORS as error:
            self._note_failure(error, response)
            return False
        if isinstance(edited, discord.Message):
            panel.message = edited
        return post is not None

    async def _edit_panel(self, **changes: Any) -> object:
        """Gives the message as it is now."""
        if self._acknowledged:
            return await self._interaction.edit_original_response(**changes)
        answer = await self._interaction.response.edit_message(**changes)
        self._acknowledged = True
        return answer and answer.resource

    async def _deliver(self, post: Post, response: Response) -> int | None:
        while not self._expired:
            try:
                return await with_text_fallback(self._answer, post)
            except DELIVERY_ERRORS as error:
                self._note_failure(error, response)
                if code_of(error) != ACKNOWLEDGED_ALREADY or self._acknowledged or response.effects.repeated:
                    break
                self._acknowledged = True  # An earlier try arrived after all, so this must be a follow-up.
        if not self._expired or post.private or not response.event or response.effects.repeated:
            return None
        # It is too late to answer, but the game has moved on and the next player must hear of it.
        if not permissions.of_interaction(self._interaction).allow("post"):
            return None
        sent = await post_all(self._interaction.client, self._interaction.channel_id or 0, [post])
        return sent[0].message if sent else None

    async def _answer(self, post: Post) -> int | None:
        interaction = self._interaction
        if post.uploads and not self._acknowledged:  # An upload counts against the three seconds.
            await self._defer(private=post.private)
        if not self._acknowledged:
            answer = await interaction.response.send_message(ephemeral=post.private, **views.to_send(post))
            self._acknowledged = True
            return answer.message_id
        await self._clear_placeholder_for(post)
        message: discord.Message
        if post.is_v2 and self._placeholder_is_private is not None:  # Only an edit can give a placeholder that flag.
            message = await interaction.edit_original_response(**views.to_edit(post))
        else:
            message = await interaction.followup.send(ephemeral=post.private, wait=True, **views.to_send(post))
        self._placeholder_is_private = None
        return message.id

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
        """If this fails, the first post tries to acknowledge for itself. A panel needs no placeholder."""
        try:
            await self._interaction.response.defer(thinking=not self._panel, ephemeral=private)
        except DELIVERY_ERRORS as error:
            if code_of(error) != ACKNOWLEDGED_ALREADY:  # Which a retry is told, if the first try did arrive.
                return
        self._acknowledged, self._placeholder_is_private = True, None if self._panel else private

    def _note_failure(self, error: Exception, response: Response) -> None:
        log.warning("Could not answer interaction %s (%s). %s", self._interaction.id, describe(error), _fate(response))
        self._expired = code_of(error) in UNANSWERABLE


def _fate(response: Response) -> str:
    return f"It is event {response.event} in /log." if response.event else "It changed no campaign."
