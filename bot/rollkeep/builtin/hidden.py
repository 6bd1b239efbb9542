"""The option that hides a roll, and the buttons under an event that has secrets."""

from typing import Annotated

from rollkeep.builtin.log import find_event
from rollkeep.engine import controls
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.journal.events import Event
from rollkeep.engine.outcome import hidden_roll_buttons
from rollkeep.engine.saved.documents import APPLIED
from rollkeep.model.commands import command
from rollkeep.model.replies import Button, Reply
from rollkeep.model.text import listed
from rollkeep_storage import journal
from rollkeep_tables.errors import Refusal

Hidden = Annotated[bool, "Show the result to you alone. The channel learns that you rolled."]
Number = Annotated[int, "The event."]
MAX_APPLIED = 100
EFFECT = "effect"
"""In the input of a roll on a table: what its results do."""


def apply_button(event: int) -> Button:
    return Button("Apply", "_table_apply", {"event": event})


def apply_once(ctx: CoreContext, event: int) -> bool:
    """Note that what an event offered is applied. False if it is already, or is too old to tell."""
    done = ctx.documents.open(APPLIED)
    if event in done or (len(done) >= MAX_APPLIED and event < done[0]):
        return False
    done[:] = sorted([*done, event])[-MAX_APPLIED:]
    return True


@command("_look")
def look(ctx: CoreContext, event: Number) -> Reply:
    """Show one's own secrets again. The GM may look at a hidden roll too, and the channel is told."""
    found = find_event(ctx, event)
    secret = [question for question in ctx.questions if question.secret and question.owners[0] in ctx.viewers]
    own, asked = found.secrets(ctx.seats_told(found)), [question for question in secret if question.event == event]
    if own or asked:
        ctx.offer(asked)
        return Reply(f"From event {event}", *own, private=True)
    if not (found.record.get("hidden") and found.audience):
        raise Refusal("There is nothing secret there for you to see.")
    if found.is_confidential:
        raise Refusal(f"That roll is on a secret table. Only {_rollers(ctx, found)} can look.")
    if not ctx.member.gm:
        raise Refusal(f"That roll is hidden. Only {_rollers(ctx, found)} or the GM can look.")
    ctx.require_witnesses(also=found.row.channel)
    ctx.aside(*found.secrets(found.audience))
    ctx.log_event()
    return Reply(f"👁 {ctx.member.seat} looked at {_rollers(ctx, found)}'s hidden roll (event {event}).")


@command("_reveal")
def reveal(ctx: CoreContext, event: Number) -> Reply:
    """Show one's hidden roll to the channel."""
    found = find_event(ctx, event)
    lines = found.secrets(ctx.seats_told(found)) if found.record.get("hidden") else []
    if not lines:
        raise Refusal("Only the one who made a hidden roll can reveal it.")
    if found.row.revealed_by:
        raise Refusal(f"That roll is revealed already: see /log event:{found.row.revealed_by}")
    ctx.write(journal.reveal, campaign=ctx.campaign.id, number=event, by=ctx.event.number)
    ctx.effects.withdrawn.append(controls.of_button(ctx.campaign.id, hidden_roll_buttons(event)[1]))
    ctx.log_event()
    if EFFECT in found.input(ctx.seat) and not found.row.voided_by:
        ctx.button(apply_button(event))
    undone = ", which was undone" if found.row.voided_by else ""
    return Reply(f"{_rollers(ctx, found)} reveals the hidden roll of event {event}{undone}.", *lines)


def _rollers(ctx: CoreContext, event: Event) -> str:
    return ctx.campaign.as_then(listed(event.audience), event.row.number)
