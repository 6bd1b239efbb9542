"""What each phase of the game asks, and what happens in it by itself."""

from collections.abc import Iterator

from rollkeep.api import Action, Question, Reply, Seat
from rollkeep_plugins.thunderstone.rules import battle, dungeon, hall, on_table, piles, scoring, totals, turns
from rollkeep_plugins.thunderstone.state import Ctx, player_or_anyone


def questions(ctx: Ctx) -> Iterator[Question]:
    phase = ctx.state.phase
    if phase == "setup":
        yield Question(
            piles.prepare, "Is this set-up ready to play?", by=ctx.gms or player_or_anyone(ctx, ctx.state.setup.by)
        )
    elif phase == "dungeon" and ctx.keeps_board:
        yield from turns.questions(ctx)
    elif phase == "dungeon":
        yield Question(
            on_table.report,
            "After a fight at your table, say how it went.",
            by=ctx.turns.waiting,
            waits=not ctx.turns.order,
            fact=True,
        )
    elif phase == "over" and not ctx.keeps_board:
        yield from on_table.ask_for_points(ctx)


def advance(ctx: Ctx) -> Reply | None:
    ctx.state.retired = [seat for seat in ctx.state.retired if seat not in ctx.players]  # They may join again.
    if ctx.state.phase == "scoring" and not ctx.running(scoring.count):
        ctx.start(scoring.count)
    elif ctx.state.phase == "dungeon":
        if not dungeon.hall(ctx) and dungeon.cards_left(ctx):  # A fix may have emptied it.
            return hall.refill(ctx, "The hall is refilled.")
        if ctx.keeps_board and ctx.state.turn.place and not ctx.running() and not totals.this_turn(ctx):
            ctx.start(battle.enter_hand)
        if not (ctx.keeps_board or dungeon.hall(ctx)):
            return scoring.begin(ctx, "The dungeon is empty, and the game is over.")
    return None


def retire(ctx: Ctx, seat: Seat) -> Action:
    if seat not in ctx.state.order:
        return Action("They take no more part in this game.", _leave_out, seat)
    why_not = "Nobody else has a deck in this game." if ctx.state.playing == [seat] else ""
    return Action("Their turns are skipped, and their deck is not scored.", turns.retire, seat, why_not=why_not)


def _leave_out(ctx: Ctx, seat: Seat) -> None:
    if ctx.state.setup.by == seat:
        ctx.state.setup.by = None
