"""The expansions that a server's admins have added. An old version stays while a campaign plays it."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from sqlite_utils import Database

from rollkeep_storage import erasure, servers
from rollkeep_storage.errors import Conflict

SPARE_VERSIONS = 5
"""How many replaced versions a server keeps that nobody plays now, since a group may go back to an earlier game."""
_PLAYED = """
    SELECT json_extract(body, '$.version') FROM campaigns JOIN documents ON campaign = id AND name = 'started'
    WHERE server = ?1 AND ended_at IS NULL AND json_extract(body, '$.version') != ''
"""
_HAS_NO_RESULT = "NOT EXISTS (SELECT 1 FROM json_each(body, '$.results') WHERE value != '')"


class AddedRow(NamedTuple):
    name: str
    version: str
    is_current: bool
    roots: str
    size: int


def on_server(db: Database, server: int) -> list[AddedRow]:
    """The newest first."""
    query = "SELECT name, version, is_current, roots, size FROM added_expansions WHERE server = ? ORDER BY rowid DESC"
    return [AddedRow(*row) for row in db.execute(query, [server]).fetchall()]


def archive(db: Database, server: int, name: str, version: str) -> bytes | None:
    query = "SELECT archive FROM added_expansions WHERE server = ? AND name = ? AND version = ?"
    return next((bytes(data) for (data,) in db.execute(query, [server, name, version]).fetchall()), None)


def games(db: Database, server: int, *, finished_too: bool = False) -> Counter[str]:
    """By version, how many campaigns are playing it."""
    query = _PLAYED if finished_too else f"{_PLAYED} AND {_HAS_NO_RESULT}"
    return Counter(version for (version,) in db.execute(query, [server]).fetchall())


def add(db: Database, server: int, row: AddedRow, data: bytes, checked_against: Collection[AddedRow]) -> None:
    """Make this the current version, unless the server's others have changed since its limits were checked."""
    if set(on_server(db, server)) != set(checked_against):
        raise Conflict
    servers.switch(db, server, row.name, enabled=True)
    _retire(db, server, row.name)
    db.execute(
        "INSERT INTO added_expansions VALUES (?, ?, ?, 1, 0, ?, ?, ?)"
        " ON CONFLICT (server, name, version) DO UPDATE SET is_current = 1",
        [server, row.name, row.version, row.roots, row.size, data],
    )
    unused = f"server = ?1 AND NOT is_current AND version NOT IN ({_PLAYED})"
    spare = f"SELECT rowid FROM added_expansions WHERE {unused} AND was_played ORDER BY rowid DESC LIMIT ?2"
    db.execute(f"DELETE FROM added_expansions WHERE {unused} AND rowid NOT IN ({spare})", [server, SPARE_VERSIONS])


def remove(db: Database, server: int, name: str) -> None:
    """Delete every version but those that are being played."""
    erasure.note(db)
    _retire(db, server, name)
    this = "server = ?1 AND name = ?2"
    db.execute(f"DELETE FROM added_expansions WHERE {this} AND version NOT IN ({_PLAYED})", [server, name])
    is_gone = f"NOT EXISTS (SELECT 1 FROM added_expansions WHERE {this})"
    db.execute(f"DELETE FROM expansions WHERE {this} AND {is_gone}", [server, name])


def note_played(db: Database, server: int, name: str, version: str) -> None:
    """A game cannot begin with a version that has been deleted since it was read."""
    query = "UPDATE added_expansions SET was_played = 1 WHERE server = ? AND name = ? AND version = ?"
    if not db.execute(query, [server, name, version]).rowcount:
        raise Conflict


def _retire(db: Database, server: int, name: str) -> None:
    db.execute("UPDATE added_expansions SET is_current = 0 WHERE server = ? AND name = ?", [server, name])
