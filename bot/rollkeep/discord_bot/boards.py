"""Pinned status messages that keep themselves current."""

import asyncio
import contextlib
import logging
import math

import discord

from rollkeep.discord_bot import layout, permissions, views
from rollkeep.discord_bot.delivery import (
    ARCHIVED,
    DELIVERY_ERRORS,
    LOCKED,
    NO_ACCESS,
    NO_PERMISSION,
    code_of,
    describe,
    post_all,
    with_text_fallback,
)
from rollkeep.discord_bot.parts import Post
from rollkeep.engine.requests import Origin, system_request
from rollkeep.engine.responses import Board, Response
from rollkeep.service.service import Service

log = logging.getLogger(__name__)
GATHER_SECONDS, LONGEST_BACK_OFF, DRAIN_SECONDS = 2, 300, 10
GONE, PINS_FULL = (10003, 10008), 30003
PIN_AGAIN = "Then use /campaign status pin:true."
WHY_NOT_PINNED = {
    NO_PERMISSION: "I lack the Pin Messages permission here",
    PINS_FULL: "this channel has no room for another pin",
}


class Boards:
    """One task edits each board. discord.py resends an edit after a 429, so with two the older could land last."""

    def __init__(self, client: discord.Client, service: Service) -> None:
        self._client, self._service = client, service
        self._redrawing: dict[Board, tuple[int, asyncio.Task[None]]] = {}
        self._due: dict[Board, float] = {}
        """The boards that are out of date, and from when on the loop's clock each may be edited."""

    async def follow(self, origin: Origin, response: Response, message: int | None) -> str:
        """Do what a command's effects ask, given the message that answered it. Gives anything to tell its member."""
        effects = response.effects
        if effects.dropped_board:
            await self._drop(effects.dropped_board)
        if effects.pin and message:
            return await self._adopt(origin, Board(origin.channel, message), response)
        if effects.post_board:
            return await self._post(origin)
        if board := effects.stale_board:
            if board.channel == origin.channel and not origin.permissions.allow("edit"):
                await self._remember(origin.server, board, keep=False)
                return f"{origin.obstacle('edit', 'keep the pinned status current any more')} {PIN_AGAIN}"
            self._redraw_soon(origin.server, board)
        return ""

    async def close(self) -> None:
        """Make the edits that are due, without waiting for more changes."""
        unfinished = dict(self._redrawing)
        for _, task in unfinished.values():
            task.cancel()
        last_edits = asyncio.gather(*(self._redraw(server, board) for board, (server, _) in unfinished.items()))
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(last_edits, DRAIN_SECONDS)

    async def _post(self, origin: Origin) -> str:
        for action in ("post", "edit"):
            if obstacle := origin.permissions.obstacle(action, "post the status or send reminders"):
                return f"{obstacle} {PIN_AGAIN}"
        status = await self._status(origin.server, origin.channel)
        posts = [_as_post(status, pictures=origin.permissions.allow("attach"))] if status.ok else []
        if not (sent := await post_all(self._client, origin.channel, posts)):
            return "I could not post the status. Use /campaign status pin:true."
        return await self._adopt(origin, Board(origin.channel, sent[0].message.id), status)

    async def _status(self, server: int, channel: int) -> Response:
        return await self._service.handle(system_request(server, channel, "campaign status"))

    async def _adopt(self, origin: Origin, board: Board, shown: Response) -> str:
        now = await self._remember(origin.server, board, keep=True)
        if now.data.get("events") != shown.data.get("events"):  # Someone moved while it was on its way.
            self._redraw_soon(origin.server, board)
        if obstacle := origin.obstacle("pin", "pin that status"):
            return f"{obstacle} It will stay current, and you can pin it yourself."
        try:
            await self._message(board).pin()
        except DELIVERY_ERRORS as error:
            if code_of(error) == NO_ACCESS:
                return (
                    "⚠ I cannot pin that status or keep it current: Discord does not let me see this channel. "
                    f"If it is a private thread, mention me here once. {PIN_AGAIN}"
                )
            cause = WHY_NOT_PINNED.get(code_of(error), "Discord refused")
            return f"That status will stay current, but I could not pin it: {cause}. You can pin it yourself."
        return ""

    async def _drop(self, board: Board) -> None:
        self._due.pop(board, None)
        with contextlib.suppress(*DELIVERY_ERRORS):
            await self._message(board).unpin()

    def _redraw_soon(self, server: int, board: Board) -> None:
        self._due[board] = 0
        if board not in self._redrawing:
            self._redrawing[board] = (server, asyncio.create_task(self._keep_current(server, board)))

    async def _keep_current(self, server: int, board: Board) -> None:
        """All the changes of a few moments make one edit. One that fails is tried ever later, or at the next move."""
        clock, back_off = asyncio.get_running_loop().time, GATHER_SECONDS
        try:
            while board in self._due:
                await asyncio.sleep(GATHER_SECONDS)
                if self._due.get(board, math.inf) <= clock():
                    del self._due[board]
                    if not await self._redraw(server, board):
                        self._due.setdefault(board, clock() + back_off)
                        back_off = min(2 * back_off, LONGEST_BACK_OFF)
        finally:
            del self._redrawing[board]

    async def _redraw(self, server: int, board: Board) -> bool:
        """Gives False if it is worth trying again."""

        async def edit(post: Post) -> None:
            await self._message(board).edit(**views.to_edit(post), allowed_mentions=discord.AllowedMentions.none())

        if not (status := await self._status(server, board.channel)).ok:
            return True
        allowed = permissions.of_channel(self._client.get_channel(board.channel))
        try:
            await with_text_fallback(edit, _as_post(status, pictures=allowed.allow("attach")))
        except DELIVERY_ERRORS as error:
            if code_of(error) not in (*GONE, NO_ACCESS, NO_PERMISSION):
                return code_of(error) in (ARCHIVED, LOCKED)  # It is redrawn after the next command that runs there.
            log.info("The pinned status in channel %s is no longer kept (%s).", board.channel, describe(error))
            await self._remember(server, board, keep=False)
        return True

    async def _remember(self, server: int, board: Board, *, keep: bool) -> Response:
        options = {"message": board.message, "keep": keep}
        return await self._service.handle(system_request(server, board.channel, "_board", options))

    def _message(self, board: Board) -> discord.PartialMessage:
        return self._client.get_partial_messageable(board.channel).get_partial_message(board.message)


def _as_post(status: Response, *, pictures: bool) -> Post:
    return layout.board((status if pictures else layout.without_pictures(status)).messages[0])
