"""A player's turn, where the bot holds the decks: village, dungeon, prepare or rest, and then a new hand."""

from collections.abc import Iterator
from dataclasses import replace

from rollkeep.api import (
    APPLY_EFFECT,
    EFFECT_MENU,
    PLAY,
    Action,
    Question,
    Reply,
    Seat,
    Secret,
    counted,
    hand,
    menu,
    tally,
)
from rollkeep_plugins.thunderstone.rules import (
    abilities,
    battle,
    decks,
    dungeon,
    pictures,
    scoring,
    totals,
    views,
    village,
)
from rollkeep_plugins.thunderstone.state import Ctx, Turn

WHERE_TO = "It is your turn. Visit the Village or the Dungeon, Prepare to keep cards, or Rest to destroy one."
MOST_PICKS = 25
"""What one of Discord's menus holds."""


def questions(ctx: Ctx) -> Iterator[Question]:
    state = ctx.state
    if ctx.running():
        return
    if state.turn.place is None:
        yield Question(begin, WHERE_TO, by=state.seat)
    elif sums := totals.this_turn(ctx):
        yield Question(act, f"{_prompt(ctx, sums)} {abilities.owed(ctx)}".strip(), by=state.seat)
    for seat in state.order:
        if seat in ctx.players and not decks.is_revealed(ctx, seat):
            yield replace(EFFECT_MENU, prompt="If a card makes you do something, apply it here.", by=seat)


def _prompt(ctx: Ctx, sums: totals.Totals) -> str:
    state = ctx.state
    if battle.may_fight(ctx):
        idle = f" Nobody can carry {tally(sums.unequipped)}." if sums.unequipped else ""
        return f"You have Attack {sums.attack} and Light {sums.light}.{idle}{battle.prospects(ctx)}"
    if state.turn.place == "dungeon" and not state.turn.buys:
        return "The fight is over. Apply any effect that is left, then end your turn."
    left = counted(state.turn.buys, "purchase")
    return f"You have {sums.gold} gold, {state.xp[state.seat]} XP and {left} left."


def retire(ctx: Ctx, seat: Seat) -> Reply | None:
    ctx.state.retired.append(seat)
    if ctx.state.phase != "dungeon" or seat != ctx.state.seat:
        return None
    ctx.stop()
    return _end(ctx, f"{seat}'s turn ends.")


@menu("turn.begin")
def begin(ctx: Ctx) -> Iterator[Action]:
    no_hand = "" if decks.held(ctx, ctx.state.seat) else "Your hand is empty."
    yield Action("Village", _visit, "village")
    yield Action("Dungeon", _visit, "dungeon")
    yield Action("Prepare", _prepare, why_not=no_hand)
    yield Action("Rest", _rest, why_not=no_hand)
    yield Action("Pass", _pass, harmless=True)


def _visit(ctx: Ctx, place: str) -> Reply:
    """The picture of the place is for choosing, so the channel is spared it."""
    held, is_village = decks.own(ctx, ctx.seat).move_all(hand(ctx.seat), PLAY), place == "village"
    ctx.state.turn = Turn("village", buys=1) if is_village else Turn("dungeon")
    on_offer = Secret(ctx.seat, pictures.village(ctx) if is_village else [pictures.hall(ctx)])
    return Reply(
        f"{ctx.seat} enters the {place}.", pictures.hand(ctx, ctx.seat), *views.offer_to_name(ctx, held), on_offer
    )


def _prepare(ctx: Ctx) -> Reply:
    cards = {str(number): card for number, card in enumerate(decks.held(ctx, ctx.seat)[:MOST_PICKS])}
    kept = ctx.choose("kept", "Which cards do you keep for your next turn?", cards, picks=(1, len(cards)), secret=True)
    news = ctx.recap(f"{ctx.seat} prepares, keeping {counted(len(kept), 'card')}.")
    return _end(ctx, news, *(cards[key] for key in kept))


def _rest(ctx: Ctx) -> Reply:
    card = ctx.choose("card", "Which card do you destroy?", decks.held(ctx, ctx.seat), secret=True)
    decks.destroy(ctx, ctx.seat, card, hand(ctx.seat))
    return _end(ctx, ctx.recap(f"{ctx.seat} rests, and destroys {card}."))


def _pass(ctx: Ctx) -> Reply:
    return _end(ctx, ctx.recap(f"{ctx.seat} passes, and draws a new hand."))


@menu("turn.act")
def act(ctx: Ctx) -> Iterator[Action]:
    turn, sums = ctx.state.turn, totals.this_turn(ctx)
    yield from abilities.actions(ctx)
    if not abilities.owed(ctx):
        yield from battle.fights(ctx)
        if sums and turn.buys:
            yield from village.purchases(ctx, sums.gold)
        if turn.place == "village":
            yield from village.level_ups(ctx)
        yield Action("End turn", _end_turn, harmless=True)
    yield APPLY_EFFECT


def _end_turn(ctx: Ctx) -> Reply:
    return _end(ctx, f"{ctx.seat} ends their turn.")


def _end(ctx: Ctx, headline: str, *keeping: str) -> Reply:
    state, seat = ctx.state, ctx.state.seat
    decks.discard_hand(ctx, seat, list(keeping))
    state.turn = Turn()
    if dungeon.bearer_is_out(ctx) or not dungeon.hall(ctx):
        return scoring.begin(ctx, f"{headline} That was the last turn.")
    decks.draw_up(ctx, seat)
    state.turns_taken += 1
    while state.seat in state.retired and state.playing:
        state.turns_taken += 1
    return Reply(headline, Secret(seat, [pictures.hand(ctx, seat)]))
