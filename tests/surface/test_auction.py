"""The game that docs/plugins.md builds is a sound one to copy."""

import pytest

from rollkeep.testing import Playtest
from tests.surface import tutorial

PLAYERS = ["ann", "bo", "cy", "di", "ed", "flo"]


def begin(table, players):
    joining = [line for player in players[1:] for line in (f"as {player}", "click Join")]
    for line in ["as ann", "/start game:auction", *joining, "as ann", "click Begin"]:
        table.do(line)


@pytest.fixture
def table():
    with Playtest(tutorial.auction, seed=1) as table:
        yield table


def auction_off(table, **bids):
    (sale,) = table.open_choices()
    answer = table.answer_at_random(sale)
    for player, bid in bids.items():
        table.do(f"as {player}")
        table.do("/play")
        answer = table.do(f"click {bid}")
    return answer


def test_everyone_who_joined_is_seated_and_sells(table):
    begin(table, PLAYERS)
    sellers = []
    for _ in PLAYERS:
        sellers += table.open_choices()[0].owners
        auction_off(table, **dict.fromkeys(PLAYERS, 0))
    assert sellers == PLAYERS


def test_only_bids_that_can_be_paid_are_offered(table):
    begin(table, ["ann", "bo", "cy"])
    auction_off(table, ann=4, bo=0, cy=0)
    auction_off(table, ann=0, bo=0, cy=6)
    auction_off(table)
    offered = {question.owners[0]: "".join(question.options) for question in table.open_choices()}
    assert offered == {"ann": "012", "bo": "0123456"}


def test_the_last_auction_names_the_winner(table):
    begin(table, ["ann", "bo"])
    auction_off(table, ann=2, bo=1)
    for _ in range(5):
        last = auction_off(table, ann=0, bo=1)
    assert "bo wins with 5 treasures.\n1) bo: 5 treasures\n2) ann: 1 treasure\n" in last.public
    assert table.open_choices() == []


def test_an_outsider_cannot_deal_again(table):
    begin(table, ["ann", "bo"])
    auction_off(table, ann=2, bo=1)
    before = table.context("auction").state, table.open_choices()
    table.do("as eve")
    lines = ["/start game:auction", "/start game:auction restart:true", "/auction begin", "click Begin", "click Join"]
    assert [line for line in lines if table.send(line).ok] == []
    assert (table.context("auction").state, table.open_choices()) == before


def test_an_abandoned_game_is_neither_asked_nor_shown_while_players_gather_for_the_next(table):
    begin(table, ["ann", "bo"])
    auction_off(table, ann=2, bo=1)
    table.do("/start game:auction restart:true")
    table.agree("ann")
    assert [question.options for question in table.open_choices()] == [["begin"]]
    assert "has won" not in table.do("/play").text
    table.do("click Begin")
    assert [(question.then, question.owners) for question in table.open_choices()] == [("sell", ["ann"])]
    assert not table.do("/play").data["ended"]


def test_it_fits_in_a_hundred_lines():
    assert len(tutorial.FILES["auction"].splitlines()) <= 100


test_the_pages_own_test_passes = tutorial.load("test_auction").test_a_game_ends
