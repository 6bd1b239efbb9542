"""/deck: moving cards."""

from typing import Annotated, Literal

from rollkeep.builtin.decks.access import (
    HAND,
    DeckName,
    Source,
    deck_of,
    deck_to_change,
    held_cards,
    is_personal,
    locate,
    open_places,
    own_deck,
    reachable_cards,
    recipient,
)
from rollkeep.builtin.decks.card_text import offer_text
from rollkeep.builtin.decks.wording import drawing, empty, log_openly, moved, show_cards, tell_hand
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.commands import Option, command
from rollkeep.model.replies import Button, Reply
from rollkeep.model.text import counted, listed, tally
from rollkeep.model.values import Seat
from rollkeep_tables.decks import DISCARD, PILE, PLAY, REMOVED, SUPPLY, hand, holder, is_secret
from rollkeep_tables.errors import Refusal

MAX_DRAW, MOST_IN_HEADLINE = 100, 5

Count = Annotated[int, Option("How many cards.", low=1, high=MAX_DRAW)]
Shown = Annotated[str, Option("The card.", suggest=reachable_cards)]


@command("deck draw")
def draw(
    ctx: CoreContext,
    deck: DeckName = None,
    count: Count = 1,
    to: Annotated[
        Literal["discard", "play", "hand"] | None,
        "Where to. Left out: openly to the discards or, from a deck of your own, to your secret hand.",
    ] = None,
) -> Reply:
    """Draw cards, openly or into your hand."""
    found = own_deck(ctx, deck)
    if not found.drawable:
        raise empty(found)
    to = to or ("discard" if found.owner is None else "hand")
    cards = drawing(ctx, found, hand(ctx.seat) if to == HAND else to, count)
    lines = [f"The pile had only {len(cards)}." if len(cards) < count else ""]
    if to == HAND:
        tell_hand(ctx, found, ctx.seat, f"You draw {tally(cards)}.", cards)
        headline = f"{ctx.seat} draws {counted(len(cards), 'card')} into their hand."
    else:
        is_few = len(cards) <= MOST_IN_HEADLINE
        what = tally(cards) if is_few else counted(len(cards), "card")
        headline = f"{ctx.seat} draws {what}{' into play' if to == PLAY else ''}."
        lines.insert(0, "" if is_few else tally(cards))
        show_cards(ctx, found, cards)
    if found.drawable:
        ctx.button(Button("Draw another", "deck draw", {"deck": found.name, "to": to}))
    return moved(ctx, found, Reply(headline, *lines, data={"cards": cards}))


@command("deck deal")
def deal(
    ctx: CoreContext,
    count: Count,
    deck: DeckName = None,
    player: Annotated[Seat | None, "To this player alone. Left out, to every player who has joined."] = None,
) -> Reply:
    """Deal cards into secret hands."""
    found = deck_to_change(ctx, deck)
    seats = ctx.players if player is None else [recipient(ctx, player)]
    if not seats:
        raise Refusal("Nobody has joined yet. Name someone with player:, or have each player use /campaign join.")
    if not is_personal(ctx, found) and found.drawable < count * len(seats):
        raise Refusal(
            f"That takes {counted(count * len(seats), 'card')}, and the pile of {found.name} has {found.count()}."
        )
    for seat in seats:
        theirs = deck_of(ctx, found, seat)
        cards = drawing(ctx, theirs, hand(seat), count)
        tell_hand(ctx, theirs, seat, f"You are dealt {tally(cards) or 'nothing'}.", cards)
        if len(cards) < count:
            ctx.note(f"{seat}'s deck had only {len(cards)}.")
    if player is None and (layout := ctx.layouts[found.name]).starting:
        layout.hand_size = count
    each = " each" if len(seats) > 1 else ""
    return moved(ctx, found, Reply(f"{ctx.seat} deals {counted(count, 'card')}{each} to {listed(seats)}."))


@command("deck play")
def play(ctx: CoreContext, card: Shown, deck: DeckName = None, source: Source = None) -> Reply:
    """Put a card into play, face up."""
    return _lay(ctx, deck, card, source, PLAY, "plays")


@command("deck discard")
def discard(ctx: CoreContext, card: Shown, deck: DeckName = None, source: Source = None) -> Reply:
    """Discard a card, face up."""
    return _lay(ctx, deck, card, source, DISCARD, "discards")


