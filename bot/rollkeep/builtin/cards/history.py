"""/cards history: who changed what, and putting it back."""

from typing import Annotated

from rollkeep.builtin.cards.lookup import AnyGame, Found, find_library, game_names, require_author, suggest_names
from rollkeep.engine.cards.changes import describe
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.cards import Card
from rollkeep.model.commands import Option, command
from rollkeep.model.names import fold
from rollkeep.model.replies import Button, Reply
from rollkeep.model.text import counted, mark
from rollkeep_storage import card_history, photos, seats
from rollkeep_storage.card_edits import difference, stored_values
from rollkeep_storage.card_history import KEPT_FOR_CARD, Change
from rollkeep_storage.cards import PHOTO, Difference, Value
from rollkeep_tables.errors import Refusal

GONE = f"I no longer have that change. Each card keeps its last {KEPT_FOR_CARD}, which /cards history lists."
MOST_REPORTED = 8


@command("cards history")
def history(
    ctx: CoreContext,
    name: Annotated[str | None, Option("The card. Left out, any.", length=80, suggest=suggest_names)] = None,
    game: AnyGame = None,
) -> Reply:
    """See the latest changes to cards, and put any of them back."""
    changes: list[Change] = []
    for each in [find_library(ctx, game).game] if game else game_names(ctx):
        if name:
            changes += card_history.called(ctx.db, ctx.server, each, fold(name))
        else:
            changes += card_history.latest(ctx.db, ctx.server, each, KEPT_FOR_CARD)
    changes = sorted(changes, key=lambda change: -change.id)[:KEPT_FOR_CARD]
    if not changes:
        return Reply(f"I have no changes to {f'a card called “{name}”' if name else 'any card'}.", private=True)
    lines = []
    for number, change in enumerate(changes, 1):
        ctx.button(Button(f"Put back {number}", "_cards_put_back", {"change": change.id}))
        who = f"{_name_of(ctx, change.user)}, {mark('time', change.at)}"
        lines.append(f"{number}. {change.name} ({change.key.game}): {describe(change.fields)} · {who}")
    return Reply("The latest changes, the newest first", *lines, private=True)


@command("_cards_put_back", costly=True)
def put_back(
    ctx: CoreContext,
    change: Annotated[int | None, "One change."] = None,
    batch: Annotated[int, Option("Or all that one command changed.", low=0, high=1 << 47)] = 0,
) -> Reply:
    """Give the fields that a change touched the values that they had before it."""
    ctx.event.command, ctx.event.input = "cards history", {}
    if change is None:
        changes = card_history.of_batch(ctx.db, ctx.server, batch)
    else:
        changes = list(filter(None, [card_history.numbered(ctx.db, ctx.server, change)]))
    if not changes:
        raise Refusal(GONE)
    library = find_library(ctx, changes[0].key.game)
    is_free = ctx.require_card_changer(library.game)
    edits, lines, notes = [], [], set[str]()
    for each in changes:
        stored = stored_values(ctx.db, ctx.server, each.key)
        values = _old_values(ctx, each.fields, stored, notes, keep_newer=change is None)
        if values and (fields := difference(stored, each.name, values)):
            found = Found(library, library.kind(each.key.kind), each.name)
            if not is_free:
                require_author(ctx, found, fields)
            edits.append((Card(found.kind, each.name), {field: new for field, (_, new) in fields.items()}))
            lines.append(f"{each.name}: {describe(fields)}")
    if not edits:
        raise Refusal(" ".join(["Those cards are already as they were.", *sorted(notes)]))
    library.change(edits)
    return Reply(
        f"I put {counted(len(edits), 'card')} back as before.", *lines[:MOST_REPORTED], *sorted(notes), private=True
    )


def _old_values(
    ctx: CoreContext, fields: Difference, stored: dict[str, Value], notes: set[str], *, keep_newer: bool
) -> dict[str, Value | None]:
    values = {}
    for field, (old, new) in fields.items():
        if keep_newer and stored.get(field) not in (old, new):
            notes.add("What was changed again since stays as it is. /cards history can put that back too.")
        elif field == PHOTO and old and not photos.exists(ctx.db, old):
            notes.add("I no longer have the earlier photo: its sender erased it, or the server ran out of room.")
        else:
            values[field] = old
    return values


def _name_of(ctx: CoreContext, user: int | None) -> str:
    """Only a seat has a name, and changing a card outside a game takes none."""
    if user is None:
        return "a former member"
    if user == ctx.person.id:
        return "you"
    return next((seat.name for seat in seats.held_by(ctx.db, user, ctx.server) if seat.name), "another member")
