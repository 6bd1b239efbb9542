"""The engine, for an event loop."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from rollkeep.engine import controls
from rollkeep.engine.engine import Attempt, Engine
from rollkeep.engine.outcome import Outcome
from rollkeep.engine.replies.painter import Painter
from rollkeep.engine.requests import Press, Request, Suggest
from rollkeep.engine.responses import Response, refusal
from rollkeep.service.picture_queue import PictureQueue
from rollkeep.service.queues import Queues
from rollkeep.service.rate_limits import RateLimits
from rollkeep.service.scan_queue import ScanQueue, is_a_scan
from rollkeep.service.threads import Threads, resolve
from rollkeep.service.workers import ALONE_SECONDS, JOB_SECONDS, QUEUE_SECONDS
from rollkeep.service.writer import Committed, Writer
from rollkeep_storage.errors import explain
from rollkeep_storage.store import Database, Write
from rollkeep_tables.errors import Refusal

T = TypeVar("T")
log = logging.getLogger(__name__)
COMMAND_SECONDS, SUGGEST_SECONDS, COSTLY_SECONDS = 10.0, 2.0, QUEUE_SECONDS + 2.0 * JOB_SECONDS
STALLED_SECONDS = 0.05


class Service:
    def __init__(self, engine: Engine, command_seconds: float = COMMAND_SECONDS) -> None:
        self.engine = engine
        self.catalog = engine.env.catalog
        self._command_seconds = command_seconds
        # Under the GIL a second thread for quick commands only slows the first. One is added whenever that stalls.
        self._quick, self._slow = Threads(1, "command", STALLED_SECONDS), Threads(8, "costly", COSTLY_SECONDS)
        self.writer = Writer(engine.store, expects_more=self._quick.has_a_queue)
        self._channels = Queues(100, "You have too many commands waiting in this channel. Let those finish first.")
        self._members = Queues(3, "You already have heavy commands waiting. Let those finish first.")
        self._heavy_members = Queues(100, "You have too many commands waiting. Let those finish first.")
        self._rate_limits, self._scans = RateLimits(), ScanQueue()
        self._pictures = PictureQueue(Painter(engine.env.offload))

    async def handle(self, request: Request, before_drawing: Callable[[Response], None] | None = None) -> Response:
        """Run a request, and then draw its pictures."""
        response = await self._in_turn(request)
        if before_drawing:
            before_drawing(response)
        return await self._pictures.draw(response, request.origin.server)

    async def _in_turn(self, request: Request) -> Response:
        """A channel's commands run in order. Costly ones wait in their member's own queue, and hold nobody else up."""
        origin, member = request.origin, request.origin.person.id
        try:
            if isinstance(request, Suggest):
                return await self._run(request, self._quick, SUGGEST_SECONDS)
            if is_a_scan(request):
                async with self._scans.turn(origin.server):
                    with self._rate_limits.using_a_worker(member):
                        return await self._run(request, self._slow, ALONE_SECONDS + self._command_seconds)
            if self._is_costly(request):
                async with self._members.turn(member, member):
                    with self._rate_limits.using_a_worker(member):
                        return await self._run(request, self._slow, COSTLY_SECONDS)
            async with self._channels.turn(origin.channel, member):
                if not self._rate_limits.is_heavy(member):
                    return await self._run(request, self._quick, self._command_seconds)
                async with self._heavy_members.turn(member, member):  # Or each channel would be a place in line.
                    return await self._run(request, self._quick, self._command_seconds)
        except Refusal as mistake:
            return refusal(str(mistake))

    async def read(self, query: Callable[[Database], T]) -> T:
        try:
            return await self._quick.run(lambda: query(self.engine.store.reader), self._command_seconds)
        except Exception as error:
            raise explain(error) from None

    async def write(self, *writes: Write) -> None:
        if error := await self.writer.commit(writes):
            raise error

    async def aclose(self) -> None:
        await self.writer.close()
        self._quick.close()
        self._slow.close()
        self._pictures.close()

    async def _run(self, request: Request, threads: Threads, seconds: float) -> Response:
        try:
            return await self.engine.retry(request, partial(self._attempt, request, threads, seconds))
        except TimeoutError as where:
            log.error("Gave up on %s after %g seconds. %s", getattr(request, "path", "a button"), seconds, where)
            return refusal("That took too long, so I gave up and nothing was changed. Tell the bot's host.")

    async def _attempt(self, request: Request, threads: Threads, seconds: float) -> Attempt:
        committed: Committed = asyncio.get_running_loop().create_future()
        responses: list[Response] = []

        def commit(outcome: Outcome) -> None:
            responses.append(outcome.response)
            if outcome.writes:
                self.writer.submit(outcome.writes, committed)
            else:
                resolve(committed)

        prepare = partial(self._rate_limits.metered, self.engine.prepare, request)
        error = await threads.run_into(committed, prepare, commit, seconds)
        return responses[0], error

    def _is_costly(self, request: Request) -> bool:
        path = controls.read(request.control).command if isinstance(request, Press) else request.path
        found = self.catalog.command(path)
        return found is not None and found[1].costly
