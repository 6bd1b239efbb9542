"""Threads for commands, and giving up on one that hangs."""

import asyncio
import ctypes
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")


class Abandoned(BaseException):
    """Raised inside a command that has run out of time. A plugin's `except Exception` does not catch it."""


class Threads:
    def __init__(self, size: int, name: str) -> None:
        self._size, self._name = size, name
        self._pool = ThreadPoolExecutor(size, name)

    async def run(self, work: Callable[[], T], seconds: float) -> T:
        """Raises TimeoutError if the work does not end in time. Whatever it comes to later is discarded."""
        running: list[int] = []

        def job() -> T:
            running.append(threading.get_ident())
            try:
                return work()
            finally:
                running.clear()

        try:
            async with asyncio.timeout(seconds):
                return await asyncio.get_running_loop().run_in_executor(self._pool, job)
        except TimeoutError:
            for thread in running:
                # This ends a loop of Python. A blocked call stays blocked, so its pool is replaced too.
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(Abandoned))
                self._pool.shutdown(wait=False)
                self._pool = ThreadPoolExecutor(self._size, self._name)
            raise

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
