"""A typed command does what its button does, and reaches nobody else's faction."""

import pytest


@pytest.fixture
def field(game):
    """Mossfolk's turn, with their Hero on a hex that allows a Haven."""
    game.explored("D3")
    game.hero("Mossfolk", "D3")
    game.begin("actions")
    return game


def test_a_typed_haven_is_the_buttons_haven(field):
    field.tap("Haven")
    by_button = field.state
    field.begin("actions")
    assert "correction" not in field.do("/uprising act action:Haven").text
    assert field.state == by_button
    mossfolk = field.faction("Mossfolk")
    assert (field.at("D3"), mossfolk.ap, mossfolk.plunder) == (["Haven", "Hero"], 7, 3)
    assert "D3 must be explored, allow a Haven" in field.send("/uprising act action:Haven").text
    assert field.state == by_button


def test_another_cost_changes_the_ap_alone(field):
    assert "cannot spend 9 AP" in field.send("/uprising act action:Haven ap:9").text
    assert "explored already" in field.send("/uprising act action:Explore ap:0").text
    field.do("/uprising act action:Haven ap:3")
    assert (field.at("D3"), field.faction("Mossfolk").ap) == (["Haven", "Hero"], 5)


def test_a_typed_action_asks_what_its_button_asks(field):
    assert "Move to which hex?" in field.do("/uprising act action:Move").text
    assert field.faction("Mossfolk").ap == 8
    field.tap("D2")
    assert (field.at("D2"), field.faction("Mossfolk").ap) == (["Haven", "Hero"], 7)


def test_a_typed_titan_build_is_the_buttons(game):
    game.begin("build", "bo")
    game.tap("Gain 1 Threat", "Salt ×2, Food")
    by_button = game.state
    game.begin("build", "bo")
    game.do("/uprising titan-build gain:threat salt:2 food:1")
    assert game.state == by_button
    game.tap("Done building")
    assert not game.send("/uprising titan-build gain:threat plunder:3").ok


def test_a_roll_is_no_correction(field):
    assert "correction" not in field.do("/uprising roll dice:gold", dice="d6=star").text
    assert field.state.rolls


COMMANDS = (
    "act action:Haven faction:Mossfolk",
    "act action:Done this chapter faction:Mossfolk",
    "act action:Other action ap:8 faction:Mossfolk",
    "adjust salt:-1 faction:Mossfolk",
    "assign faction:Mossfolk player:bo",
    "bane draw bag:chaos to:Mossfolk",
    "bane give bane:Blitz to:Mossfolk",
    "mercenary gain faction:Mossfolk",
    "next",
    "setup restart:true",
)
SHARED = (
    "adjust empire_vp:5",
    "aether druid:Ash by:1",
    "bane remove bane:Blitz",
    "enemy add kind:horde name:Siren threat:2",
    "enemy blocked piece:curse",
    "mercenary explore tower:North",
    "mercenary remove-tower tower:C2",
    "roll dice:red",
    "join faction:Late",
)


def changes(game, member, commands):
    game.do(f"as {member}")
    before, changed = game.state, []
    for command in commands:
        reply = game.send(f"/uprising {command}")
        if game.state != before or (reply.ok and "proposal" not in reply.data):
            changed.append(command)
    return changed


def test_nobody_plays_anothers_faction_unasked(field):
    assert changes(field, "bo", COMMANDS) == []


def test_an_outsider_changes_nothing(field):
    assert changes(field, "zed", COMMANDS + SHARED) == []
