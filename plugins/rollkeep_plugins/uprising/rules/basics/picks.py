"""Menus of several picks, one of which means "none"."""

from collections.abc import Sequence

from rollkeep.api import Seat
from rollkeep_plugins.uprising.state import Ctx


def settled(ctx: Ctx, picks: list[str], none: str, by: Sequence[Seat]) -> list[str]:
    """In a step, the other picks. If they came with "none", those who were asked say which they mean."""
    others = [pick for pick in picks if pick != none]
    if others and none in picks:
        ways = {"others": "The ones that I picked", "none": "None at all"}
        meant = ctx.choose(f"meant by {picks}", "You picked some, and also none. Which do you mean?", ways, by=by)
        return others if meant == "others" else []
    return others
