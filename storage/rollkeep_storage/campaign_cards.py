"""Card values that one campaign uses, and the library does not have yet.

They have a table of their own, so that nothing which reads the library can give a hidden card away.
"""

import json
from collections.abc import Sequence
from typing import NamedTuple

from sqlite_utils import Database

from rollkeep_storage import photos, servers
from rollkeep_storage.cards import CardKey, Value


class CampaignValue(NamedTuple):
    seat: int
    secret: int
    """Whether it is for a hidden card. If not, it is from someone who could not change the library."""
    game: str
    kind: str
    card: str
    name: str
    field: str
    value: Value

    @property
    def key(self) -> CardKey:
        return CardKey(self.game, self.kind, self.card)


def of_campaign(db: Database, campaign: int) -> list[CampaignValue]:
    """The oldest first."""
    columns = ", ".join(CampaignValue._fields)
    rows = db.execute(f"SELECT {columns} FROM campaign_cards WHERE campaign = ? ORDER BY rowid", [campaign])
    return [CampaignValue(*row) for row in rows.fetchall()]


def put(db: Database, server: int, campaign: int, rows: Sequence[CampaignValue]) -> None:
    """Those of the server's ended campaigns go."""
    ended = "SELECT id FROM campaigns WHERE server = ? AND ended_at IS NOT NULL"
    db.execute(f"DELETE FROM campaign_cards WHERE campaign IN ({ended})", [server])
    db.conn.executemany(
        "INSERT OR REPLACE INTO campaign_cards VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", [(campaign, *row) for row in rows]
    )
    photos.remove_unused(db, server)
    servers.note_library_change(db, server)


def remove(db: Database, server: int, campaign: int, rows: Sequence[CampaignValue]) -> None:
    db.conn.executemany(
        "DELETE FROM campaign_cards WHERE (campaign, seat, game, kind, card, field) = (?, ?, ?, ?, ?, ?)",
        [(campaign, row.seat, *row.key, row.field) for row in rows],
    )
    photos.remove_unused(db, server)
    servers.note_library_change(db, server)


def supersede(db: Database, server: int, key: CardKey, fields: Sequence[str]) -> None:
    """The library has newer values for these fields, so every campaign goes by those."""
    db.execute(
        "DELETE FROM campaign_cards WHERE game = ? AND kind = ? AND card = ?"
        " AND field IN (SELECT value FROM json_each(?)) AND ? = (SELECT server FROM campaigns WHERE id = campaign)",
        [*key, json.dumps(fields), server],
    )
