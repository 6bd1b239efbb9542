"""From a command's reply to its response and its writes."""

from dataclasses import dataclass, field
from functools import partial

from rollkeep.engine import gate
from rollkeep.engine.events import Event
from rollkeep.engine.presenting import present
from rollkeep.engine.recording import record
from rollkeep.engine.responses import Board, Effects, Response
from rollkeep.engine.run import Run
from rollkeep.engine.telling import acted_for, tell
from rollkeep.model.replies import Button, Reply
from rollkeep.model.text import bold
from rollkeep_storage import journal
from rollkeep_storage.store import Write


@dataclass
class Outcome:
    """A response that may be shown once its writes are durable."""

    response: Response
    writes: list[Write] = field(default_factory=list)


def finish(run: Run, reply: Reply) -> Outcome:
    run.dice.check_none_left()
    lines, notices = tell(run, reply)
    changed = run.documents.changes()
    gate.admit_changes(run, changed)
    is_event = bool(changed or run.dice.open or run.dice.secret or run.story.whispers or run.logged)
    if is_event and run.acted_for:
        notices.insert(0, acted_for(run.member.seat, run.acted_for))
    public = _sort_by_audience(run, reply, lines) + notices
    writes = record(run, public, changed) if is_event else run.campaign.writes() if run.touched else []
    if is_event:
        _offer_a_look(run)
        if run.campaign.record.board:
            run.effects.stale_board = Board(*run.campaign.record.board)
    private = [line for seat in run.viewers for line in run.story.whispers.get(seat, ())] + run.story.aside
    if run.story.typed_a_secret and not private:
        private = ["Done. What you typed stays between us."]
    sees_hidden = run.seat in run.viewers
    response = Response(
        present(run, public, private, is_stored=run.campaign.stored or bool(writes), files=reply.files),
        event=run.number if is_event else None,
        dice=run.dice.open + (run.dice.hidden_rolls if sees_hidden else []),
        data=reply.data,
        effects=run.effects,
    )
    writes += run.writes
    if writes and not is_event:
        writes.append(partial(journal.add_receipt, interaction=run.origin.interaction, at=run.now))
    return Outcome(response, writes)


def replay(run: Run) -> Outcome:
    """The answer to a request that has been applied already."""
    row = journal.of_interaction(run.db, run.origin.interaction)
    public: list[str] = []
    private: list[str] = []
    if row and row.campaign == run.campaign.id:
        event = Event(row)
        run.story.offered = [choice for choice in run.choices if choice.event == row.number]
        public, private = event.shown_to(()) if event.text.get("lines") else [], event.secrets(run.viewers)
    messages = present(run, public, private or ([] if public else ["That is done already."]), is_stored=True)
    return Outcome(Response(messages, event=row.number if row else None, effects=Effects(repeated=True)))


def _sort_by_audience(run: Run, reply: Reply, lines: list[str]) -> list[str]:
    """Move a private reply or a hidden roll among the seat's secrets, and give what is left for the channel."""
    if not (reply.private or run.dice.hiding):
        return lines
    run.story.whispers[run.seat][:0] = lines
    if not run.dice.hiding:
        return []
    run.story.secret_input |= run.story.input
    run.story.input = {}
    run.story.facts["hidden"] = True
    return [bold(f"{run.seat} made a hidden roll.")]


def hidden_roll_buttons(event: int) -> list[Button]:
    return [Button("Look", "_look", {"event": event}), Button("Reveal", "_reveal", {"event": event})]


def _offer_a_look(run: Run) -> None:
    buttons = hidden_roll_buttons(run.number)
    if run.dice.hiding:
        run.story.buttons = buttons
    elif any(seat not in run.viewers for seat in run.story.whispers):
        run.story.buttons.append(buttons[0])
