"""What the journey asks at each point, and what happens in it by itself."""

from collections.abc import Iterator

from rollkeep.api import Question, Reply, Seat
from rollkeep_plugins.hoplomachus import setup
from rollkeep_plugins.hoplomachus.rules import arena, arena_moves, combat, deploying, more, rewards, travel
from rollkeep_plugins.hoplomachus.state import Ctx, movers


def questions(ctx: Ctx) -> Iterator[Question]:
    state = ctx.state
    if state.phase == "setup" and state.questions:
        yield setup.question(ctx)
    if state.phase != "playing":
        return
    if state.pad.hp == 0:
        prompt = f"{state.pad.hero} is at 0 HP. If your core rulebook makes that a defeat, what does it cost?"
        yield Question(combat.costs, prompt, by=movers(ctx), fact=True)
    if state.owed:
        yield rewards.question(ctx)
    elif not state.combat:
        yield travel.question(ctx)
    elif not ctx.running(deploying.place, deploying.identify, arena_moves.walk):
        yield combat.question(ctx, state.combat)
    prompt = "Change the pad or the camp, roll, draw, or enter a card."
    yield Question(more.offer, prompt, by=movers(ctx), waits=False, posted=False, fact=True)


def advance(ctx: Ctx) -> Reply | None:
    arena.keep_up(ctx)
    return setup.begin_when_ready(ctx)


def share_hero(ctx: Ctx, seat: Seat) -> None:
    if ctx.state.player == seat:
        ctx.state.player, ctx.state.shared = None, True
