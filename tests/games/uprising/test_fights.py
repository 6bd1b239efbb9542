"""Fights on the map, from the Archery round to the points. The cards are made up."""

from fractions import Fraction
from itertools import product

import pytest

from rollkeep_plugins.uprising.rules.basics.dice import DICE, DamageRule, chance_to_hit, damage


@pytest.mark.parametrize(("stops", "bolts"), list(product([False, True], repeat=2)))
def test_the_chance_to_hit_matches_a_count_of_every_throw(stops, bolts):
    rule = DamageRule(stops, bolts)
    white, _, red, blue, purple, _ = DICE
    hits = 0
    for *ours, one, other in product(red.faces, purple.faces, blue.faces, white.faces):
        mine, shields = sum(ours, ()), (one + other).count("shield")
        hits += mine.count("skull") > stops * max(0, shields - bolts * mine.count("bolt"))
    assert chance_to_hit((red, purple), (blue, white), rule) == Fraction(hits, 6**4)
    assert damage({"skull": 2, "bolt": 3}, {"shield": 1}, rule) == (1 if stops and not bolts else 2)


def test_an_attack_from_archery_to_the_points(game):
    game.explored("D3")
    game.units("D2", "Moss Pike", "Moss Bow")
    game.enemy("Tin Legion 1", "D3", threat=3)
    game.draft.druids[0].aether = 1
    game.begin("actions")
    reply = game.tap("Command", "D3", "Moss Pike at D2; Moss Bow at D2")
    assert "Archery round, with 1 white for Mossfolk and 1 white for Empire" in reply.text
    game.tap("Roll to hit", dice="skull blank")
    reply = game.tap("Deal 1, take 0")  # Less Threat, fewer dice.
    assert "Clash round, with 1 red 1 white for Mossfolk and 1 red for Empire." in reply.text
    game.tap("Roll to hit", dice="blank blank skull")
    game.tap("Reroll: Ash", dice="skull+skull blank")
    assert game.tap("Deal 2, take 1").choices[:2] == ["Moss Pike", "Moss Bow"]
    assert "Mossfolk won" in game.tap("Moss Bow").text
    state, mossfolk = game.state, game.faction("Mossfolk")
    assert (state.enemies, state.graveyards, state.bag) == ([], {"empire": ["Mossfolk"]}, 7)
    assert (mossfolk.vp, mossfolk.ap, mossfolk.food, game.at("D3")) == (3, 7, 4, ["Hero", "Moss Pike"])


def test_defences_add_dice_and_the_players_may_overrule_dice_and_damage(game):
    game.units("D2", "Moss Pike")
    game.put("wall", "D2", owner="Mossfolk")
    game.put("skeleton", "D2", 2)
    game.begin("nemesis")
    reply = game.tap("Fight round by round")  # Nobody has Archery.
    assert "Clash round, with 1 red 1 blue for Mossfolk and 2 yellow for Chaos" in reply.text
    game.tap("Change the dice", "Enter the dice and roll")
    assert "There is no rde die" in game.send("submit ours:1 rde theirs:none").text
    game.tap("Enter the dice and roll")
    assert "Deal 3, take 0" in game.do("submit ours:1 black theirs:none", dice="d6=skull+skull+skull").choices
    game.tap("Enter the damage", "Enter both figures")
    assert "Chaos won" in game.do("submit dealt:1 taken:1").text
    assert (game.at("D2"), game.faction("Mossfolk").vp) == (["Hero", "Skeleton"], 1)  # The Haven and Wall fell.


def test_bladeships_shoot_once_a_hex_and_a_star_must_be_assigned(game):
    game.explored("F3", "G4", terrain="Ice Waste")
    for cell, count in (("F3", 2), ("G4", 1)):
        game.put("bladeship", cell, count, "Nethersea Pirates")
    game.draft.factions[2].ships = 4
    game.put("skeleton", "F4")
    game.begin("nemesis", "cy")
    reply = game.tap("Fight round by round")
    assert "Archery round, with 2 white for Nethersea Pirates and no dice" in reply.text
    game.tap("Roll to hit", dice="blank blank")
    game.tap("Deal 0, take 0")
    assert not [label for label in game.tap("Roll to hit", dice="star skull").choices if label.startswith("Deal")]
    assert "kept by Nethersea Pirates" in game.tap("Star as Blank", "Deal 0, take 1").text


def test_a_titan_takes_a_bane_and_when_destroyed_goes_home(game):
    game.explored("C4")
    game.enemy("Mud Horde 1", "C4", threat=1)
    game.begin("actions", "bo")
    game.tap("Move", "C4")
    game.tap("Roll to hit", dice="skull blank skull skull")
    game.tap("Enter the damage", "Enter both figures")
    reply = game.do("submit dealt:1 taken:3")
    assert "Both sides fell" in reply.text
    assert "Does a Titan draw one of the Chaos Banes" in reply.text
    assert (game.at("B4"), game.faction("Titans").threat, game.faction("Titans").vp) == (["Hero"], 0, 3)


def test_every_defender_is_asked_at_once_and_a_standing_order_saves_the_wait(game):
    game.units("D2", "Moss Pike")
    game.put("skeleton", "D2")
    game.put("garrison", "B4")
    assert game.begin("nemesis").data["waiting_on"] == ["bo", "ann"]
    assert "at D2 is over" in game.do("/orders set answer:Fight it out").text
    assert game.panel("ann").data["waiting_on"] == ["bo"]


def test_the_enemies_fight_each_other_unasked(game):
    game.put("garrison", "D5")
    game.enemy("Mud Horde 1", "D6", activations=1)
    game.begin("nemesis")
    assert "at D5 is over" in game.tap("D5").text
    assert not (game.state.enemies and game.at("D5"))


def test_a_fight_reads_its_figures_off_the_map(game):
    game.units("D2", "Moss Pike")
    game.enemy("Tin Legion 1", "D2")
    game.begin("nemesis")
    game.tap("Fight round by round")
    assert not game.table.context("uprising").in_fight
    game.do("/uprising enemy threat enemy:Tin Legion 1 by:2")
    assert "⚔ Mossfolk against Empire at D2 (Ice Waste): Moss Pike against Tin Legion 1 ×5" in game.do("/play").text
    game.tap("Enter the damage", "Enter both figures")
    assert "Tin Legion 1: Threat 5 → 4" in game.do("submit dealt:1 taken:0").text
    assert "Mossfolk won" in game.do("/uprising enemy destroy enemy:Tin Legion 1").text
