"""A player's own hand: the draws and discards that cards call for."""

from typing import Annotated

from rollkeep.api import DISCARD, Option, Refusal, Reply, command, counted, look_up
from rollkeep_plugins.nexus.commands import options
from rollkeep_plugins.nexus.commands.options import Whose
from rollkeep_plugins.nexus.rules import fair_play, phases, sides
from rollkeep_plugins.nexus.rules.sides import MAX_HAND
from rollkeep_plugins.nexus.state import Ctx

_my_discards = options.suggest_mine(lambda _, side: side.deck.cards(DISCARD))


@command("nexus draw", kind="correction")
def draw(
    ctx: Ctx,
    count: Annotated[int, Option("How many.", low=1, high=10)] = 1,
    discarded: Annotated[str | None, Option("Take this card back from your discards.", suggest=_my_discards)] = None,
    hero: Whose = None,
) -> Reply:
    """Draw because a card says so. The draw that ends a turn is automatic."""
    phases.require(ctx)
    side = sides.acting(ctx, hero)
    if len(side.cards) + count > MAX_HAND:
        raise Refusal(f"A hand holds at most {MAX_HAND} cards, even in mid-turn. Draw fewer, or discard first.")
    fair_play.require_cause(ctx, f"draw {counted(count, 'card')} for {side}")
    if discarded is None:
        sides.draw(ctx, side, count)
        return Reply(f"{side} draws for a card's effect.")
    for _ in range(count):
        card = look_up(discarded, side.deck.cards(DISCARD), "left in those discards")
        side.deck.move(card, DISCARD, side.hand)
    return Reply(f"{side} takes {card}{f' ×{count}' if count > 1 else ''} back from the discards.")


@command("nexus discard", kind="correction")
def discard(
    ctx: Ctx,
    card: Annotated[str | None, Option("A card in your hand.", secret=True, suggest=options.my_cards)] = None,
    at_random: Annotated[bool, "Discard a card at random."] = False,
    hero: Whose = None,
) -> Reply:
    """Discard from your hand, face up."""
    phases.require(ctx)
    if bool(card) == at_random:
        raise Refusal("Name a card with card:, or give at_random:true, but not both.")
    side = sides.acting(ctx, hero, card=card)
    if card:
        lost = side.deck.move(look_up(card, side.cards, "in that hand"), side.hand, DISCARD)
        return Reply(f"{side} discards {lost}.")
    if not side.cards:
        raise Refusal(f"{side} has no cards to discard.")
    (lost,) = side.deck.draw(DISCARD, source=side.hand)
    return Reply(f"{side} discards {lost}, at random.")
