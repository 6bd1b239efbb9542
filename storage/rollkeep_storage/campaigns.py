"""Campaigns, the channels that lead to them, and their documents."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from pydantic_core import from_json
from sqlite_utils import Database

from rollkeep_storage import servers
from rollkeep_storage.errors import Conflict


class CampaignRow(NamedTuple):
    id: int
    server: int
    home: int
    revision: int
    """How many times it has been saved. 0 means that it is not stored yet."""
    record: str
    remind_at: int | None
    ended_at: int | None


class Document(NamedTuple):
    version: int
    body: str


# Measuring a body would read it, so the partial index says which are small.
DOCUMENT_INDEX = """json_array(
    json((SELECT json_group_object(name, rowid) FROM documents WHERE campaign = {campaign})),
    json((SELECT json_group_object(name, json_array(version, body))
          FROM documents INDEXED BY small_documents WHERE campaign = {campaign} AND length(body) < 4096))
)"""
"""SQL for the row id of each of a campaign's documents, and the small ones themselves."""


class StoredDocuments(Mapping[str, Document]):
    """A campaign's documents, the oldest first. One query reads the small ones, and a large one is read when used."""

    _QUERY = f"SELECT {DOCUMENT_INDEX.format(campaign='?1')}"

    def __init__(self, db: Database, campaign: int, index: list[Any] | None = None) -> None:
        """`index` is the value of DOCUMENT_INDEX, if another query has read it."""
        self._db, self._campaign = db, campaign
        self._rowids, small = index or from_json(db.execute(self._QUERY, [campaign]).fetchone()[0])
        self._read = {name: Document(*stored) for name, stored in small.items()}

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self._rowids else default  # Mapping's own would raise and catch a KeyError.

    def __contains__(self, name: object) -> bool:
        return name in self._rowids

    def __getitem__(self, name: str) -> Document:
        if name in self._rowids and name not in self._read:
            query = "SELECT version, body FROM documents WHERE campaign = ? AND name = ?"
            for row in self._db.execute(query, [self._campaign, name]).fetchall():
                self._read[name] = Document(*row)
        return self._read[name]

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._rowids, key=self._rowids.__getitem__))

    def __len__(self) -> int:
        return len(self._rowids)


def in_channel(db: Database, server: int, channel: int) -> CampaignRow | None:
    found = _select(db, "id = (SELECT campaign FROM channels WHERE server = ? AND id = ?)", server, channel)
    return found[0] if found else None


def numbered(db: Database, campaign: int) -> CampaignRow:
    return _select(db, "id = ?", campaign)[0]


def live_among(db: Database, ids: Iterable[int]) -> list[CampaignRow]:
    return [row for campaign in ids for row in _select(db, "id = ? AND ended_at IS NULL", campaign)]


def run_by(db: Database, server: int, gm: int | None) -> list[CampaignRow]:
    """A GM's live campaigns, or everyone's. Those whose every channel was deleted come first."""
    seated = "?2 IS NULL OR id IN (SELECT campaign FROM seats WHERE user = ?2 AND gm)"
    has_channel = "EXISTS (SELECT 1 FROM channels WHERE campaign = campaigns.id)"
    return _select(db, f"server = ?1 AND ended_at IS NULL AND ({seated}) ORDER BY {has_channel}", server, gm)


def archived(db: Database, server: int, channel: int) -> list[CampaignRow]:
    """The campaigns that lived or were ended in this channel, the latest first."""
    last_channel = "(SELECT channel FROM events WHERE campaign = campaigns.id ORDER BY number DESC LIMIT 1)"
    here = f"server = ?1 AND ended_at IS NOT NULL AND ?2 IN (home, {last_channel})"
    return _select(db, f"{here} ORDER BY ended_at DESC", server, channel)


def live_channels(db: Database, server: int) -> dict[int, int]:
    """A channel of each live campaign that has one, by the campaign's id."""
    live = "SELECT id FROM campaigns WHERE server = ?1 AND ended_at IS NULL"
    query = f"SELECT campaign, min(id) FROM channels WHERE server = ?1 AND campaign IN ({live}) GROUP BY campaign"
    return dict(db.execute(query, [server]).fetchall())


def on_server(db: Database, server: int) -> list[CampaignRow]:
    return _select(db, "server = ?", server)


def due_reminders(db: Database, now: int) -> list[CampaignRow]:
    return _select(db, "remind_at <= ? AND server IN (SELECT id FROM servers WHERE removed_at IS NULL)", now)


def save(db: Database, row: CampaignRow) -> None:
    """Store the next revision of `row`, unless someone else has."""
    if row.revision == 0:
        servers.ensure(db, row.server)
        db.execute("INSERT INTO campaigns VALUES (?, ?, ?, ?, ?, ?, ?)", row._replace(revision=1))
        link(db, row.server, row.home, row.id)
        return
    saved = db.execute(
        "UPDATE campaigns SET revision = revision + 1, record = ?, remind_at = ?, ended_at = ?"
        " WHERE id = ? AND revision = ?",
        [row.record, row.remind_at, row.ended_at, row.id, row.revision],
    )
    if not saved.rowcount:
        raise Conflict


def channels(db: Database, campaign: int) -> list[int]:
    return [channel for (channel,) in db.execute("SELECT id FROM channels WHERE campaign = ?", [campaign])]


def link(db: Database, server: int, channel: int, campaign: int) -> None:
    try:
        db.execute("INSERT INTO channels VALUES (?, ?, ?)", [server, channel, campaign])
    except sqlite3.IntegrityError as error:
        raise Conflict from error


def unlink(db: Database, server: int, channel: int) -> None:
    db.execute("DELETE FROM channels WHERE server = ? AND id = ?", [server, channel])


def set_home(db: Database, campaign: int, channel: int) -> None:
    db.execute("UPDATE campaigns SET home = ? WHERE id = ?", [channel, campaign])


def documents(db: Database, campaign: int) -> dict[str, Document]:
    query = "SELECT json_group_object(name, json_array(version, body)) FROM documents WHERE campaign = ?"
    return {name: Document(*stored) for name, stored in from_json(db.execute(query, [campaign]).fetchone()[0]).items()}


def put_document(db: Database, campaign: int, name: str, document: Document | None) -> None:
    if document is None:
        db.execute("DELETE FROM documents WHERE campaign = ? AND name = ?", [campaign, name])
        return
    db.execute(
        "INSERT INTO documents VALUES (?, ?, ?, ?)"
        " ON CONFLICT (campaign, name) DO UPDATE SET version = excluded.version, body = excluded.body",
        [campaign, name, *document],
    )


def _select(db: Database, where: str, *values: int | None) -> list[CampaignRow]:
    return [CampaignRow(*row) for row in db.execute(f"SELECT * FROM campaigns WHERE {where}", values).fetchall()]
