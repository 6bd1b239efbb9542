"""Banneki the Bane Shadow: his ambush."""

from rollkeep.api import Reply
from rollkeep_plugins.shurax.rules.basics.dice import D10
from rollkeep_plugins.shurax.rules.bosses.record import BANNEKI, DISARMED, is_armed
from rollkeep_plugins.shurax.state import Ctx

_AMBUSH_FROM = 10


def ambush(ctx: Ctx, distance: int, matches: bool = False) -> Reply:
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
