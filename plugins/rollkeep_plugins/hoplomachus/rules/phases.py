"""What the journey asks at each point, and what happens in it by itself."""

from collections.abc import Iterator

from rollkeep.api import Action, Question, Reply, Seat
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
    views,
)
from rollkeep_plugins.hoplomachus.state import Ctx, movers


def questions(ctx: Ctx) -> Iterator[Question]:
    state = ctx.state
    if state.phase == "setup" and state.questions:
        yield setting_up.question(ctx)
    if state.phase != "playing":
        return
    if state.pad.hp == 0:
        loses = "If that loses the combat, what" if state.combat else "What"
        prompt = f"{state.pad.hero} is at 0 HP. {loses} do your core rules make of it?"
        yield Question(combat.costs, prompt, by=movers(ctx), fact=True)
    if state.owed:
        yield rewards.question(ctx)
    elif not state.combat:
        yield Question(map_travel.go if state.spot else travel.land, views.week_prompt(ctx), by=movers(ctx))
    elif not ctx.running(deploying.place, deploying.identify, arena_moves.walk):
        yield combat.question(ctx, state.combat)
    prompt = "Change the pad or the camp, roll, draw, or enter a card."
    yield Question(more.offer, prompt, by=movers(ctx), waits=False, posted=False, fact=True)


def advance(ctx: Ctx) -> Reply | None:
    arena.keep_up(ctx)
    return setting_up.begin_when_ready(ctx)


def retire(ctx: Ctx, seat: Seat) -> Action:
    return Action("The other players go on with the hero.", _share_hero, seat)


def _share_hero(ctx: Ctx, seat: Seat) -> None:
    if ctx.state.player == seat:
        ctx.state.player, ctx.state.shared = None, True
