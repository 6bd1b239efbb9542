"""Cards that play their words. The rulebook prints no card's text, so these are made up on what it describes."""

import pytest

from rollkeep.testing import Playtest
from rollkeep_plugins import uprising
from rollkeep_plugins.uprising import upgrades


def write(game, kind, name, text, field="text"):
    game.do("as ann")
    game.do(f"/cards set game:uprising kind:{kind} name:{name} field:{field} value:{text}")


def draw_event(game, text):
    write(game, "event", "Omen 1", text)
    game.begin("events")
    return game.tap("Draw an Event", "Omen 1")


def each(game, figure):
    return [getattr(faction, figure) for faction in game.state.factions]


@pytest.mark.parametrize("text", ["Each player loses 2 Food.", "Lose two Food", "Immediate: all factions lose 2 Food."])
def test_an_event_takes_from_everyone_as_far_as_they_have_it(game, text):
    game.draft.factions[2].food = 1
    assert "Next phase" in draw_event(game, text).choices
    assert each(game, "food") == [3, 3, 0]
    assert "2 Food." in game.panel("bo").text.partition("Enter anything")[0]


def test_an_event_gives_the_enemies_their_due_once(game):
    game.enemy("Tin Legion 1", "D4")
    game.enemy("Tin Legion 3", "D4", threat=6)
    game.enemy("Mud Horde 1", "A4")
    draw_event(game, "Chaos gains 1 VP per player. Every Legion gains 1 Threat. Place a Horde.")
    assert [enemy.threat for enemy in game.state.enemies] == [4, 6, 3]
    assert game.state.vp == {"empire": 1, "chaos": 3}  # The Empire's is for Threat over a maximum.
    game.tap("Mud Horde 2", "G4")
    assert (len(game.state.enemies), game.last.choices[0]) == (4, "Next phase")


def test_an_events_choice_is_each_players_own(game):
    game.draft.factions[0].cards = ["Trinket 1", "Knack 1"]
    draw_event(game, "Each player loses 2 Salt or discards a card.")
    for member, option in (("bo", "Lose 2 Salt"), ("cy", "Lose 2 Salt"), ("ann", "Discard 1 card")):
        game.panel(member)
        game.tap(option)
    game.tap("Knack 1")
    assert (each(game, "salt"), game.faction("Mossfolk").cards) == ([5, 3, 3], ["Trinket 1"])


@pytest.mark.parametrize(
    "text",
    ["Deal 1 damage.", "Place a Legion on the Capital.", "Havens produce 1 less Food.", "Each enemy gains 1 VP."],
)
def test_what_hangs_on_the_map_is_left_to_the_players(game, text):
    game.enemy("Tin Legion 1", "D4")
    assert "Done" in draw_event(game, text).choices
    state = game.state
    assert (state.enemies, state.factions, state.vp) == (game.draft.enemies, game.draft.factions, game.draft.vp)


def test_an_enemy_brought_in_by_hand_is_placed_before_done(game):
    draw_event(game, "A Horde rises in the west.")
    game.tap("Apply an effect", "Bring in", "Horde", "1", "Mud Horde 2", "A4")
    game.do("/play")
    assert "Next phase" in game.tap("Done").choices
    assert [enemy.at for enemy in game.state.enemies] == ["A4"]


def test_an_enemys_immediate_effect_comes_before_its_banes_and_both_before_combat(game):
    write(game, "horde", "Mud Horde 1", "It hates Woods. Immediate: Each player loses 1 Salt.")
    write(game, "bane", "Blitz", "Immediate: Move this Horde 1 hex toward a Haven.")
    game.units("D2", "Moss Pike")
    game.begin("actions")
    game.do("/uprising enemy add kind:horde name:Mud Horde 1 threat:3 bane:Blitz")
    assert "Move this Horde" in game.tap("D2").text
    assert (each(game, "salt"), "Fight it out" in game.do("/play").choices) == ([4, 4, 4], False)
    assert "Fight it out" in game.tap("Done").choices


@pytest.mark.parametrize(("text", "threat"), [("+2 Threat", 5), ("It ignores Walls.", 3)])
def test_a_bane_with_no_heading_plays_only_if_it_is_a_plain_order(game, text, threat):
    write(game, "bane", "Blitz", text)
    game.begin("actions")
    game.do("/uprising enemy add kind:horde name:Siren threat:3 maximum:6 bane:Blitz")
    assert "End turn" in game.tap("A4").choices
    assert game.state.enemies[0].threat == threat


