"""What each release stored must open and play on in every later one. Add a folder for a new release; replace none.

A folder holds a database made from `played.txt`; an `export.json`; a `table.yaml`; `buttons.json`, the ids of buttons
posted then; and `play-on.txt`, lines that must still work, with any dice after a bar and the text to expect below.
From 0.2.0 on, `library.json` has its cards and the digests of its photos.
"""

import csv
import hashlib
import io
import json

import pytest

from tests.compatibility.releases import RELEASES
from tests.compatibility.saved_game import SavedGame, tables_in, undo, verdict_on, with_villain_phase

GAMES = {
    "shurax": "Shurax",
    "hoplomachus": "Pandora",
    "nexus": "Nexus",
    "uprising": "Titans",
    "thunderstone": "Caverns",
}


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


def database_of(release):
    (database,) = release.glob("database.sqlite*")
    return database


@pytest.fixture
def table(release):
    with SavedGame(database_of(release)) as table:
        yield table


def test_the_releases_are_here():
    assert [release.name for release in RELEASES[:2]] == ["0.1.0", "0.2.0"]


def test_every_campaign_plays_on(release, table):
    text = ""
    for entry in filter(None, (release / "play-on.txt").read_text(encoding="utf-8").splitlines()):
        if entry.startswith("  "):
            assert entry.strip() in text
        else:
            line, _, dice = entry.partition(" | ")
            reply = table.do(line, dice=dice)
            text = with_villain_phase(table, {"owner": table.session.person.name}, reply, 1)[0].text


@pytest.mark.parametrize(
    ("release", "button"),
    [
        pytest.param(release, button, id=f"{release.name}-{button['channel']}-{button['label']}")
        for release in RELEASES
        for button in json.loads((release / "buttons.json").read_bytes())
    ],
)
def test_a_posted_button_still_works(table, button):
    table.do(f"in {button['channel']}")
    table.do(f"as {button['user']}")
    reply = table.tap(button["control"])
    if "proposal" in reply.data:
        reply = table.agree("bo")
    assert reply.ok, reply.text
    assert reply.data.get("undone") == button.get("undoes")
    if button.get("acts"):
        assert reply.event is not None or reply.choices, reply.text  # A move in a menu is no event, and shows the next.


@pytest.mark.parametrize("game", GAMES)
def test_every_event_can_be_undone_and_verified(table, game, tmp_path):
    table.do(f"in {game}")
    assert GAMES[game] in table.do("/campaign status").text
    while (asked := table.send("/undo")).ok:
        if asked.event is None:
            undo(table, ["host"])
            table.do("as host admin")
        table.do("/campaign status")
    assert "nothing to undo" in asked.text
    table.do("/campaign end")
    table.do("click End campaign")
    (tmp_path / "export.json").write_bytes(next(iter(table.do("/campaign export").files.values())))
    verdict = verdict_on(tmp_path / "export.json")
    assert (verdict.faults, verdict.unrevealed) == ([], 0)


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda folder: folder.name)
def test_the_card_library_is_whole(release, table):
    library = json.loads((release / "library.json").read_bytes())
    table.do(f"in {library['channel']}")
    table.do(f"as {library['user']}")
    for game, cards in library["cards"].items():
        (sheet,) = table.do(f"/cards export game:{game} format:csv").files.values()
        rows = list(csv.DictReader(io.StringIO(sheet.decode("utf-8-sig"), newline="")))
        assert [card for card in cards if not any(card.items() <= row.items() for row in rows)] == []
    for line, digest in library["photos"].items():
        assert [hashlib.sha256(photo).hexdigest() for photo in table.do(line).files.values()] == [digest]


def test_an_export_still_verifies(release):
    verdict = verdict_on(release / "export.json")
    assert (verdict.faults, verdict.checked > 0) == ([], True)


def test_an_exported_table_still_imports(release):
    (table,) = tables_in(release / "table.yaml")
    assert (table.name, table.die, [row.name for row in table.rows]) == ("road", "1d6", ["2d4 pedlars", "Geese"])


@pytest.mark.parametrize(("channel", "can_be_redone"), [("coast", True), ("thunderstone", False)])
def test_redo_is_offered_only_where_an_upgrade_allows_it(channel, can_be_redone):
    with SavedGame(database_of(RELEASES[1])) as table:
        for line in (f"in {channel}", "as bo", "/undo", "as host admin"):
            table.do(line)
        assert ("Redo" in table.do("click Agree").choices) == can_be_redone
        assert table.send("/redo").ok or not can_be_redone
