"""What the rulebook says of its items, Traits and Legendary cards, in our own words, as a group might enter it.

The twelve items also have rules of their own, which transcripts/bazaar.txt plays.
"""

import pytest

from rollkeep.api import worded
from rollkeep.testing import Playtest
from rollkeep_plugins import shurax
from tests.games.shurax.overland.test_effects import BEGINNING, changes, do

PLAYED = {
    "Spice": ("Pay 1 Food to get +2 damage this turn.", "Pay 1 Food. If you do, get +2 Damage until end of turn."),
    "Potion": (
        "Restore 5 Health and remove all Conditions, or restore all Energy.",
        "Choose one: heal 5 Health and cure all conditions; heal all Energy.",
    ),
    "A Jar's curse": ("Roll 1d10. On a 1 or less, become Cursed.", "Roll 1d10. On 1 or less, become Cursed."),
    "A Trait's modifiers": ("+1 Second Mastery, -1 Attack", "Gain 1 Second Mastery. Lose 1 Attack."),
    "A Trait's last slot": ("+1 Energy rank", "Gain 1 Full Energy."),
    "A search": ("Gain 1 Kelm's Crystal Warglaive.", "Gain 1 Kelm's Crystal Warglaive."),
}
BY_HAND = {
    "Territory Map": "Place a tile that you pick on the map.",
    "Explozinator": "Against a Swarm or Horde, deal 1d4 Outlast damage.",
    "Spyglass": "Test Explore. If you pass, look at the Journey's Events.",
    "Supplies": "When an ally would die, test a Mastery to Revive them with 1 Health.",
    "Monocle": "Size Matters gives you no penalty.",
    "Gauntlet": "Your healing from items is 3 higher.",
    "Salve": "In an Arena, take 1 less Health damage from each source.",
    "Fez": "When you buy an item, you may spend 4 Energy to get two.",
    "Jar": "If you die, Revive with a quarter of your Vitals.",
    "Banner": "Suffer 3 Energy Drain to reroll an Occurrence die.",
}


@pytest.fixture
def table():
    with Playtest(shurax, seed=1) as playtest:
        do(playtest, *BEGINNING)
        yield playtest


def test_each_is_read_in_full_or_else_left_whole(table):
    ctx = table.context("shurax")
    readings = {
        words: ctx.read_effect(words) for words in (*(words for words, _ in PLAYED.values()), *BY_HAND.values())
    }
    assert {words: (worded(each.clauses), " ".join(each.by_hand)) for words, each in readings.items()} == {
        **{words: (meaning, "") for words, meaning in PLAYED.values()},
        **{words: ("", words) for words in BY_HAND.values()},
    }


def test_a_text_that_is_entered_for_a_new_item_does_not_play_beside_its_rule(table):
    do(table, f"/cards set game:shurax kind:item name:Enhanced Potion field:text value:{PLAYED['Potion'][0]}")
    do(table, "/party give item:Enhanced Potion hero:Kira", "/shurax bazaar use item:Potion")
    assert changes(table, "click All Energy") == {"Kira energy": 6}
    assert not table.context("shurax").running()


def test_a_legendary_item_is_found_by_name_only_once(table):
    assert changes(table, f"/effect words:{PLAYED['A search'][0]}") == {}
    assert "is owned already" in table.do(f"/effect words:{PLAYED['A search'][0]}").text
    assert table.context("shurax").party.hero("Kira").items == {"Kelm's Crystal Warglaive": 1}
