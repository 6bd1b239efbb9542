"""Photos of cards and of real tables. Their bytes are kept, because Discord's links expire.

One that is neither a campaign's nor a card's is kept for a card's history, or waits for its hidden card to be shown
or its scan to be accepted.
"""

from typing import NamedTuple

from sqlite_utils import Database

from rollkeep_storage import servers
from rollkeep_storage.cards import PHOTO, CardKey, Value

_OF_CARD = "server = ? AND game = ? AND kind = ? AND card = ?"
_SET_ASIDE = "server = ?1 AND game IS NULL AND campaign IS NULL"
_FORMER = "SELECT old_photo FROM card_changes WHERE server = ?1 AND old_photo IS NOT NULL"
_HIDDEN = (
    f"SELECT value FROM campaign_cards WHERE field = '{PHOTO}'"
    " AND campaign IN (SELECT id FROM campaigns WHERE server = ?1)"
)
_SCANNED = "SELECT photo FROM scan_drafts"
_UNACCEPTED = f"SELECT id FROM photos WHERE {_SET_ASIDE} AND id IN ({_SCANNED}) AND id NOT IN ({_FORMER})"


class PhotoRow(NamedTuple):
    id: int
    server: int
    user: int
    campaign: int | None
    game: str | None
    kind: str | None
    card: str | None
    at: int
    data: bytes


def numbered(db: Database, campaign: int, photo: int) -> PhotoRow | None:
    return next(iter(_select(db, "campaign = ? AND id = ?", campaign, photo)), None)


def with_id(db: Database, server: int, photo: Value) -> PhotoRow | None:
    return next(iter(_select(db, "server = ? AND id = ?", server, photo)), None)


def exists(db: Database, photo: Value) -> bool:
    return bool(db.execute("SELECT 1 FROM photos WHERE id = ?", [photo]).fetchall())


def of_card(db: Database, server: int, key: CardKey) -> PhotoRow | None:
    return next(iter(_select(db, _OF_CARD, server, *key)), None)


def id_of_card(db: Database, server: int, key: CardKey) -> int | None:
    photo: int | None = db.execute(f"SELECT max(id) FROM photos WHERE {_OF_CARD}", [server, *key]).fetchone()[0]
    return photo


def on_server(db: Database, server: int) -> list[PhotoRow]:
    """Without those of hidden cards and unaccepted scans."""
    return _select(db, f"server = ?1 AND id NOT IN ({_HIDDEN}) AND id NOT IN ({_UNACCEPTED})", server)


def unaccepted(db: Database, server: int) -> list[int]:
    """The ids of those that only a scan keeps, the oldest first."""
    return [photo for (photo,) in db.execute(f"{_UNACCEPTED} ORDER BY at", [server]).fetchall()]


def former(db: Database, server: int) -> list[int]:
    """The ids of those that only a card's history keeps, the oldest first."""
    query = f"SELECT id FROM photos WHERE {_SET_ASIDE} AND id IN ({_FORMER}) ORDER BY at"
    return [photo for (photo,) in db.execute(query, [server]).fetchall()]


def sent_by(db: Database, user: int, server: int | None) -> list[PhotoRow]:
    return _select(db, "user = ?1 AND (?2 IS NULL OR server = ?2)", user, server)


def sizes(db: Database, server: int) -> dict[int, int]:
    """The bytes of each photo on a server, by its id."""
    return dict(db.execute("SELECT id, length(data) FROM photos WHERE server = ?", [server]).fetchall())


def of_campaign(db: Database, campaign: int) -> list[int]:
    """Their ids, the newest first."""
    query = "SELECT id FROM photos WHERE campaign = ? ORDER BY at DESC, id DESC"
    return [photo for (photo,) in db.execute(query, [campaign]).fetchall()]


def of_ended_campaigns(db: Database, server: int, before: int) -> list[int]:
    query = "SELECT id FROM photos WHERE campaign IN (SELECT id FROM campaigns WHERE server = ? AND ended_at <= ?)"
    return [photo for (photo,) in db.execute(query, [server, before]).fetchall()]


def add(db: Database, photo: PhotoRow) -> None:
    servers.ensure(db, photo.server)
    db.execute("INSERT OR REPLACE INTO photos VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", photo)


def give_to_card(db: Database, server: int, key: CardKey, photo: Value | None) -> None:
    """The photo that the card had is set aside."""
    db.execute(f"UPDATE photos SET game = NULL, kind = NULL, card = NULL WHERE {_OF_CARD}", [server, *key])
    db.execute("UPDATE photos SET game = ?, kind = ?, card = ? WHERE server = ? AND id = ?", [*key, server, photo])


def remove_unused(db: Database, server: int) -> None:
    unused = " AND ".join(f"id NOT IN ({used})" for used in (_FORMER, _HIDDEN, _SCANNED))
    db.execute(f"DELETE FROM photos WHERE {_SET_ASIDE} AND {unused}", [server])


def remove(db: Database, photo: int) -> None:
    db.execute("DELETE FROM photos WHERE id = ?", [photo])


def _select(db: Database, where: str, *values: int | str | None) -> list[PhotoRow]:
    return [PhotoRow(*row) for row in db.execute(f"SELECT * FROM photos WHERE {where}", values).fetchall()]
