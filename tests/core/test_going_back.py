"""Going back over whole turns, taking that back, and what is no event."""

import json

import pytest

from rollkeep.records.verify import verify
from rollkeep.testing import Playtest
from rollkeep_storage import campaigns
from tests.core import market


def do(table, *lines):
    return [table.do(line) for line in lines][-1]


def documents(table):
    tx = table._tx()
    return campaigns.documents(tx.db, tx.campaign.id)


def verifies(table):
    return not verify(json.loads(table.do("/campaign export").files["campaign.json"])).faults


@pytest.fixture
def table():
    with Playtest(market, seed=0) as table:
        do(table, "as ann", "/start game:market", "as bo", "click Join", "as ann", "click Begin")
        yield table


def test_going_back_is_three_taps_and_one_consent(table):
    do(table, "click Buy Bread", "click Pass")
    at_the_start = documents(table)
    do(table, "as bo", "click Buy Wine", "/roll 1d6", "click Pass", "as ann", "click Buy Wine")
    latest = documents(table)
    assert do(table, "/play", "click Go back").choices == [
        "Undo the last step",
        "Turn 3, ann",
        "Turn 2, bo",
        "Turn 1, ann",
    ]
    asked = table.do("click Turn 2, bo").public
    assert all(
        words in asked
        for words in (
            "the start of “Turn 2, bo”",
            "4 events",
            "bo buys Wine.",
            "1d6",
            "1 die was rolled",
            "ann buys Wine.",
        )
    )
    assert "4 events are undone." in table.agree("bo").text
    assert documents(table) == at_the_start
    assert do(table, "/log", "click Every event").text.count("undone by") == 4
    assert verifies(table)
    table.do("/redo")
    assert "4 events stand again" in table.agree("bo").text
    assert documents(table) == latest
    assert "undone by" not in do(table, "/log", "click Every event").text
    assert verifies(table)
    assert "It was this: ann buys Wine." in table.do("/undo").text


def test_a_redo_lasts_until_something_changes(table):
    do(table, "click Buy Bread", "/undo", "/roll 1d6")
    assert "stands again" in table.do("/redo").text
    assert not table.send("/redo").ok
    do(table, "click Buy Bread", "/undo", "click Buy Wine")
    assert "the game has changed since" in table.send("/redo").text


def test_a_gm_sees_what_it_cancels_first(table):
    table.do("/campaign start")
    event = table.agree("bo").event
    do(table, "click Buy Bread", "click Buy Wine")
    assert "That cancels 2 events" in table.do(f"/undo to:{event}").text
    assert table.do("click Agree").data["undone"] == event + 1


def test_moving_about_in_a_menu_is_no_event(table):
    first = do(table, "click Buy Bread").event
    before = documents(table)
    table.do("click Buy Bread")
    for line in ("click Trade", "click Back", "click Trade"):
        assert table.do(line).event is None
    table.restart()
    assert table.do("click Sell 2").event == first + 2
    assert "(private)" not in do(table, "/log", "click Every event").text
    do(table, "/undo", "/undo")
    assert {name: each for name, each in documents(table).items() if name != "procedures"} == before


def test_a_closed_sub_menus_buttons_never_answer_a_later_one(table):
    do(table, "click Buy Bread", "click Buy Bread", "click Trade")
    first = table.open_choices()[-1].id
    do(table, "click Back", "click Trade")
    assert table.open_choices()[-1].id != first
