"""The buttons under an event that has secrets."""

from functools import partial
from typing import Annotated

from rollkeep.builtin.log import find_event
from rollkeep.engine import controls, gate
from rollkeep.engine.context import CoreContext
from rollkeep.engine.finishing import hidden_roll_buttons
from rollkeep.model.commands import command
from rollkeep.model.replies import Reply
from rollkeep.model.text import listed
from rollkeep_storage import journal
from rollkeep_tables.errors import Refusal

Number = Annotated[int, "The event."]


@command("_look")
def look(ctx: CoreContext, event: Number) -> Reply:
    """Show one's own secrets again. The GM may look at a hidden roll too, and the channel is told."""
    run, found = ctx.run, find_event(ctx.run, event)
    if own := found.secrets(run.viewers):
        run.story.offered = [c for c in run.choices if c.event == event and c.secret and c.owners[0] in run.viewers]
        return Reply(f"From event {event}", *own, private=True)
    if not (found.record.get("hidden") and found.audience):
        raise Refusal("That holds no secret for you.")
    if not run.member.gm:
        raise Refusal(f"That roll is hidden. Only {listed(found.audience)} or a seated GM can look.")
    gate.require_witnesses(run, also=found.row.channel)
    run.story.aside += found.secrets(found.audience)
    run.logged = True
    return Reply(f"👁 {run.member.seat} looked at {listed(found.audience)}'s hidden roll (event {event}).")


@command("_reveal")
def reveal(ctx: CoreContext, event: Number) -> Reply:
    """Show one's hidden roll to the channel."""
    run, found = ctx.run, find_event(ctx.run, event)
    lines = found.secrets(run.viewers) if found.record.get("hidden") else []
    if not lines:
        raise Refusal("Only the one who made a hidden roll can reveal it.")
    if found.row.revealed_by:
        raise Refusal(f"That roll is revealed already: see /log event:{found.row.revealed_by}")
    run.writes.append(partial(journal.reveal, campaign=run.campaign.id, number=event, by=run.number))
    run.effects.spent = controls.of_button(run.campaign.id, hidden_roll_buttons(event)[1])
    run.logged = True
    undone = ", which was undone" if found.row.voided_by else ""
    return Reply(f"{listed(found.audience)} reveals the hidden roll of event {event}{undone}.", *lines)
