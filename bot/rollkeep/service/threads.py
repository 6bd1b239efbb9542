"""Threads for commands, and giving up on one that hangs."""

import asyncio
import contextlib
import ctypes
import queue
import sys
import threading
import traceback
from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Abandoned(BaseException):
    """Raised inside a command that has run out of time. A plugin's `except Exception` does not catch it."""


class Threads:
    """A thread whose work takes over `patience` seconds is replaced, so that hung plugins cannot hold the whole pool.

    They are daemons, unlike a ThreadPoolExecutor's: one that is blocked for good must not keep the bot from exiting.
    """

    def __init__(self, size: int, name: str, patience: float) -> None:
        self._size, self._name, self._patience = size, name, patience
        self._jobs: queue.SimpleQueue[_Job[Any] | None] = queue.SimpleQueue()
        for _ in range(size):
            self._add_thread()

    async def run(self, work: Callable[[], T], seconds: float) -> T:
        """Raises a TimeoutError that says where the work was, if it does not end in time. Its result is discarded."""
        job = _Job(work)
        self._watch(job, job.loop.time() + seconds)
        self._jobs.put(job)
        return await job.result

    def close(self) -> None:
        for _ in range(self._size):
            self._jobs.put(None)

    def _add_thread(self) -> None:
        threading.Thread(target=self._work, name=self._name, daemon=True).start()

    def _work(self) -> None:
        with contextlib.suppress(Abandoned):
            while job := self._jobs.get():
                job.perform()
                if job.replaced:
                    return
                del job  # An idle thread should not keep its last result, which may be a large file.

    def _watch(self, job: "_Job[Any]", deadline: float) -> None:
        check_at = min(job.loop.time() + self._patience, deadline)
        job.timer = job.loop.call_at(check_at, self._check, job, deadline, check_at == deadline)

    def _check(self, job: "_Job[Any]", deadline: float, is_overdue: bool) -> None:
        with job.lock:
            if job.thread and not job.replaced:
                job.replaced = True
                self._add_thread()
            if is_overdue:
                job.abandon()
            else:
                self._watch(job, deadline)


class _Job(Generic[T]):
    timer: asyncio.TimerHandle

    def __init__(self, work: Callable[[], T]) -> None:
        self._work = work
        self.loop = asyncio.get_running_loop()
        self.result: asyncio.Future[T] = self.loop.create_future()
        self.lock = threading.Lock()
        """Held to change `thread`, so that Abandoned never lands in a thread that has moved on to other work."""
        self.thread: int | None = None
        self.replaced = False

    def perform(self) -> None:
        with self.lock:
            if self.result.done():
                return
            self.thread = threading.get_ident()
        try:
            outcome: tuple[Any, Exception | None] = (self._work(), None)
        except Exception as error:
            outcome = (None, error)
        except BaseException as error:  # Passed on as it is, a KeyboardInterrupt would stop the event loop.
            outcome = (None, RuntimeError(f"a command raised {error!r}"))
        finally:
            with self.lock:
                self.thread = None
        with contextlib.suppress(RuntimeError):  # The loop has closed.
            self.loop.call_soon_threadsafe(self._settle, *outcome)

    def abandon(self) -> None:
        where = "It was waiting for a thread."
        if self.thread:
            where = f"It was here:\n{''.join(traceback.format_stack(sys._current_frames()[self.thread], limit=8))}"
            # This ends a loop of Python. A blocked call stays blocked.
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self.thread), ctypes.py_object(Abandoned))
        self._settle(None, TimeoutError(where.rstrip()))

    def _settle(self, value: Any, error: Exception | None) -> None:
        self.timer.cancel()
        if self.result.done():
            return
        if error:
            self.result.set_exception(error)
        else:
            self.result.set_result(value)
