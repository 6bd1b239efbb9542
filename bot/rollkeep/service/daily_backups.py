"""Backups at the start and then daily, on a thread and a connection of their own, so that play never waits."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from rollkeep_storage import copies
from rollkeep_storage.errors import FILE_ERRORS, cause_of

log = logging.getLogger(__name__)
LOOK_SECONDS = 60  # The clock is read anew each time, since a machine may sleep.
STOP_SECONDS = 3  # A copy that takes longer is given up, and the next one clears it away.


@contextmanager
def running(database: Path) -> Iterator[None]:
    stopping = threading.Event()
    thread = threading.Thread(target=_work, args=(database, stopping), name="backups", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join(STOP_SECONDS)


def back_up(database: Path, now: datetime) -> datetime:
    """Try once, and give the time when the next is due."""
    try:
        log.info("Backed up the database to %s.", copies.back_up(database, now).path)
    except FILE_ERRORS as error:
        folder = copies.automatic(database).folder
        log.error("Cannot back up to %s: %s. The next try is in an hour.", folder, cause_of(error))
        return now + timedelta(hours=1)
    return now.replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(days=1)


def _work(database: Path, stopping: threading.Event) -> None:
    due = back_up(database, datetime.now(UTC))
    while not stopping.wait(LOOK_SECONDS):
        now = datetime.now(UTC)
        if not now < due <= now + timedelta(days=1):  # Further off than that, the clock has been put back.
            due = back_up(database, now)
