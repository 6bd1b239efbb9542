"""A card's number that varies is kept as typed, and asked for each time."""

import pytest

from rollkeep.model.cards import CardKind, card_from
from rollkeep.model.replies import Field
from rollkeep.testing import Playtest
from tests.core import test_card_library
from tests.core.test_card_library import BEAST

HYDRA = "hydra,Hydra,,,1,1,1,1,1,-\n"
HEADER = "kind,name,health,pace,head0,head1,head2,head3,head4,head5\n"


@pytest.fixture
def zoo():
    with Playtest(test_card_library, seed=1) as table:
        yield table


@pytest.fixture
def load(zoo, tmp_path):
    def send(rows):
        (tmp_path / "cards.csv").write_text(HEADER + rows, encoding="utf-8")
        return zoo.do(f"/cards import game:zoo file:{tmp_path / 'cards.csv'}")

    return send


@pytest.mark.parametrize("words", ["X", "*", "-", "2 per Hero", "6-Strength", "Strength", "1d6", "3+", "1-3", "?"])
def test_the_words_are_kept_shown_and_never_taken_for_a_number(zoo, load, words):
    answer = load(f"beast,Ghoul,{words},slow\n")
    assert (answer.data["added"], answer.data["skipped"]) == (1, 0)
    assert f"Health “{words}”" in answer.text
    assert f"Ghoul · Health {words} · Pace slow" in zoo.do("/zoo meet name:Ghoul").public
    card = zoo.context("zoo").cards.get(BEAST, "Ghoul")
    assert (card.fields, card.varying) == ({"pace": "slow"}, {"health": words})


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_an_export_has_them_unchanged(zoo, load, tmp_path, format):
    load("beast,Ghoul,6-Strength,Hobbling\n" + HYDRA)
    ((name, data),) = zoo.do(f"/cards export game:zoo format:{format}").files.items()
    (tmp_path / name).write_bytes(data)
    with Playtest(test_card_library) as other:
        other.do(f"/cards import game:zoo file:{tmp_path / name}")
        assert other.do("/cards show name:Ghoul").data["fields"] == {"health": "6-Strength", "pace": "Hobbling"}
        assert other.do("/cards show name:Hydra").data["fields"]["head5"] == "-"


@pytest.mark.parametrize("cells", ["1O,", "l2,", "4q,", "3.5,", "1 2,", "o,", "four,", "100,", "2026-01-03,", "4,slwo"])
def test_a_slip_is_pointed_out(load, cells):
    answer = load(f"beast,Ghoul,{cells}\n")
    assert (answer.data["added"], answer.data["skipped"]) == (0, 1)
    assert "must be" in answer.text


def test_a_dash_is_0_but_for_a_cost_or_where_0_is_not_allowed():
    fields = [Field("light", "Light", low=0), Field("cost", "Cost", low=0), Field("health", "Health", low=1)]
    card = card_from(CardKind("gear", fields), "Lamp", {"light": "—", "cost": "-", "health": "-"})
    assert (card.fields, list(card.varying)) == ({"light": 0}, ["cost", "health"])


def test_play_asks_each_time_and_the_library_keeps_the_words(zoo, load):
    assert "Head 5 “-” counts as 0: Hydra." in load("beast,Ghoul,2 per Hero,slow\n" + HYDRA).text
    for health in (4, 6):
        assert "Ghoul has Health “2 per Hero”." in zoo.do("/zoo pit one:Ghoul").text
        zoo.do("click Enter it for this time")
        assert not zoo.send("submit health:X").ok
        assert f"{health} against 5." in zoo.do(f"submit health:{health}").text
    assert zoo.do("/cards show name:Ghoul").data["fields"]["health"] == "2 per Hero"


def test_a_form_takes_the_words_and_a_hidden_cards_stay_hidden(zoo, load):
    load(HYDRA)
    answers = [zoo.do("/zoo pit one:Ghoul secretly:true"), zoo.do("click Enter Ghoul")]
    assert "If it varies, write X." in zoo.send("submit health:lots").text
    answers += map(zoo.do, ["submit health:2 per Hero", "click Enter it for this time", "submit health:8"])
    assert "8 against 5." in answers[-1].text
    zoo.do("as bo")
    seen = "".join([*(each.public for each in answers), zoo.do("/pending").text, zoo.do("/log").text])
    assert "Ghoul" not in seen
    assert "per Hero" not in seen + zoo.do("/cards show name:Ghoul").text


def test_setting_one_says_how_it_was_taken(zoo):
    assert "“X” varies, so play asks" in zoo.do("/cards set name:Ghoul field:health value:X").text
    assert "It was: X" in zoo.do("/cards set name:Ghoul field:health value:3").text
