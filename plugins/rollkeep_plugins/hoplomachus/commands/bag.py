"""Shortcuts for the bag and the banes."""

from typing import Annotated

from rollkeep.api import Option, Refusal, Reply, command, named
from rollkeep_plugins.hoplomachus.rules import bag, more
from rollkeep_plugins.hoplomachus.state import Ctx, require_playing

Count = Annotated[int, Option("How many. Left out, one.", low=1, high=20)]


@command("hoplomachus bag draw", kind="action")
def draw_from_bag(ctx: Ctx, count: Count = 1) -> Reply:
    """Draw chips from the bag. They go back when the week ends, unless recruited."""
    require_playing(ctx)
    return ctx.act(more.draw_from_bag, answers={"count": count})


@command("hoplomachus bag add", kind="action")
def add_to_bag(ctx: Ctx, chips: Annotated[str, Option("Their names, with commas between.", length=500)]) -> Reply:
    """Put new chips into the bag."""
    require_playing(ctx)
    return ctx.act(more.add_to_bag, answers={"chips": {"chips": chips}})


@command("hoplomachus bag remove", kind="action")
def remove_from_bag(ctx: Ctx, chip: Annotated[str, "A chip in the bag, or drawn this week."]) -> Reply:
    """Take a chip out of the game."""
    require_playing(ctx)
    if not (name := named(chip, bag.chips(ctx))):
        raise Refusal(f"The bag has no “{chip}”. /hoplomachus show lists its chips.")
    return ctx.act(more.remove_from_bag, name)


@command("hoplomachus bane", kind="action")
def bane(ctx: Ctx, count: Count = 1) -> Reply:
    """Gain banes from the face-down stack."""
    require_playing(ctx)
    return ctx.act(more.gain_banes, answers={"count": count})
