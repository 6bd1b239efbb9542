"""Banneki the Bane Shadow: his ambush, and the party's Infamy."""

from typing import Annotated

from rollkeep.api import Option, Reply, command
from rollkeep_plugins.shurax.bosses.infamy import describe_reward, reward_row, total_infamy
from rollkeep_plugins.shurax.bosses.record import BANNEKI, DISARMED, is_armed
from rollkeep_plugins.shurax.dice import D10
from rollkeep_plugins.shurax.state import Ctx

_AMBUSH_FROM = 10
_MOST = 999


@command("shurax banneki ambush")
def ambush(
    ctx: Ctx,
    distance: Annotated[int, Option("Reputation points from neutral with this City-State.", low=0, high=99)],
    matches: Annotated[bool, "Your Reputation matches the City-State's, so there is no roll."] = False,
) -> Reply:
    """Roll for Banneki on entering a City-State whose Reputation is not yours."""
    bosses = ctx.state.bosses
    earlier = "His earlier ambush still falls at the end of this Game Turn." if bosses.ambush else ""
    if not is_armed(ctx, BANNEKI):
        return Reply("No roll: Banneki is vanquished.", DISARMED, data={"ambush": False})
    if matches:
        return Reply("No roll: your Reputation matches.", earlier, data={"ambush": False})
    die = ctx.roll(D10)
    total = die + distance
    ctx.note(f"🎲 Banneki, {D10}: {D10.show(die)} + {distance} distance = {total}, ambush on {_AMBUSH_FROM} or more")
    if total < _AMBUSH_FROM:
        return Reply("No ambush from this visit.", earlier, data={"ambush": False})
    bosses.ambush = True
    return Reply(
        "Banneki will ambush you at the end of this Game Turn!", "/shurax turn ends it.", data={"ambush": True}
    )


@command("shurax banneki infamy")
def infamy(
    ctx: Ctx,
    mutations: Annotated[int | None, Option("Mutations in the group.", low=0, high=_MOST)] = None,
    caravan_masters: Annotated[int | None, Option("Caravan Masters revealed.", low=0, high=_MOST)] = None,
    missions: Annotated[int | None, Option("Missions completed.", low=0, high=_MOST)] = None,
    bosses: Annotated[int | None, Option("Bosses vanquished, not bribed.", low=0, high=_MOST)] = None,
    legendary_items: Annotated[int | None, Option("Legendary Items, not Allies.", low=0, high=_MOST)] = None,
    exalted: Annotated[bool | None, "Whether the group is Exalted."] = None,
) -> Reply:
    """Total the party's Infamy and show Banneki's reward. What you leave out comes from the record."""
    overrides = (mutations, caravan_masters, missions, bosses, legendary_items, exalted)
    total, fight = total_infamy(ctx, overrides), ctx.state.bosses
    if fight.infamy not in (None, total):
        if any(given is not None for given in overrides):
            ctx.changed(f"Infamy for the fight under way: {fight.infamy} → {total}")
            fight.infamy = total
        else:
            ctx.note(f"The fight under way keeps the total from before it began: {fight.infamy}.")
    row = reward_row(ctx, total)
    data = {"infamy": total, "reward": dict(row.data) if row else None}
    return Reply(f"Infamy {total}.", describe_reward(ctx, total), data=data)
