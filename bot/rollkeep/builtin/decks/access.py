"""Which deck a command means, who may move its cards, and where a named card is."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from rollkeep.engine.context.core import CoreContext
from rollkeep.model.commands import Option
from rollkeep.model.names import UnknownName, fold, named
from rollkeep.model.text import did_you_mean, listed, names_a_seat
from rollkeep.model.values import Seat
from rollkeep_tables.decks import PILE, Deck, hand, is_secret
from rollkeep_tables.errors import Refusal
from rollkeep_tables.naming import as_name

HAND = "hand"
"""What a member calls their own hand."""


def deck_names(ctx: CoreContext) -> list[str]:
    """The group's decks, and those of the expansions that are on."""
    return [name for name in ctx.layouts if "/" not in name or name.partition("/")[0] in ctx.expansions]


def own_decks(ctx: CoreContext) -> list[Deck]:
    return [ctx.any_deck(name) for name in ctx.layouts if "/" not in name]


def find_deck(ctx: CoreContext, name: str | None) -> Deck:
    names = deck_names(ctx)
    if not names:
        raise Refusal("There is no deck here. Make one with /deck create.")
    if name is None and len(names) > 1:
        raise Refusal(f"Say which deck, with deck: {listed(names, 'or')}.")
    if found := names[0] if name is None else named(name, names):
        return ctx.any_deck(found)
    raise Refusal(f"There is no deck “{name}” here.{did_you_mean(name or '', names)}")


def deck_to_change(ctx: CoreContext, name: str | None) -> Deck:
    deck = find_deck(ctx, name)
    ctx.require_player()
    if "/" in deck.name and not ctx.member.gm:
        title = ctx.expansions[deck.name.partition("/")[0]].title
        raise Refusal(f"{title}'s own commands move these cards. Only a GM can correct them with /deck.")
    ctx.event.input["deck"] = deck.name
    return deck


def is_personal(ctx: CoreContext, deck: Deck) -> bool:
    """Whether each player has a deck of their own inside it."""
    return bool(deck.owners or ctx.layouts[deck.name].starting)


def deck_of(ctx: CoreContext, shared: Deck, seat: Seat) -> Deck:
    """The deck that a seat draws from. Where each player has their own, a newcomer's is made now."""
    if seat not in shared.owners and (starting := ctx.layouts[shared.name].starting):
        return shared.add_player(seat, starting)
    return shared.of(seat) if seat in shared.owners else shared


def own_deck(ctx: CoreContext, name: str | None) -> Deck:
    return deck_of(ctx, deck_to_change(ctx, name), ctx.seat)


def recipient(ctx: CoreContext, seat: Seat) -> Seat:
    """With a GM seated, someone who has not joined could never play the cards."""
    if ctx.gms and seat not in (*ctx.players, *ctx.gms):
        raise Refusal(f"{seat} is not a player here. They can join with /campaign join.")
    return seat


def with_own(deck: Deck, seat: Seat) -> list[Deck]:
    """The seat's own deck, if it has one, and the shared one."""
    return [deck.of(seat), deck] if seat in deck.owners else [deck]


def hand_of(deck: Deck, seat: Seat) -> list[str]:
    return [card for part in with_own(deck, seat) for card in part.cards(hand(seat))]


def open_places(deck: Deck) -> list[str]:
    return [place for place in deck.places() if not is_secret(place)]


def own_place(seat: Seat, name: str) -> str:
    """Where a player's named pile is, in a deck that the players share."""
    return f"{seat}'s {name}"


def locate(ctx: CoreContext, deck: Deck, card: str, source: str | None, *, leaving: str = "") -> str:
    """The place to take a card from. With no `source`: the actor's hand, or else an open place other than `leaving`."""
    if source and fold(source) == PILE:
        check_pile_is_known(ctx, deck)
    places = {HAND: hand(ctx.seat)} | {name: place for name, place in _in_reach(ctx, deck).items() if place != leaving}
    if source:
        places = {name: place for name, place in (places | {PILE: PILE}).items() if fold(name) == fold(source)}
    for place in places.values():
        if fold(card) in map(fold, deck.cards(place)):
            return place
    nameable = [name for place in places.values() if may_suggest(ctx, place) for name in deck.cards(place)]
    where = {None: "your hand or lying face up", HAND: "your hand"}.get(source, f"“{source}”")
    raise UnknownName(f"The deck {as_name(deck.name)} has no “{card}” in {where}.", card, nameable)


def _in_reach(ctx: CoreContext, deck: Deck) -> dict[str, str]:
    """The open places by the names that are typed, without the other players' own."""
    places = {place.removeprefix(own_place(ctx.seat, "")): place for place in open_places(deck)}
    return {name: place for name, place in places.items() if not names_a_seat(name)}


def check_pile_is_known(ctx: CoreContext, deck: Deck) -> None:
    """Whether a card is in the pile would tell whether it is in someone's hand."""
    if is_personal(ctx, deck) or any(is_secret(place) for place in deck.places() if place != PILE):
        raise Refusal(
            f"The draw pile of {deck.name} cannot be searched: that would give away the cards in hands or face down."
        )


def may_suggest(ctx: CoreContext, place: str) -> bool:
    """A GM who acts for a player is not shown that hand in passing, only by a look that is announced."""
    return not is_secret(place) or place == hand(ctx.member.seat)


def decks_typed(ctx: CoreContext, given: Mapping[str, str]) -> list[Deck]:
    wanted = fold(given.get("deck", ""))
    names = (name for name in deck_names(ctx) if wanted in ("", fold(name)))
    return [deck for name in names for deck in with_own(ctx.any_deck(name), ctx.seat)]


def held_cards(ctx: CoreContext, given: Mapping[str, str]) -> list[str]:
    mine = hand(ctx.seat)
    return [card for deck in decks_typed(ctx, given) if may_suggest(ctx, mine) for card in deck.cards(mine)]


def reachable_cards(ctx: CoreContext, given: Mapping[str, str]) -> list[str]:
    lying = (
        card for deck in decks_typed(ctx, given) for place in open_places(deck) for card in deck.cards(place)[::-1]
    )
    return [*held_cards(ctx, given), *lying]


def _sources(ctx: CoreContext, given: Mapping[str, str]) -> Iterable[str]:
    return [HAND, *(place for deck in decks_typed(ctx, given) for place in _in_reach(ctx, deck)), PILE]


DeckName = Annotated[
    str | None, Option("Which deck, if there are several here.", suggest=lambda ctx, _: deck_names(ctx))
]
Source = Annotated[str | None, Option("Where it is. Left out: your hand, or else face up.", suggest=_sources)]
