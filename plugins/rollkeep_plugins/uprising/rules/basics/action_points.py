"""What each action costs, and paying for it."""

from typing import NamedTuple

from rollkeep.api import Refusal, Reply
from rollkeep_plugins.uprising.rules.basics.factions import change, figures_of
from rollkeep_plugins.uprising.state import Ctx, Faction

DEFAULT_AP = 1
DEVOUR, RAID = "Devour", "Raid"


class Cost(NamedTuple):
    """An action's name and its AP."""

    name: str
    ap: int
    is_default: bool = False
    """Whether the figure is ours, since the book prints none."""


def costs(ctx: Ctx, faction: Faction, ap: int | None = None) -> dict[str, Cost]:
    """Of the actions that this kind of faction has. `ap` takes the place of each usual cost."""
    rows = (row for row in ctx.table("action").rows if row.data.get(faction.kind))
    usual = (Cost(row.name, row.data.get("ap", DEFAULT_AP), "ap" not in row.data) for row in rows)
    return {cost.name: cost if ap is None else Cost(cost.name, ap) for cost in usual}


def check_cost(_: Ctx, faction: Faction, cost: Cost, *__: object) -> None:
    if cost.name == RAID and faction.acted:
        raise Refusal("A Raid must come before any other action of the turn. End the turn first.")
    if cost.ap > faction.ap:
        raise Refusal(f"{faction} cannot spend {cost.ap} AP, with {faction.ap} left.")


def spend(ctx: Ctx, faction: Faction, cost: Cost) -> Reply:
    """Pay for an action, and count it."""
    if cost.is_default:
        ctx.note(f"It costs {cost.ap} AP (our default).")
    change(ctx, faction, ap=-cost.ap, devoured=int(cost.name == DEVOUR))
    faction.acted |= cost.name != RAID
    out_of_turn = "" if ctx.state.owing[:1] == [faction.name] else ", out of turn"
    return Reply(f"{faction}: {cost.name}{out_of_turn}.", data=figures_of(faction))
