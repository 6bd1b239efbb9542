"""Servers: which expansions each has on, what was last synced to it, and its removal."""

import json

from sqlite_utils import Database

from rollkeep_storage import erasure
from rollkeep_storage.errors import StorageError

GRACE_DAYS = 30
"""How long a server's data outlives the bot's removal from it."""


def meta(db: Database, name: str) -> str | None:
    row = db.execute("SELECT value FROM meta WHERE name = ?", [name]).fetchone()
    return str(row[0]) if row else None


def set_meta(db: Database, name: str, value: str) -> None:
    db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", [name, value])


def check_application(db: Database, application: int) -> None:
    """Another bot's token would look like removal from every server, and their data would be deleted."""
    if (owner := meta(db, "application")) not in (None, str(application)):
        raise StorageError(
            f"This database belongs to the Discord application {owner}, and DISCORD_TOKEN to {application}. "
            "Use that bot's token, or set ROLLKEEP_DB to another file."
        )


def claim(db: Database, application: int) -> None:
    check_application(db, application)
    set_meta(db, "application", str(application))


def ensure(db: Database, server: int) -> None:
    db.execute("INSERT OR IGNORE INTO servers (id) VALUES (?)", [server])


def note_library_change(db: Database, server: int) -> None:
    """Whatever writes a card or a kept text calls this, so that the server's questions are derived again."""
    ensure(db, server)
    db.execute("UPDATE servers SET library_edition = random() WHERE id = ?", [server])


def switches(db: Database, server: int) -> dict[str, bool]:
    """The expansions that an admin has turned on or off."""
    (found,) = db.execute(
        "SELECT json_group_object(name, enabled) FROM expansions WHERE server = ?", [server]
    ).fetchone()
    return {name: bool(enabled) for name, enabled in json.loads(found).items()}


def switch(db: Database, server: int, name: str, enabled: bool) -> None:
    ensure(db, server)
    db.execute("INSERT OR REPLACE INTO expansions VALUES (?, ?, ?)", [server, name, enabled])


def synced(db: Database, server: int) -> str | None:
    row = db.execute("SELECT synced FROM servers WHERE id = ?", [server]).fetchone()
    return row[0] if row else None


def set_synced(db: Database, server: int, digest: str | None) -> None:
    ensure(db, server)
    db.execute("UPDATE servers SET synced = ? WHERE id = ?", [digest, server])


def doubt_syncs(db: Database) -> None:
    """Have every scope synced again, since Discord's commands may have changed after this copy was made."""
    db.execute("UPDATE servers SET synced = 'unsure' WHERE removed_at IS NULL")
    db.execute("UPDATE meta SET value = 'unsure' WHERE name = 'synced'")


def ids(db: Database, *, removed: bool) -> list[int]:
    """The servers with data that have, or have not, removed the bot."""
    return [server for (server,) in db.execute("SELECT id FROM servers WHERE (removed_at NOT NULL) = ?", [removed])]


def last_played(db: Database) -> dict[int, int]:
    """For each server that has played, a number that is higher the later it last did."""
    latest = "SELECT rowid FROM events WHERE campaign = campaigns.id ORDER BY number DESC LIMIT 1"
    return dict(db.execute(f"SELECT server, coalesce(max(({latest})), 0) FROM campaigns GROUP BY server").fetchall())


def removed_before(db: Database, at: int) -> list[int]:
    return [server for (server,) in db.execute("SELECT id FROM servers WHERE removed_at <= ?", [at]).fetchall()]


def mark_welcomed(db: Database, server: int) -> bool:
    """Whether it had not been yet, since it last added the bot."""
    ensure(db, server)
    return bool(db.execute("UPDATE servers SET welcomed = 1 WHERE id = ? AND NOT welcomed", [server]).rowcount)


def mark_removed(db: Database, server: int, at: int) -> None:
    """Discord drops a server's commands with the bot, so they will need syncing if it comes back."""
    changes = "removed_at = coalesce(removed_at, ?), synced = NULL, welcomed = 0"
    db.execute(f"UPDATE servers SET {changes} WHERE id = ?", [at, server])


def mark_present(db: Database, server: int) -> None:
    db.execute("UPDATE servers SET removed_at = NULL WHERE id = ?", [server])


def delete_if_removed(db: Database, server: int, before: int) -> None:
    erasure.note(db)
    db.execute("DELETE FROM servers WHERE id = ? AND removed_at <= ?", [server, before])


def erase(db: Database, server: int) -> None:
    """Delete all that the server stored. Its own row stays, since Discord still has the commands last synced."""
    erasure.note(db)
    cards = ("cards", "card_changes", "card_columns", "photos")
    for table in ("campaigns", "library", *cards, "expansions", "added_expansions"):
        db.execute(f"DELETE FROM {table} WHERE server = ?", [server])
