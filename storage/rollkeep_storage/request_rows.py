"""What a command needs before it starts, in one query.

It comes back as one JSON value because Python's sqlite3 hands the interpreter to another thread at every statement
and column, which under load costs more than the query does.
"""

from typing import Any, NamedTuple

from pydantic_core import from_json
from sqlite_utils import Database

from rollkeep_storage.campaigns import DOCUMENT_INDEX, CampaignRow
from rollkeep_storage.seats import IS_CURRENT, SeatRow

_QUERY = f"""
    WITH here AS (SELECT campaign FROM channels WHERE server = ?1 AND id = ?2)
    SELECT json_array(
        json((SELECT json_array(id, server, home, revision, record, remind_at, ended_at)
              FROM campaigns WHERE id = (SELECT campaign FROM here))),
        json((SELECT json_array(campaign, number, user, name, gm, player, record)
              FROM seats WHERE user = ?3 AND {IS_CURRENT} AND campaign = (SELECT campaign FROM here))),
        json((SELECT json_group_object(name, enabled) FROM expansions WHERE server = ?1)),
        json((SELECT json_group_array(json_array(name, version, is_current)) FROM added_expansions WHERE server = ?1)),
        (SELECT library_edition FROM servers WHERE id = ?1),
        EXISTS (SELECT 1 FROM events WHERE interaction = ?4) OR EXISTS (SELECT 1 FROM receipts WHERE interaction = ?4),
        CASE WHEN ?5 THEN {DOCUMENT_INDEX.format(campaign="(SELECT campaign FROM here)")} END
    )
"""


class RequestRows(NamedTuple):
    campaign: CampaignRow | None
    seat: SeatRow | None
    switches: dict[str, int]
    """The expansions that an admin has turned on or off."""
    added: list[tuple[str, str, int]]
    """The name of each of the server's own expansions, a version of it, and whether that is the current one."""
    library_edition: int | None
    """It differs after any change to the server's cards or kept texts."""
    applied: bool
    """Whether the interaction has been applied already."""
    documents: list[Any] | None
    """What StoredDocuments starts from, if it was asked for."""


def read_request_rows(
    db: Database, server: int, channel: int, user: int, interaction: str, documents: bool
) -> RequestRows:
    campaign, seat, switches, added, edition, applied, index = from_json(
        db.execute(_QUERY, [server, channel, user, interaction, documents]).fetchone()[0]
    )
    return RequestRows(
        campaign and CampaignRow(*campaign), seat and SeatRow(*seat), switches, added, edition, bool(applied), index
    )
