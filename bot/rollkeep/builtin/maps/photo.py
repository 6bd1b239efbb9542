"""/map photo: a photo of the real table, for what the bot does not track."""

import secrets
from dataclasses import dataclass
from typing import Annotated

from rollkeep.engine.cards.photos import picture_of
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.saved.documents import DocumentType
from rollkeep.model.blocks import Picture
from rollkeep.model.commands import command
from rollkeep.model.replies import Reply
from rollkeep.model.text import mark
from rollkeep.model.values import File
from rollkeep.pictures.photos import as_jpeg
from rollkeep_storage import photos
from rollkeep_storage.photos import PhotoRow
from rollkeep_tables.errors import Refusal

LONGEST_SIDE, KEPT_FOR_UNDO = 2_048, 3


@dataclass
class TablePhoto:
    id: int | None = None


TABLE_PHOTO = DocumentType("photo", TablePhoto)


def table_photo(ctx: CoreContext) -> Picture | None:
    """The campaign's photo, if it has one that has not been erased."""
    number = ctx.documents.open(TABLE_PHOTO).id
    row = photos.numbered(ctx.db, ctx.campaign.id, number) if number else None
    return _picture(row) if row else None


@command("map photo", costly=True)
def photo(
    ctx: CoreContext,
    file: Annotated[File | None, "A photo of up to 10 MiB. Left out, the last one is shown."] = None,
    remove: Annotated[bool, "Take the photo off the panel."] = False,
) -> Reply:
    """Keep a photo of the real table on the panel."""
    shown = ctx.documents.open(TABLE_PHOTO)
    if file and remove:
        raise Refusal("Give file: or remove:, but not both.")
    if file is None:
        if (picture := table_photo(ctx)) is None:
            raise Refusal("This campaign has no photo of its table. Attach one with file:.")
        if remove:
            shown.id = None
        return Reply("/play no longer shows the photo.") if remove else Reply("The table", picture)
    ctx.require_player()
    data = ctx.offload(as_jpeg, file, LONGEST_SIDE)
    row = PhotoRow(
        secrets.randbits(47) + 1, ctx.server, ctx.person.id, ctx.campaign.id, None, None, None, ctx.now, data
    )
    earlier = sorted(photos.of_campaign(ctx.db, ctx.campaign.id), key=lambda number: number != shown.id)
    ctx.keep_photos([row], replacing=earlier[KEPT_FOR_UNDO:])
    shown.id = row.id
    return Reply(f"{ctx.seat} puts up a photo of the table.", _picture(row))


def _picture(row: PhotoRow) -> Picture:
    return picture_of(row, "A photo of the table", f"📷 A photo of the table, from {mark('time', row.at)}")
