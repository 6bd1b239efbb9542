"""A player who is away: passing them over, and playing their seat for them."""

from datetime import UTC, datetime, timedelta
from typing import Annotated

from dateutil import parser

from rollkeep.engine.context.core import CoreContext
from rollkeep.model.commands import Option, command
from rollkeep.model.replies import Reply
from rollkeep.model.text import mark
from rollkeep.model.values import Seat
from rollkeep_tables.errors import Refusal

ACTING_MINUTES, MOST_DAYS_AWAY = 15, 365


@command("turn away")
def away(
    ctx: CoreContext,
    back: Annotated[bool, "You are back."] = False,
    player: Annotated[Seat | None, "For the GM: which player, if not you."] = None,
    until: Annotated[str | None, Option("The day you are back: Monday, 3 Jan, or 5 days.", length=40)] = None,
) -> Reply:
    """Have your moves skipped until you are back."""
    seat = player or ctx.seat
    what = f"mark {seat} as back" if back else f"mark {seat} as away, so that turns and votes pass them over"
    ctx.act_on(seat, what, "Only the GM can say that another player is away or back.")
    ctx.campaign.member(seat).passes_while_away &= seat in ctx.turns.away and not back
    ctx.turns.set_away(seat, not back)
    if back:
        ctx.campaign.meta.held_pings.pop(str(int(seat)), None)
        return Reply(f"{seat} is back.")
    if until is None:
        return Reply(f"{seat} is away.", "To return: /turn away back:true")
    ctx.turns.back_at[seat] = moment = _read_day(until, ctx.now)
    return Reply(
        f"{seat} is away, and back {mark('time', moment)}.",
        "Until then they get no pings, and the group decides without them. Their own moves still wait.",
        "To keep the game moving, name a stand-in with /turn stand-in, or answer ahead with /orders set.",
        ctx.reminder_obstacle(),
    )


def _read_day(typed: str, now: int) -> int:
    """The start of that day in UTC. A day that is named without its year is the next one to come."""
    today = datetime.fromtimestamp(now, UTC).replace(hour=0, minute=0, second=0)
    words = typed.lower().replace("tomorrow", "1 day").removeprefix("in ").split()
    try:
        if len(words) == 2 and words[0].isdecimal() and words[1].rstrip("s") in ("day", "week"):
            days = {today + timedelta(days=int(words[0]) * (7 if words[1].startswith("week") else 1))}
        else:
            is_iso = typed[:4].isdecimal()
            tomorrow = today + timedelta(days=1)
            days = {
                parser.parse(typed, default=tomorrow, ignoretz=True, dayfirst=first) for first in (not is_iso, False)
            }
            days = {day if day > today or str(day.year) in typed else day.replace(year=day.year + 1) for day in days}
    except (ValueError, OverflowError):
        raise Refusal(f"I cannot read “{typed}” as a day. Write it like Monday, 3 Jan, or 5 days.") from None
    if len(days) > 1:
        raise Refusal(f"“{typed}” could have the day or the month first. Name the month, as in 3 Jan.")
    (day,) = days
    if not today < day <= today + timedelta(days=MOST_DAYS_AWAY):
        raise Refusal(f"The day must be after today and within {MOST_DAYS_AWAY} days, and {day:%Y-%m-%d} is not.")
    return int(day.timestamp())


@command("turn stand-in")
def stand_in(
    ctx: CoreContext, player: Annotated[Seat | None, "Who plays for you. Left out, you take your seat back."] = None
) -> Reply:
    """Hand your seat to another member while you are away, or take it back."""
    member, old = ctx.member, ctx.member.stand_in
    if not member.player:
        raise Refusal("You have no seat to hand over: you are not a player here.")
    if player == member.seat or not (player or old):
        raise Refusal("Name who plays for you, with player:.")
    if player is not None:
        ctx.require_allies(member.seat, player, f"have {player} stand in for them, and so play both sides")
    if old and ctx.campaign.member(old).acting_for == member.seat:
        ctx.campaign.member(old).acting_for = ctx.campaign.member(old).acting_until = 0
    member.stand_in = int(player or 0)
    ctx.log_event()
    ctx.act_as_self()
    if player is None:
        return Reply(f"{member.seat} takes their seat back from {Seat(old)}.")
    return Reply(
        f"👁 {ctx.called([player])} stands in for {member.seat}, gets their pings, and can see their secrets.",
        "The stand-in finds their moves in /play. To take the seat back: /turn stand-in",
    )


@command("campaign act")
def act(ctx: CoreContext, player: Annotated[Seat | None, "The absent player. Left out, you stop."] = None) -> Reply:
    """As the GM, an admin or their stand-in, play for an absent player. You see their secrets."""
    member = ctx.member
    if not (ctx.campaign.member(player).stand_in == member.seat if player else member.acting_for):
        _require_gm_or_admin(ctx, player)
    ctx.log_event()
    ctx.act_as_self()
    if player is None or player == member.seat:
        member.acting_for = member.acting_until = 0
        return Reply(f"{member.seat} is playing only for themselves.")
    ctx.require_witnesses()
    act_for(ctx, player)
    return Reply(
        f"👁 {member.seat} is standing in for {player}, and can see their secrets.",
        f"This lasts {ACTING_MINUTES} minutes, or until /campaign act with no player.",
    )


def _require_gm_or_admin(ctx: CoreContext, player: Seat | None) -> None:
    what = f"play for {player} for {ACTING_MINUTES} minutes, and see their secrets"
    if ctx.member.gm or not (player and (ctx.person.admin or ctx.is_agreed(what))):
        ctx.require_access("seated_gm")
    else:
        ctx.require_consent(what, of=player)


def act_for(ctx: CoreContext, seat: Seat) -> None:
    ctx.member.acting_for, ctx.member.acting_until = int(seat), ctx.now + ACTING_MINUTES * 60
