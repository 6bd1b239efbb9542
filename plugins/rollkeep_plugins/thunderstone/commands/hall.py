"""Shortcuts for what happens in the hall, and ending the game early."""

from typing import Annotated, Literal

from rollkeep.api import REMOVED, Option, Reply, command
from rollkeep_plugins.thunderstone.rules import battle, dungeon, hall, scoring
from rollkeep_plugins.thunderstone.state import MAX_RANKS, Ctx, require_phase

RankNumber = Annotated[int, Option("A rank of the hall. Rank 1 is the farthest from the deck.", low=1, high=MAX_RANKS)]


@command("thunderstone fight", kind="action", joins=True)
def fight(ctx: Ctx, rank: RankNumber, result: Annotated[Literal["won", "lost"], "How the fight went."]) -> Reply:
    """Record a fight, settle the monster's hoard and refill the hall."""
    _require_monsters(ctx, rank)
    return ctx.act(battle.settle, rank, result == "won")


@command("thunderstone banish", kind="action")
def banish(
    ctx: Ctx,
    rank: RankNumber,
    to: Annotated[Literal["removed", "bottom"], "Out of the game (the default), or under the deck."] = "removed",
) -> Reply:
    """Take an unbeaten monster out of the hall. Its hoard is lost."""
    _require_monsters(ctx, rank)
    return ctx.act(hall.send_away, rank, dungeon.UNDER if to == "bottom" else REMOVED)


@command("thunderstone swap", kind="action")
def swap(ctx: Ctx, rank: RankNumber, other: RankNumber) -> Reply:
    """Have two monsters change places, each with its hoard."""
    _require_monsters(ctx, rank, other)
    return ctx.act(hall.swap, rank, other)


@command("thunderstone end", kind="correction", access="gm")
def end(ctx: Ctx) -> Reply:
    """End the game and list what everyone claimed."""
    require_phase(ctx, "dungeon")
    return scoring.end_now(ctx)


def _require_monsters(ctx: Ctx, *ranks: int) -> None:
    require_phase(ctx, "dungeon")
    for rank in ranks:
        dungeon.at(ctx, rank)
