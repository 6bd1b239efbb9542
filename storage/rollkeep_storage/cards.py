"""The card libraries. Each value is a row, so two members who fill in one card at once both succeed."""

import json
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sqlite_utils import Database

NAME, PHOTO = "name", ""
"""The field for a card's name as it is spelled, and what stands for its photo: no column can have an empty heading."""
Value = int | str
Difference = dict[str, tuple[Value | None, Value | None]]
"""The old and the new value of each field that differs."""
_ONE_CARD = "server = ? AND game = ? AND kind = ? AND card = ?"


class CardKey(NamedTuple):
    game: str
    kind: str
    card: str
    """Its name, as names are compared."""


class ValueRow(NamedTuple):
    game: str
    kind: str
    card: str
    field: str
    """Every card has `NAME`."""
    value: Value
    user: int | None
    """Who entered it."""

    @property
    def key(self) -> CardKey:
        return CardKey(self.game, self.kind, self.card)


class Column(NamedTuple):
    kind: str
    field: str
    cells: int
    bytes: int


def values(db: Database, server: int, key: CardKey) -> dict[str, Value]:
    query = f"SELECT json_group_object(field, value) FROM cards WHERE {_ONE_CARD}"
    return dict(json.loads(db.execute(query, [server, *key]).fetchone()[0]))


def of_game(db: Database, server: int, game: str) -> list[ValueRow]:
    return _select(db, "server = ? AND game = ?", server, game)


def called(db: Database, server: int, game: str, card: str) -> list[ValueRow]:
    """The values of the cards with this name, whatever their kind."""
    return _select(db, "server = ? AND game = ? AND card = ?", server, game, card)


def names(db: Database, server: int, game: str) -> list[ValueRow]:
    return _select(db, "server = ? AND game = ? AND field = 'name'", server, game)


def on_server(db: Database, server: int) -> list[ValueRow]:
    return _select(db, "server = ?", server)


def entered_by(db: Database, user: int, server: int | None) -> list[ValueRow]:
    return _select(db, "user = ?1 AND (?2 IS NULL OR server = ?2)", user, server)


def columns(db: Database, server: int, game: str) -> list[Column]:
    """How much each kind of card has under each heading."""
    query = "SELECT kind, field, cells, bytes FROM card_columns WHERE server = ? AND game = ? ORDER BY rowid"
    return [Column(*row) for row in db.execute(query, [server, game]).fetchall()]


def put(db: Database, server: int, key: CardKey, fields: Mapping[str, Value | None], user: int | None) -> None:
    """None deletes a field. This and `add_to_columns` are for `card_edits`."""
    db.conn.executemany(
        "INSERT INTO cards VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (server, game, card, kind, field)"
        " DO UPDATE SET value = excluded.value, user = excluded.user",
        [(server, *key, field, value, user) for field, value in fields.items() if value is not None],
    )
    gone = [(server, *key, field) for field, value in fields.items() if value is None]
    db.conn.executemany(f"DELETE FROM cards WHERE {_ONE_CARD} AND field = ?", gone)


def add_to_columns(db: Database, server: int, game: str, growth: Iterable[Column]) -> None:
    db.conn.executemany(
        "INSERT INTO card_columns VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (server, game, kind, field)"
        " DO UPDATE SET cells = cells + excluded.cells, bytes = bytes + excluded.bytes",
        [(server, game, *column) for column in growth],
    )
    db.execute("DELETE FROM card_columns WHERE server = ? AND game = ? AND cells = 0", [server, game])


def _select(db: Database, where: str, *values: int | str | None) -> list[ValueRow]:
    columns = "json_array(rowid, game, kind, card, field, value, user)"  # See `request_rows` for why.
    (rows,) = db.execute(f"SELECT json_group_array({columns}) FROM cards WHERE {where}", values).fetchone()
    return [ValueRow(*row[1:]) for row in sorted(json.loads(rows))]
