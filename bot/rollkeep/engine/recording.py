"""Turning a finished command into the writes of one transaction."""

from functools import partial

from rollkeep.engine import events
from rollkeep.engine.campaign import compact
from rollkeep.engine.documents import DECKS, TURNS
from rollkeep.engine.events import Json, canonical, digest
from rollkeep.engine.run import Run
from rollkeep_storage import campaigns, journal
from rollkeep_storage.campaigns import Document
from rollkeep_storage.journal import EventRow
from rollkeep_storage.store import Write


def record(run: Run, lines: list[str], changed: dict[str, Document | None]) -> list[Write]:
    """The campaign, its changed documents and its new event."""
    campaign = run.campaign
    if run.dice.used_entered:
        run.member.entered, run.member.entered_until = [], 0
    if TURNS.name in changed:
        due = run.turns.due
        campaign.remind_at = due if due and due > campaign.record.reminded else None
    event = _event(run, lines, changed)
    documents = [partial(campaigns.put_document, campaign=campaign.id, name=n, document=d) for n, d in changed.items()]
    return [*campaign.writes(), *documents, partial(journal.append, event=event)]


def _event(run: Run, lines: list[str], changed: dict[str, Document | None]) -> EventRow:
    story, head = run.story, run.campaign.record
    text = canonical({"input": story.input, "lines": lines})
    facts: Json = {"at": run.now, "text_digest": digest(text), **story.facts}
    if run.dice.open:
        facts["entered_dice" if run.dice.used_entered else "dice"] = run.dice.open
    if run.acted_for:
        facts["acted_for"] = int(run.acted_for)
    private: Json = {}
    secret_text = None
    if run.dice.secret or story.whispers or story.secret_input:
        whispers = {str(int(seat)): told for seat, told in story.whispers.items()}
        secret_text = canonical({"input": story.secret_input, "whispers": whispers})
        private["secret"] = {"dice": run.dice.secret, "text_digest": digest(secret_text)}
        facts["seal"] = events.seal(head.secret_key, private["secret"])
    if draws := len(run.dice.secret) - len(run.dice.hidden_rolls):
        facts["draws"] = draws  # A hidden roll's dice go uncounted: their number could tell what came up.
    if DECKS.name in changed:
        facts["moved_cards"] = True
    identity = events.identity(run.number, run.origin.interaction, run.member.seat, run.command)
    head.events, head.head = run.number, events.link(head.head, identity | facts)
    stored = compact(facts | private | {"hash": head.head})
    undo = _undo(run, changed)
    return EventRow(
        run.campaign.id,
        **identity,
        record=stored,
        text=text,
        secret_text=secret_text,
        undo=undo,
        channel=run.origin.channel,
    )


def _undo(run: Run, changed: dict[str, Document | None]) -> str | None:
    if not run.undoable or not (changed or run.dice.open or run.dice.secret or run.dice.hiding):
        return None
    return compact({name: run.documents.stored.get(name) for name in changed})
