"""Changing figures by hand, for all that cards and the map decide."""

from typing import Annotated

from rollkeep.api import Option, Refusal, Reply, command
from rollkeep_plugins.uprising.commands.options import Mine, my_faction
from rollkeep_plugins.uprising.rules.basics.aether import move_aether
from rollkeep_plugins.uprising.rules.basics.factions import change, figures_of, score_side
from rollkeep_plugins.uprising.rules.on_map.pieces import find, move
from rollkeep_plugins.uprising.state import AETHER_TOKENS, MAX_FIGURE, MAX_NAME, Ctx, Faction, under_way

Change = Annotated[int, Option("Gained, or lost if negative.", low=-MAX_FIGURE, high=MAX_FIGURE)]


@command("uprising adjust", kind="correction")
def adjust(
    ctx: Ctx,
    salt: Change = 0,
    plunder: Change = 0,
    food: Change = 0,
    vp: Change = 0,
    ap: Change = 0,
    threat: Change = 0,
    ships: Change = 0,
    empire_vp: Change = 0,
    chaos_vp: Change = 0,
    faction: Mine = None,
) -> Reply:
    """Gain or spend resources, VP, AP, a Titan's Threat or Bladeships, or change the enemies' VP."""
    under_way(ctx)
    amounts = {"salt": salt, "plunder": plunder, "food": food, "vp": vp, "ap": ap, "threat": threat, "ships": ships}
    if not any((*amounts.values(), empire_vp, chaos_vp)):
        raise Refusal("Say what changes, as in salt:-2 vp:1.")
    reply = _adjust_faction(ctx, my_faction(ctx, faction), amounts) if any(amounts.values()) else None
    score_side(ctx, "empire", empire_vp)
    score_side(ctx, "chaos", chaos_vp)
    return reply or Reply("Noted for the enemies.")


def _adjust_faction(ctx: Ctx, faction: Faction, amounts: dict[str, int]) -> Reply:
    falls = faction.kind == "titans" and 0 < faction.threat <= -amounts["threat"]
    if faction.kind == "titans":
        amounts["threat"] = max(amounts["threat"], -faction.threat)  # Damage may be more than it can take.
    change(ctx, faction, **amounts)
    if falls:
        move(ctx, find(ctx.state, "hero", owner=faction), faction.home)
        return Reply(
            f"{faction}: the Titan is destroyed, and returns to its Home Hex.",
            "With no Threat it is still a Hero, but neither Units nor a Haven. It cannot enter unexplored hexes.",
            data=figures_of(faction),
        )
    return Reply(f"Noted for {faction}.", data=figures_of(faction))


@command("uprising aether", kind="correction")
def aether(
    ctx: Ctx,
    druid: Annotated[str, Option("The Druid.", length=MAX_NAME, suggest=lambda ctx, _: map(str, ctx.state.druids))],
    by: Annotated[int, Option("Tokens placed, or spent if negative.", low=-AETHER_TOKENS, high=AETHER_TOKENS)],
) -> Reply:
    """Move Æther between the bag and a Druid, where a card says so."""
    under_way(ctx)
    if not by:
        raise Refusal("by: must not be 0. Use 1 to place a token, or -1 to spend one.")
    return move_aether(ctx, druid, by)
