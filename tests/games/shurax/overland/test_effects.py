"""The words on Circumstances, Events, items and a group's own tables."""

import re
from pathlib import Path

import pytest

from rollkeep.testing import Playtest
from rollkeep_plugins import shurax
from rollkeep_plugins.shurax.rules.world import land

DOC = Path(__file__).parents[4] / "docs/games/shurax.md"
BEGINNING = """
as ann
/party join hero:Kira health:10 energy:6
/hero ranks values:4 2 5 2 5 4 3 2
/hero damage amount:3
/hero drain amount:2
/campaign set name:shurax.camp_healing value:0
as bo
/party join hero:Tam health:8 energy:4
/hero ranks values:3 3 2 2 4 4 6 1
as ann
/party adjust name:gold by:10
/party adjust name:food by:9
/shurax begin
""".strip().splitlines()
MANUAL = {
    "+3 Gold": ("", {"gold": 13}),
    "-1d4 Food": ("d4=3", {"food": 6}),
    "+1 Platinum": ("", {"platinum": 1}),
    "+2 Crystals": ("", {"ravager crystals": 2}),
    "-2 Health": ("", {"Kira health": 5, "Tam health": 6}),
    "+1 Energy": ("", {"Kira energy": 5}),
    "3 Energy Drain": ("", {"Kira energy": 1, "Tam energy": 1}),
    "+1 Attack": ("", {"Kira attack": 5, "Tam attack": 4}),
    "item": ("d6=1", {"items": ["Poultice"]}),
    "treasure": ("d10=2", {"items": ["Lunar Blade"]}),
    "legendary": ("d10=9 d4=1", {"items": ["Feilo the Giant"]}),
    "wander": ("d6=1", {"at": "M12"}),
    "roam": ("d6=3 d6=1", {"at": "M10"}),
    "fight Scarabs!": ("", {"fights": ["Scarabs!"]}),
    "boss Phoenix": ("", {"fights": ["Phoenix"], "bosses": ["Phoenix"]}),
    "none": ("", {}),
    "Raise 2 Health": ("", {"Kira health": 9, "Tam health": 10}),
    "Take 9 Nonlethal damage": ("", {"Kira health": 1, "Tam health": 1}),
    "+1 Health rank": ("", {"Kira health": 8, "Tam health": 9}),
    "Gain a random Treasure": ("d10=3", {"items": ["Genie Lamp"]}),
    "Gain a Spyglass": ("", {"items": ["Spyglass"]}),
    "Test Explore. Those who fail suffer 2 Drain": ("d10=4 d10=5", {"Tam energy": 2}),
    "+2 Navigate this turn": ("", {"Kira's bonus": 2}),
}
OTHERS = {
    "2 Health; 3 Gold; -1 drain": ("", {"Kira health": 9, "gold": 13, "Kira energy": 3, "Tam energy": 3}),
    "fight Dune Stalker; -1 Gold": ("", {"fights": ["Dune Stalker"], "gold": 9}),
    "+1 Gold; fight dune stalker": ("", {"fights": ["Dune Stalker"], "gold": 11}),
    "Gain the Spyglass": ("", {"items": ["Spyglass"]}),
    "Gain The Rage Shard": ("", {"items": ["The Rage Shard"]}),
    "Take 2 Corrosive damage": ("", {}),
    "fight or flee": ("", {}),
    "Gain 3 Gold. In a Remnant, gain 5 instead.": ("", {}),
    "Fight Scarabs with 2 more Outlast.": ("", {}),
}


@pytest.fixture
def table():
    with Playtest(shurax, seed=1) as playtest:
        do(playtest, *BEGINNING)
        yield playtest


def do(table, *lines):
    return [table.do(line) for line in lines][-1]


def facts(table):
    ctx = table.context("shurax")
    return {
        **{name: ctx.party[name] for name in ("gold", "food", "platinum", "ravager crystals")},
        **{f"{hero} {stat}": hero[stat] for hero in ctx.party.heroes for stat in ("health", "energy", "attack")},
        "Kira's bonus": ctx.modifier("navigate", "Kira"),
        "items": list(ctx.party.items),
        "at": land.party_hex(ctx),
        "fights": [battle.title for battle in ctx.state.combat.owed],
        "bosses": ctx.state.bosses.facing,
    }


