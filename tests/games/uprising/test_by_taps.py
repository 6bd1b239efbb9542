"""Whole games from /start, by taps and forms alone, and what they cost."""

import re

import pytest

from rollkeep.testing import Playtest
from rollkeep_plugins import uprising
from rollkeep_plugins.uprising.rules.basics import core_rules
from tests.games.plain_words import check_words
from tests.games.uprising import made_up
from tests.games.uprising.costs import Rebels


@pytest.fixture
def table():
    with Playtest(uprising, seed=1) as table:
        yield table


def steps_of(group):
    return {step for cost in group.costs.values() for step in cost.steps}


def test_a_game_with_an_empty_library(table):
    group = Rebels(table, seed=1, chapters=1).start()
    assert group.play()["ended"]
    assert steps_of(group) >= {"build.choose", "fight.damage", "nemesis.activate"}
    assert table.do("/cards show name:Hex 1").data["fields"]["terrain"] == "Ice Waste"
    assert "hex.reveal" not in steps_of(group)  # One form takes a new hex's name and its terrain.
    assert table.do("/cards show name:Command").data["fields"]["salt"] == 1
    assert not [reply for reply in group.history if "/uprising" in reply]
    told = "\n".join(group.history)
    assert "filled in the form" not in told
    assert "Garrison is in this server's library now." in told
    check_words(group)
    assert group.costs[1].waits <= 4


def test_a_game_with_made_up_cards_needs_no_form_after_set_up(table):
    made_up.import_into(table)
    group = Rebels(table, seed=1, chapters=1).start()
    assert group.play()["ended"]
    assert group.costs[1].forms == 0
    assert list(map(str, group.ctx.state.druids)) == ["Ash", "Elm", "Fir", "Oak"]
    assert group.costs[1].waits <= 4
    check_words(group)


def test_a_chapter_has_no_wait_beyond_one_an_action(table):
    """Even where the turn passes after each."""
    made_up.import_into(table)
    group = Rebels(table, seed=1, chapters=1, actions_a_turn=1).start()
    assert group.play()["ended"]
    assert "fight.damage" in steps_of(group)
    assert group.costs[1].waits <= group.actions[1]


def test_a_titan_goes_to_its_player_when_the_keeper_gives_its_threat(table):
    Rebels(table, ("ann",)).start()
    for line in ("as bo", "/play", "click Join"):
        table.do(line)
    assert "bo will play Titans." in table.do("click Titans").text
    for line in ("as ann", "/play", "click Enter Titans"):
        table.do(line)
    assert "bo plays Titans." in table.do("submit threat:3").text


def test_a_bad_layout_is_refused_with_its_cause(table):
    group = Rebels(table, ("ann",)).start()
    group.play(until=lambda group: group.ctx.state.hexes and not core_rules.unknown(group.ctx))
    for boxes, cause in {
        "towers:Z9": "is not a cell",
        "curse:A1": "A1 lies outside",
        "towers:D4": "none on the Capital",
        "garrison:C3 C3 C3 C3": "at most 3",
        "curse:C3 gaps:C3": "Something stands on C3",
    }.items():
        table.do("click Lay out the map")
        assert cause in table.send(f"submit {boxes}").text
    assert (len(group.ctx.state.hexes), group.ctx.state.pieces) == (37, [])


def test_a_restart_clears_the_map_and_its_fight(game):
    game.units("D2", "Moss Pike")
    game.put("garrison", "D2")
    game.begin("nemesis")
    game.tap("Fight round by round")
    game.do("/start game:uprising restart:true")
    game.table.agree("bo")
    assert "Mossfolk" in game.do("/play").choices
    assert (game.state.hexes, game.state.battle) == ({}, None)


def test_a_second_game_begins_afresh_and_is_not_asked_the_core_rules(table):
    assert Rebels(table, ("ann",), chapters=1).start().play()["ended"]
    group = Rebels(table, ("ann",), chapters=1).start()
    group.play(until=lambda group: group.ctx.state.vp)
    state = group.ctx.state
    assert "rules.ask" not in steps_of(group)
    assert (state.event, state.enemies, state.vp, state.factions[0].vp) == ("", [], {"empire": 0, "chaos": 0}, 0)


def test_a_restart_in_mid_game_leads_to_a_fresh_first_chapter(table):
    made_up.import_into(table)
    group = Rebels(table, seed=1, difficulty="Rebel").start()
    group.play(until=lambda group: group.ctx.state.phase == "events")
    first = group.ctx.state
    group.play(until=lambda group: group.ctx.state.phase == "nemesis")
    table.do("as ann")
    table.do("/start game:uprising restart:true")
    table.agree("bo")
    group.play(until=lambda group: group.ctx.state.phase == "events")
    second = group.ctx.state
    for piece in (*first.pieces, *second.pieces):
        piece.name = ""  # The Pirates' first Mercenary is a random one.
    assert second == first


def test_the_panel_gives_results_and_then_my_own_faction_first(game):
    game.explored("D3")
    game.units("D2", "Moss Pike")
    game.put("garrison", "D3")
    game.begin("actions")
    game.tap("Command", "D3", "Enter the damage", "Enter both figures")
    game.do("submit dealt:1 taken:0")
    game.tap("End turn")
    story = (
        "Chapter 1",
        "Mossfolk won",
        "ended the turn, with the Hero at D3",
        "Nethersea Pirates (cy)",
        "Mossfolk (ann)",
    )
    assert re.search(".*".join(map(re.escape, story)), game.panel("cy").text, re.DOTALL)


def test_a_fought_out_fight_is_told_round_by_round_with_its_end_last(game):
    game.units("D2", "Moss Pike")
    game.put("skeleton", "D2")
    game.begin("nemesis")
    told = game.tap("Fight it out", dice="blank blank skull blank").text
    story = ("⚔", "dealt 0 damage", "🎲", "dealt 1 damage", "Mossfolk won", "🎲", "Chapter 1: Production")
    assert re.search(".*".join(story), told, re.DOTALL), told
