"""What can go wrong between a command and the disk."""

import sqlite3


class Conflict(Exception):
    """Someone else changed the campaign first. Nothing was written; read it again and retry."""


class StorageError(Exception):
    """The database cannot be used. The message says why, for whoever hosts the bot."""


FILE_ERRORS = (OSError, sqlite3.Error, StorageError)
"""All that opening or copying a database may raise."""
LOCKED = "another program has the database locked"
DAMAGED = "the database is damaged; restore a backup"
NOT_A_DATABASE = "the file is damaged or is not a database; restore a backup"
CUT_SHORT = (
    "the database is damaged: its file is empty or cut short, and is left as it is; "
    "restore a backup with `rollkeep restore` (see docs/hosting.md), or move the file away to start afresh"
)
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_LOCKED: LOCKED,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: NOT_A_DATABASE,
    sqlite3.SQLITE_READONLY: "the database cannot be written to; check its permissions",
    sqlite3.SQLITE_CANTOPEN: "the database cannot be opened; check its path and permissions",
    sqlite3.SQLITE_IOERR: "the disk failed to read or write, and may be full",
}


def explain(error: BaseException) -> BaseException:
    """A StorageError for a fault of the disk or file. Anything else is a bug, and comes back as it is."""
    code = getattr(error, "sqlite_errorcode", None) if isinstance(error, sqlite3.Error) else None
    if code is None or (cause := _CAUSES.get(code & 0xFF)) is None:
        return error
    explained = StorageError(cause)
    explained.__cause__ = error
    return explained


def cause_of(error: BaseException) -> str:
    """Why a file could not be used, in words that end a sentence."""
    return (error.strerror or str(error)).lower() if isinstance(error, OSError) else str(explain(error))
