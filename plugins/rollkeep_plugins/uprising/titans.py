"""The two ways in which a Titan gains Threat."""

from typing import Annotated, Literal

from rollkeep.api import Refusal, Reply, command, look_up
from rollkeep_plugins.uprising.banes import REMOVED, banes_of, draw_bane_or_refuse, move_bane
from rollkeep_plugins.uprising.factions import Mine, Paid, change, my_faction, pay
from rollkeep_plugins.uprising.state import Ctx, Faction, require_phase

BUILD_COST = 3


def feast(ctx: Ctx, titan: Faction, bane: str | None) -> None:
    if bane:
        move_bane(ctx, look_up(bane, banes_of(ctx, titan), f"a Bane held by {titan}"), REMOVED)
    change(ctx, titan, threat=2 if bane else 1)


@command("uprising titan-build")
def build(
    ctx: Ctx,
    gain: Annotated[Literal["threat", "imperial bane", "chaos bane"], "What you gain."],
    salt: Paid = None,
    plunder: Paid = None,
    food: Paid = None,
    faction: Mine = None,
) -> Reply:
    """As a Titan in the Build phase, pay any 3 resources for 1 Threat or 1 Bane."""
    require_phase(ctx, "build", "A Titan builds")
    titan = my_faction(ctx, faction)
    if titan.kind != "titans":
        raise Refusal("Only Titans build this way. Pay for what you build with /uprising adjust.")
    if (paid := sum(filter(None, (salt, plunder, food)))) != BUILD_COST:
        raise Refusal(f"That costs {BUILD_COST} resources, not {paid}. Mix them as you like: salt:2 food:1.")
    pay(ctx, titan, salt, plunder, food)
    if gain == "threat":
        change(ctx, titan, threat=1)
        return Reply(f"{titan} grew to Threat {titan.threat}.")
    return Reply(f"{titan} drew {draw_bane_or_refuse(ctx, 'chaos' if gain == 'chaos bane' else 'empire', titan)}.")
