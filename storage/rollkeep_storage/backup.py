"""A consistent copy of a database that may be in use."""

import sqlite3
from contextlib import closing
from pathlib import Path

from rollkeep_storage.errors import StorageError, explain


def copy_database(source: Path, target: Path) -> None:
    """Write one self-contained file, readable by its owner only. It appears whole or not at all."""
    if not source.is_file():
        raise StorageError(f"There is no database at {source}.")
    if target.exists():
        raise StorageError(f"{target} already exists. Choose another name.")
    partial = target.with_name(f"{target.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(partial)) as copy:
            original.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            if copy.execute("PRAGMA integrity_check").fetchone()[0] != "ok":
                raise StorageError("the database is damaged")
        partial.replace(target)
    except (OSError, sqlite3.Error, StorageError) as error:
        if partial.is_file():
            partial.unlink()
        cause = error.strerror if isinstance(error, OSError) else explain(error)
        raise StorageError(f"Cannot copy {source} to {target}: {cause}.") from error
