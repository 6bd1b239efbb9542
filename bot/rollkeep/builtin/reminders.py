"""Deadlines, reminders, and when not to ping."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from functools import cache
from typing import Annotated, Literal
from zoneinfo import available_timezones

from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.questions.quiet import QUIET_HOURS, QuietHours, preferences
from rollkeep.engine.questions.whose_move import public_prompt
from rollkeep.model.commands import Option, command
from rollkeep.model.names import look_up
from rollkeep.model.replies import Button, Reply
from rollkeep.model.settings import PASS_AT_DEADLINE
from rollkeep.model.text import counted, mark
from rollkeep.model.values import Seat
from rollkeep_tables.errors import Refusal


@command("turn deadline", access="gm")
def deadline(
    ctx: CoreContext,
    hours: Annotated[int, Option("Hours for each move; 0 for no deadline.", low=0, high=720)],
    then: Annotated[
        Literal["remind", "pass"] | None, "Only remind a late player, or pass for them where that is harmless."
    ] = None,
) -> Reply:
    """Give each move a deadline, with one reminder when it passes."""
    passes = ctx.setting(PASS_AT_DEADLINE) if then is None else then == "pass"
    if passes and hours and (hours != ctx.turns.hours or not ctx.setting(PASS_AT_DEADLINE)):
        ctx.require_consent(f"pass for any player who has not moved within {counted(hours, 'hour')}")
    if then:
        ctx.configure(PASS_AT_DEADLINE, passes)
    ctx.turns.hours = hours
    ctx.restart_clock()
    headline = f"Each move has {counted(hours, 'hour')}." if hours else "Moves have no deadline."
    late = "After that I pass for the player, where the game allows passing." if passes and hours else ""
    return Reply(headline, late, ctx.whose_move(), ctx.reminder_obstacle() if hours else "")


@command("turn mute")
def mute(ctx: CoreContext, off: Annotated[bool, "Get reminders again."] = False) -> Reply:
    """Stop your deadline reminders in this campaign."""
    ctx.member.muted = not off
    ctx.save_campaign()
    if off:
        return Reply("Your deadline reminders are on here.", ctx.reminder_obstacle(), private=True)
    return Reply("No more deadline reminders for you here.", private=True)


@cache
def _zones() -> list[str]:
    return sorted(zone for zone in available_timezones() if zone == "UTC" or ("/" in zone and "Etc/" not in zone))


def _zone_names(_: CoreContext, __: Mapping[str, str]) -> Iterable[str]:
    return _zones()


@command("turn quiet")
def quiet(
    ctx: CoreContext,
    hours: Annotated[str | None, Option("Such as 22-7 or 10:30pm-6am. Left out, you have none.", length=40)] = None,
    timezone: Annotated[str | None, Option("Yours, or a big city in it: Berlin.", suggest=_zone_names)] = None,
) -> Reply:
    """Hold your pings during these hours each day, in all your games on this server."""
    shelf = preferences(ctx.server, ctx.person.id)
    if hours is None:
        ctx.delete_entry(shelf, QUIET_HOURS)
        return Reply("You have no quiet hours.", "To set them: /turn quiet hours:22-7 timezone:Berlin", private=True)
    times = [_minutes(part, hours) for part in re.split(r"[-–—]|\bto\b", hours)]
    if len(times) != 2 or times[0] == times[1]:
        raise Refusal(f"Quiet hours need a start and a different end, such as 22-7, not “{hours}”.")
    zone = look_up(timezone, _zones(), "a time zone that I know", loosely=True) if timezone else "UTC"
    ctx.save_entries(shelf, {QUIET_HOURS: json.dumps(asdict(QuietHours(times[0], times[1], zone)))})
    start, end = (f"{minutes // 60:02}:{minutes % 60:02}" for minutes in times)
    return Reply(
        f"No pings for you from {start} to {end}, {zone} time.",
        "If it is still your move when they end, I ping you then."
        + ("" if timezone else " To use your local time, add timezone:"),
        ctx.reminder_obstacle(),
        private=True,
    )


def _minutes(typed: str, whole: str) -> int:
    found = re.fullmatch(r"([0-9]{1,2})(?:[:.h]([0-5][0-9])?)? *(?:([ap])\.?m?\.?)?", typed.strip().lower())
    if found is None or int(found[1]) > (12 if found[3] else 24):
        raise Refusal(f"I cannot read “{whole}” as two times of day. Write them like 22-7 or 10:30pm-6am.")
    hour = int(found[1]) % 12 + 12 * (found[3] == "p") if found[3] else int(found[1]) % 24
    return hour * 60 + int(found[2] or 0)


@command("_remind")
def remind(ctx: CoreContext) -> Reply:
    """Do what the clock calls for: send reminders and held pings, bring players back, and close votes."""
    campaign, meta = ctx.campaign, ctx.campaign.meta
    if campaign.remind_at is None or campaign.remind_at > ctx.now:
        return Reply("No reminder is due.")
    back = [seat for seat, moment in ctx.turns.back_at.items() if moment <= ctx.now]
    for seat in back:
        ctx.turns.set_away(seat, False)
    held = [Seat(int(seat)) for seat, moment in meta.held_pings.items() if moment <= ctx.now]
    meta.held_pings = {seat: moment for seat, moment in meta.held_pings.items() if moment > ctx.now}
    turns = ctx.turns
    if ctx.setting(PASS_AT_DEADLINE) and ctx.is_overdue(turns.due) and not turns.task:
        for seat in turns.waiting:
            turns.finish(seat)
            ctx.say(f"🪑 The deadline has passed, so {seat}'s move is skipped.")
        turns.due = None
    owed = list(_owed(ctx))
    late = {seat: task for seat, task, due in owed if meta.reminded < due <= ctx.now and _wants_reminders(ctx, seat)}
    tasks = {seat: task for seat, task, _ in owed if seat in (*held, *back)} | late
    meta.reminded, meta.settle_at = ctx.now, None
    ctx.save_campaign()
    ctx.settle_again()
    for seat in back:
        ctx.say(f"{seat} is back.")
    if not tasks:
        return Reply("", data={"reminded": False})
    ctx.button(Button("Play", "play"))
    alike = {task: [seat for seat in tasks if tasks[seat] == task] for task in tasks.values()}
    return Reply(
        "⏰ The deadline has passed." if late else "⏳ During your quiet hours, the game moved on.",
        *(f"{ctx.called(seats)}, it is your move: {task}" for task, seats in alike.items()),
        mark("small", "/turn mute stops these reminders.") if late else "",
        data={"reminded": True},
    )


def _wants_reminders(ctx: CoreContext, seat: Seat) -> bool:
    return not ctx.campaign.member(seat).muted and seat not in ctx.turns.away


def _owed(ctx: CoreContext) -> Iterator[tuple[Seat, str, int]]:
    """Each awaited seat, what it owes, and by when. A seat's last entry is what it is told of."""
    for question in reversed(ctx.listed_questions()):
        is_passed = question.harmless and ctx.is_overdue(question.due) and ctx.setting(PASS_AT_DEADLINE)
        if question.waits and not is_passed:
            yield from ((seat, public_prompt(question), ctx.due(question.due)) for seat in ctx.awaited_by(question))
    for seat in ctx.turns.waiting:
        yield seat, ctx.turns.task or "end it with /turn done", ctx.due(ctx.turns.due)
