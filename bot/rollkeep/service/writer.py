"""The one writer thread. It commits whatever is waiting together, so the disk's flush rate is not the limit."""

import asyncio
import contextlib
import queue
import threading
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rollkeep_storage.store import Change, Store, Write

LINGER_SECONDS, LINGER_STEP_SECONDS = 0.02, 0.004
Committed = asyncio.Future[BaseException | None]
"""Resolves once a change is durable, or to the error that kept it from being made."""


class _Queued(NamedTuple):
    change: Change
    done: Committed


class Writer:
    def __init__(self, store: Store, expects_more: Callable[[], bool]) -> None:
        self._store, self._expects_more = store, expects_more
        self._queue: queue.SimpleQueue[_Queued | None] = queue.SimpleQueue()
        self._riders: queue.SimpleQueue[Write] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="writer", daemon=True)
        self._thread.start()

    def submit(self, change: Change, done: Committed) -> None:
        """Any thread may call this, which spares a command's writes a trip through the event loop."""
        self._queue.put(_Queued(change, done))

    async def commit(self, change: Change) -> BaseException | None:
        done: Committed = asyncio.get_running_loop().create_future()
        self.submit(change, done)
        return await done

    def ride_along(self, write: Write) -> None:
        """Make a write with the next commit. It is for what is not worth a flush of its own, and a crash may lose."""
        self._riders.put(write)

    async def catch_up(self) -> None:
        if not self._riders.empty() or self._store.holds_erased_text:
            await self.commit(())

    async def close(self) -> None:
        await self.catch_up()
        self._queue.put(None)
        await asyncio.to_thread(self._thread.join)

    def _work(self) -> None:
        while True:
            taken = [self._queue.get()]
            self._linger()
            taken += [self._queue.get() for _ in range(self._queue.qsize())]
            if batch := [queued for queued in taken if queued]:
                errors = self._commit([queued.change for queued in batch])
                with contextlib.suppress(RuntimeError):  # The loop has closed.
                    batch[0].done.get_loop().call_soon_threadsafe(_settle, batch, errors)
            if len(batch) < len(taken):
                return

    def _linger(self) -> None:
        """Let queued commands join the commit. Threads that take turns at the interpreter less often get more done."""
        until = time.monotonic() + LINGER_SECONDS
        while self._expects_more() and time.monotonic() < until:
            time.sleep(LINGER_STEP_SECONDS)

    def _commit(self, changes: list[Change]) -> Sequence[BaseException | None]:
        riders = [self._riders.get() for _ in range(self._riders.qsize())]
        try:
            return self._store.commit_all([*changes, riders])
        except Exception as error:
            return [error] * len(changes)


def _settle(batch: list[_Queued], errors: Sequence[BaseException | None]) -> None:
    for queued, error in zip(batch, errors, strict=False):
        if not queued.done.done():
            queued.done.set_result(error)
