"""/cards: changing one card."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Annotated

from rollkeep.builtin.cards.columns import ANY_CARD, field_called, how_taken, read_kind, read_value
from rollkeep.builtin.cards.lookup import (
    AnyGame,
    AnyKind,
    CardName,
    Found,
    authors,
    every_card,
    find_card,
    find_cards,
    find_library,
    game_names,
    require_rights,
)
from rollkeep.builtin.cards.readings import reading_lines
from rollkeep.engine.cards.photos import new_photo, picture_of
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.blocks import Visible
from rollkeep.model.cards import TEXT, Card, all_fields
from rollkeep.model.commands import Option, command
from rollkeep.model.effects.lasting import EFFECTS
from rollkeep.model.names import UnknownName, named
from rollkeep.model.parsing import MAX_FIELD
from rollkeep.model.replies import Reply
from rollkeep.model.text import listed
from rollkeep.model.values import File
from rollkeep.pictures.photos import as_jpeg
from rollkeep_storage import campaign_cards, photos
from rollkeep_storage.cards import NAME, PHOTO
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.text import shorten

LONGEST_SIDE = 1_024
Openly = Annotated[bool, "Put it in the library now, even if the card is hidden in your hand."]


def _field_names(ctx: CoreContext, given: Mapping[str, str]) -> Iterable[str]:
    game, found = named(given.get("game", ""), game_names(ctx)), []
    with suppress(UnknownName):
        found = find_cards(ctx, given.get("name", ""), game, given.get("kind"))
    return [*(name for each in found for name in (*all_fields(each.kind), *each.card.entered)), TEXT.name]


@command("cards set")
def set_value(
    ctx: CoreContext,
    name: CardName,
    value: Annotated[str, Option("What the card says.", length=MAX_FIELD, multiline=True)],
    field: Annotated[str, Option("Which field. Left out, its text.", suggest=_field_names)] = TEXT.name,
    game: AnyGame = None,
    kind: AnyKind = None,
    openly: Openly = False,
) -> Reply:
    """Enter or correct one thing on a card. For a new card, give its game."""
    found = _find_or_begin(ctx, name, game, kind)
    fields = found.card.entered
    column = field_called(found.kind, field, (*fields, *found.library.headings()))
    if found.kind.fields and column.name not in (known := [*all_fields(found.kind), EFFECTS, *fields]):
        raise UnknownName(f"{found.name} has no field “{field}”.", field, known)
    require_rights(ctx, found, [column.name])
    if (given := read_value(found.kind, column, value)) is not None:
        found.library.save([Card(found.kind, found.name, {column.name: given})], secret=False if openly else None)
    read = reading_lines(ctx, found) if column.name in (TEXT.name, EFFECTS) else []
    read += [f"{how_taken(found.card, column.name)}."] if column.name in found.card.typed else []
    was = f"It was: {shorten(str(fields[column.name]), 300)}" if column.name in fields else ""
    return Reply(f"{found.name}'s {column.name} is saved.", *found.card.lines, was, *read, private=True)


@command("cards photo", costly=True)
def photo(
    ctx: CoreContext,
    name: CardName,
    file: Annotated[File, "A photo of up to 10 MiB."],
    game: AnyGame = None,
    kind: AnyKind = None,
    openly: Openly = False,
) -> Reply:
    """Attach a photo to a card. For a new card, give its game."""
    found = _find_or_begin(ctx, name, game, kind)
    require_rights(ctx, found, [PHOTO])
    data = ctx.offload(as_jpeg, file, LONGEST_SIDE)
    row = new_photo(ctx.server, ctx.person.id, ctx.now, data)
    ctx.keep_photos([row], spare=filter(None, [photos.id_of_card(ctx.db, ctx.server, found.key)]))
    found.library.change([(found.card, {PHOTO: row.id})], secret=False if openly else None)
    return Reply(f"{found.name}'s photo is saved.", picture_of(row, f"A photo of {found.name}"), private=True)


@command("cards delete")
def delete(
    ctx: CoreContext,
    name: CardName,
    field: Annotated[
        str | None,
        Option("Only this field, or its photo.", suggest=lambda c, given: [*_field_names(c, given), "photo"]),
    ] = None,
    game: AnyGame = None,
    kind: AnyKind = None,
) -> Reply:
    """Delete what was entered for a card. /cards history can put it back."""
    found = find_card(ctx, name, game, kind)
    card = found.card
    own = [
        row
        for row in campaign_cards.of_campaign(ctx.db, ctx.campaign.id)
        if row.key == found.key and (row.seat in ctx.viewers or (not row.secret and ctx.may_correct))
    ]
    entered = {each or "photo": each for each in (*authors(ctx, found.key), *(row.field for row in own))}
    if not entered:
        raise Refusal(f"Nothing is entered for {found.name}. Its name comes from the rulebook.")
    chosen = named(field, known := [name for name in entered if name != NAME]) if field else None
    if field and not chosen:
        raise UnknownName(f"{found.name} has no {field}.", field, known)
    what, fields = (f"{found.name}'s {chosen}", [entered[chosen]]) if chosen else (found.name, [*entered.values()])
    blocks: list[Visible] = [*card.lines, *found.library.photos(card)]
    if own := [row for row in own if row.field in fields]:  # Going on to the library would name a hidden card.
        ctx.write(campaign_cards.remove, server=ctx.server, campaign=ctx.campaign.id, rows=own)
        return Reply(f"What only this campaign had of {what} is deleted. The card was:", *blocks, private=True)
    require_rights(ctx, found, fields)
    found.library.change([(card, dict.fromkeys(fields))])
    return Reply(f"{what} is deleted. The card was:", *blocks, private=True)


def _find_or_begin(ctx: CoreContext, name: str, game: str | None, kind: str | None) -> Found:
    """The card of this name, or a new one if its game is given."""
    try:
        return find_card(ctx, name, game, kind)
    except UnknownName:
        if game is None:
            known = (found.name for found in every_card(ctx, None, kind))
            raise UnknownName(f"The library has no card “{name}”. To begin one, add game:.", name, known) from None
    library = find_library(ctx, game)
    if library.declared and kind is None:
        raise Refusal(f"{name} is a new card. Add kind: {listed(library.declared, 'or')}.")
    return Found(library, read_kind(kind or ANY_CARD, list(library.declared.values())), name)
