"""/undo. It appends: the earlier state comes back, and the voided event stays in the log with its dice."""

from typing import Annotated

from rollkeep.builtin.log import find_event, heading
from rollkeep.engine import controls
from rollkeep.engine.access.consent import NeedsConsent
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.journal.events import Event
from rollkeep.engine.journal.undo_data import documents_before
from rollkeep.engine.saved.documents import FIGHTS, MAPS, PARTY, QUESTIONS, TURNS
from rollkeep.model import fights, maps
from rollkeep.model.commands import Option, command
from rollkeep.model.party import apply_rules, changes
from rollkeep.model.proposals import Proposal
from rollkeep.model.replies import Button, Reply
from rollkeep.model.text import clip
from rollkeep.model.values import Seat
from rollkeep_storage import journal
from rollkeep_tables.errors import Refusal

_INFORMATIVE = {"dice", "entered_dice", "seal", "moved_cards", "lifted_fog", "agreed_by"}
"""An event with any of these told someone something that no undo takes back, or was not one player's alone."""


@command("undo")
def undo(
    ctx: CoreContext, event: Annotated[int | None, Option("Its number in /log, if not the latest.", low=1)] = None
) -> Reply:
    """Take back the latest event. Repeat it to go further back."""
    target = _target(ctx, event)
    number, is_own = target.row.number, target.row.seat == ctx.member.seat
    is_alone = ctx.started.game and ctx.players == [ctx.member.seat] and not ctx.gms
    is_free = ctx.member.gm or is_alone or not _INFORMATIVE & target.record.keys()
    if (is_own and is_free) or ctx.is_agreed(_undoing(number)):
        return _void(ctx, target)
    shown = [heading(ctx, target), *(clip(line, 1_000) for line in target.shown_to(())[:8])]
    if not ctx.member.gm:
        raise NeedsConsent(_undoing(number), details=shown, instead=Button("", "undo", {"event": number}))
    ctx.button(_confirmation(number, ctx.member.seat))
    return Reply("Undo this?", *shown)


@command("_undo")
def confirm(ctx: CoreContext, event: Annotated[int, "The event."], asker: Annotated[int, "Who asked."]) -> Reply:
    """Undo an event as the GM. With no GM, the tap agrees with whoever asked."""
    ctx.require_access("gm")
    target = _target(ctx, event)
    ctx.effects.withdrawn.append(controls.of_button(ctx.campaign.id, _confirmation(event, asker)))
    if ctx.member.gm:
        return _void(ctx, target)
    request = {"seat": asker, "path": "undo", "options": {"event": event}, "people": {}}
    ctx.accept(Proposal("", asker, _undoing(event), request, ctx.now))
    return Reply("")


def _undoing(event: int) -> str:
    return f"undo event {event}"


def _confirmation(event: int, asker: int) -> Button:
    return Button("Undo", "_undo", {"event": event, "asker": int(asker)})


def _target(ctx: CoreContext, number: int | None) -> Event:
    if number is None:
        if (latest := journal.latest_live(ctx.db, ctx.campaign.id)) is None:
            raise Refusal("There is nothing to undo here.")
        return Event(latest)
    event = find_event(ctx, number)
    if event.row.voided_by:
        raise Refusal(f"Event {number} is undone already.")
    if event.row.undo is None:
        raise Refusal(
            f"Event {number} cannot be undone: it rolled nothing and changed no game. Seats, keys and undos stay."
        )
    if event.row.undo != "{}":
        latest = journal.latest_live(ctx.db, ctx.campaign.id, changed_state=True)
        if latest and latest.number != number:
            raise Refusal(f"The game has changed since event {number}. Undo event {latest.number} first.")
    return event


def _void(ctx: CoreContext, event: Event) -> Reply:
    number, earlier = event.row.number, documents_before(event.row, ctx.documents.stored)
    party, questions = ctx.party, {question.id for question in ctx.questions}
    boards, fought = ctx.documents.open(MAPS), ctx.documents.open(FIGHTS)
    for name, document in earlier.items():
        ctx.documents.restore(name, document)
    ctx.write(journal.void, campaign=ctx.campaign.id, number=number, by=ctx.event.number)
    ctx.event.facts["voids"] = number
    ctx.log_event(undoable=False)
    ctx.act_as_self()
    reversed_: list[str] = []
    if PARTY.name in earlier:
        apply_rules(restored := ctx.documents.open(PARTY), ctx.counters)
        reversed_ = list(changes(party, restored))
    reversed_ += fights.changes(fought, ctx.documents.open(FIGHTS))
    reversed_ += maps.changes(boards, ctx.documents.open(MAPS))
    for line in reversed_:
        ctx.changed(line)
    if QUESTIONS.name in earlier:
        ctx.offer([question for question in ctx.questions if question.id not in questions and question.posted])
    return Reply(
        f"Event {number} is undone.",
        f"It was {Seat(event.row.seat)}'s {event.action}, and stays in /log, struck out.",
        _passed_over(ctx, number),
        ctx.whose_move() if TURNS.name in earlier and ctx.turns.waiting else "",
        "Undoing it makes these changes:" if reversed_ else "",
        data={"undone": number},
    )


def _passed_over(ctx: CoreContext, number: int) -> str:
    latest = find_event(ctx, ctx.event.number - 1)
    is_kept = latest.row.number != number and latest.row.undo is None and "voids" not in latest.record
    return f"Event {latest.row.number} ({latest.action}) cannot be undone, and stands." if is_kept else ""
