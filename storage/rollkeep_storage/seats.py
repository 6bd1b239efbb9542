"""Seats: the only rows that tie a campaign to a person."""

from typing import NamedTuple

from pydantic_core import from_json, to_json
from sqlite_utils import Database

from rollkeep_storage import erasure

IS_CURRENT = "json_extract(record, '$.moved_to') IS NULL"
"""SQL. Someone who has taken over another seat keeps their first only for what they did in it."""
_LAST_EVENT = 2**62


class SeatRow(NamedTuple):
    campaign: int
    number: int
    user: int | None
    name: str
    gm: int
    player: int
    record: str


def of_user(db: Database, campaign: int, user: int) -> SeatRow | None:
    return next(iter(_select(db, f"user = ? AND campaign = ? AND {IS_CURRENT}", user, campaign)), None)


def numbered(db: Database, campaign: int, number: int) -> SeatRow | None:
    return next(iter(_select(db, "campaign = ? AND number = ?", campaign, number)), None)


def at_table(db: Database, campaign: int) -> list[SeatRow]:
    """The GMs and players, without those who only passed by to roll."""
    return _select(db, "campaign = ? AND (gm OR player)", campaign)


def vacated(db: Database, campaign: int) -> list[int]:
    """The seats of those who have left or were erased."""
    query = "SELECT number FROM seats WHERE campaign = ? AND (user IS NULL OR json_extract(record, '$.left'))"
    return [number for (number,) in db.execute(query, [campaign])]


def spans(seat: SeatRow) -> list[tuple[int, int, int]]:
    """Whose events are this person's: each seat that they held, after which event, and up to which."""
    record = from_json(seat.record)
    since = record["holders"][-1][0] if "holders" in record else 0
    return [(seat.number, since, _LAST_EVENT), *([tuple(record["was"])] if "was" in record else [])]


def held_by(db: Database, user: int, server: int | None) -> list[SeatRow]:
    """A person's seats on one server, or on all."""
    where = "user = ?1 AND (?2 IS NULL OR ?2 = (SELECT server FROM campaigns WHERE id = campaign))"
    return _select(db, where, user, server)


def save(db: Database, seat: SeatRow) -> None:
    db.execute("INSERT OR REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?, ?)", seat)


def personal_document(seat: int) -> str:
    """The name of the one document that holds a person's own words, and goes when they are erased."""
    return f"notes/{seat}"


def erase(db: Database, user: int, server: int | None) -> None:
    """Cut a person from their seats, and delete what they wrote. Dice and hashes stay, so the logs still verify."""
    erasure.note(db)
    for seat in held_by(db, user, server):
        kept = {name: value for name, value in from_json(seat.record).items() if name in ("holders", "retired")}
        save(db, SeatRow(seat.campaign, seat.number, None, "", False, False, to_json(kept).decode()))
        db.execute(
            "UPDATE seats SET record = json_remove(record, '$.stand_in'), player = player AND user IS NOT NULL"
            " WHERE campaign = ? AND json_extract(record, '$.stand_in') = ?",
            [seat.campaign, seat.number],
        )
        for span in spans(seat):
            _erase_words(db, seat.campaign, *span)
    for statement in (
        "DELETE FROM library WHERE scope = 'user' AND owner = ?1",
        "DELETE FROM photos WHERE user = ?1",
        "UPDATE cards SET user = NULL WHERE user = ?1",  # The words are the box's, and the server goes on using them.
        "UPDATE card_changes SET user = NULL WHERE user = ?1",
    ):
        db.execute(f"{statement} AND (?2 IS NULL OR server = ?2)", [user, server])


def _erase_words(db: Database, campaign: int, seat: int, after: int, last: int) -> None:
    document = "" if after else personal_document(seat)  # A later holder's notes are under their own first seat.
    names = {"campaign": campaign, "seat": seat, "after": after, "last": last, "document": document}
    for statement in (
        "UPDATE events SET text = NULL, secret_text = NULL, message = NULL"
        " WHERE campaign = :campaign AND seat = :seat AND number > :after AND number <= :last",
        """UPDATE events SET undo = json_remove(undo, '$."' || :document || '"')"""
        " WHERE campaign = :campaign AND :document != '' AND instr(undo, :document)",
        "DELETE FROM documents WHERE campaign = :campaign AND name = :document",
        "UPDATE campaigns SET revision = revision + 1, record = json_remove(record, '$.proposals', '$.redo')"
        " WHERE id = :campaign",
    ):
        db.execute(statement, names)


def _select(db: Database, where: str, *values: int | None) -> list[SeatRow]:
    columns = "json_array(campaign, number, user, name, gm, player, record)"  # See `request_rows` for why.
    (rows,) = db.execute(f"SELECT json_group_array({columns}) FROM seats WHERE {where}", values).fetchone()
    return [SeatRow(*row) for row in from_json(rows)]
