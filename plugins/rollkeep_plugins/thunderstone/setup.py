"""Beginning a game, from /start or from the set-up command."""

from dataclasses import replace

from rollkeep.api import Reply, step
from rollkeep_plugins.thunderstone.rules import piles
from rollkeep_plugins.thunderstone.state import Ctx, Setup


@step("setup.start")
def start(
    ctx: Ctx, layout: str = "", treasures: str = "random", solo: bool | None = None, anyone_settles: bool = False
) -> Reply:
    chosen = Setup(solo=len(ctx.players) == 1 if solo is None else solo, by=None if anyone_settles else ctx.seat)
    ctx.state = replace(ctx.state.cleared(), phase="setup", setup=chosen)
    return piles.lay_out(ctx, layout or piles.layouts(ctx)[0], treasures)
