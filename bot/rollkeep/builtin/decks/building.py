"""/deck: what a deck-builder needs. Cards are gained, added, destroyed, and moved between any two piles."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from rollkeep.builtin.decks.access import (
    HAND,
    DeckName,
    check_pile_is_known,
    deck_to_change,
    decks_typed,
    may_suggest,
    own_deck,
    reachable_cards,
    recipient,
)
from rollkeep.builtin.decks.moves import MAX_DRAW, Count
from rollkeep.builtin.decks.piles import BOTTOM, Pile, find_pile, pile_names, piles
from rollkeep.builtin.decks.wording import drawing, log_openly, moved, show_cards, tell_hand
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.commands import Option, command
from rollkeep.model.names import UnknownName, named
from rollkeep.model.replies import Button, Reply
from rollkeep.model.text import counted, tally
from rollkeep.model.values import Seat
from rollkeep_tables.card_lists import read_cards
from rollkeep_tables.decks import DISCARD, MARKET, PILE, PLAY, SUPPLY, Deck, face_down, hand, holder, is_secret
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.text import shorten

Whose = Annotated[Seat | None, "Whose pile it goes to, if not yours."]


def _on_offer(ctx: CoreContext, given: Mapping[str, str]) -> list[str]:
    shared = (deck for deck in decks_typed(ctx, given) if deck.owner is None)
    return [card for deck in shared for place in (SUPPLY, MARKET, PLAY) for card in deck.cards(place)]


@command("deck gain")
def gain(
    ctx: CoreContext,
    card: Annotated[str, Option("A card in the supply, or in the shared play area.", suggest=_on_offer)],
    deck: DeckName = None,
    to: Annotated[str, Option("Where it goes. Left out, your discards.", suggest=pile_names)] = DISCARD,
    player: Whose = None,
) -> Reply:
    """Take a card from the supply."""
    shared = deck_to_change(ctx, deck)
    target, offered = _target(ctx, shared, to, player), [Pile(shared, place) for place in (SUPPLY, MARKET, PLAY)]
    if (pile := named(card, shared.supply)) and not any(named(card, shared.cards(each.place)) for each in offered):
        raise Refusal(f"The supply has no {pile} left.")
    source = _holding(ctx, card, offered, "the supply")
    card = target.take(card, source)
    show_cards(ctx, shared, [card])
    if source.place == SUPPLY:
        ctx.changed(f"{card}: {shared.supply[card]} left in the supply")
    return moved(ctx, target.deck, Reply(f"{ctx.seat} gains {card}, to {target}.", data={"cards": [card]}))


@command("deck add")
def add(
    ctx: CoreContext,
    cards: Annotated[str, Option("Such as Curse, 2x Wound.", length=6_000)],
    deck: DeckName = None,
    to: Annotated[str, Option("Where they go. Left out, shuffled into the pile.", suggest=pile_names)] = PILE,
    player: Whose = None,
) -> Reply:
    """Bring new cards into a deck, openly."""
    target, new = _target(ctx, deck_to_change(ctx, deck), to, player), read_cards(cards)
    source = Pile(target.deck, "new")
    target.deck.add(new, source.place)
    for card in new:
        target.take(card, source)
    headline = f"{ctx.seat} adds {shorten(tally(new), 300)} to {target}."
    return moved(ctx, target.deck, Reply(headline, data={"cards": new}))


@command("deck destroy")
def destroy(
    ctx: CoreContext,
    card: Annotated[str, Option("The card.", suggest=reachable_cards)],
    deck: DeckName = None,
    source: Annotated[
        str | None, Option("Where it is. Left out: your hand, or else face up.", suggest=pile_names)
    ] = None,
) -> Reply:
    """Take a card out of the game for good, openly."""
    pile = _source(ctx, deck_to_change(ctx, deck), card, source)
    card = pile.deck.destroy(card, pile.place)
    return moved(ctx, pile.deck, Reply(f"{ctx.seat} destroys {card}, from {pile}.", data={"cards": [card]}))


@command("deck move")
def move(
    ctx: CoreContext,
    to: Annotated[str, Option("Where it goes.", suggest=pile_names)],
    card: Annotated[
        str | None, Option("Which card. Left out, it is drawn blind.", suggest=reachable_cards, secret=True)
    ] = None,
    source: Annotated[str | None, Option("Where it comes from.", suggest=pile_names)] = None,
    count: Count = 1,
    deck: DeckName = None,
    player: Whose = None,
) -> Reply:
    """Move cards between any two piles."""
    shared = deck_to_change(ctx, deck)
    target = _target(ctx, shared, to, player)
    origin = _source(ctx, shared, card, source, target) if card else find_pile(ctx, shared, ctx.seat, source or PILE)
    if origin.is_same(target) or origin.end == BOTTOM:
        raise Refusal(f"Cards cannot go from {origin} to {target}. Name another source: or to:.")
    cards = _move_named(origin, target, card, count) if card else move_blind(ctx, origin, target, count)
    if is_hidden := is_secret(origin.place) and is_secret(target.place):
        for pile in (origin, target):
            if seat := holder(pile.place):
                news = f"{tally(cards)}: from {origin} to {target}."
                tell_hand(ctx, pile.deck, Seat(seat), news, cards if pile is target else ())
    else:
        log_openly(ctx)
        show_cards(ctx, shared, cards if is_secret(origin.place) or target.place == PLAY else ())
    what = counted(len(cards), "card") if is_hidden else shorten(tally(cards), 300)
    reply = Reply(f"{ctx.seat} moves {what} from {origin} to {target}.", data={} if is_hidden else {"cards": cards})
    return moved(ctx, origin.deck, reply)


@command("deck cleanup")
def cleanup(
    ctx: CoreContext,
    draw: Annotated[int, Option("How many cards to draw afterwards.", low=0, high=MAX_DRAW)] = 5,
    deck: DeckName = None,
) -> Reply:
    """End your turn in a deck-builder: discard your hand and play area, and draw a new hand."""
    own, mine = own_deck(ctx, deck), hand(ctx.seat)
    if own.owner is None:
        raise Refusal(f"The players share the deck {own.name}. For a deck each, use /deck create with each:.")
    spent = [*own.move_all(PLAY, DISCARD), *own.move_all(mine, DISCARD)]
    cards, layout = drawing(ctx, own, mine, draw), ctx.layouts[own.name]
    layout.hand_size = layout.hand_size or draw
    if cards:
        tell_hand(ctx, own, ctx.seat, f"You draw {tally(cards)}.", cards)
    ctx.button(Button("Clean up", "deck cleanup", {"deck": own.name, "draw": draw}))
    headline = f"{ctx.seat} discards {counted(len(spent), 'card')} and draws {len(cards)}."
    return moved(ctx, own, Reply(headline, data={"cards": cards}))


def _target(ctx: CoreContext, shared: Deck, name: str, player: Seat | None) -> Pile:
    return find_pile(ctx, shared, ctx.seat if player is None else recipient(ctx, player), name)


def _source(ctx: CoreContext, shared: Deck, card: str, name: str | None, target: Pile | None = None) -> Pile:
    """The pile that a named card comes from: the one given, or else the hand, or else the first that is face up."""
    if name:
        pile = find_pile(ctx, shared, ctx.seat, name)
        if pile.place == PILE:
            check_pile_is_known(ctx, pile.deck)
        return _holding(ctx, card, [pile], str(pile))
    known = piles(ctx, shared, ctx.seat)
    face_up = sorted((p for p in known.values() if not is_secret(p.place)), key=lambda pile: pile.place != PLAY)
    others = (pile for pile in (known[HAND], *face_up) if not (target and pile.is_same(target)))
    return _holding(ctx, card, sorted(others, key=lambda pile: pile.deck.owner is None), "your hand or lying face up")


def _holding(ctx: CoreContext, card: str, among: list[Pile], where: str) -> Pile:
    for pile in among:
        if named(card, pile.deck.cards(pile.place)):
            return pile
    names: Iterable[str] = (name for p in among if may_suggest(ctx, p.place) for name in p.deck.cards(p.place))
    raise UnknownName(f"There is no “{card}” in {where}.", card, names)


def _move_named(origin: Pile, target: Pile, card: str, count: int) -> list[str]:
    held = [name for name in origin.deck.cards(origin.place) if named(card, [name])]
    if len(held) < count:
        raise Refusal(f"That takes {count} of {held[0]}, and I find {len(held)} in {origin}.")
    return [target.take(name, origin) for name in held[:count]]


def move_blind(ctx: CoreContext, origin: Pile, target: Pile, count: int) -> list[str]:
    drawn = Pile(origin.deck, face_down("drawn") if is_secret(origin.place) else "drawn")
    if origin.place == PILE:
        cards = drawing(ctx, origin.deck, drawn.place, count)
    else:
        cards = origin.deck.draw(drawn.place, count, source=origin.place)
    if not cards:
        raise Refusal(f"There are no cards in {origin}.")
    return [target.take(card, drawn) for card in cards]
