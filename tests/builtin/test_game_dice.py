"""Two games may each have a die of one name."""

import pytest

from rollkeep.api import Refusal
from rollkeep.testing import Playtest
from rollkeep_plugins import hoplomachus, uprising

UPRISING_BLACK = "skull+skull+skull"


@pytest.fixture
def table():
    with Playtest(hoplomachus, uprising, seed=0) as table:
        yield table


def set_up(table):
    table.do("/hoplomachus setup difficulty:chosen hero:Kira scion:Set boots:true")
    for line in ["click Enter the stats", "submit attack:1 black 1 green", "click List the piles", "submit"]:
        table.do(line)


def first_face(table, game):
    return table.context(game).pool("black")[0].labels()[0]


def test_a_die_is_defined_for_the_game_under_way(table):
    set_up(table)
    assert "belongs to Hoplomachus" in table.do("/dice define name:black faces:hit, hit").text
    assert (first_face(table, "hoplomachus"), first_face(table, "uprising")) == ("hit", UPRISING_BLACK)
    assert table.do("/dice pool dice:black").data["symbols"] == {"hit": 1}


def test_where_no_game_has_begun_a_die_is_rolled_as_the_named_games(table):
    table.do("/dice define name:black faces:hit, hit game:hoplomachus")
    assert "hit" not in table.do("/dice pool dice:black game:uprising").data["symbols"]
    assert "hit" not in table.do("click Roll again").data["symbols"]
    assert table.do("/dice list game:uprising").data["dice"]["black"][0] == UPRISING_BLACK


def test_one_games_redefinition_is_not_anothers(table):
    table.do("/dice define name:black faces:bolt, bolt game:uprising")
    with pytest.raises(Refusal, match="no faces yet"):
        first_face(table, "hoplomachus")
    table.do("/dice define name:black faces:hit, hit game:hoplomachus")
    table.do("/dice forget name:black game:uprising")
    set_up(table)
    assert (first_face(table, "hoplomachus"), first_face(table, "uprising")) == ("hit", UPRISING_BLACK)
    assert "is forgotten" in table.do("/dice forget name:black").text


def test_a_die_under_a_bare_name_serves_every_game_as_in_the_first_release(table):
    assert "Every game" in table.do("/dice define name:black faces:star, star").text
    assert (first_face(table, "hoplomachus"), first_face(table, "uprising")) == ("star", "star")
    table.do("/dice define name:black faces:hit, hit game:hoplomachus")
    assert (first_face(table, "hoplomachus"), first_face(table, "uprising")) == ("hit", "star")


def test_missing_faces_are_asked_for_once_on_a_server(table):
    set_up(table)
    for line in ["click Sport", "click Hero attacks", "click Enter the black die"]:
        table.do(line)
    assert "2 to 30 faces" in table.send("submit faces:hit").text
    for line in ["submit faces:hit, hit", "click Enter the green die"]:
        table.do(line)
    assert table.do("submit faces:2 hit, 2 hit").data["symbols"] == {"hit": 3}
    table.do("in elsewhere")
    set_up(table)
    table.do("click Sport")
    assert table.do("click Hero attacks").data["symbols"] == {"hit": 3}
    assert first_face(table, "uprising") == UPRISING_BLACK


def test_roll_and_post_know_a_die_with_symbols(table):
    table.do("/dice define name:amber faces:hit, hit")
    assert table.do("/roll 3 Amber").data["symbols"] == {"hit": 3}
    assert table.do("I swing: [[2 amber]]").data["results"] == ["2 hit"]
    assert "/dice pool dice:3 amber" in table.send("/roll 3 ambers to hit").text
    assert table.do("/roll 1d1 amber ring").data == {"totals": [1], "comment": "amber ring"}
