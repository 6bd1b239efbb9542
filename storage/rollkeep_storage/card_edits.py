"""Changing a library's cards. Every change goes through `apply`, which keeps its history and its totals."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from sqlite_utils import Database

from rollkeep_storage import campaign_cards, card_history, cards, photos, servers
from rollkeep_storage.cards import NAME, PHOTO, CardKey, Column, Difference, Value


class Edit(NamedTuple):
    key: CardKey
    name: str
    values: Mapping[str, Value | None]
    """None deletes one. A new photo must be stored already, as no card's."""
    user: int | None


def difference(stored: Mapping[str, Value], name: str, values: Mapping[str, Value | None]) -> Difference:
    """What these values change on a card. It gains its name with its first value, and loses it only with its last."""
    after = {field: value for field, value in {**stored, **values}.items() if value is not None}
    if after or NAME not in values:
        after = {NAME: stored.get(NAME, name)} | after
    pairs = {field: (stored.get(field), after.get(field)) for field in (*after, *stored)}
    return {field: (old, new) for field, (old, new) in pairs.items() if old != new}


def growth(differences: Iterable[tuple[CardKey, Difference]]) -> list[Column]:
    """What these add to each column of one game's library."""
    cells: Counter[tuple[str, str]] = Counter()
    sizes: Counter[tuple[str, str]] = Counter()
    for key, fields in differences:
        for field, (old, new) in fields.items():
            cells[key.kind, field] += (new is not None) - (old is not None)
            sizes[key.kind, field] += _size(new) - _size(old)
    return [Column(*column, cells[column], sizes[column]) for column in cells if column[1] != PHOTO]


def stored_values(db: Database, server: int, key: CardKey) -> dict[str, Value]:
    """A card's name, fields and photo."""
    photo = photos.id_of_card(db, server, key)
    return cards.values(db, server, key) | ({PHOTO: photo} if photo else {})


def apply(db: Database, server: int, game: str, edits: Sequence[Edit], batch: int, at: int) -> None:
    servers.note_library_change(db, server)
    made = []
    for key, name, values, user in edits:
        campaign_cards.supersede(db, server, key, list(values))
        if fields := difference(stored_values(db, server, key), name, values):
            cards.put(db, server, key, {field: new for field, (_, new) in fields.items() if field != PHOTO}, user)
            if PHOTO in fields:
                photos.give_to_card(db, server, key, fields[PHOTO][1])
            card_history.add(db, server, card_history.Change(0, key, name, batch, at, user, fields))
            made.append((key, fields))
    cards.add_to_columns(db, server, game, growth(made))
    card_history.trim(db, server, game)
    photos.remove_unused(db, server)


def _size(value: Value | None) -> int:
    return 0 if value is None else len(str(value).encode()) + 1
