"""Putting a backup in place of the database, and keeping that from happening under a running bot."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from rollkeep_storage import backup, copies, health
from rollkeep_storage.errors import CUT_SHORT, DAMAGED, FILE_ERRORS, LOCKED, NOT_A_DATABASE, StorageError, cause_of

_SHARED, _EXCLUSIVE = "BEGIN; SELECT * FROM sqlite_master", "BEGIN EXCLUSIVE"
_UNFIT = {
    DAMAGED: "it is damaged; choose another backup",
    CUT_SHORT: "it is empty or cut short; choose another backup",
    NOT_A_DATABASE: "it is damaged or is not a database; choose another backup",
    health.FOREIGN: "it is not a Rollkeep database",
}


def restore_database(file: Path, database: Path) -> Path | None:
    """Gives the new name of the database that was there, if any. That is left alone until the backup is checked."""
    database = database.resolve()
    try:
        if not file.is_file():
            raise StorageError(f"there is no such file; automatic backups are in {copies.automatic(database).folder}")
        if database.is_dir():
            raise StorageError(f"{database} is a folder, and not the database's file")
        if database.exists() and file.samefile(database):
            raise StorageError("that is the database itself; name a backup")
        health.check_length(file)
        health.check_companions(file)
        with _lock(database, _EXCLUSIVE, f"the bot is running on {database}; stop it first"):
            kept = copies.before_restore(database).unused(datetime.now(UTC)).path
            with closing(health.read_only(file)) as source, backup.checked_copy(source.conn, kept) as copy:
                with closing(health.read_only(copy)) as db:
                    if health.version_of(db) == "empty":
                        raise StorageError(health.FOREIGN)
                _check_closed(database)
                _give_to_owner(copy, database)
                _set_aside(database, kept)
                backup.move(copy, database)
    except FILE_ERRORS as error:
        cause = cause_of(error)
        raise StorageError(f"Cannot restore {file}: {_UNFIT.get(cause, cause)}.") from error
    return kept if kept.exists() else None


@contextmanager
def restores_forbidden(database: Path) -> Iterator[None]:
    """No restore can run meanwhile, even if the database is damaged or deleted."""
    with ExitStack() as held:
        try:
            held.enter_context(_lock(database.resolve(), _SHARED, "a restore is under way; wait for it to end"))
        except FILE_ERRORS as error:
            raise StorageError(f"Cannot use {database}: {cause_of(error)}.") from error
        yield


@contextmanager
def _lock(database: Path, statements: str, if_taken: str) -> Iterator[None]:
    """SQLite's lock on an empty file. It holds between containers, and ends with its process however that ends."""
    path = database.with_name(f"{database.name}.lock")
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    if not path.exists():
        path.touch(mode=0o600)
        _give_to_owner(path, database)
    with closing(backup.connect(path, wait_seconds=0)) as lock:
        try:
            lock.executescript(f"PRAGMA journal_mode = OFF; {statements}")
        except sqlite3.Error as error:
            raise StorageError(if_taken if cause_of(error) == LOCKED else f"{path.name} is unfit; delete it") from error
        yield


def _check_closed(database: Path) -> None:
    """Find whoever has it open without that lock, such as `rollkeep play` or the bot of 0.2.0.

    If nobody has, this also folds a crashed bot's -wal file in. A database too broken for that is set aside as it is.
    """
    try:
        health.check_length(database)
        health.check_companions(database)
        with closing(backup.connect(database, wait_seconds=0)) as db:
            db.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except (StorageError, sqlite3.Error) as error:
        if cause_of(error) == LOCKED:
            raise StorageError(f"the bot or another program has {database} open; stop it first") from error


def _set_aside(database: Path, kept: Path) -> None:
    Path(f"{database}-shm").unlink(missing_ok=True)  # Only an index, which SQLite makes anew.
    for old, new in zip((database, *health.companions(database)), (kept, *health.companions(kept)), strict=True):
        if old.exists():
            old.replace(new)


def _give_to_owner(file: Path, database: Path) -> None:
    """What root makes must still belong to the bot's user."""
    if sys.platform != "win32" and os.geteuid() == 0:
        model = (database if database.exists() else database.parent).stat()
        os.chown(file, model.st_uid, model.st_gid, follow_symlinks=False)
