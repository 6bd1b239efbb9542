"""What the /deck commands say about piles, hands and the cards that move."""

from collections.abc import Sequence

from rollkeep.engine.cards.library import CardLibrary
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.cards import PLAIN
from rollkeep.model.replies import Reply
from rollkeep.model.text import counted, tally
from rollkeep.model.values import Seat
from rollkeep_tables.decks import DISCARD, PLAY, REMOVED, Deck, hand
from rollkeep_tables.errors import Refusal
from rollkeep_tables.naming import as_name

PLACE_NAMES = {DISCARD: "Discards", PLAY: "In play", REMOVED: "Removed"}
MOST_SHOWN = 10
"""The text of more cards than this would bury the move."""


def library_for(ctx: CoreContext, deck: Deck, card: str) -> CardLibrary:
    """An expansion's deck uses its library."""
    game, _, rest = deck.name.partition("/")
    return ctx.card_library(game) if rest else library_with(ctx, card)


def library_with(ctx: CoreContext, card: str) -> CardLibrary:
    """For a card of the group's own: the first that has it, starting with plain."""
    libraries = [ctx.card_library(name) for name in (PLAIN, *ctx.expansions)]
    return next((library for library in libraries if library.called(card)), libraries[0])


def show_cards(ctx: CoreContext, deck: Deck, cards: Sequence[str], to: Seat | None = None) -> None:
    names = dict.fromkeys(cards)
    for name in names if len(names) <= MOST_SHOWN else ():
        library_for(ctx, deck, name).show(name, to=to)


def drawing(ctx: CoreContext, deck: Deck, to: str, count: int) -> list[str]:
    """Draw, and say so if that takes a reshuffle."""
    if deck.count() < min(count, deck.drawable):
        whose = "The" if deck.owner is None else f"{Seat(deck.owner)}'s"
        ctx.note(f"{whose} pile ran out, so its {counted(deck.count(DISCARD), 'discard')} went back in, shuffled.")
    return deck.draw(to, count)


def tell_hand(ctx: CoreContext, deck: Deck, seat: Seat, news: str, new: Sequence[str] = ()) -> None:
    """A GM who acts for a player learns only the card that moved, not the rest of that hand."""
    ctx.whisper(seat, news)
    show_cards(ctx, deck, new, seat)
    if seat != ctx.acted_for:
        ctx.whisper(seat, f"Your hand ({deck.name}): {tally(deck.cards(hand(seat))) or 'empty'}")


def log_openly(ctx: CoreContext) -> None:
    """The card that was typed turned out to be no secret."""
    event = ctx.event
    event.input, event.secret_input, event.typed_a_secret = event.input | event.secret_input, {}, False


def moved(ctx: CoreContext, deck: Deck, reply: Reply) -> Reply:
    if deck.owner is not None:
        ctx.changed(f"{deck.name}, {own_line(deck)}")
    elif deck.count() or not deck.owners:
        ctx.changed(f"{deck.name}: {pile_line(deck)}")
    return reply


def pile_line(deck: Deck) -> str:
    return f"{counted(deck.count(), 'card')} in the pile" + (f", with {deck.showing} on top" if deck.showing else "")


def own_line(deck: Deck) -> str:
    seat = Seat(deck.owner or 0)
    return f"{seat}: {pile_line(deck)}, {deck.count(hand(seat))} in hand, {deck.count(DISCARD)} discarded"


def supply_line(deck: Deck) -> str:
    return "Supply: " + ", ".join(f"{name} ×{left}" for name, left in deck.supply.items()) if deck.supply else ""


def empty(deck: Deck) -> Refusal:
    discards = deck.count(DISCARD)
    advice = (
        f"/deck reshuffle puts back its {counted(discards, 'discard')}." if discards else "It has no discards either."
    )
    return Refusal(f"The deck {as_name(deck.name)} is empty. {advice}")
