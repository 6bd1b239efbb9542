"""A game whose decks are on the group's table: the player on turn reports what happens in the hall."""

from collections.abc import Iterator

from rollkeep.api import Action, Field, Question, Ranking, Reply, menu, step
from rollkeep_plugins.thunderstone.rules import battle, dungeon, hall, scoring
from rollkeep_plugins.thunderstone.state import Ctx


@menu("hall.fight")
def report(ctx: Ctx) -> Iterator[Action]:
    if dungeon.bearer_is_out(ctx):
        yield Action("End the game", scoring.end_now)
    yield from battle.results(ctx)
    yield from hall.card_effects(ctx)


def ask_for_points(ctx: Ctx) -> Iterator[Question]:
    """The game is over, so nobody is waited for."""
    if len(ctx.players) > 1 and (uncounted := [seat for seat in ctx.players if seat not in ctx.state.scores]):
        box = Field("points", "The Victory Points in your deck", low=-99, high=999, example="20")
        prompt = "Once everyone has given their Victory Points, the winner is named."
        yield Question(record_points, prompt, ["Enter my points"], fields=[box], by=uncounted, each=True, waits=False)


@step("scoring.record")
def record_points(ctx: Ctx, typed: dict[str, int]) -> Reply:
    ctx.state.scores[ctx.seat] = typed["points"]
    headline = ctx.recap(f"{ctx.seat} has {typed['points']} VP.")
    is_last = all(seat in ctx.state.scores for seat in ctx.players)
    return ctx.end_game(Ranking.by_score(ctx.state.scores, "VP"), headline) if is_last else Reply(headline)
