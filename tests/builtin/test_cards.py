"""/cards: spreadsheets in and out, single cards, and who may change them."""

import csv
import io

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollkeep.builtin.cards.sheet_reader import read_upload
from rollkeep.builtin.cards.sheet_writer import write_csv, write_xlsx
from rollkeep.engine.cards import library as card_library
from rollkeep.model.cards import Card, CardKind
from rollkeep.model.values import File
from rollkeep.testing import Playtest
from tests.core import test_card_library
from tests.surface.generate import SHIPPED

BEASTS = "kind,name,health,pace,text\nbeast,Ghoul,4,slow,Bites twice.\nbeast,Wolf,2,fast,\n"


@pytest.fixture
def zoo():
    with Playtest(test_card_library, seed=1) as table:
        yield table


@pytest.fixture
def load(zoo, write):
    return lambda content, game="zoo", name="cards.csv": zoo.send(
        f"/cards import game:{game} file:{write(name, content)}"
    )


def counts(answer):
    return [answer.data[outcome] for outcome in ("added", "changed", "skipped")]


def fields(zoo, name):
    return zoo.do(f"/cards show name:{name}").data["fields"]


def only_file(answer):
    ((name, data),) = answer.files.items()
    return name, data


def test_the_template_has_the_columns_and_the_books_names(zoo, load):
    name, data = only_file(zoo.do("/cards template game:zoo"))
    book = openpyxl.load_workbook(io.BytesIO(data))
    sheet = book["beast"]
    assert [cell.value for cell in sheet[1]] == ["name", "health", "pace", "text"]
    assert [cell.value for cell in sheet["A"]] == ["name", "Ghoul", "Dire Rat"]
    assert counts(load(data, name=name)) == [0, 0, 0]
    sheet["B2"] = 4.0
    sheet.append(["Wolf", 2, "Fast", "Howls."])
    book.save(filled := io.BytesIO())
    answer = load(filled.getvalue(), name=name)
    assert counts(answer) == [2, 0, 0]
    assert "row 4: Wolf" in answer.text
    assert fields(zoo, "wolf") == {"health": 2, "pace": "fast", "text": "Howls."}


@pytest.mark.parametrize("game", [*SHIPPED, "plain"])
@pytest.mark.parametrize("format", ["xlsx", "csv"])
def test_every_games_template_imports_as_it_is(game, format, write):
    with Playtest() as table:
        path = write(*only_file(table.do(f"/cards template game:{game} format:{format}")))
        assert counts(table.do(f"/cards import game:{game} file:{path}")) == [0, 0, 0]


def test_an_import_reports_each_row_and_a_blank_keeps_what_is_there(zoo, load):
    load(BEASTS)
    load("kind,name,health\nbeast,ghoul,5\nbeast,Wolf,\nbeast,Bat,1o\nbird,Owl,1\nbeast,,1\nbeast,GHOUL,6\n")
    answer = zoo.do("click Replace")
    assert counts(answer) == [0, 1, 4]
    for line in (
        "Changed line 2: ghoul (health)",
        "line 4: Health must be a whole",
        "line 7: GHOUL is already at line 2",
    ):
        assert line in answer.text
    assert fields(zoo, "Ghoul") == {"health": 5, "pace": "slow", "text": "Bites twice."}
    assert fields(zoo, "Wolf") == {"health": 2, "pace": "fast"}


@pytest.mark.parametrize(
    "content",
    [
        "My cards\n\n Kind ;NAME;Health;Pace;Text\n\nBeasts;Ghoul;4,0;SLOW;Bites twice.\n",
        "text\tpace\thealth\tCard name\r\nBites twice.\tslow\t+4\tGhoul\r\n".encode("utf-16"),
    ],
)
def test_a_file_as_people_save_it_reads_the_same(zoo, load, content):
    assert counts(load(content)) == [1, 0, 0]
    assert fields(zoo, "Ghoul") == {"health": 4, "pace": "slow", "text": "Bites twice."}


def test_one_sheet_saved_as_csv_takes_its_kind_from_the_files_name(zoo, load):
    assert "needs a kind" in load("name,health\nBat,1\n").text
    assert counts(load("name,health\nBat,1\n", name="zoo-template - beast.csv")) == [1, 0, 0]
    assert counts(load("name,health\nOwl,1\n", name="zoo-template-beast.csv")) == [1, 0, 0]


