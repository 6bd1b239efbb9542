"""Keeping photos within a server's limit, and showing them."""

import secrets
from collections.abc import Iterable, Sequence
from functools import partial

from rollkeep.engine.transaction import Transaction
from rollkeep.model.blocks import Picture
from rollkeep.model.values import File
from rollkeep_storage import photos
from rollkeep_storage.photos import PhotoRow
from rollkeep_tables.errors import Refusal

MAX_BYTES = 100 << 20
KEPT_AFTER_END = 30 * 86_400


def new_photo(server: int, user: int, at: int, data: bytes) -> PhotoRow:
    """As yet no card's."""
    return PhotoRow(secrets.randbits(47) + 1, server, user, None, None, None, None, at, data)


def keep_photos(tx: Transaction, added: Sequence[PhotoRow], replacing: Iterable[int], spare: Iterable[int]) -> None:
    """Add photos when the command commits. Those that they replace go, and those of campaigns long ended.

    Where their room is needed, so do the cards' former photos, then unaccepted scans, and then the `spare` ones.
    """
    server = tx.origin.server
    dropped = {*replacing, *photos.of_ended_campaigns(tx.db, server, tx.now - KEPT_AFTER_END)}
    sizes = photos.sizes(tx.db, server)
    excess = sum(size for number, size in sizes.items() if number not in dropped) - MAX_BYTES
    excess += sum(len(photo.data) for photo in added)
    for number in (*photos.former(tx.db, server), *photos.unaccepted(tx.db, server), *spare):
        if excess > 0:
            dropped.add(number)
            excess -= sizes.get(number, 0)
    if excess > 0:
        raise Refusal(
            f"A server keeps at most {MAX_BYTES >> 20} MiB of photos. Drop some with /cards delete field:photo."
        )
    tx.writes += [partial(photos.remove, photo=number) for number in dropped]
    tx.writes += [partial(photos.add, photo=photo) for photo in added]


def file_of(photo: PhotoRow) -> File:
    return File(f"photo-{photo.id}.jpg", photo.data)


def picture_of(photo: PhotoRow, alt: str, line: str = "") -> Picture:
    """It has its file already, so nothing is drawn."""
    return Picture(None, alt, [line or f"📷 {alt}"], file=file_of(photo))
