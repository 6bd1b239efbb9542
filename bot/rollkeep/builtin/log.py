"""/log and /campaign export: the journal, as far as the reader may see it."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Literal

from rollkeep.engine.cards.changes import CARD
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.dice.rolls import DIE
from rollkeep.engine.journal.events import Event
from rollkeep.engine.journal.story import Turn, by_turn
from rollkeep.engine.outcome import hidden_roll_buttons
from rollkeep.engine.replies.wording import acted_for
from rollkeep.engine.saved.campaign import Campaign
from rollkeep.model.cards import PLAIN
from rollkeep.model.commands import Option, command
from rollkeep.model.replies import Button, Reply
from rollkeep.model.text import bold, capitalized, clip, counted, mark, quoted, struck
from rollkeep.model.values import Seat
from rollkeep.records.export import Export, packed
from rollkeep_storage import campaigns, journal
from rollkeep_storage.journal import EventRow
from rollkeep_tables.errors import Refusal

PAGE, LONGEST_TURN = 8, 200
STORY_EVENTS, STORY_LINES, MOST_HEADLINES = 150, 25, 6
Number = Annotated[int, "A number."]


def _commands(ctx: CoreContext, _: Mapping[str, str]) -> Iterable[str]:
    paths = [c.path for expansion in (ctx.catalog.core, *ctx.enabled.values()) for c in expansion.listed]
    return [*(path.split()[0] for path in paths), "post", *paths]


def find_event(ctx: CoreContext, number: int) -> Event:
    row = journal.numbered(ctx.db, ctx.campaign.id, number)
    if row is None:
        raise Refusal(f"There is no event {number}: this campaign has {counted(ctx.campaign.meta.events, 'event')}.")
    return Event(row)


def heading(ctx: CoreContext, event: Event) -> str:
    row = event.row
    link = " " + mark("link", f"{ctx.campaign.server}/{row.channel}/{row.message}") if row.message else ""
    undone = f" · undone by {row.voided_by}" if row.voided_by else ""
    facts = (
        bold(f"Event {row.number}"),
        ctx.campaign.as_then(str(Seat(row.seat)), row.number),
        event.action,
        mark("time", event.record["at"]),
    )
    return (
        " · ".join(filter(None, facts))
        + " · ✋ entered" * ("entered_dice" in event.record)
        + " · 📋 standing order" * ("by_order" in event.record)
        + " · ✏️ correction" * ("correction" in event.record)
        + undone
        + link
    )


def lines_of(ctx: CoreContext, event: Event, viewers: Collection[int]) -> list[str]:
    return [ctx.campaign.as_then(line, event.row.number) for line in event.shown_to(viewers)]


@command("log")
def log(
    ctx: CoreContext,
    player: Annotated[Seat | None, "Only this member's events."] = None,
    command: Annotated[str | None, Option("Only this command or game.", length=40, suggest=_commands)] = None,
    before: Annotated[int | None, Option("Only events numbered below this.", low=1)] = None,
    event: Annotated[int | None, Option("Show this one event in full.", low=1)] = None,
) -> Reply:
    """Show what has happened, turn by turn or event by event."""
    if event is not None:
        found = find_event(ctx, event)
        if found.record.get("hidden") and not found.row.revealed_by:
            ctx.button(*hidden_roll_buttons(event))
        lines = lines_of(ctx, found, ctx.seats_told(found))
        return Reply(heading(ctx, found), *_struck_if_undone(found, lines), private=True)
    has_turns = ctx.campaign.meta.turn or ctx.started.game not in ("", PLAIN)
    if has_turns and not (player or command or before):
        return story_page(ctx, ctx.event.number)
    return page(ctx, before or ctx.event.number, int(player or 0), (command or "").lower().removeprefix("/"))


def read_turns(ctx: CoreContext, newest_first: Sequence[EventRow]) -> list[Turn]:
    """The story of these events, as the caller may see it."""
    first = newest_first[-1].number if newest_first else 0
    marked = journal.last_turn_mark(ctx.db, ctx.campaign.id, first - LONGEST_TURN, first)
    return list(by_turn(ctx.campaign, map(Event, reversed(newest_first)), marked and Event(marked), ctx.seats_told))


@command("_story")
def story_page(ctx: CoreContext, before: Number) -> Reply:
    """Show what came of the latest turns before an event."""
    rows = journal.latest(ctx.db, ctx.campaign.id, STORY_EVENTS, before=before)
    turns = read_turns(ctx, rows)
    first, lines = rows[-1].number if rows else 1, list[str]()
    for turn in reversed(turns):
        told, is_partial = list(_turn_lines(turn)), turn is turns[0] and first > 1
        if lines and (is_partial or len(lines) + len(told) > STORY_LINES):
            first = turn.last + 1
            break
        lines[:0] = told
    if first > 1:
        ctx.button(Button("Earlier turns", "_story", {"before": first}))
    ctx.button(Button("Every event", "_log", {"before": before, "seat": 0}))
    data = {"events": [row.number for row in rows if row.number >= first]}
    return Reply("The story so far", *lines, data=data, private=True)


def _turn_lines(turn: Turn) -> Iterator[str]:
    """All its results, and the last few of any other lines."""
    told = turn.told
    left_out = [index for index, line in enumerate(told) if line.kind != "result"][:-MOST_HEADLINES]
    yield f"{bold(turn.name)} · {turn.span}" if turn.name else bold(capitalized(turn.span))
    for index, line in enumerate(told):
        if index not in left_out or len(left_out) == 1:
            yield f"• {line.text}"
        elif index == left_out[0]:
            yield f"• … and {len(left_out)} more steps: tap Every event"


@command("_log")
def page(ctx: CoreContext, before: Number, seat: Number, only: Annotated[str, "A command's name."] = "") -> Reply:
    """Show one page of the log."""
    rows = journal.latest(ctx.db, ctx.campaign.id, PAGE + 1, before=before, seat=seat or None, command=only or None)
    if not rows:
        return Reply(
            "Nothing like that is in the log." if ctx.event.number > 1 else "Nothing has happened here yet.",
            private=True,
        )
    if len(rows) > PAGE:
        del rows[PAGE:]
        ctx.button(Button("Older", "_log", {"before": rows[-1].number, "seat": seat, "only": only}))
    lines = [line for row in rows for line in _entry(ctx, Event(row))]
    data = {"events": [row.number for row in rows]}
    return Reply(
        "The log, latest first. To read one event in full, give /log its number.", *lines, data=data, private=True
    )


@command("campaign export", costly=True)
def export(
    ctx: CoreContext,
    format: Annotated[
        Literal["json", "csv", "chronicle"], "JSON, the default, is what rollkeep verify checks."
    ] = "json",
    ended: Annotated[int | None, Option("A campaign that ended here: 1 is the latest.", low=1)] = None,
) -> Reply:
    """Get the campaign's log as a file."""
    campaign = _to_export(ctx, ended)
    exported = Export(ctx.db, campaign)
    ending, text = {
        "json": ("json", exported.as_json),
        "csv": ("csv", exported.as_csv),
        "chronicle": ("txt", exported.as_chronicle),
    }[format]
    files = packed(f"campaign.{ending}", text())
    return Reply(
        f"{campaign.meta.name or 'The campaign'}: {counted(campaign.meta.events, 'event')}",
        "It has ended, so its secrets are included." if campaign.ended_at else "Secrets are left out until it ends.",
        "Join the parts in order into one file before opening it." if len(files) > 1 else "",
        data={"head": campaign.meta.head},
        files=files,
        private=True,
    )


