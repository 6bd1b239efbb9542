"""Seats: the only rows that tie a campaign to a person."""

from typing import NamedTuple

from pydantic_core import from_json
from sqlite_utils import Database

from rollkeep_storage import erasure


class SeatRow(NamedTuple):
    campaign: int
    number: int
    user: int | None
    name: str
    gm: int
    player: int
    record: str


def of_user(db: Database, campaign: int, user: int) -> SeatRow | None:
    return next(iter(_select(db, "user = ? AND campaign = ?", user, campaign)), None)


def numbered(db: Database, campaign: int, number: int) -> SeatRow | None:
    return next(iter(_select(db, "campaign = ? AND number = ?", campaign, number)), None)


def at_table(db: Database, campaign: int) -> list[SeatRow]:
    """The GMs and players, without those who only passed by to roll."""
    return _select(db, "campaign = ? AND (gm OR player)", campaign)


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
        save(db, SeatRow(seat.campaign, seat.number, None, "", False, False, "{}"))
        names = {"campaign": seat.campaign, "seat": seat.number, "document": personal_document(seat.number)}
        for statement in (
            "UPDATE events SET text = NULL, secret_text = NULL, message = NULL"
            " WHERE campaign = :campaign AND seat = :seat",
            """UPDATE events SET undo = json_remove(undo, '$."' || :document || '"')"""
            " WHERE campaign = :campaign AND instr(undo, :document)",
            "DELETE FROM documents WHERE campaign = :campaign AND name = :document",
            "UPDATE campaigns SET revision = revision + 1, record = json_remove(record, '$.proposals')"
            " WHERE id = :campaign",
        ):
            db.execute(statement, names)
    for statement in (
        "DELETE FROM library WHERE scope = 'user' AND owner = ?1",
        "DELETE FROM photos WHERE user = ?1",
        "UPDATE cards SET user = NULL WHERE user = ?1",  # The words are the box's, and the server goes on using them.
        "UPDATE card_changes SET user = NULL WHERE user = ?1",
    ):
        db.execute(f"{statement} AND (?2 IS NULL OR server = ?2)", [user, server])


def _select(db: Database, where: str, *values: int | None) -> list[SeatRow]:
    columns = "json_array(campaign, number, user, name, gm, player, record)"  # See `request_rows` for why.
    (rows,) = db.execute(f"SELECT json_group_array({columns}) FROM seats WHERE {where}", values).fetchone()
    return [SeatRow(*row) for row in from_json(rows)]
