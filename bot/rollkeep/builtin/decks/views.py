"""/deck: looking at decks and hands."""

from collections.abc import Iterator
from typing import Annotated, Any

from rollkeep.builtin.cards.renaming import offer_to_name
from rollkeep.builtin.decks.access import DeckName, deck_names, find_deck, hand_of, is_personal, open_places
from rollkeep.builtin.decks.pictures import held_pictures, table_picture
from rollkeep.builtin.decks.wording import PLACE_NAMES, own_line, pile_line, supply_line
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.blocks import Visible
from rollkeep.model.commands import command
from rollkeep.model.replies import Reply
from rollkeep.model.text import bold, counted, tally
from rollkeep.model.values import Seat
from rollkeep_tables.decks import SUPPLY, Deck, hand, holder, is_secret
from rollkeep_tables.errors import Refusal


@command("deck list")
def list_decks(ctx: CoreContext) -> Reply:
    """List the decks here."""
    decks = [ctx.any_deck(name) for name in deck_names(ctx)]
    data = {"decks": [public_data(ctx, deck) for deck in decks]}
    if not decks:
        return Reply("There is no deck here.", "Make one with /deck create.", data=data, private=True)
    lines = (f"{bold(deck.name)}: {_summary(ctx, deck)}" for deck in decks)
    return Reply(counted(len(decks), "deck"), *lines, data=data, private=True)


@command("deck show")
def show(ctx: CoreContext, deck: DeckName = None) -> Reply:
    """Show what everyone can see of a deck."""
    found = find_deck(ctx, deck)
    headline = f"{found.name}: {_summary(ctx, found)}"
    return Reply(headline, *_place_lines(found), table_picture(ctx, found), data=public_data(ctx, found))


@command("deck hand")
def show_hand(ctx: CoreContext, deck: DeckName = None) -> Reply:
    """Look at your own cards."""
    decks = [find_deck(ctx, deck)] if deck else [ctx.any_deck(name) for name in deck_names(ctx)]
    if ctx.acted_for:
        return _look(ctx, decks, ctx.seat)
    held = _held(decks, ctx.seat)
    offer_to_name(ctx)
    headline = f"You hold {counted(sum(map(len, held.values())), 'card')}." if held else "You hold no cards."
    return Reply(headline, *hand_blocks(ctx, list(held)), data={"hands": held}, private=True)


def hand_blocks(ctx: CoreContext, names: list[str]) -> Iterator[Visible]:
    """The acting seat's cards of these decks."""
    for name, cards in _held([ctx.any_deck(name) for name in names], ctx.seat).items():
        yield f"{name}: {tally(cards)}"
        yield from held_pictures(ctx, ctx.any_deck(name), cards)


@command("deck peek", access="seated_gm")
def peek(ctx: CoreContext, player: Annotated[Seat, "Whose hand."], deck: DeckName = None) -> Reply:
    """Look at a player's hand. The channel is told that you looked."""
    ctx.require_witnesses()
    return _look(ctx, [find_deck(ctx, deck)], player)


def public_data(ctx: CoreContext, deck: Deck) -> dict[str, Any]:
    data = {
        "name": deck.name,
        "pile": deck.count(),
        "top": deck.showing,
        "places": {ctx.named([place])[0]: deck.cards(place) for place in open_places(deck)},
        "hands": [{"player": ctx.campaign.name_of(seat), "cards": size} for seat, size in _hand_sizes(deck).items()],
        "face_down": _face_down_count(deck),
    }
    players = [{"player": ctx.campaign.name_of(seat), **public_data(ctx, deck.of(seat))} for seat in deck.owners]
    return data | {name: value for name, value in (("supply", deck.supply), ("players", players)) if value}


def _summary(ctx: CoreContext, deck: Deck) -> str:
    if not is_personal(ctx, deck):
        return pile_line(deck)
    return "a deck for each player" + (f", and {pile_line(deck)} that they share" if deck.count() else "")


def _held(decks: list[Deck], seat: Seat) -> dict[str, list[str]]:
    return {deck.name: cards for deck in decks if (cards := hand_of(deck, seat))}


def _look(ctx: CoreContext, decks: list[Deck], seat: Seat) -> Reply:
    gm, held = ctx.member.seat, _held(decks, seat)
    if not held:
        raise Refusal(f"{seat} holds no cards{f' of {decks[0].name}' if len(decks) == 1 else ''}.")
    for name, cards in held.items():
        ctx.whisper(gm, f"{seat} holds, of {name}: {tally(cards)}")
    return Reply(f"{gm} looked at {seat}'s hand ({', '.join(held)}).", data={"hands": held})


def _place_lines(deck: Deck) -> Iterator[str]:
    yield supply_line(deck)
    for place in open_places(deck):
        if place != SUPPLY:
            yield f"{PLACE_NAMES.get(place, place.capitalize())} ({deck.count(place)}): {tally(deck.cards(place))}"
    if deck.owner is None and (hands := _hand_sizes(deck)):
        yield "Hands: " + ", ".join(f"{seat} {size}" for seat, size in hands.items())
    if hidden := _face_down_count(deck):
        yield f"Face down: {hidden}"
    for own in map(deck.of, deck.owners):
        yield bold(own_line(own))
        yield from _place_lines(own)


def _hand_sizes(deck: Deck) -> dict[Seat, int]:
    seats = sorted(seat for place in deck.places() if (seat := holder(place)) is not None)
    return {Seat(seat): deck.count(hand(seat)) for seat in seats}


def _face_down_count(deck: Deck) -> int:
    return sum(deck.count(place) for place in deck.places()[1:] if is_secret(place) and holder(place) is None)