def _to_export(ctx: CoreContext, ended: int | None) -> Campaign:
    archive = campaigns.archived(ctx.db, ctx.server, ctx.campaign.home)
    if ended is None and (ctx.campaign.stored or not archive):
        ctx.require_player()
        return ctx.campaign
    if (ended or 1) > len(archive):
        advice = f"Give 1 to {len(archive)}, or leave" if archive else "Leave"
        count = counted(len(archive), "campaign has", "campaigns have")
        raise Refusal(f"{count} ended in this channel. {advice} ended: out for the current one.")
    return Campaign(ctx.db, archive[(ended or 1) - 1])


def _struck_if_undone(event: Event, lines: list[str]) -> list[str]:
    return [struck(line) for line in lines] if event.row.voided_by else lines


def _entry(ctx: CoreContext, event: Event) -> Iterator[str]:
    """An event's outcome and its first dice, changes to cards or reason for a fix."""
    outcome, *rest = lines_of(ctx, event, ctx.seats_told(event))
    marks = (DIE, CARD, quoted("")) if "correction" in event.record else (DIE, CARD)
    dice = [line for line in rest if line.startswith(marks)]
    yield heading(ctx, event)
    yield from _struck_if_undone(event, [clip(line, 100) for line in (outcome, *dice[:2])])
    if "acted_for" in event.record:
        notice = ctx.campaign.as_then(acted_for(event.row.seat, event.record["acted_for"]), event.row.number)
        yield from [notice] * (notice != outcome)
