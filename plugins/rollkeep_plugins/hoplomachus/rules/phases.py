"""What the journey asks at each point, and what happens in it by itself."""

from collections.abc import Iterator
from dataclasses import replace

from rollkeep.api import EFFECT_MENU, Question, Reply, Seat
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
        yield from [] if ctx.running(rewards.strike_off) else [rewards.question(ctx)]
    elif not state.combat:
        yield travel.question(ctx)
    elif not ctx.running(deploying.place, deploying.identify, arena_moves.walk):
        yield combat.question(ctx, state.combat)
    yield replace(EFFECT_MENU, by=movers(ctx), fact=True)
    prompt = "See the pad or the world, roll, draw, or enter a card."
    yield Question(more.offer, prompt, by=movers(ctx), waits=False, posted=False, fact=True)


def advance(ctx: Ctx) -> Reply | None:
    arena.keep_up(ctx)
    return setup.begin_when_ready(ctx)


def share_hero(ctx: Ctx, seat: Seat) -> None:
    if ctx.state.player == seat:
        ctx.state.player, ctx.state.shared = None, True
