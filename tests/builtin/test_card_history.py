"""An import asks before it replaces, and any change to a card can be put back."""

import json
import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from rollkeep.engine.cards import library as card_library
from rollkeep.testing import Playtest
from rollkeep_storage import card_history, cards
from rollkeep_storage.store import Store
from tests.builtin.test_photos import encoded, photo_in, zipped
from tests.core import test_card_library

BEASTS = "kind,name,health,text\nbeast,Ghoul,4,Bites.\nbeast,Wolf,2,\n"
NEWER = "kind,name,health,text\nbeast,Ghoul,9,Bites.\nbeast,Wolf,2,Howls.\nbeast,Bat,1,\n"
TOTALS = "SELECT game, kind, field, count(*), sum(length(CAST(value AS BLOB)) + 1) FROM cards GROUP BY 1, 2, 3"


@pytest.fixture
def zoo(write):
    with Playtest(test_card_library, seed=1) as table:
        table.do(f"/cards import game:zoo file:{write('cards.csv', BEASTS)}")
        yield table
        assert_totals_are_true(table._store.reader)


def assert_totals_are_true(db):
    kept = db.execute("SELECT game, kind, field, cells, bytes FROM card_columns").fetchall()
    assert sorted(kept) == sorted(db.execute(TOTALS).fetchall())


def library(table):
    exported = json.loads(table.do("/server export").files["server.json"])
    return {card["name"]: card["fields"] for card in exported["cards"]}


def test_an_import_shows_the_old_values_and_changes_nothing_unasked(zoo, write):
    before = library(zoo)
    asked = zoo.send(f"/cards import game:zoo file:{write('new.csv', NEWER)}")
    assert (asked.ok, asked.choices) == (False, ["Replace", "Only fill in blanks"])
    assert "Ghoul: health 4 → 9" in asked.text
    assert library(zoo) == before


@pytest.mark.parametrize(("button", "health"), [("Replace", 9), ("Only fill in blanks", 4)])
def test_an_import_does_what_was_tapped_and_is_put_back_whole(zoo, write, button, health):
    before = library(zoo)
    zoo.send(f"/cards import game:zoo file:{write('new.csv', NEWER)}")
    zoo.do(f"click {button}")
    cards = zoo.context("zoo").cards
    assert [cards.called(name)[0].fields for name in ("Ghoul", "Wolf", "Bat")] == [
        {"health": health, "text": "Bites."},
        {"health": 2, "text": "Howls."},
        {"health": 1},
    ]
    zoo.do("click Put back")
    assert library(zoo) == before


def test_replace_covers_only_the_values_that_were_shown(zoo, write):
    zoo.send(f"/cards import game:zoo file:{write('new.csv', NEWER)}")
    zoo.do("/zoo note name:Wolf health:1")
    again = zoo.send("click Replace")
    assert not again.ok
    assert "Wolf: text Bites. Twice. → Howls." in again.text
    assert zoo.do("click Replace").data["changed"] == 2


def test_many_or_long_old_values_come_whole_in_a_file(zoo, write):
    zoo.do(f"/cards set name:Ghoul value:{'Long ' * 99}tale")
    asked = zoo.send(f"/cards import game:zoo file:{write('new.csv', NEWER)}")
    assert b"Long tale" in asked.files["would-replace.txt"]


def test_putting_an_import_back_spares_what_was_changed_since(zoo, write):
    zoo.do(f"/cards import game:zoo file:{write('new.csv', NEWER)} replace:true")
    zoo.do("/zoo note name:Bat health:1")  # It has no button, so the import's is the latest.
    zoo.do("click Put back")
    assert library(zoo)["Bat"] == {"pace": "fast", "text": "Bites.\nTwice."}
    assert library(zoo)["Ghoul"]["health"] == 4


