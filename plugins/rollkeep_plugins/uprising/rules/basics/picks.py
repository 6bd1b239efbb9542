"""Menus of several picks, one of which means "none"."""

from rollkeep_plugins.uprising.state import Ctx


def settled(ctx: Ctx, picks: list[str], none: str) -> list[str]:
    """In a step, the other picks. Whoever picked both "none" and something is asked which they mean."""
    others = [pick for pick in picks if pick != none]
    if others and none in picks:
        ways = {"others": "The ones that I picked", "none": "None at all"}
        meant = ctx.choose(f"meant by {picks}", "You picked some, and also none. Which do you mean?", ways, by=ctx.seat)
        return others if meant == "others" else []
    return others
