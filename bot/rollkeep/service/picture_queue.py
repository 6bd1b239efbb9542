"""Pictures wait their turn for one worker, so that drawing never holds up a command."""

import logging
from collections import Counter
from functools import partial

from rollkeep.engine.replies.painter import Painter, undrawn
from rollkeep.engine.responses import Response
from rollkeep.service.threads import Threads

log = logging.getLogger(__name__)
MOST_QUEUED, MOST_FOR_A_SERVER, PICTURE_SECONDS = 64, 24, 20.0


class PictureQueue:
    def __init__(self, painter: Painter, seconds: float = PICTURE_SECONDS) -> None:
        self._painter, self._seconds = painter, seconds
        self._thread = Threads(1, "picture", seconds)
        self._queued: Counter[int] = Counter()

    async def draw(self, response: Response, server: int) -> Response:
        """The response with its pictures or, if the queue is full or too slow, with their text alone."""
        if not undrawn(response):
            return response
        response = self._painter.draw(response, cached_only=True)
        is_full = self._queued.total() >= MOST_QUEUED or self._queued[server] >= MOST_FOR_A_SERVER
        if is_full or not undrawn(response):
            return response
        self._queued += Counter([server])
        try:
            return await self._thread.run(partial(self._painter.draw, response), self._seconds)
        except TimeoutError:
            log.warning("A picture was not drawn within %g seconds, so its text stands alone.", self._seconds)
            return response
        finally:
            self._queued -= Counter([server])

    def close(self) -> None:
        self._thread.close()
