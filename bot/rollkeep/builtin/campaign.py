"""/campaign: starting one, and who sits at it."""

from typing import Annotated

from rollkeep.builtin.gm.secrets import offers_of_notes
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.commands import Option, command
from rollkeep.model.replies import Reply
from rollkeep.model.text import listed
from rollkeep.model.values import Seat
from rollkeep_tables.errors import Refusal


@command("campaign start")
def start(ctx: CoreContext, name: Annotated[str | None, Option("What to call it.", length=80)] = None) -> Reply:
    """Take the GM's seat for the campaign in this channel."""
    if ctx.gms and not (ctx.member.gm and name):
        raise Refusal(
            f"This campaign already has a GM: {listed(ctx.gms)}. They or an admin can change that with /campaign gm, "
            "and /campaign end makes room for a new campaign."
        )
    party = {*ctx.players, *(hero.seat for hero in ctx.party.heroes)}
    if party and not (ctx.member.seat in party or ctx.member.gm or ctx.person.admin):
        raise Refusal("There is a party here, so only one of its players or an admin may become the GM.")
    ctx.require_consent("become the GM, who can change anything here and look at every player's secrets")
    ctx.member.gm = True
    ctx.log_event()
    ctx.campaign.meta.name = name or ctx.campaign.meta.name
    return Reply(
        f"{ctx.member.seat} is the GM of {ctx.campaign.meta.name or 'this campaign'}.",
        "Players join with /party join or /campaign join. /campaign settings shows what can be changed.",
    )


@command("campaign gm")
def gm(
    ctx: CoreContext,
    member: Annotated[
        Seat | None, "The new GM. Left out, you step down; an admin who is no GM empties the seat."
    ] = None,
    share: Annotated[bool, "Keep the present GMs too."] = False,
) -> Reply:
    """Hand over, share or leave the GM's seat. For the GM or an admin."""
    before = ctx.gms
    if not (ctx.member.gm or ctx.person.admin):
        ctx.require_access("seated_gm")
    if member is None and (share or not before):
        raise Refusal("Name the new GM with member:.")
    leaving = [] if share else [ctx.member.seat] if member is None and ctx.member.gm else before
    for seat in leaving:
        ctx.campaign.member(seat).gm = False
    if member is not None:
        ctx.campaign.member(member).gm = True
    ctx.log_event()
    ctx.button(*offers_of_notes(ctx))
    return Reply(
        f"The GM is now {listed(ctx.gms)}." if ctx.gms else "This campaign now has no GM.",
        "Any secret notes, secret tables and whispers stay with whoever wrote them." if before else "",
    )


@command("campaign join", joins=True)
def join(ctx: CoreContext) -> Reply:
    """Become a player, in a game that needs no hero."""
    return Reply(f"{ctx.seat} is a player in this campaign.")


@command("campaign leave")
def leave(
    ctx: CoreContext, player: Annotated[Seat | None, "For the GM or an admin: the player to remove."] = None
) -> Reply:
    """Stop being a player. Heroes stay in the party until they leave or are assigned."""
    seat = player or ctx.member.seat
    if seat != ctx.member.seat and not ctx.person.admin:
        ctx.require_access("seated_gm")
    if not ctx.campaign.member(seat).player:
        raise Refusal(f"{seat} is not a player here.")
    ctx.vacate(seat)
    ctx.act_as_self()
    ctx.log_event(undoable=False)
    way_on = "The others can go on from /play, where anyone may take over the seat." if ctx.games_in_progress() else ""
    return Reply(f"{seat} is no longer a player.", way_on)
