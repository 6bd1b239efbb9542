"""Both ways in lead to the same game, with the map on the table or kept by the bot."""

import pytest

from rollkeep.api import SavedCampaign
from rollkeep.testing import Playtest
from rollkeep_plugins import uprising
from rollkeep_plugins.uprising.upgrades import to_one_way_of_playing
from tests.games.uprising import made_up
from tests.games.uprising.costs import Rebels


@pytest.fixture
def table():
    with Playtest(uprising, seed=1) as table:
        made_up.import_into(table)
        table.do("as ann")
        yield table


def do(table, *lines):
    return [table.do(line) for line in lines][-1]


def test_start_can_leave_the_map_on_the_table(table):
    do(table, "/start game:uprising", "click Mossfolk", "click Begin, with the board on our table", "click Rebel")
    assert "Chapter 1: Events" in do(table, "click No variants", "click Begin").text
    ctx = table.context("uprising")
    assert (ctx.keeps_board, ctx.state.hexes, ctx.state.pieces) == (False, {}, [])


@pytest.mark.parametrize("on_table", [True, False])
def test_a_player_can_tap_join_during_a_typed_set_up(table, on_table):
    do(table, f"/uprising setup difficulty:veteran on_table:{on_table}", "/uprising join faction:Mossfolk")
    group = Rebels(table, ("ann", "bo"))
    if not on_table:
        group.play(until=lambda group: group.ctx.state.factions[0].home)
    do(table, "as bo", "/play", "click Join", "click Titans")
    group.play(until=lambda group: group.ctx.state.phase == "refresh")
    ctx = group.ctx
    assert (ctx.keeps_board, bool(ctx.state.pieces)) == (not on_table, not on_table)
    assert (list(map(str, ctx.state.factions)), ctx.state.rules.difficulty) == (["Mossfolk", "Titans"], "veteran")


def test_a_typed_set_up_keeps_the_factions_of_the_lobby(table):
    do(table, "/start game:uprising", "click Mossfolk", "/uprising setup difficulty:rebel valkyrie:true")
    assert [(faction.name, faction.salt) for faction in table.context("uprising").state.factions] == [("Mossfolk", 7)]


def test_a_player_who_comes_back_does_not_wipe_out_the_game(game):
    game.begin("actions")
    before = game.state
    do(game.table, "as bo", "/campaign leave", "/play", "click Join")
    assert game.state == before


def test_a_typed_game_that_was_saved_under_an_open_lobby_goes_on():
    asking = {"frames": [{"step": "lobby.rules"}]}
    saved = SavedCampaign({"phase": "build", "on_map": False}, [], [asking], True, {})
    to_one_way_of_playing.function(saved)
    assert (saved.keeps_board, saved.leaves_lobby, saved.procedures) == (False, True, [])
