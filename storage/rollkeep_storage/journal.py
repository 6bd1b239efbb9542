"""The numbered events of a campaign."""

import json
import sqlite3
from collections.abc import Iterator
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json
from sqlite_utils import Database

from rollkeep_storage.errors import Conflict

RECEIPT_SECONDS = 3_600  # Discord redelivers only while a connection resumes.
_LIVE_BETWEEN = "campaign = ?1 AND number > ?2 AND number < ?3 AND voided_by IS NULL"
_MARKS_A_TURN = """instr(record, '"turn":"')"""


class EventRow(NamedTuple):
    campaign: int
    number: int
    interaction: str
    seat: int
    command: str
    record: str
    text: str | None
    secret_text: str | None
    undo: str | None
    channel: int
    message: int | None = None
    voided_by: int | None = None
    revealed_by: int | None = None


def append(db: Database, event: EventRow) -> None:
    try:
        db.execute("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", event)
    except sqlite3.IntegrityError as error:
        raise Conflict from error


def add_receipt(db: Database, interaction: str, at: int) -> None:
    """Note an interaction that made no event, so that it too applies once."""
    db.execute("DELETE FROM receipts WHERE at < ?", [at - RECEIPT_SECONDS])
    if not db.execute("INSERT OR IGNORE INTO receipts VALUES (?, ?)", [interaction, at]).rowcount:
        raise Conflict


def of_interaction(db: Database, interaction: str) -> EventRow | None:
    return _first(db, "interaction = ?", interaction)


def numbered(db: Database, campaign: int, number: int) -> EventRow | None:
    return _first(db, "campaign = ? AND number = ?", campaign, number)


def latest_live(db: Database, campaign: int, *, changed_state: bool = False) -> EventRow | None:
    """The latest event that could be undone."""
    live = "undo != '{}'" if changed_state else "undo IS NOT NULL"
    return _first(db, f"campaign = ? AND {live} AND voided_by IS NULL ORDER BY number DESC", campaign)


def live_after(db: Database, campaign: int, number: int, limit: int) -> list[EventRow]:
    """The events since this one that could be undone, the newest first."""
    where = "campaign = ? AND number > ? AND undo IS NOT NULL AND voided_by IS NULL"
    return _newest(db, where, limit, campaign, number)


def turn_starts(db: Database, campaign: int, limit: int, after: int, before: int) -> list[EventRow]:
    """The live events between these that began a turn, the newest first."""
    where = f"{_LIVE_BETWEEN} AND json_extract(record, '$.turn') != ''"
    return _newest(db, where, limit, campaign, after, before)


def last_turn_mark(db: Database, campaign: int, after: int, before: int) -> EventRow | None:
    """The latest live event between these that began a turn, or ended the last."""
    return next(iter(_newest(db, f"{_LIVE_BETWEEN} AND {_MARKS_A_TURN}", 1, campaign, after, before)), None)


def notable(db: Database, campaign: int, limit: int, among: range, *, all_from: int) -> list[EventRow]:
    """The live events that mark a turn or hold results, and all the live ones from a number on. The newest first."""
    where = f"""{_LIVE_BETWEEN} AND (number >= ? OR {_MARKS_A_TURN} OR instr(text, '"recaps":['))"""
    return _newest(db, where, limit, campaign, among.start - 1, among.stop, all_from)


def undo_entries(db: Database, campaign: int, document: str, among: range) -> list[Any]:
    """What these events keep of one document for undo, the newest first. Undone ones are left out."""
    rows = db.execute(
        f"SELECT json_quote(json_extract(undo, ?4)) FROM events WHERE {_LIVE_BETWEEN} AND json_type(undo, ?4) NOTNULL"
        " ORDER BY number DESC",
        [campaign, among.start - 1, among.stop, f"$.{document}"],
    )
    return [from_json(entry) for (entry,) in rows.fetchall()]


