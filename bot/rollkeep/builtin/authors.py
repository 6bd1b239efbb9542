"""Who made a channel's tables, saved rolls, decks and maps. Changing another member's takes consent."""

from collections.abc import Iterable

from rollkeep.engine.context.core import CoreContext
from rollkeep.model.text import counted


def note_author(ctx: CoreContext, kind: str, names: Iterable[str]) -> None:
    """The caller has made these anew. Whoever made earlier ones of the same names has no claim to them."""
    things = {f"{kind} {name}" for name in names}
    for seat in {*ctx.players, *ctx.gms}:
        member = ctx.campaign.member(seat)
        member.made = [thing for thing in member.made if thing not in things]
    ctx.member.made = sorted({*ctx.member.made, *things})


def require_author(ctx: CoreContext, verb: str, kind: str, names: Iterable[str]) -> None:
    if others := [name for name in names if f"{kind} {name}" not in ctx.member.made]:
        more = f" and {counted(len(others) - 1, 'other')}" if others[1:] else ""
        ctx.require_consent(f"{verb} the {kind} “{others[0]}”{more}")


def require_fog_lifter(ctx: CoreContext, map_: str) -> None:
    """Fog is the secret of whoever made the map, as long as they play."""
    if any(f"map {map_}" in ctx.campaign.member(seat).made for seat in ctx.players):
        require_author(ctx, "lift fog from", "map", [map_])