@pytest.mark.parametrize(
    ("text", "vp", "salt"),
    [
        ("When this Horde is destroyed, gain 3 VP and 1 Salt.", 3, 6),
        ("Reward: Gain 1 Salt.", 3, 6),
        ("Gain 3 VP.", 3, 5),
    ],
)
def test_a_reward_is_not_paid_twice(game, text, vp, salt):
    write(game, "horde", "Mud Horde 1", text)
    game.units("D2", "Moss Pike")
    game.enemy("Mud Horde 1", "D2")
    game.begin("actions")
    game.tap("Fight round by round", "Enter the damage", "Enter both figures")
    game.do("submit dealt:3 taken:0")
    assert (game.faction("Mossfolk").vp, game.faction("Mossfolk").salt) == (vp, salt)


@pytest.mark.parametrize(("text", "salt", "waits"), [("Gain 1 Salt.", 6, False), ("Its hex floods.", 5, True)])
def test_a_bane_plays_or_is_shown_when_its_enemy_is_destroyed(game, text, salt, waits):
    write(game, "horde", "Mud Horde 1", "It hates Woods.")
    write(game, "bane", "Blitz", f"When destroyed: {text}")
    game.units("D2", "Moss Pike")
    game.begin("actions")
    game.do("/uprising enemy add kind:horde name:Mud Horde 1 threat:3 bane:Blitz")
    game.tap("D2", "Fight round by round", "Enter the damage", "Enter both figures")
    assert ("Done" in game.do("submit dealt:3 taken:0").choices, game.faction("Mossfolk").salt) == (waits, salt)


def test_an_item_plays_when_it_is_used_or_in_its_phase(game):
    game.draft.factions[0].cards = ["Trinket 1", "Trinket 2"]
    game.begin("actions")
    game.tap("Apply an effect", "Use a card", "Trinket 2")
    assert (game.faction("Mossfolk").food, game.faction("Mossfolk").cards) == (7, ["Trinket 1"])
    game.draft = game.state
    game.begin("nemesis")
    game.do("/uprising adjust vp:1")
    assert game.faction("Mossfolk").salt == 5 + 1 + 4  # The Item, and then the board and the Home Hex.


def test_a_hex_rewards_whoever_explores_it(game):
    write(game, "hex", "Field 1", "When explored, gain 2 Plunder.")
    game.hero("Mossfolk", "D3")
    game.begin("actions")
    game.tap("Explore", "Field 1")
    assert each(game, "plunder") == [7, 5, 5]


@pytest.mark.parametrize("member", ["ann", "bo"])
def test_the_panel_has_one_button_for_effects(game, member):
    game.begin("actions")
    choices = game.panel(member).choices
    assert (choices.count("Apply an effect"), "Free roll" in choices) == (1, False)


def test_effects_work_at_a_real_table():
    with Playtest(uprising, seed=0) as table:
        for line in ["/uprising setup difficulty:rebel", "/uprising join faction:Krowh"]:
            table.do(line)
        assert "has not begun" in table.send("/effect words:Gain 1 Salt").text
        for line in ["/play", "click Begin", "/effect words:Pay 2 Salt to gain 1 VP. The Empire gains 2 VP."]:
            table.do(line)
        state = table.context("uprising").state
        assert (state.factions[0].salt, state.factions[0].vp, state.vp["empire"]) == (3, 1, 2)


def test_a_price_too_long_for_its_button_is_in_the_prompt_and_the_old_button_lives_on(game):
    for field in ("plunder", "food"):
        write(game, "unit", "Moss Pike", "2", field)
    panel = game.begin("build")
    assert "Moss Pike costs 2 Salt, 2 Plunder and 2 Food." in panel.text
    old = ["Moss Bow (1 Salt and 2 Food)", "Moss Pike (2 Salt, 2 Plunder and 2 Food)", "Card effect"]
    assert set(map(upgrades._relabelled, old)) <= set(panel.choices)


def test_a_typed_roll_on_the_map_is_no_correction(game):
    game.begin("actions")
    told = game.do("/uprising roll enemy:1 red", dice="d6=skull").text
    assert ("The enemy rolls 1 Skull." in told, "correction" in told) == (True, False)