def changes(table, line, dice=""):
    before = facts(table)
    table.do(line, dice=dice)
    return {name: value for name, value in facts(table).items() if value != before[name]}


def draw(table, field, words):
    do(table, f"/cards set game:shurax kind:circumstance name:Omen field:{field} value:{words}")
    table.do("/play")
    table.do("click Camp", dice=" ".join(["d10=9 d10=9 d10=2"] * 2) + " d6=2")
    table.do("click Name the card")


def test_the_manual_has_no_other_words():
    section = DOC.read_text().split("### Cards that play themselves\n")[1].split("\n#")[0]
    rows = re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)
    assert {example for row in rows for example in re.findall("`(.*?)`", row)} == set(MANUAL)


@pytest.mark.parametrize("words", [*MANUAL, *OTHERS])
def test_a_circumstances_effects(table, words):
    dice, changed = (MANUAL | OTHERS)[words]
    draw(table, "effects", words)
    assert changes(table, "click Omen", dice) == changed
    assert table.context("shurax").running("words.wait") == (words in OTHERS and not changed)


def test_a_circumstance_plays_its_text_and_offers_a_choice_to_the_party(table):
    draw(table, "text", "The wind drops. Choose one: gain 2 Food; or heal 1 Health.")
    do(table, "click Omen", "click Done")
    assert changes(table, "click Gain 2 Food") == {"food": 11}


def test_a_bonus_for_the_turn_shows_in_the_odds_and_ends_with_the_turn(table):
    assert "Normal: up to 4 · 70%" in table.do("/play").choices
    table.do("/effect words:+4 Navigate this turn")
    assert "Normal: up to 4 · 94%" in table.do("/play").choices
    do(table, "click Camp", "click Done", "click End the Villain phase")
    assert table.context("shurax").modifier("navigate", "Kira") == 0


@pytest.mark.parametrize(("heals", "changed"), [(0, {"Kira health": 9, "Kira energy": 6}), (1, {"Kira health": 8})])
def test_an_item_plays_its_text_unless_its_figures_heal(table, heals, changed):
    for field, value in {"heals_energy": 0, "heals_health": heals, "text": "Heal 2 Health and 2 Energy."}.items():
        table.do(f"/cards set game:shurax kind:item name:Tonic field:{field} value:{value}")
    do(table, "/party give item:Tonic hero:Kira", "/play", "click My hero")
    if not heals:
        table.do("click Use an item")
    assert changes(table, "click Use an item" if heals else "click Yes") == changed


def test_a_treasure_gives_no_rank_each_time_that_it_is_used(table):
    table.do("/cards set game:shurax kind:treasure name:Lunar Blade field:text value:+1 Attack")
    do(table, "/party give item:Lunar Blade hero:Kira", "/play", "click My hero")
    assert changes(table, "click Use an item") == {}


def test_a_fight_that_no_card_calls_for_takes_the_others_word(table):
    assert changes(table, "/effect words:Fight Scarabs!") == {}
    table.do("as bo")
    assert changes(table, "click Yes") == {"fights": ["Scarabs!"]}


@pytest.mark.parametrize("line", ["/shurax loot table:tomb finds", "/effect words:Roll on tomb finds"])
def test_a_groups_own_loot_table_has_its_effect(table, tmp_path, line):
    (tmp_path / "tomb finds.csv").write_text("d6,Find,Effect\n1-3,Dust,\n4-6,A purse,Gain 1d4 Gold. Suffer 1 Drain.\n")
    table.do(f"/table import file:{tmp_path / 'tomb finds.csv'}")
    assert changes(table, line, "d6=1") == {}
    assert changes(table, line, "d6=5 d4=3") == {"gold": 13, "Kira energy": 3}


def test_loot_from_a_table_that_the_group_lacks_is_refused(table):
    assert "is not one of your group's tables" in table.send("/shurax loot table:tomb").text


def test_the_next_turn_comes_only_once(table):
    table.do("/cards set game:shurax kind:treasure name:Lunar Blade field:text value:Next turn, gain 1 Platinum")
    do(table, "/party give item:Lunar Blade hero:Kira", "/play", "click My hero", "click Use an item")
    for _ in range(2):
        do(table, "/play", "click Camp", "click Done", "click End the Villain phase")
        assert facts(table)["platinum"] == 1