def test_a_plain_sheet_without_kinds_keeps_to_the_kinds_that_are_there(zoo, load):
    load("kind,name\nspell,Zap\ngear,Zap\n", game="plain")
    assert "Zap needs a kind, such as " in load("name,cost\nZap,1\n", game="plain").text
    assert counts(load("name,cost\nZap,1\nHex,2\n", game="plain", name="plain-cards - spell.csv")) == [1, 1, 0]
    assert zoo.do("/cards show name:Hex").data["kind"] == "spell"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("health,text\n4,Bites\n", "no column headed “name”"),
        ("ï»¿kind,name\nbeast,Ghoul\n", "not opened as UTF-8"),
        ("name,health,Health\nGhoul,4,5\n", "two columns are headed “health”"),
        ('name,text\nGhoul,Fine\nDire Rat,"never closed\nWolf,x\n', "quotation mark"),
        (b"PK\x03\x04 cut short", "cards.csv"),
        ("kind,name\n" + "".join(f"beast,Rat {n}\n" for n in range(2_001)), "at most 2,000 cards"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_changes_nothing(zoo, load, content, cause):
    answer = load(content)
    assert not answer.ok
    assert cause in answer.text
    assert (fields(zoo, "Ghoul"), len(zoo.do("/cards list").data["cards"])) == ({}, 2)


def test_a_library_holds_only_so_much_text(load, monkeypatch):
    monkeypatch.setattr(card_library, "MAX_BYTES", 20)
    assert "at most 20 bytes of text" in load(BEASTS).text


@pytest.mark.parametrize("format", ["xlsx", "csv"])
def test_an_export_fills_another_server_alike_and_runs_no_formula(zoo, load, write, format):
    load('kind,name,Cost,Trap,text\nSpell,=Zap,-3,007,"+1 Action, @all\n\n""Ω"""\nTreasure,Gold,,,\n', "plain")
    expected = {"Cost": -3, "Trap": "007", "text": '+1 Action, @all\n\n"Ω"'}
    name, data = only_file(zoo.do(f"/cards export game:plain format:{format}"))
    if format == "csv":
        assert list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))[1][:2] == ["spell", "'=Zap"]
    else:
        assert openpyxl.load_workbook(io.BytesIO(data))["spell"]["A2"].data_type == "s"
    assert counts(load(data, "plain", name)) == [0, 0, 0]
    with Playtest(test_card_library) as other:
        assert counts(other.do(f"/cards import game:plain file:{write(name, data)}")) == [2, 0, 0]
        assert other.do("/cards show name:=zap").data == {
            "name": "=Zap",
            "kind": "spell",
            "fields": expected,
            "game": "plain",
        }


@settings(max_examples=30)
@given(st.lists(st.text("'=+-@\",;|\nя a1", min_size=1).map(str.strip).filter(bool), min_size=1, max_size=5))
def test_any_text_survives_both_formats(texts):
    kind = CardKind("card")
    cards = [Card(kind, f"Card {number}", {"text": text}) for number, text in enumerate(texts)]
    for name, write in (("a.csv", write_csv), ("a.xlsx", write_xlsx)):
        upload = read_upload(File(name, write([(kind, cards)])), "", [], {}, [])
        assert [card for _, card in upload.cards] == cards


def test_show_forgives_a_typo_and_asks_when_in_doubt(zoo, load):
    load(BEASTS + "beast,Dire Bat,1,,\n")
    shown = zoo.do("/cards show name:gohul")
    assert (shown.data["name"], shown.data["kind"], shown.private) == ("Ghoul", "beast", True)
    assert "Bites twice." in zoo.do("click Show everyone").public
    doubt = zoo.send("/cards show name:dire")
    assert (doubt.ok, doubt.choices) == (False, ["Dire Rat", "Dire Bat"])
    assert zoo.do("click Dire Bat").data["fields"] == {"health": 1}


def test_between_games_anyone_may_add_but_only_the_author_or_an_admin_may_change(zoo, load):
    zoo.send("as ann")
    load(BEASTS)
    zoo.send("as bo")
    zoo.do("/campaign start")
    assert counts(load("name,health,text\nGhoul,9,\nWolf,2,Howls.\n")) == [0, 1, 1]
    for line in ("/cards set name:Ghoul value:Purrs.", "/cards delete name:Wolf"):
        assert "only they or an admin" in zoo.send(line).text
    assert "It was: Howls." in zoo.do("/cards set name:Wolf value:Barks.").text
    zoo.do("/cards delete name:Wolf field:text")
    assert fields(zoo, "Wolf") == {"health": 2, "pace": "fast"}
    zoo.send("as cy admin")
    assert "Bites twice." in zoo.do("/cards delete name:Ghoul").text
    assert fields(zoo, "Ghoul") == {}


def test_a_new_card_needs_its_game_and_a_field_must_be_one_of_its_kind(zoo):
    assert "add game:" in zoo.send("/cards set name:Bat value:Flies.").text
    assert "Add kind: beast" in zoo.send("/cards set name:Bat value:Flies. game:zoo").text
    zoo.do("/cards set name:Bat value:Flies. game:zoo kind:beast")
    assert zoo.send("/cards set name:Bat field:helth value:3").choices == ["health"]
    zoo.do("click health")
    assert fields(zoo, "Bat") == {"text": "Flies.", "health": 3}


def test_a_drawn_or_played_card_shows_its_text_to_those_who_may_see_it(zoo, load):
    load(BEASTS)
    zoo.do("/deck create name:foes cards:2x Ghoul")
    assert "Bites twice." in zoo.do("/deck draw").public
    for line in ("/deck draw to:hand", "/deck hand"):
        hidden = zoo.do(line)
        assert "Bites twice." in hidden.text
        assert "Bites" not in hidden.public
    zoo.send("as bo")
    assert zoo.do("/log").text.count("Bites") <= 1
    zoo.send("as host")
    assert "Bites twice." in zoo.do("/deck play card:Ghoul").public
