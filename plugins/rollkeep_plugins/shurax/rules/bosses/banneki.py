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
        return Reply("Banneki is vanquished, so there is no roll.", DISARMED, data={"ambush": False})
    if matches:
        return Reply("Your Reputation matches, so there is no roll.", earlier, data={"ambush": False})
    die = ctx.roll(D10)
    total = die + distance
    ctx.note(f"🎲 Banneki, {D10}: {D10.show(die)} + {distance} Reputation = {total} (an ambush from {_AMBUSH_FROM} up)")
    if total < _AMBUSH_FROM:
        return Reply("Banneki does not ambush the party for this visit.", earlier, data={"ambush": False})
    bosses.ambush = True
    news = ctx.recap("Banneki will ambush the party at the end of this Game Turn!")
    return Reply(news, "When your Game Turn is over, tell me with /shurax turn.", data={"ambush": True})
