"""Ways of writing a table's chances that must not be read as equally likely rows."""

import pytest

from rollkeep_tables.errors import Refusal
from tests.tables.kit import spans
from tests.tables.test_import import ABC, only, read


@pytest.mark.parametrize(
    ("filename", "text"),
    [
        ("t.csv", "Würfel;Ergebnis\n1 bis 2;Ant\n3;Bee\n4 bis 6;Cat"),
        ("t.csv", "Roll,Result\n1 & 2,Ant\n3,Bee\n4 thru 6,Cat"),
        ("t.csv", "Wt,Result\n2,Ant\n1,Bee\n3,Cat"),
        ("t.txt", "1 through 2 Ant\n3 Bee\n4 through 6 Cat"),
        ("t.txt", "Ant 1-2\nBee 3\nCat 4-6"),
        ("t.txt", "- Ant (1–2)\n- Bee (3)\n- Cat (4–6)"),
        ("t.md", "d6 | Result\n--|--\n1-2|Ant\n3|Bee\n4-6|Cat"),
    ],
)
def test_spellings_of_one_table(filename, text):
    assert spans(only(text, filename)) == ABC


@pytest.mark.parametrize(
    "text",
    [
        "2d6,Move\n6-,Miss\n7-9,Graze\n10+,Hit",
        "2d6,Move\n<7,Miss\n7-9,Graze\n>9,Hit",
        "2d6\n6- Miss\n7-9 Graze\n10+ Hit",
        "2d6\n<7 Miss\n7-9 Graze\n>9 Hit",
        "2d6\n≤6 Miss\n7-9 Graze\n≥10 Hit",
    ],
)
def test_open_ends(text):
    assert spans(only(text)) == [(2, 6, "Miss"), (7, 9, "Graze"), (10, None, "Hit")]


@pytest.mark.parametrize("text", ["50% Rain\n30% Sun\n20% Fog", "Rain (50%)\nSun (30%)\nFog - 20%"])
def test_percentages_in_a_list(text):
    assert spans(only(text)) == [(1, 50, "Rain"), (51, 80, "Sun"), (81, 100, "Fog")]


@pytest.mark.parametrize("text", ["50% off\n10% tithe\n5% tip", "Room 1\nRoom 2\nRoom 3", "> 5 left\n> 1 gone"])
def test_numbers_that_are_no_chances_stay_text(text):
    assert [row.name for row in only(text).rows] == text.splitlines()


def test_percentages_short_of_a_whole_are_pointed_out():
    assert "add up to 90, not 100" in read("Name,Chance\nA,50%\nB,30%\nC,10%", "t.csv").notes[-1]


@pytest.mark.parametrize(
    ("filename", "text"),
    [("t.csv", "Item,Cost\nRope,1\nLamp,2\nAxe,3"), ("t.md", "Item|Cost\n---|---\nRope|1\nLamp|2\nAxe|3")],
)
def test_a_column_that_happens_to_count_up_is_kept(filename, text):
    table = only(text, filename)
    assert [(row.name, *row.cells) for row in table.rows] == [("Rope", "1"), ("Lamp", "2"), ("Axe", "3")]


@pytest.mark.parametrize("gap", ["", "—"])
@pytest.mark.parametrize("header", ["Forest,Hills,Meeting", "Forest d6,Hills d6,Meeting"])
def test_columns_of_ranges_share_their_results(header, gap):
    forest, hills = read(f"{header}\n1-2,1-4,Wolf\n{gap},5,Goat\n3-6,{gap},Elk\n{gap},6,Bear", "t.csv").tables
    assert (forest.name, spans(forest)) == ("forest", [(1, 2, "Wolf"), (3, 6, "Elk")])
    assert (hills.name, spans(hills)) == ("hills", [(1, 4, "Wolf"), (5, 5, "Goat"), (6, 6, "Bear")])


def test_a_column_of_amounts_is_not_a_second_table():
    assert only("d6,Number,Meeting\n1-3,1-2,Wolves\n4-6,3-6,Rats", "t.csv").columns == ("Number", "Meeting")


def test_percentile_rows_from_zero():
    table = only("d100,Result\n00-49,Ant\n50-99,Bee", "t.csv")
    assert (table.die, spans(table)) == ("1d100-1", [(0, 49, "Ant"), (50, 99, "Bee")])


def test_an_unquoted_thousand_stays_one_number():
    assert only("d6,Gold\n1-3,5 gp\n4-6,1,500 gp", "t.csv").rows[1].name == "1,500 gp"


@pytest.mark.parametrize(
    ("filename", "text", "message"),
    [
        ("t.csv", "d6,Result\n1月3日,Ant\n4月6日,Bee", "line 2: “1月3日” is a date"),
        ("t.csv", "Name,Chance\nAnt,1 in 6\nBee,5 in 6", "line 2: the weight “1 in 6”"),
        ("t.txt", "- Orcs\n  - Angry\n  - Sad\n- Elves", "line 2: “Angry” is indented"),
        ("t.md", "- Orcs\n\t- Angry\n\t- Sad\n- Elves", "line 2: “Angry” is indented"),
    ],
)
def test_what_cannot_be_told_is_refused(filename, text, message):
    with pytest.raises(Refusal, match=message):
        read(text, filename)


@pytest.mark.parametrize("gap", ["", "—"])
@pytest.mark.parametrize("header", ["Meeting,Bog,Fen,Tor", "Meeting,Bog d2,Fen d6,Tor d6"])
@pytest.mark.parametrize("filename", ["t.csv", "t.md"])
def test_the_result_may_stand_before_its_ranges(filename, header, gap):
    text = f"{header}\nAnt,_,1-2,1-2\nBee,1,_,3\nCat,_,_,4-6\nDog,2,3-6,_".replace("_", gap)
    if filename == "t.md":
        text = "".join(f"|{line.replace(',', '|')}|\n" for line in text.splitlines())
    assert {table.name: spans(table) for table in read(text, filename).tables} == {
        "bog": [(1, 1, "Bee"), (2, 2, "Dog")],
        "fen": [(1, 2, "Ant"), (3, 6, "Dog")],
        "tor": ABC,
    }
