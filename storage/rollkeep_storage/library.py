"""What a group keeps outside any one campaign: its tables, saved rolls and maps."""

from typing import Literal, NamedTuple

from sqlite_utils import Database

from rollkeep_storage import servers

_ON_SHELF = "server = ? AND scope = ? AND owner = ? AND kind = ?"


class Shelf(NamedTuple):
    server: int
    scope: Literal["server", "channel", "user"]
    owner: int
    """The channel's or user's id; 0 for the server."""
    kind: str


def names(db: Database, shelf: Shelf) -> list[str]:
    return [name for (name,) in db.execute(f"SELECT name FROM library WHERE {_ON_SHELF} ORDER BY name", shelf)]


def get(db: Database, shelf: Shelf, name: str) -> str | None:
    rows = db.execute(f"SELECT body FROM library WHERE {_ON_SHELF} AND name = ?", [*shelf, name]).fetchall()
    return str(rows[0][0]) if rows else None


def heads(db: Database, shelf: Shelf, end: str) -> dict[str, str]:
    """Each entry's name, and its body up to the first `end`."""
    query = f"SELECT name, substr(body, 1, instr(body, ?) - 1) FROM library WHERE {_ON_SHELF} ORDER BY name"
    return dict(db.execute(query, [end, *shelf]).fetchall())


def size(db: Database, shelf: Shelf) -> int:
    """Characters held on the shelf."""
    return int(db.execute(f"SELECT total(length(body)) FROM library WHERE {_ON_SHELF}", shelf).fetchall()[0][0])


def put(db: Database, shelf: Shelf, name: str, body: str) -> None:
    servers.note_library_change(db, shelf.server)
    db.execute("INSERT OR REPLACE INTO library VALUES (?, ?, ?, ?, ?, ?)", [*shelf, name, body])


def remove(db: Database, shelf: Shelf, name: str) -> None:
    servers.note_library_change(db, shelf.server)
    db.execute(f"DELETE FROM library WHERE {_ON_SHELF} AND name = ?", [*shelf, name])


def shared_entries(db: Database, server: int) -> list[tuple[Shelf, str, str]]:
    """Each (shelf, name, body) of a server and its channels, without its members' own."""
    return _entries(db, "server = ? AND scope != 'user'", server)


def personal_entries(db: Database, user: int, server: int | None) -> list[tuple[Shelf, str, str]]:
    return _entries(db, "scope = 'user' AND owner = ?1 AND (?2 IS NULL OR server = ?2)", user, server)


def channel_entries(db: Database, server: int, channel: int) -> set[tuple[str, str]]:
    """The (kind, name) of all that a channel keeps."""
    query = "SELECT kind, name FROM library WHERE server = ? AND scope = 'channel' AND owner = ?"
    return set(db.execute(query, [server, channel]).fetchall())


def move_channel(db: Database, server: int, old: int, new: int) -> None:
    """An entry whose name is taken in the new channel stays where it is."""
    moving = "UPDATE OR IGNORE library SET owner = ? WHERE server = ? AND scope = 'channel' AND owner = ?"
    db.execute(moving, [new, server, old])


def _entries(db: Database, where: str, *values: int | None) -> list[tuple[Shelf, str, str]]:
    rows = db.execute(f"SELECT * FROM library WHERE {where}", values).fetchall()
    return [(Shelf(*row[:4]), row[4], row[5]) for row in rows]
