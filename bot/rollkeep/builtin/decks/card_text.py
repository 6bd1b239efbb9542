"""Playing the text of a card from the group's own decks."""

from typing import Annotated, Any

from rollkeep.builtin.decks.wording import library_with
from rollkeep.builtin.hidden import apply_once
from rollkeep.builtin.log import find_event
from rollkeep.engine.context.context import Context
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.effects.menu import applied
from rollkeep.model.cards import Card
from rollkeep.model.commands import command, step
from rollkeep.model.effects.lasting import words_on
from rollkeep.model.replies import Button, Reply
from rollkeep_tables.errors import Refusal

PLAYED = "played"
"""In the input of /deck play: the card whose text is on offer."""


def reader_of(ctx: CoreContext, card: Card) -> Context[Any]:
    """An expansion that adds to a plain game may know verbs that the core lacks."""
    game = ctx.game if ctx.is_plain else None
    readers = (ctx, ctx.for_expansion(game)) if game and game.declared.effects else (ctx,)
    return min(readers, key=lambda reader: len(reader.read_effect(words_on(card)).by_hand))


def offer_text(ctx: CoreContext, name: str) -> None:
    """It is not played unasked, since a group that types its moves may apply the card themselves."""
    for card in filter(words_on, library_with(ctx, name).called(name)[:1]):
        if (ctx.is_plain or not ctx.started.begun) and reader_of(ctx, card).read_effect(words_on(card)).clauses:
            ctx.event.input[PLAYED] = name
            ctx.button(Button("Play its text", "_deck_text", {"event": ctx.event.number}))


@command("_deck_text", joins=True)
def apply_text(ctx: CoreContext, event: Annotated[int, "The play."]) -> Reply:
    """Play the text of a card that was put into play, once."""
    played = find_event(ctx, event)
    if played.row.seat != ctx.seat:
        raise Refusal("Only the one who played the card can play its text.")
    if not (name := played.input(ctx.seat).get(PLAYED)) or played.row.voided_by or not apply_once(ctx, event):
        raise Refusal("That text is played already, undone or too old. /effect applies any words that you type.")
    ctx.require_player()
    return ctx.start(play_text, name=name)


@step("deck.text")
def play_text(ctx: CoreContext, name: str) -> Reply:
    if not (cards := library_with(ctx, name).called(name)):
        raise Refusal(f"{name} is no longer in the library.")
    who = ctx._rules.me()
    return applied(who, reader_of(ctx, cards[0]).play_effect(card=cards[0], hero=who))
