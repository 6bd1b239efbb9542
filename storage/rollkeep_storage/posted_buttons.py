"""The public messages that offer each open choice, so that its buttons can be taken off when it closes."""

import json
from collections.abc import Collection
from typing import NamedTuple

from sqlite_utils import Database

MOST_FOR_A_CAMPAIGN = 500


class Posted(NamedTuple):
    campaign: int
    control: str
    channel: int
    message: int


_COLUMNS = ", ".join(Posted._fields)


def add(db: Database, posted: Posted) -> None:
    """A campaign keeps its newest rows, and one that has been erased meanwhile gets none."""
    row = "SELECT id, ?2, ?3, ?4 FROM campaigns WHERE id = ?1"
    db.execute(f"INSERT OR IGNORE INTO posted_buttons ({_COLUMNS}) {row}", posted)
    too_old = "SELECT message FROM posted_buttons WHERE campaign = ?1 ORDER BY message DESC LIMIT 1 OFFSET ?2"
    db.execute(
        f"DELETE FROM posted_buttons WHERE campaign = ?1 AND message <= ({too_old})",
        [posted.campaign, MOST_FOR_A_CAMPAIGN],
    )


def of_controls(db: Database, controls: Collection[str]) -> list[Posted]:
    query = f"SELECT {_COLUMNS} FROM posted_buttons WHERE control IN (SELECT value FROM json_each(?))"
    return [Posted(*row) for row in db.execute(query, [json.dumps(list(controls))]).fetchall()]


def remove(db: Database, controls: Collection[str], message: int) -> None:
    rows = [(control, message) for control in controls]
    db.conn.executemany("DELETE FROM posted_buttons WHERE control = ? AND message = ?", rows)