def latest_to_change(db: Database, campaign: int, document: str | None, *, before: int) -> EventRow | None:
    """The latest event below this number whose undoing would restore this document, or with None any."""
    restores = "voided_by IS NULL AND EXISTS (SELECT 1 FROM json_each(undo) WHERE key = coalesce(?, key))"
    return _first(db, f"campaign = ? AND number < ? AND {restores} ORDER BY number DESC", campaign, before, document)


def set_undo(db: Database, campaign: int, number: int, name: str, entry: object) -> None:
    """Replace what an event keeps of one document."""
    where, event = "WHERE campaign = ? AND number = ?", [campaign, number]
    (undo,) = db.execute(f"SELECT undo FROM events {where}", event).fetchone()
    undo = json.dumps(from_json(undo) | {name: entry}, ensure_ascii=False, separators=(",", ":"))
    db.execute(f"UPDATE events SET undo = ? {where}", [undo, *event])


def latest(
    db: Database, campaign: int, limit: int, *, before: int, seat: int | None = None, command: str | None = None
) -> list[EventRow]:
    """Events numbered below `before`, the newest first. `command` matches the start of a command's name."""
    rows = db.execute(
        "SELECT * FROM events WHERE campaign = ?1 AND number < ?2 AND (?3 IS NULL OR seat = ?3)"
        " AND (?4 IS NULL OR substr(command, 1, length(?4)) = ?4) ORDER BY number DESC LIMIT ?5",
        [campaign, before, seat, command, limit],
    )
    return [EventRow(*row) for row in rows.fetchall()]


def last_by(db: Database, campaign: int, seat: int, *, after: int) -> int:
    """The number of a seat's latest event, or `after` if it has had none since."""
    row = _first(db, "campaign = ? AND number > ? AND seat = ? ORDER BY number DESC", campaign, after, seat)
    return row.number if row else after


def in_order(db: Database, campaign: int, *, seat: int | None = None) -> Iterator[EventRow]:
    query = "SELECT * FROM events WHERE campaign = ?1 AND (?2 IS NULL OR seat = ?2) ORDER BY number"
    return (EventRow(*row) for row in db.execute(query, [campaign, seat]))


def has_secrets(db: Database, campaign: int) -> bool:
    return _first(db, "campaign = ? AND secret_text IS NOT NULL", campaign) is not None


def void(db: Database, campaign: int, number: int, by: int) -> None:
    db.execute("UPDATE events SET voided_by = ? WHERE campaign = ? AND number = ?", [by, campaign, number])


def unvoid(db: Database, campaign: int, by: int, first: int) -> None:
    where = "campaign = ? AND number >= ? AND voided_by = ?"
    db.execute(f"UPDATE events SET voided_by = NULL WHERE {where}", [campaign, first, by])


def reveal(db: Database, campaign: int, number: int, by: int) -> None:
    db.execute("UPDATE events SET revealed_by = ? WHERE campaign = ? AND number = ?", [by, campaign, number])


def note_messages(db: Database, posted: list[tuple[int, str]]) -> None:
    """Record (message id, interaction id) pairs, for the log's links. An erased event gets none."""
    if posted:  # In one statement: see `request_rows` for why.
        db.execute(
            "UPDATE events SET message = noted.value FROM json_each(?) AS noted"
            " WHERE interaction = noted.key AND text IS NOT NULL",
            [to_json({interaction: message for message, interaction in posted}).decode()],
        )


def _newest(db: Database, where: str, limit: int, *values: int) -> list[EventRow]:
    rows = db.execute(f"SELECT * FROM events WHERE {where} ORDER BY number DESC LIMIT ?", [*values, limit])
    return [EventRow(*row) for row in rows.fetchall()]


def _first(db: Database, where: str, *values: int | str | None) -> EventRow | None:
    rows = db.execute(f"SELECT * FROM events WHERE {where} LIMIT 1", values).fetchall()
    return EventRow(*rows[0]) if rows else None
