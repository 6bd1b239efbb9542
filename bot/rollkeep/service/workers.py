"""Worker processes for costly work. Unlike a thread, one can be stopped, and its memory is not the bot's."""

import contextlib
import multiprocessing
import os
import queue
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any

from rollkeep_tables.errors import Refusal

WORKERS, JOB_SECONDS, QUEUE_SECONDS, IDLE_SECONDS = 2, 30, 60, 600
ALONE_SECONDS, ALONE_BYTES = 280, 2 << 30


class Workers:
    def __init__(self, job_seconds: float = JOB_SECONDS) -> None:
        self._job_seconds = job_seconds
        self._all = [_Worker() for _ in range(WORKERS)]
        self._idle: queue.LifoQueue[_Worker] = queue.LifoQueue()  # The last one used is the one that is warm.
        for worker in self._all:
            self._idle.put(worker)

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """Block this thread until a worker has run the function."""
        try:
            worker = self._idle.get(timeout=QUEUE_SECONDS)
        except queue.Empty:
            raise Refusal("I have too much heavy work waiting. Try again in a minute.") from None
        try:
            succeeded, result = worker.run(function, arguments, self._job_seconds)
        finally:
            self._idle.put(worker)
        if not succeeded:
            raise result
        return result

    def call_alone(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """As `call`, for a long job that loads a lot. Its process gives way to all others, and ends with it."""
        self._all.append(worker := _Worker())
        try:
            succeeded, result = worker.run(_modestly, (function, *arguments), ALONE_SECONDS)
        finally:
            worker.stop()
            self._all.remove(worker)
        if not succeeded:
            raise result
        return result

    def close(self) -> None:
        for worker in list(self._all):
            worker.stop()


class _Worker:
    """Starts when first needed, and again after it was stopped or has left for being idle."""

    def __init__(self) -> None:
        self._running: tuple[multiprocessing.process.BaseProcess, Connection] | None = None

    def run(self, function: Callable[..., Any], arguments: tuple[Any, ...], seconds: float) -> tuple[bool, Any]:
        try:
            pipe = self._pipe()
            pipe.send((function, arguments))
            if pipe.poll(seconds):
                outcome: tuple[bool, Any] = pipe.recv()
                return outcome
            cause = f"That took more than {seconds:g} seconds, so I stopped it."
        except (EOFError, OSError):
            cause = "That work was cut short, perhaps for lack of memory."
        except BaseException:
            self.stop()  # Or its answer would be taken for the next job's.
            raise
        self.stop()
        raise Refusal(f"{cause} Nothing was changed. Try something smaller.")

    def stop(self) -> None:
        running, self._running = self._running, None
        if running:
            running[0].kill()
            running[0].join()

    def _pipe(self) -> Connection:
        if self._running is None or not self._running[0].is_alive():
            spawning = multiprocessing.get_context("spawn")  # A fork would copy the bot's threads' locks.
            ours, theirs = spawning.Pipe()
            process = spawning.Process(target=_serve, args=(theirs,), daemon=True)
            process.start()
            theirs.close()
            self._running = (process, ours)
        return self._running[1]


def _modestly(function: Callable[..., Any], *arguments: Any) -> Any:
    if sys.platform == "linux":
        import resource

        with contextlib.suppress(ValueError, OSError):  # The host's own limits may be stricter.
            resource.setrlimit(resource.RLIMIT_DATA, (ALONE_BYTES, ALONE_BYTES))  # A small PDF can unpack to any size.
    if hasattr(os, "nice"):
        os.nice(5)  # On top of any worker's. Any lower, and a busy host would never let it finish.
    try:
        return function(*arguments)
    except MemoryError:
        raise Refusal(
            "That needs too much memory, so I stopped it. Nothing was changed. Try something smaller."
        ) from None


def _serve(pipe: Connection) -> None:
    # A signal to the whole process group is for the bot, which lets this job finish first.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_leave_with_the_bot, daemon=True).start()
    with contextlib.suppress(EOFError, OSError):
        while pipe.poll(IDLE_SECONDS):
            function, arguments = pipe.recv()
            try:
                pipe.send((True, function(*arguments)))
            except Refusal as mistake:
                pipe.send((False, mistake))
            except Exception:
                pipe.send((False, RuntimeError(f"in a worker process:\n{traceback.format_exc()}")))


def _leave_with_the_bot() -> None:
    """A bot that is killed cannot stop its workers, and a job might never end."""
    if bot := multiprocessing.parent_process():
        bot.join()
        os._exit(1)
