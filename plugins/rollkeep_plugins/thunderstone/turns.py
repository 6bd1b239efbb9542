"""A player's turn, where the bot holds the decks: village, dungeon, prepare or rest, and then a new hand."""

from collections.abc import Callable, Iterator
from typing import Annotated, Literal

from rollkeep.api import Question, Refusal, Reply, Secret, Section, command, counted, hand, listed, step
from rollkeep_plugins.thunderstone import (
    battle,
    browsing,
    card_kinds,
    decks,
    dungeon,
    effects,
    hall,
    pictures,
    scoring,
    totals,
    village,
)
from rollkeep_plugins.thunderstone.state import Game, Turn, require_phase

MOST_PICKS = 25
"""What one of Discord's menus holds."""


def questions(ctx: Game) -> Iterator[Question]:
    state = ctx.state
    if ctx.running():
        return
    if state.turn.place is None:
        from_hand = ["Prepare", "Rest"] if decks.held(ctx, state.seat) else []
        yield Question(begin, "Your turn. Where to?", ["Village", "Dungeon", *from_hand, "Pass"], by=state.seat)
    elif sums := totals.this_turn(ctx):
        options = battle.options(ctx, sums) | village.purchases(ctx, sums.gold)
        options |= village.level_ups(ctx) if state.turn.place == "village" else {}
        yield Question(act, _prompt(ctx, sums), options | {"end": "End turn", "effect": effects.LABEL}, by=state.seat)
    for seat in state.order:
        if seat in ctx.players and not decks.is_revealed(ctx, seat):
            prompt = "Does a card make you do something?"
            yield Question(effects.apply, prompt, [effects.LABEL], by=seat, waits=False, posted=False)


def _prompt(ctx: Game, sums: totals.Totals) -> str:
    state = ctx.state
    if battle.may_fight(ctx):
        idle = f" Nobody can carry {listed(sums.unequipped)}." if sums.unequipped else ""
        return f"Attack {sums.attack}, Light {sums.light}.{idle} Apply any abilities and Battle effects, then fight."
    if state.turn.place == "dungeon" and not state.turn.buys:
        return "Apply any Aftermath effects, then end your turn."
    left = counted(state.turn.buys, "purchase")
    return f"You have {sums.gold} gold, {state.xp[state.seat]} XP and {left} left."


def advance(ctx: Game) -> Reply | None:
    state = ctx.state
    if state.seat not in ctx.players and any(seat in ctx.players for seat in state.order):
        return _end(ctx, f"{state.seat} has left, so their turn is passed over.")
    if state.turn.place and not ctx.running() and not totals.this_turn(ctx):
        ctx.start(enter_hand)
    return None


@step("turn.begin")
def begin(ctx: Game, action: str) -> Reply:
    if action == "Prepare":
        return _prepare(ctx)
    if action == "Rest":
        return _rest(ctx)
    if action == "Pass":
        return _end(ctx, f"{ctx.seat} passes, and draws a new hand.")
    decks.own(ctx, ctx.seat).move_all(hand(ctx.seat), decks.PLAY)
    if action == "Village":
        ctx.state.turn = Turn("village", buys=1)
        reading = Section(["The picture cuts long text short."], browsing.VILLAGE)
        return Reply(f"{ctx.seat} visits the village.", pictures.hand(ctx, ctx.seat), pictures.village(ctx), reading)
    ctx.state.turn = Turn("dungeon")
    return Reply(f"{ctx.seat} enters the dungeon.", pictures.hand(ctx, ctx.seat), pictures.hall(ctx))


def _prepare(ctx: Game) -> Reply:
    cards = {str(number): card for number, card in enumerate(decks.held(ctx, ctx.seat)[:MOST_PICKS])}
    kept = ctx.choose("kept", "Which do you keep for your next turn?", cards, picks=(1, len(cards)), secret=True)
    return _end(ctx, f"{ctx.seat} prepares, keeping {counted(len(kept), 'card')}.", *(cards[key] for key in kept))


def _rest(ctx: Game) -> Reply:
    card = ctx.choose("card", "Which card do you destroy?", decks.held(ctx, ctx.seat), secret=True)
    decks.destroy(ctx, ctx.seat, card, hand(ctx.seat))
    return _end(ctx, f"{ctx.seat} rests, and destroys {card}.")


@step("turn.enter_hand")
def enter_hand(ctx: Game) -> None:
    """A card is asked about only once it is face up, since its form names it."""
    for name in decks.held(ctx, ctx.state.seat) if ctx.state.turn.place else ():
        card_kinds.ask(ctx, name, *card_kinds.IN_HAND)


@step("turn.act")
def act(ctx: Game, action: str) -> Reply:
    verb, _, subject = action.partition(" ")
    if verb == "end":
        return _end(ctx, f"{ctx.seat} ends their turn.")
    moves: dict[str, Callable[[Game, str], Reply]] = {
        "buy": village.buy,
        "level": village.level_up,
        "enter": battle.enter,
        "fight": battle.fight,
        "effect": effects.apply,
    }
    return moves[verb](ctx, subject)


def _end(ctx: Game, headline: str, *keeping: str) -> Reply:
    state, seat = ctx.state, ctx.state.seat
    decks.discard_hand(ctx, seat, list(keeping))
    state.turn = Turn()
    if dungeon.bearer_is_out(ctx) or not dungeon.hall(ctx):
        scoring.begin(ctx)
        return Reply(headline, "With the Bearer at rank 1 or gone, the game ends (a core rule, not in this book).")
    decks.draw_up(ctx, seat)
    state.turns_taken += 1
    return Reply(headline, Secret(seat, [pictures.hand(ctx, seat)]))


@command("thunderstone fight", joins=True)
def fight(ctx: Game, rank: hall.RankNumber, result: Annotated[Literal["won", "lost"], "How the fight went."]) -> Reply:
    """Record a fight, settle the monster's hoard and refill the hall."""
    require_phase(ctx, "dungeon")
    foe = dungeon.at(ctx, rank)
    if not ctx.state.with_decks:
        return ctx.answer(hall.report_fight, f"{result} {foe.number}")
    ctx.require_question(act)
    if not battle.may_fight(ctx):
        raise Refusal("A turn in the dungeon has one fight, and any other turn has none. /play shows what is left.")
    return ctx.start(battle.settle, rank=foe.number, won=result == "won")
