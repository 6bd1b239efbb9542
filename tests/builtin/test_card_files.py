"""Deck lists and card sheets as people have them. All the cards are made up."""

import io
from collections import Counter
from contextlib import suppress
from datetime import datetime

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollkeep.card_files.decks import read_deck_file
from rollkeep.model.values import File
from rollkeep.testing import Playtest
from rollkeep_tables.errors import Refusal

LONG = "4 Awl\n4 Bow\n2 Cap\n1 Drum\n3 Egg\n"
IN_LONG = {"Awl": 4, "Bow": 4, "Cap": 2, "Drum": 1, "Egg": 3}


@pytest.fixture
def table():
    with Playtest() as table:
        yield table


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def readings(content, name="deck.txt"):
    data = content if isinstance(content, bytes) else content.encode()
    return [Counter(reading.cards) for reading in read_deck_file(File(name, data))]


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("Awl\n2x Bow\nCap (3)\n2 of Clubs\n#1 Fan", {"Awl": 1, "Bow": 2, "Cap": 3, "2 of Clubs": 1, "#1 Fan": 1}),
        (LONG, IN_LONG),
        ("Trap (2)\n2x Net", {"Trap": 2, "Net": 2}),
        ("###Pets (2)\n* 2x [Cat](https://example.org/1) _(Core)_ ●", {"Cat": 2}),
        ("Pets: 3\n2x Cat\n1x Dog\n\n// Gear\n2x Net\nTotal Cards: 5", {"Cat": 2, "Dog": 1, "Net": 2}),
        ("Pets (3)\n2x Cat ●●\n1x Dog\n[Gear]\n- 2x Net", {"Cat": 2, "Dog": 1, "Net": 2}),
        ("Deck\n" + LONG.replace("\n", " (AB1) 27 *F*\n"), IN_LONG),
        (LONG.replace("\n", " (331)\n"), IN_LONG),
        ("2x Ward (1)\n1x Ward (3)", {"Ward (1)": 2, "Ward (3)": 1}),
        (
            "### Mine\n# Class: Cook\n#\n# 2x (1) Pan\n# 1x (3) Pot\n# 2x (4) Wok\nAAEC==",
            {"Pan": 2, "Pot": 1, "Wok": 2},
        ),
        ("2xAwl\nx3 Bow\n1x Cap # my best\n1x Up // Down", {"Awl": 2, "Bow": 3, "Cap": 1, "Up // Down": 1}),
        ("2x Awl, Trap (2), 1x Bow, 1x Cap", {"Awl": 2, "Trap": 2, "Bow": 1, "Cap": 1}),
        ("Room 1\nRoom 2\nHall 1", {"Room 1": 1, "Room 2": 1, "Hall 1": 1}),
        ("Awl\nBow\nDeed, Title\nCap", {"Awl": 1, "Bow": 1, "Deed, Title": 1, "Cap": 1}),
        ("1x Gem (red) 2\n1x Gem (blue) 2", {"Gem (red) 2": 1, "Gem (blue) 2": 1}),
        (LONG.replace("\n", " (Set1 #93)\n"), IN_LONG),
        (LONG.replace("\n", " (ab1) 9 *F* [Tools]\n"), IN_LONG),
        ("[metadata]\nName=Mine\n[Main]\n" + LONG.replace("\n", "|AB1|2\n"), IN_LONG),
        (LONG + "85 Gem\n\n1 Boss", IN_LONG | {"Gem": 85, "Boss": 1}),
        ("# Mine\n\n| Name | Qty |\n|---|--:|\n| Oat | 2 |\n| Rye | 1 |", {"Oat": 2, "Rye": 1}),
        ("Mine\n\nCrop\tQty\nOat\t2\nRye\t1", {"Oat": 2, "Rye": 1}),
        ("Name\nOat, Wild\nRye", {"Oat, Wild": 1, "Rye": 1}),
        ("Name\tQty\nOat\t5\nRye\t0\nOat\t1\nTotal\t6", {"Oat": 6}),
    ],
)
def test_a_list_with_one_reading(text, cards):
    assert readings(text) == [cards]


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("4 Awl\n2 Bow", {"Awl": 4, "Bow": 2}, {"4 Awl": 1, "2 Bow": 1}),
        ("2 Awl\n3 Bow (118)", {"Awl": 2, "Bow": 3}, {"2 Awl": 1, "3 Bow (118)": 1}),
        ("Pets (3)\n2x Cat\n1x Dog\n\n3 in all", {"Cat": 2, "Dog": 1}, {"Cat": 2, "Dog": 1, "3 in all": 1}),
        ("Awl\t4\nBow\t2", {"Awl": 4, "Bow": 2}, {"Awl 4": 1, "Bow 2": 1}),
        ("4 Awl, 2 Bow", {"Awl": 4, "Bow": 2}, {"4 Awl": 1, "2 Bow": 1}),
        ("Awl: 4\nBow: 2", {"Awl": 4, "Bow": 2}, {"Awl: 4": 1, "Bow: 2": 1}),
        (LONG + "\nSideboard\n2 Fan", IN_LONG, IN_LONG | {"Fan": 2}),
        (LONG + "SB: 2 Fan", IN_LONG, IN_LONG | {"Fan": 2}),
        (LONG + "30 Gem\n\n2 Fan", IN_LONG | {"Gem": 30}, IN_LONG | {"Gem": 30, "Fan": 2}),
        ("My best\n" + LONG, IN_LONG, IN_LONG | {"My best": 1}),
    ],
)
def test_a_list_with_two(text, first, second):
    assert readings(text) == [first, second]


