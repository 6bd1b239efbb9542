"""The recent changes to each card, with the values that they replaced."""

from typing import NamedTuple

from pydantic_core import from_json, to_json
from sqlite_utils import Database

from rollkeep_storage.cards import PHOTO, CardKey, Difference

KEPT_FOR_CARD, MAX_BYTES = 10, 16 << 20
"""The bytes are for one game. They hold an import that replaces every value of a full library."""
_ROW_BYTES = 400


class Change(NamedTuple):
    id: int
    key: CardKey
    name: str
    batch: int
    """The same for all that one command changed."""
    at: int
    user: int | None
    fields: Difference


def add(db: Database, server: int, change: Change) -> None:
    """Its `id` is given here. The card's oldest change may go."""
    _, key, name, batch, at, user, fields = change
    body, (old_photo, _) = to_json(fields), fields.get(PHOTO, (None, None))
    row = [server, *key, name, batch, at, user, old_photo, len(body) + _ROW_BYTES, body.decode()]
    db.execute("INSERT INTO card_changes VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
    its_own = "SELECT id FROM card_changes WHERE server = ? AND game = ? AND kind = ? AND card = ?"
    oldest = f"{its_own} ORDER BY id DESC LIMIT -1 OFFSET ?"
    db.execute(f"DELETE FROM card_changes WHERE id IN ({oldest})", [server, *key, KEPT_FOR_CARD])


def trim(db: Database, server: int, game: str) -> None:
    """Drop a game's oldest changes, past its bytes."""
    its_own = "FROM card_changes WHERE server = ? AND game = ?"
    if db.execute(f"SELECT total(size) {its_own}", [server, game]).fetchone()[0] > MAX_BYTES:
        sums = f"SELECT id, sum(size) OVER (ORDER BY id DESC) AS kept {its_own}"
        oldest = f"SELECT id FROM ({sums}) WHERE kept > ?"
        db.execute(f"DELETE FROM card_changes WHERE id IN ({oldest})", [server, game, MAX_BYTES])


def numbered(db: Database, server: int, change: int) -> Change | None:
    return next(iter(_select(db, "server = ? AND id = ?", server, change)), None)


def called(db: Database, server: int, game: str, card: str) -> list[Change]:
    """The changes to the cards with this name, whatever their kind."""
    return _select(db, "server = ? AND game = ? AND card = ?", server, game, card)


def latest(db: Database, server: int, game: str, most: int) -> list[Change]:
    newest = "SELECT id FROM card_changes WHERE server = ? AND game = ? ORDER BY id DESC LIMIT ?"
    return _select(db, f"id IN ({newest})", server, game, most)


def of_batch(db: Database, server: int, batch: int) -> list[Change]:
    return _select(db, "server = ? AND batch = ?", server, batch)


def on_server(db: Database, server: int) -> list[Change]:
    return _select(db, "server = ?", server)


def made_by(db: Database, user: int, server: int | None) -> list[Change]:
    return _select(db, "user = ?1 AND (?2 IS NULL OR server = ?2)", user, server)


def _select(db: Database, where: str, *values: int | str | None) -> list[Change]:
    """The newest first."""
    query = f"SELECT id, game, kind, card, name, batch, at, user, fields FROM card_changes WHERE {where}"
    return [
        Change(number, CardKey(game, kind, card), name, batch, at, user, _fields(fields))
        for number, game, kind, card, name, batch, at, user, fields in db.execute(f"{query} ORDER BY id DESC", values)
    ]


def _fields(body: str) -> Difference:
    return {field: (old, new) for field, (old, new) in from_json(body).items()}
