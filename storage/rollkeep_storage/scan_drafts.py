"""Scanned cards that wait for their sender's word. Each hangs on its photo, and goes when that does."""

from collections.abc import Mapping

from sqlite_utils import Database

from rollkeep_storage import photos

KEPT_DAYS = 7
_OF_MEMBER = "scan_drafts JOIN photos ON id = photo WHERE server = ?1 AND user = ?2 AND at > ?3"


def of_scan(db: Database, server: int, user: int, scan: int, now: int) -> list[str]:
    query = f"SELECT record FROM {_OF_MEMBER} AND scan = ?4"
    return [record for (record,) in db.execute(query, [server, user, _oldest(now), scan]).fetchall()]


def scans_of(db: Database, server: int, user: int, now: int) -> list[int]:
    """The newest first."""
    query = f"SELECT scan FROM {_OF_MEMBER} GROUP BY scan ORDER BY max(at) DESC"
    return [scan for (scan,) in db.execute(query, [server, user, _oldest(now)]).fetchall()]


def sent_by(db: Database, user: int, server: int | None) -> list[str]:
    query = "SELECT record FROM scan_drafts JOIN photos ON id = photo WHERE user = ?1 AND (?2 IS NULL OR server = ?2)"
    return [record for (record,) in db.execute(query, [user, server]).fetchall()]


def put(db: Database, scan: int, records: Mapping[int, str]) -> None:
    """By their photos. One whose photo has gone meanwhile is left out."""
    for photo, record in records.items():
        db.execute("INSERT OR REPLACE INTO scan_drafts SELECT id, ?, ? FROM photos WHERE id = ?", [scan, record, photo])


def remove(db: Database, server: int, drafts: list[int]) -> None:
    """Their photos go too, unless a card has them."""
    for photo in drafts:
        db.execute("DELETE FROM scan_drafts WHERE photo = ?", [photo])
    photos.remove_unused(db, server)


def expire(db: Database, now: int) -> None:
    query = "SELECT server, photo FROM scan_drafts CROSS JOIN photos ON id = photo WHERE at <= ?"
    old: dict[int, list[int]] = {}
    for server, photo in db.execute(query, [_oldest(now)]).fetchall():
        old.setdefault(server, []).append(photo)
    for server, drafts in old.items():
        remove(db, server, drafts)


def _oldest(now: int) -> int:
    return now - KEPT_DAYS * 86_400
