"""Cards and photos, as a server's or a member's export holds them."""

import io
import zipfile
from collections.abc import Iterable
from typing import Any

from rollkeep.engine.cards.photos import file_of
from rollkeep.model.values import File
from rollkeep.records.export import MAX_FILE
from rollkeep_storage.campaign_cards import CampaignValue
from rollkeep_storage.card_history import Change
from rollkeep_storage.cards import PHOTO, ValueRow
from rollkeep_storage.photos import PhotoRow

_ZIP_OVERHEAD = 200


def card_entries(rows: Iterable[ValueRow]) -> list[dict[str, Any]]:
    found: dict[tuple[str, str, str], dict[str, int | str]] = {}
    for row in rows:
        found.setdefault(row.key, {})[row.field] = row.value
    return [
        {"game": game, "kind": kind, "name": fields.pop("name", card), "fields": fields}
        for (game, kind, card), fields in found.items()
    ]


def change_entries(changes: Iterable[Change]) -> list[dict[str, Any]]:
    """A photo's value is the number in its file's name."""
    return [
        {
            "game": change.key.game,
            "kind": change.key.kind,
            "name": change.name,
            "at": change.at,
            "changes": [
                {"field": "photo" if field == PHOTO else field, "old": old, "new": new}
                for field, (old, new) in change.fields.items()
            ],
        }
        for change in changes
    ]


def campaign_card_entries(rows: Iterable[CampaignValue]) -> list[dict[str, Any]]:
    return [
        {"game": row.game, "kind": row.kind, "name": row.name, "field": row.field or "photo", "value": row.value}
        for row in rows
    ]


def photo_entries(rows: Iterable[PhotoRow]) -> list[dict[str, Any]]:
    return [
        {"file": file_of(row).name, "at": row.at, "game": row.game, "kind": row.kind, "card": row.card} for row in rows
    ]


def photo_archives(rows: Iterable[PhotoRow]) -> list[File]:
    """The photos in as many zip files as it takes for Discord to accept each."""
    batches: list[list[File]] = []
    room = 0
    for file in map(file_of, rows):
        if room < len(file.data) + _ZIP_OVERHEAD:
            batches.append([])
            room = MAX_FILE
        batches[-1].append(file)
        room -= len(file.data) + _ZIP_OVERHEAD
    return [File(f"photos-{number}.zip", _zipped(batch)) for number, batch in enumerate(batches, 1)]


def _zipped(files: list[File]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for file in files:
            archive.writestr(file.name, file.data)
    return data.getvalue()