def test_numbered_lines_and_amounts_are_never_taken_for_copies_unasked():
    for lines in ([f"{n} {name}" for n, name in enumerate("ABCDEFG", 1)], ["1 Gold", "1 Gold", *["5 Gold"] * 4]):
        assert readings("\n".join(lines))[-1] == Counter(lines)
    assert readings("500 Gold\n1000 Gold") == [{"500 Gold": 1, "1000 Gold": 1}]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Count;Card Name;Set\n2;Oat, Wild;A\n1;Rye;B", [{"Oat, Wild": 2, "Rye": 1}]),
        ("Oat,5\nRye,3", [{"Oat": 5, "Rye": 3}, {"Oat": 1, "Rye": 1}]),
        ("name,number\nOat,5\nRye,3", [{"Oat": 5, "Rye": 3}, {"Oat": 1, "Rye": 1}]),
        ("Name,# of Copies\nOat,2", [{"Oat": 2}]),
        ("Name,Number of cards\nOat,２", [{"Oat": 2}]),
        ("Name,Qty owned\nOat,2", [{"Oat": 2}, {"Oat": 1}]),
        ("Name,Qty,Count\nOat,2,7", [{"Oat": 2}, {"Oat": 7}]),
        ("Qty,Name\n2,Oat, Wild", [{"Oat, Wild": 2}]),
        ("Name,Qty,Board\nOat,2,main\nRye,1,side", [{"Oat": 2}, {"Oat": 2, "Rye": 1}]),
        ("Oat\n2x Rye", [{"Oat": 1, "Rye": 2}]),
        ("Crop,Qty\nOat,2\nRye,1", [{"Oat": 2, "Rye": 1}]),
        (
            workbook(A=[["Name", "Qty"], ["Oat", 2]], B=[["Name"], ["Rye"]]),
            [{"Oat": 2, "Rye": 1}, {"Oat": 2}, {"Rye": 1}],
        ),
    ],
    ids=range(12),
)
def test_a_sheet_as_a_deck(content, expected):
    assert readings(content, "deck.csv") == expected


def test_a_quantity_that_is_no_number_is_refused_by_its_row():
    with pytest.raises(Refusal, match="line 3: the number of copies must be a whole number, not “two”"):
        readings("name,qty\nOat,1\nRye,two", "deck.csv")


