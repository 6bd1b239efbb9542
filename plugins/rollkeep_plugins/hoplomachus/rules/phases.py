"""What the journey asks at each point, and what happens in it by itself."""

from collections.abc import Iterator

from rollkeep.api import Question, Reply
from rollkeep_plugins.hoplomachus.rules import (
    arena,
    arena_moves,
    combat,
    deploying,
    map_travel,
    more,
    rewards,
    setting_up,
    travel,
)
from rollkeep_plugins.hoplomachus.state import Ctx


def questions(ctx: Ctx) -> Iterator[Question]:
    state = ctx.state
    if state.phase == "setup" and state.questions:
        yield setting_up.question(ctx)
    if state.phase != "playing":
        return
    if state.pad.hp == 0:
        yield combat.fall_question(ctx)
    if state.owed:
        yield rewards.question(ctx)
    elif not state.combat:
        yield map_travel.question(ctx) if state.spot else travel.question(ctx)
    elif not ctx.running(deploying.place, deploying.identify, arena_moves.walk):
        yield combat.question(ctx, state.combat)
    yield more.question(ctx)


def advance(ctx: Ctx) -> Reply | None:
    arena.keep_up(ctx)
    return setting_up.begin_when_ready(ctx)
