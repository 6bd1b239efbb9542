"""The reaction window: once the heroes have moved, their turn waits for the Ravager's cards and Rituals."""

from collections.abc import Iterator

from rollkeep.api import Action, Question, Reply, menu, step
from rollkeep_plugins.shurax.rules.ravager import cards, sheet
from rollkeep_plugins.shurax.rules.ravager.moves import moves
from rollkeep_plugins.shurax.rules.world import land
from rollkeep_plugins.shurax.state import Ctx


def advance(ctx: Ctx) -> None:
    """Whether it opens depends on what everyone can see, so that its timing tells nothing of the hand."""
    ravager, turn = ctx.state.ravager, ctx.state.overland.turn
    if turn.phase == "movement" and turn.pace and not (ravager.turn.window or ravager.phase or ravager.battle):
        may_perform = any(ritual.costs.get("perform", ravager.rp + 1) <= ravager.rp for ritual in ravager.rituals)
        ravager.turn.window = "open" if cards.hand_size(ctx) or may_perform or ravager.mutants else "closed"
        ctx.start(hold_the_turn)


@step("ravager.window")
def hold_the_turn(ctx: Ctx) -> None:
    ctx.wait_while(is_open(ctx))


def is_open(ctx: Ctx) -> bool:
    ravager = ctx.state.ravager
    return ravager.playing and ravager.turn.window == "open" and not (ravager.phase or ravager.battle)


def question(ctx: Ctx) -> Question:
    move = "Camps at" if ctx.state.overland.turn.pace == "camp" else "has moved to"
    prompt = f"The party {move} {land.describe(ctx, land.party_hex(ctx))}. Do you react before the heroes roll?"
    return Question(reactions, prompt, by=sheet.seat(ctx))


@menu("ravager.react")
def reactions(ctx: Ctx) -> Iterator[Action]:
    yield Action("Pass", _pass, harmless=True)
    yield from moves(ctx, posted=False)


def _pass(ctx: Ctx) -> Reply:
    ctx.state.ravager.turn.window = "closed"
    if ctx.state.turn == 1:
        ctx.whisper(sheet.seat(ctx), "To spare the heroes this wait, let Standing orders in /play pass for you.")
    return Reply("The Ravager lets the heroes go on.")