def test_an_event_that_is_entered_in_play_says_how_it_was_read(game):
    game.begin("events")
    game.tap("Draw an Event", "Enter its name", "Name the Event")
    assert "This is how I read Famine." in game.do("submit name:Famine text:Each player loses 2 Food").text
    assert each(game, "food") == [3, 3, 3]


def test_an_event_with_no_text_is_tapped_in_for_everyone_with_no_consent(game):
    game.begin("events")
    game.tap("Draw an Event", "Enter its name", "Name the Event")
    game.do("submit name:Famine")
    game.tap("Apply an effect", "Lose", "Food", "2", "Each player")
    assert each(game, "food") == [3, 3, 3]


@pytest.mark.parametrize(
    "words",
    [
        "Discard a card costing 2 or less",
        "Discard a card costing 2 or less to gain 2 Food",
        "Discard this card from your discard pile",
        "Discard a random card",
    ],
)
def test_a_discard_that_says_more_than_the_game_can_heed_is_left_whole(game, words):
    game.draft.factions[0].cards = ["Trinket 1"]
    game.begin("actions")
    assert "Done" in game.do(f"/effect words:{words}").choices
    assert (game.faction("Mossfolk").cards, game.faction("Mossfolk").food) == (["Trinket 1"], 5)


@pytest.mark.parametrize(("taps", "left"), [([], 0), (["Other action"], 0), (["Other action"] * 3, -1)])
def test_ap_for_one_turn_are_spent_first_and_then_lost(game, taps, left):
    game.begin("actions")
    before = game.faction("Mossfolk").ap
    game.do("/effect words:+2 AP this turn")
    assert game.faction("Mossfolk").ap == before + 2
    game.do("/play")
    game.tap(*taps, "End turn")
    assert game.faction("Mossfolk").ap == before + left


def test_a_held_card_plays_in_every_turn_and_a_used_one_in_the_next(game):
    write(game, "item", "Trinket 1", "At the start of your turn, gain 1 Salt. At the end of your turn, gain 1 VP.")
    write(game, "item", "Trinket 2", "At the start of your next turn, gain 2 Food.")
    game.draft.factions[0].cards = ["Trinket 1", "Trinket 2"]
    game.begin("actions")
    game.tap("Apply an effect", "Use a card", "Trinket 2")
    for member, label in [("ann", "End turn"), ("bo", "Done this chapter"), ("cy", "Done this chapter")]:
        assert game.faction("Mossfolk").food == 5
        game.panel(member)
        game.tap(label)
    game.panel("ann")
    game.tap("End turn")
    assert (each(game, "salt"), each(game, "food"), each(game, "vp")) == ([7, 5, 5], [7, 5, 5], [2, 0, 0])


def test_the_end_of_a_turn_after_an_order_is_left_to_the_players(game):
    game.begin("actions")
    assert "Done" in game.do("/effect words:Gain 2 AP. At the end of your turn, lose 1 Food.").choices


def test_what_waits_for_a_chapters_edge_plays_once(game):
    game.begin("actions")
    game.do("/effect words:At the end of this chapter, gain 7 VP. At the start of the next chapter, gain 1 AP.")
    game.draft = game.state
    before = game.begin("nemesis") and game.faction("Mossfolk").ap
    game.do("/uprising adjust vp:1")
    scored = game.faction("Mossfolk").vp
    game.tap(game.do("/play").choices[0])
    assert (game.state.chapter, game.faction("Mossfolk").vp, game.faction("Mossfolk").ap) == (2, scored + 7, before + 1)


@pytest.mark.parametrize(("winner", "vp", "salt"), [("Mossfolk", 3, 6), ("Nobody", 0, 5)])
def test_an_enemy_destroyed_outside_a_fight_pays_whoever_is_named(game, winner, vp, salt):
    write(game, "horde", "Mud Horde 1", "Reward: Gain 1 Salt.")
    game.enemy("Mud Horde 1", "A4")
    game.begin("actions")
    assert "Who gets the reward" in game.do("/effect words:Mud Horde 1 loses 3 Threat").text
    game.tap(winner)
    assert (game.faction("Mossfolk").vp, game.faction("Mossfolk").salt) == (vp, salt)
