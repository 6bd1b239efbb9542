"""Whether a database is fit to use. Nothing here changes it."""

import os
import sqlite3
import struct
from contextlib import closing, suppress
from pathlib import Path
from typing import Literal

from sqlite_utils import Database

from rollkeep_storage.errors import CUT_SHORT, DAMAGED, NOT_A_DATABASE, StorageError
from rollkeep_storage.schema import migrations

OLDEST_SQLITE = (3, 33)
FOREIGN = "it is another program's database; set ROLLKEEP_DB to another file"
_NOT_WAL = b"\x01\x01"  # Bytes 18 and 19 of the file's header.
_MAGIC = b"SQLite format 3\0"
_HEADER, _WAL_HEADER, _FRAME_HEADER = 100, 32, 24
_LOCK_BYTE = 1 << 30  # SQLite never writes the page that holds it.
_NO_LIMIT = 2**31 - 1
_FALSE_ALARMS = {"NULL value in posted_buttons.campaign", "NULL value in posted_buttons.channel"}
"""What SQLite 3.40 says of a sound database of 0.2.0, which did not declare that table's key first."""


def check_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        needed, found = (".".join(map(str, version)) for version in (OLDEST_SQLITE, sqlite3.sqlite_version_info))
        raise StorageError(
            f"Rollkeep needs SQLite {needed} or later, and this Python has {found}. "
            "Use a newer Python or system, or the Docker image."
        )


def read_only(path: Path) -> Database:
    """With no -wal file, nobody has the database open, and an ordinary reader would leave one behind."""
    mode = "mode=ro" if _companion(path, "wal").exists() else "immutable=1"
    return Database(sqlite3.connect(f"{path.resolve().as_uri()}?{mode}", uri=True), execute_plugins=False)


def version_of(db: Database) -> Literal["empty", "older", "current"]:
    """Refuses a database that this release must not write to."""
    applied = {step.name for step in migrations.applied(db)}
    with closing(Database(memory=True, execute_plugins=False)) as empty:
        known = {step.name for step in migrations.pending(empty)}
    if applied - known:
        raise StorageError("a newer release of Rollkeep wrote it; upgrade Rollkeep, or restore an older backup")
    if not applied and set(db.table_names()) - {migrations.migrations_table}:
        raise StorageError(FOREIGN)
    return "current" if applied == known else "older" if applied else "empty"


def check_integrity(connection: sqlite3.Connection) -> None:
    """Reads every page. False alarms come once for each row, so no limit may cut the findings short."""
    with closing(connection.execute(f"PRAGMA integrity_check({_NO_LIMIT})")) as rows:
        findings = {finding for (finding,) in rows} - {"ok"}
    if findings - _FALSE_ALARMS or (findings and _lacks_a_value(connection)):
        raise StorageError(DAMAGED)


def check_length(path: Path) -> None:
    """Refuse a file that is shorter than its header says, which SQLite may open and write to. It reads no rows.

    Call this before connecting, as with `check_companions`.
    """
    if not path.is_file() or _companion(path, "journal").exists():  # SQLite will roll a torn write back.
        return
    with path.open("rb") as file:
        header = file.read(_HEADER)
    if len(header) < _HEADER:
        raise StorageError(CUT_SHORT if _MAGIC.startswith(header[: len(_MAGIC)]) else NOT_A_DATABASE)
    page_size, pages = struct.unpack_from(">H10xI", header, 16)
    page_size = 1 << 16 if page_size == 1 else page_size
    if header.startswith(_MAGIC) and page_size and path.stat().st_size < pages * page_size:
        # A checkpoint that is under way, or was interrupted, has the rest in the -wal file.
        elsewhere = _pages_in_wal(path, page_size) | {_LOCK_BYTE // page_size + 1}
        if any(page not in elsewhere for page in range(path.stat().st_size // page_size + 1, pages + 1)):
            raise StorageError(CUT_SHORT)


def check_companions(path: Path) -> None:
    """SQLite would replay the old database's -wal file into a restored backup, and so ruin it.

    Call this before connecting: closing a file drops all of the process's locks on it.
    """
    wal, shm = _companion(path, "wal"), _companion(path, "shm")
    if wal.is_file() and wal.stat().st_size:
        with path.open("rb") as file:
            if file.read(20)[18:] == _NOT_WAL:
                raise StorageError(
                    f"{wal.name} belongs to the database that it replaced; move that and {shm.name} away"
                )


def companions(path: Path) -> list[Path]:
    """The files that SQLite may keep beside a database. They go wherever it goes."""
    return [_companion(path, kind) for kind in ("wal", "shm", "journal")]


def exposed(path: Path) -> list[Path]:
    """The database's files that others may open. They hold the dice keys and every secret."""
    files = (path, _companion(path, "wal"), _companion(path, "shm")) if os.name == "posix" else ()
    return [file for file in files if file.is_file() and file.stat().st_mode & 0o077]


def _lacks_a_value(connection: sqlite3.Connection) -> bool:
    """Asked for the NULLs in a NOT NULL column, SQLite would not look."""
    with closing(connection.execute("SELECT * FROM posted_buttons")) as rows:
        return any(None in row for row in rows)


def _pages_in_wal(path: Path, page_size: int) -> set[int]:
    pages = set()
    with suppress(FileNotFoundError), _companion(path, "wal").open("rb") as wal:
        salt = wal.read(_WAL_HEADER)[16:24]
        while len(frame := wal.read(_FRAME_HEADER + page_size)) == _FRAME_HEADER + page_size and frame[8:16] == salt:
            pages.add(int.from_bytes(frame[:4]))
    return pages


def _companion(path: Path, kind: str) -> Path:
    return Path(f"{path.resolve()}-{kind}")
