"""The village: buying a card and levelling up heroes."""

from collections.abc import Iterator

from rollkeep.api import PLAY, Action, Reply
from rollkeep_plugins.thunderstone import card_kinds
from rollkeep_plugins.thunderstone.rules import abilities, decks, totals
from rollkeep_plugins.thunderstone.state import Ctx
from rollkeep_plugins.thunderstone.tables.names import REGULAR, levels


def purchases(ctx: Ctx, gold: int) -> Iterator[Action]:
    """What the player can afford, the dearest first, and then the cards whose cost is not known."""
    cards = {name: card_kinds.card(ctx, name) for name in decks.for_sale(ctx)}
    costs = {name: card.number("cost") for name, card in cards.items() if "cost" in card.fields}
    for name in sorted((name for name in costs if costs[name] <= gold), key=lambda name: -costs[name]):
        yield Action(f"Buy {name} ({costs[name]} gold)", buy, name)
    yield from (Action(f"Buy {name} (? gold)", buy, name) for name in cards if name not in costs)


def buy(ctx: Ctx, name: str) -> Reply:
    cost = card_kinds.ask(ctx, name, "cost", "vp", now=["cost"]).number("cost")
    turn, hand = ctx.state.turn, totals.this_turn(ctx)
    ctx.cards.show(name)
    if hand is None or cost > hand.gold:  # A refusal would lose the numbers that were just entered.
        return Reply(f"{name} costs {cost} gold, which is more than {ctx.seat} has.")
    turn.gold, turn.buys = turn.gold - cost, turn.buys - 1
    decks.gain(ctx, ctx.seat, name)
    return Reply(ctx.recap(f"{ctx.seat} buys {name} for {cost} gold."))


def level_ups(ctx: Ctx) -> Iterator[Action]:
    state = ctx.state
    for name in dict.fromkeys(decks.held(ctx, state.seat)):
        cost = card_kinds.card(ctx, name).fields.get("level_cost") if state.kinds.get(name) == "hero" else None
        if state.xp[state.seat] >= (1 if cost is None else int(cost)) and _next_levels(ctx, name):
            yield Action(f"Level up {name} ({'?' if cost is None else cost} XP)", level_up, name)


def level_up(ctx: Ctx, name: str) -> Reply:
    cost, xp = card_kinds.ask(ctx, name, "level_cost", now=["level_cost"]).number("level_cost"), ctx.state.xp
    if cost > xp[ctx.seat]:
        return Reply(f"{name} needs {cost} XP to level up, and {ctx.seat} has {xp[ctx.seat]}.")
    new = ctx.choose("hero", f"What does {name} become?", _next_levels(ctx, name))
    xp[ctx.seat] -= cost
    ctx.state.turn.gold += int(card_kinds.in_play(ctx, [name])[0].fields.get("gold", 0))  # Buying may come after.
    decks.destroy(ctx, ctx.seat, name, PLAY)
    abilities.forget(ctx, name)
    decks.gain(ctx, ctx.seat, new)
    ctx.cards.show(new)
    return Reply(ctx.recap(f"{ctx.seat} levels {name} up to {new} for {cost} XP."))


def _next_levels(ctx: Ctx, name: str) -> list[str]:
    """A Regular becomes any hero of level 1. The new card must be in stock."""
    ladders = [[REGULAR, *levels(pile)] for pile in ctx.state.setup.of("hero")]
    above = [ladder[ladder.index(name) + 1] for ladder in ladders if name in ladder[:-1]]
    stock = decks.village(ctx).supply if above else {}
    return [card for card in above if stock.get(card)]
