"""Setting a game up, and opening its dungeon."""

from typing import Annotated, Literal

from rollkeep.api import Option, Reply, command, look_up
from rollkeep_plugins.thunderstone.rules import opening, piles
from rollkeep_plugins.thunderstone.setup import start
from rollkeep_plugins.thunderstone.state import MAX_RANKS, Ctx, require_phase
from rollkeep_plugins.thunderstone.tables import box
from rollkeep_plugins.thunderstone.tables.names import TOR


@command("thunderstone setup", kind="setup", access="gm")
def setup(
    ctx: Ctx,
    scenario: Annotated[
        str | None, Option("A scenario. Left out, a random game.", suggest=lambda ctx, _: box.rows(ctx, "scenarios"))
    ] = None,
    treasures: Annotated[
        Literal["random", "always", "never"], "Left out, the treasure randomizer or the scenario decides."
    ] = "random",
    solo: Annotated[bool, "Leave out the cards that spoil a solo game."] = False,
    restart: Annotated[bool, "Abandon the game in progress."] = False,
    decks: Annotated[bool | None, "Whether the bot holds the players' decks. Left out, as in the last set-up."] = None,
) -> Reply:
    """Choose the heroes, village and monsters, at random or from a scenario."""
    as_last_time = ctx.state.phase != "new" and ctx.keeps_board
    piles.require_consent_to_replace(ctx)
    ctx.begin(restart=restart, keeps_board=as_last_time if decks is None else decks)
    return ctx.start(start, layout=scenario or piles.RANDOM, treasures=treasures, solo=solo, anyone_settles=True)


@command("thunderstone redraw", kind="setup", access="gm")
def redraw(
    ctx: Ctx,
    pile: Annotated[str, Option("The pile to replace.", suggest=lambda ctx, _: piles.in_use(ctx))],
    replacement: Annotated[
        str | None, Option("The pile to use. Left out, a random one.", suggest=lambda ctx, _: box.all_piles(ctx))
    ] = None,
) -> Reply:
    """Replace one pile of the set-up."""
    require_phase(ctx, "setup")
    ctx.require_question(piles.prepare)
    in_use = piles.in_use(ctx)
    old = look_up(pile.removesuffix(TOR), in_use, "a pile of this set-up", loosely=True)
    if replacement:
        spare = (name for name in box.piles(ctx, in_use[old]) if name == old or name not in in_use)
        replacement = look_up(replacement.removesuffix(TOR), spare, f"a spare {in_use[old]} pile", loosely=True)
    return piles.redraw(ctx, old, replacement or None)


@command("thunderstone open", kind="action", access="gm")
def open_dungeon(
    ctx: Ctx,
    ranks: Annotated[int | None, Option("The ranks on your side of the board.", low=1, high=MAX_RANKS)] = None,
) -> Reply:
    """Shuffle the dungeon deck and fill the hall."""
    require_phase(ctx, "setup")
    return ctx.act(opening.begin, answers={"ranks": str(ranks)} if ranks else None)