@pytest.mark.parametrize(
    "change",
    [
        "/cards set name:Ghoul field:health value:50",
        "/cards set name:Wolf value:Höwls.",
        "/cards set name:Bat value:Flies. game:zoo kind:beast",
        "/cards delete name:Ghoul field:text",
        "/cards delete name:Wolf",
        "/zoo note name:Wolf health:5",
    ],
)
def test_any_change_is_put_back_and_so_is_that(zoo, change):
    before = library(zoo)
    zoo.do(change)
    after = library(zoo)
    assert after != before
    for expected in (before, after):
        zoo.do("/cards history")
        zoo.do("click Put back 1")
        assert library(zoo) == expected


def test_between_games_a_stranger_cannot_put_back_anothers_value(zoo):
    zoo.do("/cards set name:Ghoul field:health value:5")
    zoo.do("as bo")
    assert "health 4 → 5 · another member" in zoo.do("/cards history name:ghoul").text
    assert "only they or an admin" in zoo.send("click Put back 1").text


def test_history_is_bounded_for_a_card_and_for_a_game(zoo, monkeypatch):
    for health in range(10, 22):
        zoo.do(f"/cards set name:Ghoul field:health value:{health}")
    assert len(json.loads(zoo.do("/server export").files["server.json"])["card_changes"]) == 10 + 1
    monkeypatch.setattr(card_history, "MAX_BYTES", 1_000)
    zoo.do("/cards set name:Wolf value:Howls.")
    assert zoo.do("/cards history").choices == ["Put back 1", "Put back 2"]


def test_one_change_reads_one_card_and_still_keeps_to_the_limits(zoo, monkeypatch, write):
    for whole_library in ("of_game", "names"):
        monkeypatch.delattr(cards, whole_library)
    zoo.do("/cards set name:Wolf field:health value:3")
    zoo.do(f"/cards photo name:Wolf file:{write('a.jpg', encoded())}")
    zoo.do("/cards delete name:Wolf field:photo")
    monkeypatch.setattr(card_library, "MAX_CARDS", 2)
    assert "at most 2 cards" in zoo.send("/cards set name:Dire Rat value:Squeaks.").text
    zoo.do("/cards delete name:Wolf")
    zoo.do("/cards set name:Dire Rat value:Squeaks.")


def test_exports_and_erasure_cover_the_history(zoo, write):
    zoo.do("as bo")
    for text in ("Howls.", "Barks."):
        zoo.do(f"/cards set name:Wolf value:{text}")
        zoo.do(f"/cards photo name:Wolf file:{write('a.jpg', encoded())}")
    export = zoo.do("/privacy export")
    changes = json.loads(export.files["my-data.json"])["card_changes"]
    assert (len(changes), len(zipped(export))) == (4, 2)
    assert changes[1]["changes"] == [{"field": "text", "old": "Howls.", "new": "Barks."}]
    zoo.do("/privacy erase")
    zoo.do("click Erase my data")
    assert json.loads(zoo.do("/privacy export").files["my-data.json"])["card_changes"] == []
    zoo.do("as host admin")
    assert zoo.do("/cards history").text.count("a former member") == 4
    assert zipped(zoo.do("/server export")) == []
    zoo.do("/server erase")
    zoo.do("click Erase everything")
    assert json.loads(zoo.do("/server export").files["server.json"])["card_changes"] == []


def test_a_library_that_0_2_0_stored_opens_whole_and_gains_a_history(tmp_path, write):
    path = tmp_path / "old.db"
    path.write_bytes(lzma.decompress(Path(__file__).with_name("0.2.0-card-library.sqlite.xz").read_bytes()))
    queries = ("SELECT * FROM cards", "SELECT * FROM photos")
    with closing(sqlite3.connect(path)) as old:
        before = [old.execute(query).fetchall() for query in queries]
    with Playtest() as table:
        table._store.close()
        table._store = Store(path, durable=False)
        table.restart()
        assert [table._store.reader.execute(query).fetchall() for query in queries] == before
        assert_totals_are_true(table._store.reader)
        table.do("/cards delete name:Zäp")
        table.do("click Put back")
        shown = table.do("/cards show name:Zäp")
        assert (shown.data["fields"], photo_in(shown).size) == ({"cost": 3, "text": "Hürts."}, (60, 40))
