"""/cards: reading the library."""

from typing import Annotated

from rollkeep.builtin.cards.lookup import AnyGame, AnyKind, CardName, every_card, find_cards
from rollkeep.builtin.paging import paged
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.blocks import Visible
from rollkeep.model.commands import Option, command
from rollkeep.model.replies import Button, Reply
from rollkeep.model.text import counted, mark

MOST_NAMESAKES = 3


@command("cards show")
def show(
    ctx: CoreContext,
    name: CardName,
    game: AnyGame = None,
    kind: AnyKind = None,
    share: Annotated[bool, "Show it to the whole channel."] = False,
) -> Reply:
    """Read a card."""
    found = find_cards(ctx, name, game, kind, forgiving=True)
    if share:  # Showing a card in the game is what makes its hidden values public.
        found = [each._replace(library=each.library.seen_by(())) for each in found]
    blocks: list[Visible] = []
    for each in found[:MOST_NAMESAKES]:
        if each is not found[0]:
            blocks.append(f"Also {each.name} ({each.library.game}, {each.kind.name}):")
        card = each.card
        body: list[Visible] = [card.summary, *card.lines[1:], *each.library.photos(card)]
        blocks += (
            body if any(body) else [mark("small", "Nothing is entered for it yet. See /cards set and /cards photo.")]
        )
    first = found[0]
    if not share:
        ctx.button(Button("Show everyone", "cards show", {"name": first.name, "share": "true"}))
    return Reply(
        f"{first.name} ({first.library.game}, {first.kind.name})",
        *blocks,
        data={
            "name": first.name,
            "kind": first.kind.name,
            "fields": first.card.entered,
            "game": first.library.game,
        },
        private=not share,
    )


@command("cards list")
def list_cards(
    ctx: CoreContext, game: AnyGame = None, kind: AnyKind = None, page: Annotated[int, Option("Which page.", low=1)] = 1
) -> Reply:
    """List the cards that the library can name."""
    cards = list(every_card(ctx, game, kind))
    data = {"cards": [{"name": found.name, "kind": found.kind.name, "game": found.library.game} for found in cards]}
    if not cards:
        return Reply("There are no such cards yet.", "Begin with /cards template.", data=data, private=True)
    again = Button("", "cards list", {option: value for option, value in (("game", game), ("kind", kind)) if value})
    lines = paged(ctx, [f"{found.name} ({found.library.game}, {found.kind.name})" for found in cards], page, again)
    return Reply(counted(len(cards), "card"), *lines, data=data, private=True)
