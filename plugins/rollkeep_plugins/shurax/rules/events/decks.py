"""The Circumstance bar and the Event decks, for a group that lets the bot deal them from the library."""

from rollkeep.api import DISCARD, CardKind, fold
from rollkeep_plugins.shurax.card_kinds import CIRCUMSTANCE, ENCOUNTER, EVENT
from rollkeep_plugins.shurax.rules.basics.dice import D6
from rollkeep_plugins.shurax.rules.world.land import PLACES
from rollkeep_plugins.shurax.settings import SLOTS
from rollkeep_plugins.shurax.state import Ctx

CIRCUMSTANCES, MOST_CARDS = "circumstances", 1_000
KINDS = {"circumstance": CIRCUMSTANCE, "event": EVENT}
_NOT_DEALT = ("guards", "hanta guards")
"""They come from the Pyramid's placard and from an Event."""


def circumstance_cards(ctx: Ctx) -> list[str]:
    """The Circumstances and Encounters that the library knows anything of."""
    encounters = [name for name in _entered(ctx, ENCOUNTER) if not fold(name).startswith(_NOT_DEALT)]
    return list({fold(name): name for name in (*encounters, *_entered(ctx, CIRCUMSTANCE))}.values())[:MOST_CARDS]


def lay_decks(ctx: Ctx) -> None:
    """Each Event's `deck` column names its deck: Caravan, or a place."""
    deck = ctx.new_deck(CIRCUMSTANCES, circumstance_cards(ctx))
    for slot in range(1, ctx.setting(SLOTS) + 1):
        deck.draw(f"slot {slot}")
    events = {card: fold(str(ctx.cards.get(EVENT, card).fields.get("deck"))) for card in ctx.cards.names(EVENT)}
    for name in ("caravan", *map(fold, PLACES)):
        cards = [card for card, its_deck in events.items() if its_deck == name]
        if cards or f"{name} events" in ctx.decks:
            ctx.new_deck(f"{name} events", cards[:MOST_CARDS])


def bar(ctx: Ctx) -> dict[int, str]:
    """The face-up cards, by their slots."""
    deck = ctx.deck(CIRCUMSTANCES)
    return {slot: card for slot in range(1, D6.sides + 1) for card in deck.cards(f"slot {slot}")}


def take_circumstance(ctx: Ctx, slot: int) -> str:
    """Discard the card in a slot and replace it. A roll past the last slot takes the top of the deck."""
    deck, name = ctx.deck(CIRCUMSTANCES), bar(ctx).get(slot)
    if name is None:
        return next(iter(deck.draw(DISCARD, reshuffle=True)), "")
    deck.move(name, f"slot {slot}", DISCARD)
    deck.draw(f"slot {slot}", reshuffle=True)
    return name


def draw_event(ctx: Ctx, deck: str) -> str:
    """Empty if that deck is on the table."""
    name = f"{fold(deck)} events"
    if not (ctx.state.overland.deals and name in ctx.decks):
        return ""
    return next(iter(ctx.deck(name).draw(DISCARD, reshuffle=True)), "")


def _entered(ctx: Ctx, kind: CardKind) -> list[str]:
    return [name for name in ctx.cards.names(kind) if ctx.cards.get(kind, name).entered]


def is_encounter(ctx: Ctx, name: str) -> bool:
    kind = ctx.cards.get(CIRCUMSTANCE, name).fields.get("type")
    return fold(str(kind)) == "encounter" or bool(ctx.cards.get(ENCOUNTER, name).entered)
