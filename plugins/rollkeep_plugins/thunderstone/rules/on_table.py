"""A game whose decks are on the group's table: the player on turn reports what happens in the hall."""

from collections.abc import Iterator

from rollkeep.api import Action, Question, Reply, menu
from rollkeep_plugins.thunderstone.rules import battle, dungeon, hall, scoring
from rollkeep_plugins.thunderstone.state import Ctx


def questions(ctx: Ctx) -> Iterator[Question]:
    yield Question(report, "Report a fight.", by=ctx.turns.waiting, waits=not ctx.turns.order, fact=True)


def advance(ctx: Ctx) -> Reply | None:
    return None if dungeon.hall(ctx) else scoring.begin(ctx, "The dungeon is empty, and the game is over")


@menu("hall.fight")
def report(ctx: Ctx) -> Iterator[Action]:
    if dungeon.bearer_is_out(ctx):
        yield Action("End the game", scoring.end_now)
    yield from battle.results(ctx)
    yield from hall.card_effects(ctx)
