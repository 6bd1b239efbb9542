"""What each phase of the game asks, and what happens in it by itself."""

from collections.abc import Iterable

from rollkeep.api import Question, Reply
from rollkeep_plugins.thunderstone.rules import hall, on_table, piles, scoring, turns
from rollkeep_plugins.thunderstone.state import Ctx


def questions(ctx: Ctx) -> Iterable[Question]:
    if ctx.state.phase == "dungeon":
        return turns.questions(ctx) if ctx.keeps_board else on_table.questions(ctx)
    return piles.questions(ctx) if ctx.state.phase == "setup" else ()


def advance(ctx: Ctx) -> Reply | None:
    if ctx.state.phase == "scoring":
        scoring.advance(ctx)
    elif ctx.state.phase == "dungeon":
        return hall.advance(ctx) or (turns.advance(ctx) if ctx.keeps_board else on_table.advance(ctx))
    return None
