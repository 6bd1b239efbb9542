"""The one writer thread. It commits whatever is waiting together, so the disk's flush rate is not the limit."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from rollkeep_storage import journal
from rollkeep_storage.store import Change, Store


class Writer:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._thread = ThreadPoolExecutor(1, "writer")
        self._waiting: list[tuple[Change, asyncio.Future[BaseException | None]]] = []
        self._posted: list[tuple[int, str]] = []
        self._flushing: asyncio.Task[None] | None = None

    def commit(self, change: Change) -> asyncio.Future[BaseException | None]:
        """Resolves once the change is durable, or to the error that kept it from being made."""
        done: asyncio.Future[BaseException | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((change, done))
        if self._flushing is None or self._flushing.done():
            self._flushing = asyncio.create_task(self._flush())
        return done

    def note_message(self, message: int, interaction: str) -> None:
        """A link for the log is not worth a flush of its own, so it rides with the next commit."""
        self._posted.append((message, interaction))

    async def catch_up(self) -> None:
        if self._posted:
            await self.commit(())

    async def close(self) -> None:
        await self.catch_up()
        if self._flushing:
            await self._flushing
        self._thread.shutdown()

    async def _flush(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch, posted = self._waiting, self._posted
            self._waiting, self._posted = [], []
            changes: list[Change] = [*(change for change, _ in batch), [partial(journal.note_messages, posted=posted)]]
            try:
                errors = await loop.run_in_executor(self._thread, self._store.commit_all, changes)
            except Exception as error:
                errors = [error] * len(batch)
            for (_, done), outcome in zip(batch, errors, strict=False):
                if not done.done():
                    done.set_result(outcome)
