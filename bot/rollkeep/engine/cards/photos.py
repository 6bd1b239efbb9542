"""Keeping photos within a server's limit, and showing them."""

from collections.abc import Iterable
from functools import partial

from rollkeep.engine.transaction import Transaction
from rollkeep.model.blocks import Picture
from rollkeep.model.values import File
from rollkeep_storage import photos
from rollkeep_storage.photos import PhotoRow
from rollkeep_tables.errors import Refusal

MAX_BYTES = 100 << 20
KEPT_AFTER_END = 30 * 86_400


def keep_photo(tx: Transaction, photo: PhotoRow, replacing: Iterable[int], spare: Iterable[int]) -> None:
    """Add a photo when the command commits. Those that it replaces go, and those of campaigns long ended.

    Where it needs their room, so do the cards' former photos, and then the `spare` ones.
    """
    dropped = {*replacing, *photos.of_ended_campaigns(tx.db, photo.server, tx.now - KEPT_AFTER_END)}
    sizes = photos.sizes(tx.db, photo.server)
    excess = sum(size for number, size in sizes.items() if number not in dropped) + len(photo.data) - MAX_BYTES
    for number in (*photos.former(tx.db, photo.server), *spare):
        if excess > 0:
            dropped.add(number)
            excess -= sizes.get(number, 0)
    if excess > 0:
        raise Refusal(
            f"A server keeps at most {MAX_BYTES >> 20} MiB of photos. Drop some with /cards delete field:photo."
        )
    tx.writes += [*(partial(photos.remove, photo=number) for number in dropped), partial(photos.add, photo=photo)]


def file_of(photo: PhotoRow) -> File:
    return File(f"photo-{photo.id}.jpg", photo.data)


def picture_of(photo: PhotoRow, alt: str, line: str = "") -> Picture:
    """It has its file already, so nothing is drawn."""
    return Picture(None, alt, [line or f"📷 {alt}"], file=file_of(photo))
