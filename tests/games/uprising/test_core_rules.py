"""The rules that only the base game's book gives: asked once, and then followed."""

from rollkeep.testing import Playtest
from rollkeep_plugins import uprising
from tests.games.uprising.costs import Rebels


def correct(game, **rules):
    game.do("as host admin")
    for rule, value in rules.items():
        game.do(f"/cards set name:Core rulebook field:{rule} value:{value}")


def test_a_server_is_asked_once_and_nothing_is_filled_in_for_it():
    with Playtest(uprising, seed=1) as table:
        Rebels(table, ("ann",)).start().play(until=lambda group: group.ctx.state.hexes)
        assert "Lay out the map" not in table.do("/play").choices
        table.do("click Each Shield stops a Skull, An activated Horde leaves a Curse")
        table.do("click Enter the numbers")
        assert not table.send("submit").ok
        assert (
            "Lay out the map" in table.do("submit activations:2 haven_vp:3 hex_vp:0 enemy_vp:4 graveyard_vp:5").choices
        )
        kept = table.do("/cards show name:Core rulebook").data["fields"]
        assert {rule for rule, answer in kept.items() if answer == "yes"} == {"shields", "leaves_curse"}
        assert (kept["bolts"], kept["hex_vp"], kept["graveyard_vp"]) == ("no", 0, 5)

        table.do("in another")
        Rebels(table, ("bo",)).start().play(until=lambda group: group.ctx.state.hexes)
        assert "Lay out the map" in table.do("/play").choices


def test_the_enemies_follow_the_groups_answers(game):
    correct(game, lowest_first="no", leaves_garrison="no", havens_fall="no", activations=2)
    correct(game, haven_vp=5, hex_vp=3, enemy_vp=0, graveyard_vp=7)
    game.enemy("Tin Legion 1", "D3")
    game.enemy("Mud Horde 2", "A4")
    game.draft.graveyards = {"empire": ["Mossfolk"]}
    game.begin("actions")
    game.do("as host admin")
    assert "2 Activation Tokens" in game.do("/uprising next").text
    assert game.panel("ann").choices[:2] == ["Tin Legion 1", "Mud Horde 2"]
    game.tap("Mud Horde 2", "A5", "Mud Horde 2", "A6", "D2")
    assert "Empire +7, Chaos +6" in game.tap("Stays").choices
    assert (game.at("D3"), game.at("D2"), game.faction("Mossfolk").vp) == ([], ["Haven", "Hero"], 5)


def test_the_group_orders_enemies_whose_initiative_is_unknown(game):
    game.enemy("Tin Legion 1", "D4", activations=1)
    game.enemy("Siren", "A4", activations=1)
    assert "Which enemy activates next?" in game.begin("nemesis").text


def test_damage_follows_the_groups_answers(game):
    correct(game, shields="no")
    game.units("D2", "Moss Pike")
    game.put("garrison", "D2")
    game.begin("nemesis")
    assert "Each Skull is 1 damage" in game.tap("Fight round by round").text
    assert "Deal 1, take 0" in game.tap("Roll to hit", dice="skull shield").choices


def test_a_rule_that_is_deleted_in_mid_game_is_asked_again(game):
    game.begin("scoring")
    game.do("as host admin")
    game.do("/cards delete name:Core rulebook field:hex_vp")
    game.panel("ann")
    game.tap("Enter the core rules", "Enter the numbers")
    game.do("submit hex_vp:4")
    assert "Enter the core rules" not in game.panel("ann").choices
    assert game.do("/cards show name:Core rulebook").data["fields"]["hex_vp"] == 4


def test_none_of_these_with_other_picks_is_asked_about():
    with Playtest(uprising, seed=1) as table:
        Rebels(table, ("ann",)).start().play(until=lambda group: group.ctx.state.hexes)
        assert "Enter the numbers" not in table.do("click Each Shield stops a Skull, None of these").choices
        table.do("click None at all")
        table.do("click Enter the numbers")
        table.do("submit activations:1 haven_vp:1 hex_vp:1 enemy_vp:1 graveyard_vp:1")
        assert table.do("/cards show name:Core rulebook").data["fields"]["shields"] == "no"
