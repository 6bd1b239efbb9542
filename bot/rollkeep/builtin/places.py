"""Where a campaign lives: linking channels to it, moving it, and ending it."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Annotated

from rollkeep.builtin.fair import disclose
from rollkeep.engine import gate
from rollkeep.engine.campaign import Campaign
from rollkeep.engine.context import CoreContext
from rollkeep.engine.responses import Board
from rollkeep.engine.run import Run
from rollkeep.model.commands import Option, command
from rollkeep.model.replies import Button, Reply
from rollkeep.model.text import counted, did_you_mean, mark
from rollkeep.model.values import Channel
from rollkeep_storage import campaigns, journal, library
from rollkeep_tables.errors import Refusal

MAX_CHANNELS = 25


@command("campaign link", access="seated_gm")
def link(ctx: CoreContext, channel: Annotated[Channel, "A thread or channel with no campaign of its own."]) -> Reply:
    """Play this campaign in a thread or second channel too."""
    run = ctx.run
    linked = campaigns.channels(run.db, run.campaign.id)
    if channel in linked:
        raise Refusal("That channel is part of this campaign already.")
    if len(linked) >= MAX_CHANNELS:
        raise Refusal(f"A campaign has at most {MAX_CHANNELS} channels. Free one with /campaign unlink.")
    _take_over(run, run.campaign, channel)
    run.logged = True
    return Reply(
        f"This campaign is now played in {mark('channel', channel)} too.", "Whoever can read it there can read the log."
    )


@command("campaign unlink")
def unlink(ctx: CoreContext, channel: Annotated[Channel | None, "Which, if not this one."] = None) -> Reply:
    """Take a linked thread or channel out of this campaign. For the GM or an admin."""
    run, leaving = ctx.run, channel or ctx.run.origin.channel
    if not run.origin.person.admin:
        gate.require(run, "seated_gm")
    if leaving == run.campaign.home:
        raise Refusal("That is the campaign's own channel. /campaign move takes it elsewhere.")
    if leaving not in campaigns.channels(run.db, run.campaign.id):
        raise Refusal("That channel is not linked to this campaign.")
    _leave(run, leaving)
    run.logged = True
    return Reply(f"This campaign is no longer played in {mark('channel', leaving)}.")


@command("campaign move", access="seated_gm")
def move(ctx: CoreContext, channel: Annotated[Channel, "A thread or channel with no campaign of its own."]) -> Reply:
    """Move this campaign, with its tables and saved rolls, to another channel."""
    run, campaign = ctx.run, ctx.run.campaign
    if channel == campaign.home:
        raise Refusal("The campaign lives there already.")
    _leave(run, campaign.home)
    if channel not in campaigns.channels(run.db, campaign.id):
        _take_over(run, campaign, channel)
    _rehome(run, campaign, channel)
    run.logged = True
    return Reply(
        f"This campaign has moved to {mark('channel', channel)}.", "/pending there offers its open choices again."
    )


@command("_channel_gone")
def channel_gone(ctx: CoreContext) -> Reply:
    """Carry on in a linked channel when one is deleted. With none left, the campaign waits to be recovered."""
    run, campaign, gone = ctx.run, ctx.run.campaign, ctx.run.origin.channel
    if campaign.stored:
        _leave(run, gone)
        left = [channel for channel in campaigns.channels(run.db, campaign.id) if channel != gone]
        if not left:
            campaign.remind_at = None
        elif gone == campaign.home:
            _rehome(run, campaign, left[0], refuse_clashes=False)
        run.touched = True
    return Reply("Noted.")


def _recoverable(run: Run) -> dict[str, Campaign]:
    """This member's campaigns elsewhere, by a name to pick them by. A channel deleted while the bot was off looks
    like any other, so they are not only those known to have lost theirs."""
    person = run.origin.person
    rows = campaigns.run_by(run.db, run.origin.server, None if person.admin else person.id)
    found = (Campaign(run.db, row) for row in rows if row.id != run.campaign.id)
    return {f"{c.record.name[:60] or 'Unnamed'}, {counted(c.record.events, 'event')} ({c.id:x})": c for c in found}


def _recoverable_names(ctx: CoreContext, _: Mapping[str, str]) -> Iterable[str]:
    return _recoverable(ctx.run)


@command("campaign recover")
def recover(ctx: CoreContext, name: Annotated[str, Option("Which campaign.", suggest=_recoverable_names)]) -> Reply:
    """Bring a campaign whose channel was deleted into this one. For its GM or an admin."""
    run, known = ctx.run, _recoverable(ctx.run)
    if name not in known:
        raise Refusal(f"You run no campaign called “{name}” in another channel.{did_you_mean(name, known)}")
    campaign = known[name]
    campaign.record.board = None
    run.writes += campaign.writes()
    if campaign.home in campaigns.channels(run.db, campaign.id):
        run.writes.append(partial(campaigns.unlink, server=campaign.server, channel=campaign.home))
    _take_over(run, campaign, run.origin.channel)
    _rehome(run, campaign, run.origin.channel)
    return Reply(f"{campaign.record.name or 'The campaign'} goes on here.", "See /campaign status.")


@command("campaign end", access="seated_gm")
def end(ctx: CoreContext) -> Reply:
    """End and archive this campaign. It asks first."""
    ctx.run.story.buttons.append(Button("End campaign", "_end", {"asked": ctx.run.number}))
    return Reply(
        "End this campaign for good?",
        "Its dice keys and all its secrets are disclosed, and it cannot be undone. Its log can still be exported.",
        private=True,
    )


@command("_end", access="seated_gm")
def confirm_end(ctx: CoreContext, asked: Annotated[int, "The next event's number when the GM asked."]) -> Reply:
    """End the campaign."""
    if asked != ctx.run.number:
        raise Refusal("Play has moved on since you asked. If you still want to end it, run /campaign end again.")
    run, campaign, record = ctx.run, ctx.run.campaign, ctx.run.campaign.record
    campaign.ended_at, campaign.remind_at = run.now, None
    for channel in campaigns.channels(run.db, campaign.id):
        _leave(run, channel)
    lines = disclose(run, {"open": record.open_key, "secret": record.secret_key})
    headline = f"{record.name or 'The campaign'} has ended."
    return Reply(headline, *lines, "The next command here begins a new campaign.", data={"head": record.head})


def _leave(run: Run, channel: int) -> None:
    record = run.campaign.record
    run.writes.append(partial(campaigns.unlink, server=run.origin.server, channel=channel))
    if record.board and record.board[0] == channel:
        run.effects.dropped_board, record.board = Board(*record.board), None


def _take_over(run: Run, campaign: Campaign, channel: int) -> None:
    """Link a channel. A few stray open rolls there are archived; a real campaign is never displaced."""
    server = run.origin.server
    if library.channel_entries(run.db, server, channel) and not run.origin.person.admin:
        raise Refusal("That channel keeps tables or saved rolls of its own, so only an admin can take it over.")
    if row := campaigns.in_channel(run.db, server, channel):
        other = Campaign(run.db, row)
        if other.gms or other.players or other.documents.stored or journal.has_secrets(run.db, other.id):
            raise Refusal("That channel has a campaign of its own. Its GM must end it first, with /campaign end.")
        other.ended_at = run.now
        run.writes += [*other.writes(), partial(campaigns.unlink, server=server, channel=channel)]
    run.writes.append(partial(campaigns.link, server=server, channel=channel, campaign=campaign.id))


def _rehome(run: Run, campaign: Campaign, channel: int, *, refuse_clashes: bool = True) -> None:
    server = run.origin.server
    clashes = library.channel_entries(run.db, server, campaign.home) & library.channel_entries(run.db, server, channel)
    if clashes and refuse_clashes:
        kind, name = min(clashes)
        raise Refusal(f"Both channels keep a {kind} called {name}. Delete one of them first.")
    run.writes.append(partial(library.move_channel, server=server, old=campaign.home, new=channel))
    run.writes.append(partial(campaigns.set_home, campaign=campaign.id, channel=channel))
