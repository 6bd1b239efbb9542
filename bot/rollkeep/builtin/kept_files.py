"""An uploaded file that waits while its sender answers a question about its import."""

from functools import partial

from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.journal.events import digest
from rollkeep_storage import uploads
from rollkeep_storage.store import Write
from rollkeep_tables.errors import Refusal


def keep(ctx: CoreContext, body: str, kept_as: str = "") -> tuple[str, Write]:
    """Its name for a button, and the write that a refusal carries to store it."""
    name = kept_as or uploads.new_name(ctx.now, digest(body)[:6])
    return name, partial(uploads.keep, server=ctx.server, user=ctx.person.id, name=name, body=body, now=ctx.now)


def take(ctx: CoreContext, name: str) -> str:
    """The caller's kept file. It is deleted if the command succeeds."""
    body = uploads.get(ctx.db, ctx.server, ctx.person.id, name, ctx.now)
    if body is None:
        cause = f"It was imported already, or newer ones took its place, or {uploads.KEPT_DAYS} days have passed."
        raise Refusal(f"I no longer have that file. {cause} Send it again to import it.")
    ctx.write(uploads.remove, server=ctx.server, user=ctx.person.id, name=name)
    return body
