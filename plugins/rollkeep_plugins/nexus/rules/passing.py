"""Passing on Reactions until one's next turn.

Who is asked depends on the table alone and never on a hand, so a pass tells nothing. It is no standing order,
because an order sees neither what a play threatens nor when a turn begins.
"""

from collections.abc import Iterator

from rollkeep.api import Action, Question, Reply, Seat, listed, menu
from rollkeep_plugins.nexus.rules import library, rounds, sides, stack
from rollkeep_plugins.nexus.state import Ctx

UNTIL_MY_TURN = "Pass until my turn"
TAKE_BACK = "To take this back, tap Ask me again in /play."


def questions(ctx: Ctx) -> Iterator[Question]:
    """It is posted as a player's turn ends, while they are still here. Later it would cost the others a wait."""
    state = ctx.state
    busy = [*(stack.yet_to_pass(ctx) if state.stack else ()), *(rounds.movers(ctx) if state.turn else ())]
    latest = [] if state.stack else [*state.acted[-1:], *(play.by for play in state.last_resolved[:1])]
    leaving = [side.seat for side in sides.active(ctx) if side.name in latest and side.seat not in state.passing]
    for seat in sorted({side.seat for side in sides.active(ctx)} - {side.seat for side in busy}):
        prompt = f"You {'now' if seat in state.passing else 'can'} pass on Reactions, so that nobody waits for you."
        yield Question(switch, prompt, by=seat, arguments={"seat": seat}, waits=False, posted=seat in leaving)


@menu("play.passing")
def switch(ctx: Ctx, seat: Seat) -> Iterator[Action]:
    yield Action("Ask me again", ask_again) if seat in ctx.state.passing else Action(UNTIL_MY_TURN, pass_ahead)


def pass_ahead(ctx: Ctx) -> Reply:
    """Everyone is told something in private, or that a whisper was sent would give a hand away."""
    ctx.state.passing = sorted({*ctx.state.passing, ctx.seat})
    cards = (library.hand_card(ctx, side.name, name) for side in sides.mine(ctx) for name in dict.fromkeys(side.cards))
    held = listed(card.name for card in cards if card.fields.get("timing") == "reaction")
    forgone = f"Other plays resolve without you{f', though you could react with {held}' if held else ''}."
    ctx.whisper(ctx.seat, f"You are still asked about a hit that would beat you. {forgone} {TAKE_BACK}")
    return Reply(f"{ctx.seat} passes until their next turn.")


def ask_again(ctx: Ctx) -> Reply:
    ctx.state.passing.remove(ctx.seat)
    return Reply(f"{ctx.seat} will be asked for Reactions again.")
