"""Looking at what the bot stored, without its help."""

import lzma
import re
import socket
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path


def query(database, sql):
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as db:
        return db.execute(sql).fetchall()


def is_sound(database):
    return query(database, "PRAGMA integrity_check") == [("ok",)] and not query(database, "PRAGMA foreign_key_check")


def stored(database):
    """The interactions that became events, oldest first."""
    return [interaction for (interaction,) in query(database, "SELECT interaction FROM events ORDER BY rowid")]


def ids(*replies):
    return [reply.interaction["id"] for reply in replies]


def event_of(reply):
    """The event number that a reply announces, if any."""
    found = re.search(r"Event (\d+)$", reply.text, re.MULTILINE)
    return found and int(found[1])


def released_database():
    """What the 0.2.0 bot left after `/start game:plain` and one `/roll`. SQLite 3.40 calls it damaged."""
    return lzma.decompress((Path(__file__).parents[1] / "storage/0.2.0-with-a-posted-button.sqlite.xz").read_bytes())


def damage(database, table):
    """Overwrite the first page of a table, in a database that is closed."""
    with closing(sqlite3.connect(database)) as db:
        (size,) = db.execute("PRAGMA page_size").fetchone()
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table]).fetchone()
    with database.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


def error_line(ended):
    """What a command that failed had to say, which must be one line after any lines of its log."""
    lines = [line for line in ended.output.splitlines() if not re.match(r"\d{4}-\S+ \S+ (INFO|WARNING) ", line)]
    assert ended.status != 0
    assert len(lines) == 1, ended.output
    return lines[0]


@contextmanager
def dead_address():
    """A port of our own on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"
