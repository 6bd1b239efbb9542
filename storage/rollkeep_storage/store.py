"""The database file: opening it, reading from any thread, and committing many changes in one flush."""

import os
import sqlite3
import tempfile
import threading
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path

from sqlite_utils import Database

from rollkeep_storage import copies, erasure, health, servers
from rollkeep_storage.errors import FILE_ERRORS, StorageError, cause_of, explain
from rollkeep_storage.schema import migrations

__all__ = ["Change", "Database", "Store", "Write"]

Write = Callable[[Database], object]
Change = Sequence[Write]
"""The writes of one command. They happen together or not at all."""

LOCK_WAIT_MS = 1500  # Short enough to tell the player within Discord's three seconds.
READER_WAIT_MS = 100  # For readers to leave the -wal file after an erasure. Every other commit waits as long.


class Store:
    def __init__(self, path: Path, *, durable: bool = True) -> None:
        """Open the database, creating or migrating it as needed. Only throwaway games turn `durable` off."""
        health.check_sqlite()
        self.path = path
        self._local = threading.local()
        self._connections: dict[Database, threading.Thread | None] = {}
        """Each with the thread that reads through it."""
        try:
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            if not path.exists():
                _create(path.resolve(), durable)
            health.check_length(path)
            for file in health.exposed(path):
                with suppress(PermissionError):  # Only its owner may, and `rollkeep doctor` tells them.
                    file.chmod(0o600)
            health.check_companions(path)
            _back_up_if_older(path)
            self._writer = self._connect(None)
            self._writer.execute("PRAGMA fullfsync = ON")  # On macOS, a plain fsync stops at the drive's cache.
            self._writer.execute("PRAGMA secure_delete = ON")  # What is erased leaves the file too.
            if migrations.pending(self._writer):
                migrations.apply(self._writer)
            if self._writer.journal_mode != "wal":  # It is new, or a restored backup.
                self.commit(servers.doubt_syncs)
                self._writer.enable_wal()
            self._writer.execute(f"PRAGMA synchronous = {'FULL' if durable else 'OFF'}")
            self._writer.execute("PRAGMA foreign_keys = ON")
            erasure.note(self._writer)  # The last run may have been killed just after an erasure.
            erasure.empty_wal(self._writer, 0)
        except FILE_ERRORS as error:
            self.close()
            raise StorageError(f"Cannot use {path}: {cause_of(error)}.") from error

    @property
    def reader(self) -> Database:
        """This thread's connection. It sees only what has been committed."""
        db: Database | None = getattr(self._local, "db", None)
        if db is None:
            self._close_orphans()
            db = self._local.db = self._connect(threading.current_thread())
            db.execute("PRAGMA query_only = ON")
            db.execute("PRAGMA cache_size = -512")
        return db

    @property
    def holds_erased_text(self) -> bool:
        """Whether a reader kept the -wal file from being emptied. Each commit, even of nothing, tries again."""
        return erasure.is_owed(self._writer)

    def commit(self, *writes: Write) -> None:
        if (error := self.commit_all([writes])[0]) is not None:
            raise error

    def commit_all(self, changes: Sequence[Change]) -> list[BaseException | None]:
        """Commit the changes together, and give each one's error, if it had one. One thread at a time may call this."""
        errors: list[BaseException | None] = [None] * len(changes)
        is_retry = self.holds_erased_text
        try:
            # A failure is rare, so starting again without it is cheaper than a savepoint for every change.
            while not self._try_all(changes, errors):
                self._writer.rollback()
        except sqlite3.Error as error:
            self._writer.rollback()
            return [earlier or explain(error) for earlier in errors]
        if self.holds_erased_text:
            erasure.empty_wal(self._writer, 0 if is_retry else READER_WAIT_MS)
        return errors

    def close(self) -> None:
        while self._connections:
            self._connections.popitem()[0].close()

    def _try_all(self, changes: Sequence[Change], errors: list[BaseException | None]) -> bool:
        self._writer.execute("BEGIN IMMEDIATE")
        for index, change in enumerate(changes):
            try:
                for write in change if errors[index] is None else ():
                    write(self._writer)
            except Exception as error:
                errors[index] = explain(error)
                return False
        self._writer.commit()
        return True

    def _connect(self, reader: threading.Thread | None) -> Database:
        connection = sqlite3.connect(self.path, timeout=LOCK_WAIT_MS / 1000, check_same_thread=False)
        db = Database(connection, execute_plugins=False, recursive_triggers=False)
        self._connections[db] = reader
        return db

    def _close_orphans(self) -> None:
        for db, reader in self._connections.copy().items():
            if reader and not reader.is_alive() and self._connections.pop(db, None):
                db.close()


def _create(path: Path, durable: bool) -> None:
    """An empty database appears whole, so that a file of 0 bytes always means damage and never a killed first start."""
    with tempfile.TemporaryDirectory(prefix=".rollkeep-new-", dir=path.parent) as scratch:
        new = Path(scratch, "new")
        new.touch(mode=0o600)
        with closing(sqlite3.connect(new)) as db:
            db.executescript(f"PRAGMA fullfsync = ON; PRAGMA synchronous = {'FULL' if durable else 'OFF'}; VACUUM")
        with suppress(OSError):
            os.link(new, path)  # Unlike a rename, it spares a database that another process has just made.
        if not path.exists():  # This file system has no hard links.
            new.replace(path)


def _back_up_if_older(path: Path) -> None:
    with closing(Database(path, execute_plugins=False)) as db:
        version = health.version_of(db)
    if version == "older":
        copies.copy_before_upgrade(path)
