from fractions import Fraction

import pytest

from rollkeep.testing import Playtest
from rollkeep_plugins import shurax


@pytest.fixture
def table():
    with Playtest(shurax) as playtest:
        yield playtest


def odds(table, name):
    outcomes = table.do(f"/table odds name:shurax/{name}").data["outcomes"]
    return {result: Fraction(chance) for result, chance in outcomes.items()}


def test_the_bamf_rings_have_odds_only_with_the_living_card_deck(table):
    assert "Bamf Rings" not in odds(table, "treasure")
    assert odds(table, "treasure")["Genie Lamp"] == Fraction(1, 9)
    table.do("/campaign set name:shurax.living_cards value:true")
    assert odds(table, "treasure")["Bamf Rings"] == Fraction(1, 10)


def test_a_dead_ally_leaves_its_share_to_the_other_allies(table):
    assert odds(table, "legendary")["Astonal"] == Fraction(3, 40)
    table.do("/party give item:Kriq'itt")
    table.do("/shurax ally dies")
    after = odds(table, "legendary")
    assert "Kriq'itt" not in after
    assert (after["Astonal"], after["The Rage Shard"]) == (Fraction(1, 10), Fraction(7, 60))
