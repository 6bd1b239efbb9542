"""Posting in a channel with no interaction to answer, and what can go wrong with any message."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Collection, Iterable
from dataclasses import replace
from functools import partial
from http import HTTPStatus
from typing import Any, NamedTuple, TypeVar

import aiohttp
import discord

from rollkeep.discord_bot import growing, layout, views
from rollkeep.discord_bot.parts import Post
from rollkeep.engine.requests import Origin
from rollkeep.engine.responses import Response, refusal

T = TypeVar("T")
log = logging.getLogger(__name__)
DELIVERY_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
ACKNOWLEDGED_ALREADY, NO_ACCESS, NO_PERMISSION, ARCHIVED, LOCKED = 40060, 50001, 50013, 50083, 160005
RETRY_SECONDS = (1, 3)


class Sent(NamedTuple):
    post: Post
    message: discord.Message


async def post_response(
    client: discord.Client, origin: Origin, response: Response, reply_to: discord.Message | None = None
) -> list[Sent]:
    """Post a response in its channel, with its pictures as text if the bot may not attach them there."""
    obstacle = origin.permissions.obstacle("attach", "attach the file")
    posts = await layout.lay_out(layout.without_pictures(response) if obstacle else response)
    if obstacle and any(post.files for post in posts):
        posts = [replace(post, files=[]) for post in posts] + layout.posts(refusal(obstacle))
    return await post_all(client, origin.channel, posts, reply_to)


async def post_all(
    client: discord.Client, channel: int, posts: Iterable[Post], reply_to: discord.Message | None = None
) -> list[Sent]:
    """Send each post, whatever became of the one before, and give those that arrived."""
    place, sent = client.get_partial_messageable(channel), []
    for post in posts:
        try:
            sent.append(Sent(post, await send_post(partial(_post, place, reply_to), post)))
        except DELIVERY_ERRORS as error:
            log.warning("Could not post in channel %s (%s).", channel, describe(error))
    return sent


async def _post(place: discord.abc.Messageable, reply_to: discord.Message | None, post: Post) -> discord.Message:
    """discord.py tries again after other server errors, but not after a 503. The nonce keeps Discord from repeating."""
    options: dict[str, Any] = {"reference": reply_to, "mention_author": False} if reply_to else {}
    options["nonce"] = secrets.randbits(64)
    waits = list(RETRY_SECONDS)
    while True:
        try:
            return await place.send(**views.to_send(post), **options)
        except discord.DiscordServerError as error:
            if error.status != HTTPStatus.SERVICE_UNAVAILABLE or not waits:
                raise
        await asyncio.sleep(waits.pop(0))


async def send_post(send: Callable[[Post], Awaitable[discord.Message]], post: Post) -> discord.Message:
    """A ping in a Components v2 message shows no text on a phone, unless the message began as a classic one."""
    if not (post.is_v2 and post.pings and (herald := layout.herald(post))):
        return await with_text_fallback(send, post)
    message = await send(herald)
    try:
        return await with_text_fallback(lambda post: message.edit(**views.to_edit(post)), post)
    except DELIVERY_ERRORS as error:
        log.warning("A message could not be given its buttons, so they follow it (%s).", describe(error))
    return await with_text_fallback(send, replace(post, pings=()))


async def with_text_fallback(send: Callable[[Post], Awaitable[T]], post: Post) -> T:
    """Send a post, as a message or an edit. If Discord refuses its pictures or files, send its text."""
    try:
        return await send(post)
    except discord.HTTPException as error:
        if not (post.uploads and _may_be_about_a_file(error)):
            raise
        log.warning("Discord refused a message with a file, so it goes as text (%s).", describe(error))
    return await send(layout.without_uploads(post))


async def take_off(edit: Callable[..., Awaitable[T]], message: discord.Message, gone: Collection[str]) -> T | None:
    """Edit some controls off a message, if it has any of them. A picture that is refused leaves its description."""
    if (post := growing.without(views.read(message), gone)) is None:
        return None
    if post.files:
        return await edit(**views.to_edit(replace(post, files=[])) | {"attachments": message.attachments})
    return await with_text_fallback(lambda post: edit(**views.to_edit(post)), post)


def _may_be_about_a_file(error: discord.HTTPException) -> bool:
    """Discord has many codes for that, so this names those that are not."""
    is_refusal = error.status in (HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    return is_refusal and error.code not in (ACKNOWLEDGED_ALREADY, NO_ACCESS, ARCHIVED, LOCKED)


def code_of(error: BaseException) -> int:
    """Discord's code for an error, or 0 if Discord did not answer."""
    return error.code if isinstance(error, discord.HTTPException) else 0


def describe(error: BaseException) -> str:
    """An error without its URL, which may hold a token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}: {error.text[:300]}"
    return type(error).__name__
