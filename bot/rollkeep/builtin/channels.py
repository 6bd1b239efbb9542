"""Where a campaign lives: linking channels to it, moving it, and ending it."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from rollkeep.builtin.fair import disclose
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.responses import Board
from rollkeep.engine.saved.campaign import Campaign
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
    linked = campaigns.channels(ctx.db, ctx.campaign.id)
    if channel in linked:
        raise Refusal("That channel is part of this campaign already.")
    if len(linked) >= MAX_CHANNELS:
        raise Refusal(f"A campaign has at most {MAX_CHANNELS} channels. Free one with /campaign unlink.")
    _take_over(ctx, ctx.campaign, channel)
    ctx.log_event()
    return Reply(
        f"This campaign is now played in {mark('channel', channel)} too.",
        "Whoever can read it there can read the log.",
        ctx.bot_obstacle("post", "post the status", channel),
    )


@command("campaign unlink")
def unlink(ctx: CoreContext, channel: Annotated[Channel | None, "Which, if not this one."] = None) -> Reply:
    """Take a linked thread or channel out of this campaign. For the GM or an admin."""
    leaving = channel or ctx.channel
    if not ctx.person.admin:
        ctx.require_access("seated_gm")
    if leaving == ctx.campaign.home:
        raise Refusal("That is the campaign's own channel. /campaign move takes it elsewhere.")
    if leaving not in campaigns.channels(ctx.db, ctx.campaign.id):
        raise Refusal("That channel is not linked to this campaign.")
    _leave(ctx, leaving)
    ctx.log_event()
    return Reply(f"This campaign is no longer played in {mark('channel', leaving)}.")


@command("campaign move", access="seated_gm")
def move(ctx: CoreContext, channel: Annotated[Channel, "A thread or channel with no campaign of its own."]) -> Reply:
    """Move this campaign, with its tables and saved rolls, to another channel."""
    campaign = ctx.campaign
    if channel == campaign.home:
        raise Refusal("That is the campaign's channel already.")
    _leave(ctx, campaign.home)
    if channel not in campaigns.channels(ctx.db, campaign.id):
        _take_over(ctx, campaign, channel)
    _rehome(ctx, campaign, channel)
    ctx.log_event()
    return Reply(
        f"This campaign has moved to {mark('channel', channel)}.",
        "/pending there offers its open questions again.",
        _obstacle_at_home(ctx, channel),
    )


@command("_channel_gone")
def channel_gone(ctx: CoreContext) -> Reply:
    """Carry on in a linked channel when one is deleted. With none left, the campaign waits to be recovered."""
    campaign, gone = ctx.campaign, ctx.channel
    if campaign.stored:
        _leave(ctx, gone)
        left = [channel for channel in campaigns.channels(ctx.db, campaign.id) if channel != gone]
        if not left:
            campaign.remind_at = None
        elif gone == campaign.home:
            _rehome(ctx, campaign, left[0], refuse_clashes=False)
        ctx.save_campaign()
    return Reply("Noted.")


def _recoverable(ctx: CoreContext) -> dict[str, Campaign]:
    """This member's campaigns elsewhere, by a name to pick them by. A channel deleted while the bot was off looks
    like any other, so they are not only those known to have lost theirs."""
    person = ctx.person
    rows = campaigns.run_by(ctx.db, ctx.server, None if person.admin else person.id)
    found = (Campaign(ctx.db, row) for row in rows if row.id != ctx.campaign.id)
    return {f"{c.meta.name[:60] or 'Unnamed'}, {counted(c.meta.events, 'event')} ({c.id:x})": c for c in found}


def _recoverable_names(ctx: CoreContext, _: Mapping[str, str]) -> Iterable[str]:
    return _recoverable(ctx)


@command("campaign recover")
def recover(ctx: CoreContext, name: Annotated[str, Option("Which campaign.", suggest=_recoverable_names)]) -> Reply:
    """Bring a campaign whose channel was deleted into this one. For its GM or an admin."""
    known = _recoverable(ctx)
    if name not in known:
        raise Refusal(f"You run no campaign called “{name}” in another channel.{did_you_mean(name, known)}")
    campaign = known[name]
    campaign.meta.board = None
    ctx.save_other(campaign)
    if campaign.home in campaigns.channels(ctx.db, campaign.id):
        ctx.write(campaigns.unlink, server=campaign.server, channel=campaign.home)
    _take_over(ctx, campaign, ctx.channel)
    _rehome(ctx, campaign, ctx.channel)
    headline = f"{campaign.meta.name or 'The campaign'} goes on here."
    return Reply(headline, "See /campaign status.", _obstacle_at_home(ctx, ctx.channel))


@command("campaign end", access="seated_gm")
def end(ctx: CoreContext) -> Reply:
    """End and archive this campaign. It asks first."""
    ctx.button(Button("End campaign", "_end", {"asked": ctx.event.number}))
    return Reply(
        "End this campaign for good?",
        "Everyone can then see its secrets and check its dice. This cannot be undone. Its log can still be exported.",
        "Whispers and secret tables stay secret. Your secret notes can then be had only from /privacy export.",
        private=True,
    )


@command("_end", access="seated_gm")
def confirm_end(ctx: CoreContext, asked: Annotated[int, "The next event's number when the GM asked."]) -> Reply:
    """End the campaign."""
    if asked != ctx.event.number:
        raise Refusal("Play has moved on since you asked. If you still want to end it, run /campaign end again.")
    campaign, meta = ctx.campaign, ctx.campaign.meta
    campaign.ended_at, campaign.remind_at = ctx.now, None
    for channel in campaigns.channels(ctx.db, campaign.id):
        _leave(ctx, channel)
    lines = disclose(ctx, {"open": meta.open_key, "secret": meta.secret_key})
    headline = f"{meta.name or 'The campaign'} has ended."
    return Reply(headline, *lines, "The next command here begins a new campaign.", data={"head": meta.head})


def _obstacle_at_home(ctx: CoreContext, home: int) -> str:
    return ctx.bot_obstacle("post", "send reminders or post the status", home)


def _leave(ctx: CoreContext, channel: int) -> None:
    meta = ctx.campaign.meta
    ctx.write(campaigns.unlink, server=ctx.server, channel=channel)
    if meta.board and meta.board[0] == channel:
        ctx.effects.dropped_board, meta.board = Board(*meta.board), None


def _take_over(ctx: CoreContext, campaign: Campaign, channel: int) -> None:
    """Link a channel. A few stray open rolls there are archived; a real campaign is never displaced."""
    server = ctx.server
    if library.channel_entries(ctx.db, server, channel) and not ctx.person.admin:
        raise Refusal("That channel keeps tables or saved rolls of its own, so only an admin can take it over.")
    if row := campaigns.in_channel(ctx.db, server, channel):
        other = Campaign(ctx.db, row)
        if other.gms or other.players or other.documents.stored or journal.has_secrets(ctx.db, other.id):
            raise Refusal("That channel has a campaign of its own. Its GM must end it first, with /campaign end.")
        other.ended_at = ctx.now
        ctx.save_other(other)
        ctx.write(campaigns.unlink, server=server, channel=channel)
    ctx.write(campaigns.link, server=server, channel=channel, campaign=campaign.id)


def _rehome(ctx: CoreContext, campaign: Campaign, channel: int, *, refuse_clashes: bool = True) -> None:
    server = ctx.server
    clashes = library.channel_entries(ctx.db, server, campaign.home) & library.channel_entries(ctx.db, server, channel)
    if clashes and refuse_clashes:
        kind, name = min(clashes)
        raise Refusal(f"Both channels keep a {kind} called {name}. Delete one of them first.")
    ctx.write(library.move_channel, server=server, old=campaign.home, new=channel)
    ctx.write(campaigns.set_home, campaign=campaign.id, channel=channel)
