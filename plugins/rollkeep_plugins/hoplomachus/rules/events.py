"""The event decks, each with its top card showing. One that the GM has not listed stays on the group's table."""

from typing import cast

from rollkeep.api import DISCARD, PLAY, CardKind, listed
from rollkeep_plugins.hoplomachus.card_kinds import EVENT_KINDS, OPPORTUNITY
from rollkeep_plugins.hoplomachus.rules import supplies
from rollkeep_plugins.hoplomachus.state import Ctx, EventDeck, Supply, hero_of

CAMP = "camp"
OPPORTUNITY_DRAW = 3
DECKS: tuple[EventDeck, ...] = ("sport", "opportunity", "bloodshed", "primus")


def build(ctx: Ctx, name: EventDeck) -> None:
    cards = supplies.cards(ctx, name)
    if cards and ctx.state.modules.dark_days and name != "primus":
        cards += supplies.cards(ctx, cast(Supply, f"scion_{name}"))
    ctx.new_deck(name, cards, face_up=True)


def draw(ctx: Ctx, name: EventDeck, to: str) -> str | None:
    """The top card, or None if the group must take it from its own deck."""
    if not supplies.given(ctx, name):
        return None
    _restock(ctx, name)
    drawn = ctx.deck(name).draw(to)
    _restock(ctx, name)
    if to != DISCARD:
        ctx.cards.show(*drawn, kind=EVENT_KINDS[name])
    return drawn[0] if drawn else None


def discard_played(ctx: Ctx) -> None:
    for name in DECKS:
        if ctx.deck(name).move_all(PLAY, DISCARD):
            _restock(ctx, name)


def showing(ctx: Ctx) -> dict[EventDeck, str]:
    in_use = [name for name in DECKS if name != "primus" or ctx.state.modules.rivals]
    return {name: card for name in in_use if name in ctx.decks and (card := ctx.deck(name).showing)}


def in_play(ctx: Ctx) -> list[tuple[EventDeck, str]]:
    return [(name, card) for name in DECKS if name in ctx.decks for card in ctx.deck(name).cards(PLAY)]


def play(ctx: Ctx, when: str) -> None:
    """What the combat's card says under this heading."""
    for deck, name in in_play(ctx):
        ctx.play_effect(card=ctx.cards.get(EVENT_KINDS[deck], name), hero=hero_of(ctx), when=when)


def held(ctx: Ctx) -> list[str]:
    return ctx.deck("opportunity").cards(CAMP) if "opportunity" in ctx.decks else []


def gain_opportunities(ctx: Ctx, count: int) -> list[str]:
    if supplies.given(ctx, "opportunity"):
        cards = [card for _ in range(count) if (card := draw(ctx, "opportunity", CAMP))]
    else:
        deck = ctx.deck("opportunity")
        first = sum(map(deck.count, deck.places())) + 1
        cards = [f"Opportunity {number}" for number in range(first, first + count)]
        deck.add(cards, to=CAMP)
    if cards:
        ctx.changed(f"Into camp: {listed(cards)} ({len(held(ctx))} held)")
    return cards


def spend_opportunity(ctx: Ctx, card: str) -> None:
    ctx.deck("opportunity").move(card, CAMP, DISCARD)
    _restock(ctx, "opportunity")
    ctx.changed(f"Out of camp: {card} ({len(held(ctx))} held)")


def _restock(ctx: Ctx, name: EventDeck) -> None:
    deck = ctx.deck(name)
    if supplies.given(ctx, name) and not deck.count() and deck.count(DISCARD):
        deck.reshuffle()
        ctx.note(f"The {name.title()} deck ran out, so its discards are shuffled (our default).")


def unread(ctx: Ctx) -> dict[str, CardKind]:
    """The listed cards in play, in camp or on top of a deck, of which the library knows nothing."""
    cards = {card: EVENT_KINDS[deck] for deck, card in in_play(ctx)}
    cards |= dict.fromkeys(held(ctx) if supplies.given(ctx, "opportunity") else (), OPPORTUNITY)
    cards |= {card: EVENT_KINDS[deck] for deck, card in showing(ctx).items()}
    return {card: kind for card, kind in cards.items() if not ctx.cards.get(kind, card).fields}
