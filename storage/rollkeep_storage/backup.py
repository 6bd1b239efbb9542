"""A consistent copy of a database that may be in use."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from rollkeep_storage.errors import FILE_ERRORS, StorageError, cause_of
from rollkeep_storage.health import check_companions, check_integrity, check_length

MIB = 1 << 20
UNFINISHED = ".unfinished-"
"""In the name of the hidden folder where a copy is written, after the name that the copy will have."""


def copy_database(source: Path, target: Path) -> None:
    """Write one self-contained file, readable by its owner only. It appears whole or not at all."""
    try:
        if not source.is_file():
            raise StorageError("there is no database there; check ROLLKEEP_DB")
        if os.path.lexists(target):
            raise StorageError("that name is taken; choose another")
        check_length(source)
        check_companions(source)
        write_copy(source, target)
    except FILE_ERRORS as error:
        raise StorageError(f"Cannot copy {source} to {target}: {cause_of(error)}.") from error


def write_copy(source: Path, target: Path) -> None:
    """Only SQLite opens the source, so a process that has it open keeps its locks."""
    with closing(connect(source)) as original, checked_copy(original, target) as copy:
        move(copy, target)


@contextmanager
def checked_copy(original: sqlite3.Connection, target: Path) -> Iterator[Path]:
    """A sound copy in a hidden folder beside the target. It is deleted unless the caller moves it."""
    with tempfile.TemporaryDirectory(prefix=f".{target.name}{UNFINISHED}", dir=target.parent) as scratch:
        check_room(target.parent, size_of(original))  # Also fails on a lock that backup() would wait out.
        partial = Path(scratch, "partial")
        partial.touch(mode=0o600)
        with closing(sqlite3.connect(partial)) as copy:
            copy.execute("PRAGMA fullfsync = ON")
            original.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")  # Also how a Store knows a restored backup.
            check_integrity(copy)
        yield partial


def connect(path: Path, wait_seconds: float = 5) -> sqlite3.Connection:
    """Unlike a plain connection, it never creates the file."""
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", timeout=wait_seconds, uri=True)


def size_of(db: sqlite3.Connection) -> int:
    """The bytes that a copy takes, with what is still in the -wal file."""
    return int(db.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()[0])


def check_room(folder: Path, needed: int) -> None:
    if (free := shutil.disk_usage(folder).free) < needed:
        raise StorageError(f"{folder} has {free // MIB:,} MiB free and needs {needed // MIB + 1:,}; free some space")


def move(file: Path, target: Path) -> None:
    """Rename it so that a power cut cannot take the new name back."""
    file.replace(target)
    if os.name == "posix":
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
