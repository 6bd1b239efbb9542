"""Actions and their shortcuts, the one way to begin, the ranking, and upgrades of a whole campaign."""

import json
from functools import partial
from itertools import pairwise

import pytest

from rollkeep.api import Ranking
from rollkeep.engine.journal.undo_data import undo_data
from rollkeep.model.orders import Order
from rollkeep.testing import Playtest
from rollkeep_storage import campaigns, journal
from rollkeep_storage.campaigns import Document
from tests.core import market


def do(table, *lines):
    return [table.do(line) for line in lines][-1]


@pytest.fixture
def table():
    with Playtest(market, seed=0) as table:
        do(table, "as ann", "/start game:market", "as bo", "click Join", "as ann", "click Begin")
        yield table


def documents(table):
    tx = table._tx()
    return campaigns.documents(tx.db, tx.campaign.id)


def test_only_legal_actions_have_buttons(table):
    assert table.do("/pending").choices == ["Buy Bread", "Buy Wine", "Pass"]
    assert table.do("click Buy Wine").choices[:3] == ["Buy Bread", "Trade", "Pass"]


def test_a_shortcut_is_refused_with_its_actions_reason(table):
    assert table.send("/market buy ware:Horse").text == "Horse costs 9."
    assert table.send("/market sell count:1").text == "You do not have 1 to sell."
    assert "That cannot be done now" in table.send("/market buy ware:Moon").text
    table.do("as bo")
    for ware in ("Bread", "Horse"):
        assert "for ann to answer" in table.send(f"/market buy ware:{ware}").text


def test_a_shortcut_goes_through_a_sub_menu_as_the_taps_do(table):
    do(table, "click Buy Bread", "click Buy Bread")
    assert "What do you sell?" in table.do("click Trade").text
    assert "ann sells 2." in table.do("click Sell 2").text
    by_taps = table.context("market").state
    do(table, "click Buy Bread", "click Buy Bread")
    assert "ann sells 2." in table.do("/market sell count:2").text
    assert table.context("market").state == by_taps


def test_a_shortcut_that_goes_round_its_question_fails_a_test(table):
    with pytest.raises(TypeError, match="went round its question"):
        table.send("/market steal")


def test_a_correction_is_marked_in_the_reply_and_the_log(table):
    assert "as a correction" in table.do("/market coins value:9").text
    assert "✏️ ann has 9 coins." in table.do("/log").text
    assert "✏️ correction" in table.do("click Every event").text
    assert "as a correction" not in table.do("/market buy ware:Horse").text


def test_the_board_is_a_choice_at_set_up(table):
    assert table.context("market").keeps_board
    do(table, "in other", "/start game:market", "click Begin, with the board on our table")
    assert not table.context("market").keeps_board


def test_a_set_up_command_may_go_on_with_the_game_that_is_here(table):
    do(table, "in other", "/market setup", "click Buy Bread", "/market take-over")
    ctx = table.context("market")
    assert (ctx.keeps_board, list(ctx.state.goods.values())) == (True, [1])


def test_a_set_up_command_begins_the_channels_game(table):
    assert "Market is under way here" in table.send("/market setup").text
    do(table, "in other", "/market setup")
    assert table.do("/play").data["game"] == "market"
    assert not table.context("market").keeps_board
    assert "takes no more players" in (table.do("as bo") and table.send("/campaign join")).text


def test_the_ranking_ends_the_game(table):
    do(table, "click Buy Bread", "click Pass", "as bo", "click Buy Wine", "click Pass", "as ann", "click Pass")
    ended = do(table, "as bo", "click Pass")
    assert "ann wins with 1 good, on the tie-break.\n1) ann: 1 good\n2) bo: 1 good" in ended.text
    assert ended.data["ranking"] == [["ann"], ["bo"]]
    panel = table.do("/play")
    assert panel.data["ended"]
    assert "ann wins" in panel.text


def test_those_who_tie_share_a_place():
    ranking = Ranking.by_score({"Red": 5, "Blue": 5, "Green": 2}, "VP")
    assert ranking.headline == "Red and Blue share the win with 5 VP."
    assert ranking.lines == ["1) Red and Blue: 5 VP", "3) Green: 2 VP"]
    close = Ranking.by_score({"Red": (5, 1), "Blue": (5, 2)}, "VP", tie_break="most coins")
    assert close.headline == "Blue wins with 5 VP, on the tie-break (most coins)."
    assert Ranking.of_sides([], ["Red"]).headline == "The game is lost."
    assert Ranking(()).headline == ""


def test_each_player_picks_from_options_of_their_own(table):
    assert "A2" not in table.do("/market draft").text
    assert "A1" not in table.do("click A1").public
    assert "Picked: A1, A2." in do(table, "as bo", "/play", "click A2").text


def as_first_version(document):
    body = document.body.replace('"coins"', '"purses"').replace("market.turn", "market.move")
    return Document(1 if "purses" in body else document.version, body)


@pytest.fixture
def old(table):
    """As the game's first version left it after two purchases, each with its patches for undo."""
    versions, events = [documents(table)], []
    for _ in range(2):
        events.append(table.do("click Buy Bread").event)
        versions.append(documents(table))
    versions = [{name: as_first_version(saved[name]) for name in ("state/market", "choices")} for saved in versions]
    where = {"campaign": table._tx().campaign.id}
    for event, (before, after) in zip(events, pairwise(versions), strict=True):
        for name, entry in json.loads(undo_data(before, after)).items():
            table._store.commit(partial(journal.set_undo, **where, number=event, name=name, entry=entry))
    for name, document in versions[-1].items():
        table._store.commit(partial(campaigns.put_document, **where, name=name, document=document))


def test_an_upgrade_keeps_posted_buttons_and_is_stored_with_the_next_change(table, old):
    stored = documents(table)
    table.do("/roll 1d6")
    assert documents(table) == stored
    assert "ann buys Bread." in table.do("click Buy Bread").text
    assert "purses" not in json.dumps(documents(table))
    assert "market.move" not in json.dumps(documents(table))


@pytest.mark.parametrize("between", [[], ["click Buy Bread", "/undo"], ["as bo", "/campaign leave", "as ann"]])
def test_undo_works_across_an_upgrade(table, old, between):
    do(table, "/campaign status", *between)
    for coins in (2, 3):
        assert table.context("market").state.coins[1] == coins
        table.do("/undo")
    assert table.context("market").state.coins[1] == 4
    assert "ann buys Wine." in do(table, "/pending", "click Buy Wine").text


def test_a_game_knows_while_its_players_gather(table):
    do(table, "in other", "/start game:market")
    assert table.context("market").in_lobby
    table.do("click Begin")
    assert not table.context("market").in_lobby


def test_a_standing_order_outlives_the_renaming_of_its_step(table):
    tx = table._tx()
    tx.campaign.member(2).orders = [Order("pick", "Pass (to “Your turn.”)", "market:market.move:", "pass")]
    table._store.commit(*tx.campaign.writes())
    assert "bo answers by standing order: Pass" in table.do("click Pass").text
