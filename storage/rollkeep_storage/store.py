"""The database file: opening it, reading from any thread, and committing many changes in one flush."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from sqlite_utils import Database

from rollkeep_storage.backup import copy_database
from rollkeep_storage.errors import StorageError, explain
from rollkeep_storage.schema import migrations

__all__ = ["Change", "Database", "Store", "Write"]

Write = Callable[[Database], object]
Change = Sequence[Write]
"""The writes of one command. They happen together or not at all."""

LOCK_WAIT_MS = 1500  # Short enough to tell the player within Discord's three seconds.


class Store:
    def __init__(self, path: Path, *, durable: bool = True) -> None:
        """Open the database, creating or migrating it as needed. Only throwaway games turn `durable` off."""
        self.path = path
        self._local = threading.local()
        self._connections: list[Database] = []
        try:
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            if not path.exists():
                path.touch(mode=0o600)
            _keep_private(path)
            self._writer = self._connect()
            self._migrate()
            self._writer.enable_wal()
            self._writer.execute(f"PRAGMA synchronous = {'FULL' if durable else 'OFF'}")
            self._writer.execute("PRAGMA foreign_keys = ON")
            self._writer.execute("PRAGMA secure_delete = ON")  # What is erased leaves the file too.
        except (OSError, sqlite3.Error, StorageError) as error:
            self.close()
            cause = error.strerror if isinstance(error, OSError) else explain(error)
            raise StorageError(f"Cannot use {path}: {cause}.") from error

    @property
    def reader(self) -> Database:
        """This thread's connection. It sees only what has been committed."""
        db: Database | None = getattr(self._local, "db", None)
        if db is None:
            db = self._local.db = self._connect()
            db.execute("PRAGMA query_only = ON")
            db.execute("PRAGMA cache_size = -512")
        return db

    def commit(self, *writes: Write) -> None:
        if (error := self.commit_all([writes])[0]) is not None:
            raise error

    def commit_all(self, changes: Sequence[Change]) -> list[BaseException | None]:
        """Commit the changes together, and give each one's error, if it had one. One thread at a time may call this."""
        errors: list[BaseException | None] = [None] * len(changes)
        try:
            # A failure is rare, so starting again without it is cheaper than a savepoint for every change.
            while not self._try_all(changes, errors):
                self._writer.rollback()
        except sqlite3.Error as error:
            self._writer.rollback()
            return [earlier or explain(error) for earlier in errors]
        return errors

    def close(self) -> None:
        while self._connections:
            self._connections.pop().close()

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

    def _connect(self) -> Database:
        connection = sqlite3.connect(self.path, timeout=LOCK_WAIT_MS / 1000, check_same_thread=False)
        db = Database(connection, execute_plugins=False, recursive_triggers=False)
        self._connections.append(db)
        return db

    def _migrate(self) -> None:
        applied = {step.name for step in migrations.applied(self._writer)}
        if applied - _known_steps():
            raise StorageError("a newer release of Rollkeep wrote it; upgrade Rollkeep, or restore an older backup")
        if not applied and set(self._writer.table_names()) - {migrations.migrations_table}:
            raise StorageError("it is another program's database")
        if migrations.pending(self._writer):
            if applied:
                copy_database(self.path, self.path.with_name(f"{self.path.name}.before-upgrade-{int(time.time())}"))
            migrations.apply(self._writer)


def _known_steps() -> set[str]:
    with closing(Database(memory=True, execute_plugins=False)) as empty:
        return {step.name for step in migrations.pending(empty)}


def _keep_private(path: Path) -> None:
    """A copied or restored file may be readable by all, and it holds the dice keys."""
    status = path.stat()
    if path.is_file() and status.st_mode & 0o077 and hasattr(os, "getuid") and status.st_uid == os.getuid():
        path.chmod(0o600)
