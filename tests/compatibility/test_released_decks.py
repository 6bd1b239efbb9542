"""Release 0.1.0 kept all of a campaign's decks in one document, and whole documents for undo."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from rollkeep.engine.journal.undo_data import documents_before
from rollkeep.engine.saved.campaign import Campaign
from rollkeep.records.export import Export
from rollkeep_storage import campaigns, journal
from rollkeep_storage.store import Store


@pytest.fixture
def upgraded(tmp_path):
    """The database once it is opened, and each campaign's decks as they were stored."""
    path = Path(shutil.copy(Path(__file__).parent / "0.1.0" / "database.sqlite", tmp_path))
    with closing(sqlite3.connect(path)) as old:
        decks = dict(old.execute("SELECT campaign, body FROM documents WHERE name = 'decks'"))
    with closing(Store(path, durable=False)) as store:
        yield store.reader, {campaign: json.loads(body) for campaign, body in decks.items()}


def decks_among(documents):
    decks = ((name, document) for name, document in documents.items() if document and name.startswith("deck"))
    return {name.removeprefix("deck/"): json.loads(document.body) for name, document in decks}


def test_every_deck_is_kept_in_its_order(upgraded):
    db, stored = upgraded
    assert len(stored) == 5
    for campaign, decks in stored.items():
        assert list(decks_among(campaigns.StoredDocuments(db, campaign)).items()) == list(decks.items())


def test_an_export_has_them_under_decks_once_the_campaign_has_ended(upgraded):
    db, stored = upgraded
    for campaign, decks in stored.items():
        row = campaigns.numbered(db, campaign)
        exports = (Export(db, Campaign(db, row._replace(ended_at=at))) for at in (None, 1))
        live, ended = (json.loads("".join(export.as_json()))["state"] for export in exports)
        assert not [name for name in live if name.startswith("deck")]
        assert ended["decks"] == decks


def test_undo_gives_the_decks_that_the_event_kept_and_no_others(upgraded):
    db, stored = upgraded
    events = [
        event for campaign in stored for event in journal.in_order(db, campaign) if '"decks"' in (event.undo or "")
    ]
    assert len(events) == 12
    for event in events:
        now, kept = campaigns.StoredDocuments(db, event.campaign), json.loads(event.undo)["decks"]
        assert decks_among({**now, **documents_before(event, now)}) == (json.loads(kept[1]) if kept else {})