def test_a_sheet_with_no_column_of_copies_says_so():
    [reading] = read_deck_file(File("deck.csv", b"name,stock\nOat,3"))
    assert (reading.cards, "each row is one card" in reading.notes[0]) == (["Oat"], True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[\n {"name": "Awl"}\n]', "is JSON"),
        ('{"ObjectStates": []}', "is a Tabletop Simulator file"),
        ('<?xml version="1.0"?>\n<Deck>\n</Deck>', "is XML"),
        ("Awl,gear,4\nBow,gear,2\nCap,hat,1", "line 1 looks like a card, and I find no headings"),
    ],
)
def test_what_is_no_list_of_cards_is_refused_with_its_cause(table, write, text, cause):
    assert cause in table.send(f"/deck create name:d file:{write('cards.csv', text)}").text
    assert cause in load(table, write, text).text


@settings(max_examples=150, derandomize=True)
@given(st.text("12 x#/:,()\n\tAS-", max_size=30), st.sampled_from(["a.txt", "a.csv"]))
def test_any_file_gives_cards_or_a_refusal(text, name):
    with suppress(Refusal):
        found = readings(text, name)
        assert found
        assert all(0 < cards.total() <= 1_000 for cards in found)


def test_no_deck_is_made_until_a_reading_is_picked(table, write):
    path = write("kit.txt", "4 Awl\n2 Bow")
    asked = table.send(f"/deck create name:kit each:2x Coin file:{path}")
    assert (asked.ok, asked.choices) == (False, ["Reading 1: 6 cards", "Reading 2: 2 cards"])
    made = table.do("click Reading 1: 6 cards").text
    assert "Awl ×4, Bow ×2" in made
    assert "starts with Coin ×2" in made


def load(table, write, content, name="cards.csv", more=""):
    return table.send(f"/cards import game:plain {more} file:{write(name, content)}")


def fields(table, name):
    return table.do(f"/cards show name:{name}").data["fields"]


def test_a_deck_from_the_library(table, write):
    assert "no cards yet" in table.send("/deck create name:a library:plain").text
    load(table, write, "kind,name,Quantity\ncrop,Oat,3\ncrop,Rye,\ntool,Hoe,2\n")
    assert "has 6 cards" in table.do("/deck create name:a library:plain").text
    assert "Oat ×3, Rye\n" in table.do("/deck create name:b library:plain kind:crops").text


def test_a_side_sheet_and_a_total_are_skipped_and_named(table, write):
    book = workbook(Gear=[["Name", "Cost"], ["Awl", 1], ["Total:", 1]], Sums=[["Name", "All", "All"], ["Wood", 2, 4]])
    answer = load(table, write, book, "box.xlsx")
    assert (answer.data["added"], answer.data["skipped"]) == (1, 1)
    assert "Skipped the sheet “Sums”" in answer.text
    assert "“Total:” looks like a sum" in answer.text


def test_a_side_sheet_does_not_stop_the_question_of_names(table, write):
    book = workbook(Omens=[["Omen"], ["Crow"], ["Owl"]], Sums=[["Name", "All", "All"], ["Wood", 2, 4]])
    assert "Omen" in load(table, write, book, "box.xlsx").choices
    assert table.do("click Omen").data["added"] == 2


def test_the_column_of_names_is_picked_and_holds_through_the_next_question(table, write):
    asked = load(table, write, "id,omen,prize\n1,Crow,2\n2,Owl,3\n")
    assert (asked.ok, asked.choices[0]) == (False, "omen")
    assert table.do("click omen").data["added"] == 2
    assert not load(table, write, "id,omen,prize\n1,Crow,5\n", more="names:Omen").ok
    table.do("click Replace")
    assert fields(table, "Crow") == {"id": 1, "prize": 5}


def test_what_the_spreadsheet_spoiled_is_left_blank_and_pointed_out(table, write):
    day = datetime(2026, 1, 3)
    rows = [["Name", "Cost", "Text", "Reach", "Released"], ["Awl", "=1+1", "#NAME?", day, day]]
    answer = load(table, write, workbook(Gear=rows), "box.xlsx")
    for said in ("no saved value are read as blank, the first in row 2", "gave #NAME?", "holds the date 2026-01-03"):
        assert said in answer.text
    assert fields(table, "Awl") == {"Released": "2026-01-03"}
    assert "looks like a date, 3-Jan" in load(table, write, "name,reach\nBow,3-Jan\n").text
