"""Turning a finished command into the writes of one transaction."""

from functools import partial

from rollkeep.engine.journal import events
from rollkeep.engine.journal.events import Json, canonical, digest
from rollkeep.engine.journal.undo_data import repatch, undo_data
from rollkeep.engine.saved.campaign import compact, new_key
from rollkeep.engine.saved.documents import DECK, QUESTIONS, TURNS
from rollkeep.engine.size_limits import check_event
from rollkeep.engine.transaction import Transaction
from rollkeep.model.blocks import flatten
from rollkeep.model.text import clean
from rollkeep_storage import campaigns, journal
from rollkeep_storage.campaigns import Document
from rollkeep_storage.journal import EventRow
from rollkeep_storage.store import Write


def event_writes(tx: Transaction, lines: list[str], changed: dict[str, Document | None]) -> list[Write]:
    """The campaign, its changed documents and its new event."""
    campaign = tx.campaign
    if tx.dice.used_entered:
        tx.member.entered, tx.member.entered_until = [], 0
    if tx.origin.channel == campaign.home and tx.origin.channel_name:
        campaign.meta.channel_name = clean(tx.origin.channel_name)
    event = _event(tx, lines, changed)
    check_event(event)
    campaign.meta.ids_used = 0
    if changed or tx.event.restores:
        campaign.meta.redo = _redo(tx, changed)
    has_played_on = not tx.event.restores and bool(changed.keys() - {TURNS.name, QUESTIONS.name})
    patches = () if tx.event.undoable or "redoes" in tx.event.facts else repatch(tx, changed, together=has_played_on)
    return [*campaign.writes(), *_document_writes(tx, changed), *patches, partial(journal.append, event=event)]


def browsing_writes(tx: Transaction, changed: dict[str, Document | None]) -> list[Write]:
    """For a move in a menu, which is no event. The next undo takes it back with the event before it."""
    meta = tx.campaign.meta
    meta.ids_used, meta.redo = tx.event.ids_used + len(tx.resumed), None
    return [*tx.campaign.writes(), *_document_writes(tx, changed), *repatch(tx, changed, together=True)]


def _document_writes(tx: Transaction, changed: dict[str, Document | None]) -> list[Write]:
    return [partial(campaigns.put_document, campaign=tx.campaign.id, name=n, document=d) for n, d in changed.items()]


def _redo(tx: Transaction, changed: dict[str, Document | None]) -> Json | None:
    """An undo across an upgrade has rewritten the earlier patches, and so cannot be taken back."""
    if "voids" not in tx.event.facts or any(document != tx.documents.saved(name) for name, document in changed.items()):
        return None
    documents = undo_data(tx.documents.stored, changed)
    return {"event": tx.event.number, "documents": documents, "is_free": tx.event.is_free_undo}


def _event(tx: Transaction, lines: list[str], changed: dict[str, Document | None]) -> EventRow:
    event, head = tx.event, tx.campaign.meta
    extras = {"asked": event.asked, "recaps": event.recaps}
    text = canonical({"input": event.input, "lines": lines} | {key: value for key, value in extras.items() if value})
    facts: Json = {"at": tx.now, "text_digest": digest(text), **event.facts}
    if tx.dice.open:
        facts["entered_dice" if tx.dice.used_entered else "dice"] = tx.dice.open
    if tx.acted_for:
        facts["acted_for"] = int(tx.acted_for)
    private: Json = {}
    secret_text = None
    # A secret sub-menu is sealed as a private reply would be, or the export would tell that a hand had cards to offer.
    has_secret_menu = any(question.secret and question.follows_up for question in tx.draft.offered)
    if tx.dice.secret or tx.draft.whispers or event.secret_input or has_secret_menu:
        whispers = {str(int(seat)): flatten(told) for seat, told in tx.draft.whispers.items()}
        # Its digest is disclosed at the end, and would confirm a guess at a short whisper.
        salt = {"salt": new_key()} if events.CONFIDENTIAL in facts else {}
        secret_text = canonical({"input": event.secret_input, "whispers": whispers} | salt)
        private["secret"] = {"dice": tx.dice.secret, "text_digest": digest(secret_text)}
        facts["seal"] = events.seal(head.secret_key, private["secret"])
    if draws := len(tx.dice.secret) - len(tx.dice.hidden_rolls):
        facts["draws"] = draws  # A hidden roll's dice go uncounted: their number could tell what came up.
    if draws or any(name.startswith(DECK.prefix) for name in changed):
        facts["moved_cards"] = True  # Even if the same cards came back, which nobody else may learn.
    identity = events.identity(tx.event.number, tx.origin.interaction, event.seat, tx.event.command)
    head.events, head.head = tx.event.number, events.link(head.head, identity | facts)
    stored = compact(facts | private | {"hash": head.head})
    undo = _undo(tx, changed)
    return EventRow(
        tx.campaign.id,
        **identity,
        record=stored,
        text=text,
        secret_text=secret_text,
        undo=undo,
        channel=tx.origin.channel,
    )


def _undo(tx: Transaction, changed: dict[str, Document | None]) -> str | None:
    if not tx.event.undoable or not (changed or tx.dice.open or tx.dice.secret or tx.dice.hiding):
        return None
    return undo_data(tx.documents.stored, changed) if changed else "{}"