@command("deck remove")
def remove(ctx: CoreContext, card: Shown, deck: DeckName = None, source: Source = None) -> Reply:
    """Set a card aside, face up, where no reshuffle brings it back."""
    return _lay(ctx, deck, card, source, REMOVED, "removes")


@command("deck pass")
def pass_card(
    ctx: CoreContext,
    card: Annotated[str, Option("A card in your hand.", suggest=held_cards, secret=True)],
    player: Annotated[Seat, "Who gets it."],
    deck: DeckName = None,
) -> Reply:
    """Pass a card from your hand to another's, in secret."""
    shared = deck_to_change(ctx, deck)
    if player == ctx.seat:
        raise Refusal("That would leave it in your hand. Name another player.")
    found, theirs = deck_of(ctx, shared, ctx.seat), deck_of(ctx, shared, recipient(ctx, player))
    card = found.move(card, locate(ctx, found, card, HAND), hand(player), into=theirs)
    tell_hand(ctx, found, ctx.seat, f"You pass {card} to {player}.")
    tell_hand(ctx, theirs, player, f"{ctx.seat} passes you {card}.", [card])
    return Reply(f"{ctx.seat} passes a card of {found.name} to {player}.")


@command("deck return")
def return_card(
    ctx: CoreContext,
    card: Annotated[str, Option("The card. One from your hand stays secret.", suggest=reachable_cards, secret=True)],
    deck: DeckName = None,
    to: Annotated[Literal["shuffled", "top", "bottom"], "Where in the pile."] = "shuffled",
    source: Source = None,
) -> Reply:
    """Put a card back in the pile."""
    found = own_deck(ctx, deck)
    place = locate(ctx, found, card, source)
    if place == PILE:  # Everyone sees it taken out, so its new place is known.
        card, place = found.move(card, PILE, PLAY), PLAY
    card = found.move(card, place, PILE) if to == "shuffled" else found.stack(card, place, bottom=to == "bottom")
    if is_hidden := holder(place) is not None:
        tell_hand(ctx, found, ctx.seat, f"You return {card}.")
    else:
        log_openly(ctx)
    what = "a card from their hand" if is_hidden else card
    how = {"shuffled": f"shuffles {what} into", "top": f"puts {what} on top of", "bottom": f"puts {what} under"}[to]
    return moved(ctx, found, Reply(f"{ctx.seat} {how} the pile."))


@command("deck reshuffle")
def reshuffle(
    ctx: CoreContext,
    deck: DeckName = None,
    gather: Annotated[
        Literal["discards", "nothing", "table", "all"],
        "Shuffle in the discards, nothing, the table (all but hands and removed cards) or all but removed.",
    ] = "discards",
) -> Reply:
    """Shuffle the pile, with the discards."""
    found = own_deck(ctx, deck)
    gathered = {"discards": [DISCARD], "nothing": [], "table": open_places(found), "all": found.places()[1:]}[gather]
    places = [place for place in gathered if place not in (REMOVED, SUPPLY)]
    if any(is_secret(place) and place != hand(ctx.seat) for place in places):
        ctx.require_access("gm")
        ctx.require_consent(f"shuffle every hand of {found.name} back into its pile")
    count = sum(map(found.count, places))
    found.reshuffle(PILE, *places)
    ctx.log_event()
    what = f"{counted(count, 'card')} back into " if count else ""
    hands = "Every hand is empty now." if any(holder(place) for place in places) else ""
    return moved(ctx, found, Reply(f"{ctx.seat} shuffles {what}the pile.", hands))


def _lay(ctx: CoreContext, name: str | None, card: str, source: str | None, to: str, verb: str) -> Reply:
    deck = own_deck(ctx, name)
    place = locate(ctx, deck, card, source, leaving=to)
    card = deck.move(card, place, to)
    if to == PLAY:
        show_cards(ctx, deck, [card])
    if to == PLAY and "/" not in deck.name:
        offer_text(ctx, card)
    if place == PILE:
        return moved(ctx, deck, Reply(f"{ctx.seat} {verb} {card} from the pile.", data={"cards": [card]}))
    if holder(place) is not None:
        ctx.changed(f"{ctx.seat} holds {counted(deck.count(place), 'card')} of {deck.name}")
    origin = "" if holder(place) is not None else f" from {'the discards' if place == DISCARD else place}"
    return Reply(f"{ctx.seat} {verb} {card}{origin}.", data={"cards": [card]})
