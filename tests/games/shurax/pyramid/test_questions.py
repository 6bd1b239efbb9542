"""What the Pyramid asks, of whom, and how often."""

import pytest

from rollkeep.testing import Playtest
from rollkeep_plugins import shurax
from rollkeep_plugins.shurax.rules.pyramid.crossroads import is_in_chamber


@pytest.mark.parametrize("heroes", [1, 6])
@pytest.mark.parametrize("kind", ["temple", "hall skill:explore", "crystal", "embalming", "vault"])
def test_an_ordinary_chamber_asks_a_player_at_most_one_thing(kind, heroes):
    """With the click on Forward, that makes two actions. A Boss, or a Temple's vault, is an event of its own."""
    with Playtest(shurax, seed=heroes) as table:
        for number in range(heroes):
            table.do(f"/party join hero:H{number}")
            table.do(f"/hero ranks hero:H{number} values:0 5 5 5 5 5 5 1 900 900")
        for _ in range(12):
            offered = table.do(f"/shurax chamber type:{kind}").choices
            offered.remove("Roll again")
            if is_in_chamber(table.context("shurax")):
                table.do(f"click {offered[0] if kind == 'temple' or offered[-1] == 'Lost' else offered[-1]}")
            assert not is_in_chamber(table.context("shurax"))


def test_a_temple_shows_each_ability_s_odds():
    with Playtest(shurax) as table:
        table.do("/party join hero:Kira")
        table.do("/hero ranks values:0 6 15 - 1 1 1")
        offered = table.do("/shurax chamber type:temple").choices
    assert offered[:2] == ["Attack · 0%", "Defend for Food · 60%"]
    assert offered[4:6] == ["First Mastery for Energy · 90%", "Second Mastery for Health"]


def test_a_dismissed_chamber_has_still_to_be_played():
    with Playtest(shurax) as table:
        table.do("/campaign start")
        table.do("/campaign set name:shurax.chambers value:2")
        table.do("/pyramid enter map:G1 E")
        (fight,) = [choice for choice in table.open_choices() if choice.then == "pyramid.fight"]
        assert table.do(f"/campaign dismiss choice:{fight.id}").choices == ["Play this Chamber", "Camp", "Exit", "Play"]
        assert table.do("click Play this Chamber").choices == ["Won", "Fled", "Lost", "Play"]


def test_nobody_sends_another_s_hero_into_a_vault():
    with Playtest(shurax) as table:
        for line in ("as bo", "/party join hero:Tam energy:5", "as ann", "/party join hero:Kira energy:5"):
            table.do(line)
        table.do("/shurax chamber type:vault", dice="d6=4")
        assert "Will Tam go into the vault, for 1 Energy Drain?" in table.do("click Tam").text
        table.do("as bo")
        assert "Nobody has agreed" in table.do("click No").text
        assert "Tam goes into the vault" in table.do("click Tam", dice="d6=1").text
