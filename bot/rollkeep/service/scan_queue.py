"""Scans take turns, since each has a core and half a gigabyte for up to minutes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from rollkeep.engine.requests import Invoke, Press, Request
from rollkeep_tables.errors import Refusal

MOST_SCANS = 3
"""With the one that is running. The last is then still answered within the 15 minutes that Discord allows."""


def is_a_scan(request: Request) -> bool:
    if isinstance(request, Invoke):
        return request.path == "cards scan" and "file" in request.options
    return isinstance(request, Press) and bool(request.files)


class ScanQueue:
    def __init__(self) -> None:
        self._servers: set[int] = set()
        self._running = asyncio.Lock()

    @asynccontextmanager
    async def turn(self, server: int) -> AsyncIterator[None]:
        if server in self._servers:
            raise Refusal("I am still scanning other photos for this server. Send these when those are done.")
        if len(self._servers) >= MOST_SCANS:
            raise Refusal("I have too many scans waiting. Send these photos again in a few minutes.")
        self._servers.add(server)
        try:
            async with self._running:
                yield
        finally:
            self._servers.remove(server)
