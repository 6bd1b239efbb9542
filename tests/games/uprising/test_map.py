"""The phases on the map. The cards are made up."""

import pytest

from rollkeep_plugins.uprising.rules.on_map import view
from rollkeep_plugins.uprising.state import Piece


def figures(faction):
    return faction.salt, faction.plunder, faction.food


def test_the_picture_has_every_kind_of_piece(game):
    game.units("D2", "Moss Pike", "Moss Bow")
    game.put("garrison", "D4", 3)
    game.put("curse", "A4")
    game.enemy("Tin Legion 1", "D5", threat=4)
    game.enemy("Mud Horde 1", "A4")
    panel = game.begin("actions")
    board = view.as_map(game.state)
    tokens = {name: (token.at, token.count) for name, token in board.tokens.items()}
    wanted = {
        "Mossfolk Units": ("D2", 2),
        "Garrison": ("D4", 3),
        "Tin Legion 1": ("D5", 4),
        "Mud Horde 1": ("A4", 3),
    }
    assert wanted.items() <= tokens.items()
    assert [board.labels[cell] for cell in ("D2", "F4", "A4", "D4")] == ["Haven", "Ship", "Curse", "Capital"]
    assert next(iter(panel.files.values())).startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("names", "in_key"),
    [
        (["Faction 1", "Faction 2", "Nethersea Pirates"], ["Faction 1", "Faction 2", "Pirates"]),
        (["Northern Clans", "Southern Clans", "Sea Wolves II"], ["Northern", "Southern", "Wolves"]),
    ],
)
def test_the_key_tells_factions_and_stacks_apart(game, names, in_key):
    state = game.draft
    for faction, name in zip(state.factions, names, strict=True):
        faction.name = name
    state.pieces = [Piece("hero", "D2", name) for name in names]
    state.pieces += [Piece("unit", cell, names[0], "Pike") for cell in ("D2", "D3")]
    stacks = {f"{in_key[0]} Units (a)", f"{in_key[0]} Units (b)"}
    assert set(view.as_map(state).tokens) == {f"{name} Hero" for name in in_key} | stacks


def test_everyone_builds_at_once_at_the_librarys_prices(game):
    game.units("D2", *["Moss Pike"] * 4)
    panel = game.begin("build")
    assert sorted(panel.data["waiting_on"]) == ["ann", "bo", "cy"]
    assert "Deck Pike (2 Salt)" not in panel.choices
    left = game.tap("Moss Bow (1 Salt and 2 Food)", "Wall (1 Plunder)").choices
    assert figures(game.faction("Mossfolk")) == (4, 4, 3)
    assert left[:3] == [
        "Tower (1 Plunder)",
        "Done building",
        "Apply an effect",
    ]  # Five Units and one Wall are the most.
    game.tap("Done building")
    game.panel("cy")
    game.tap("Bladeship (2 Plunder)", "Done building")
    game.panel("bo")
    assert "8 AP left for Titans" in game.tap("Gain 1 Threat", "Salt ×2, Food", "Done building").text
    assert (game.faction("Titans").threat, game.faction("Pirates").ships) == (4, 2)


def test_a_price_that_cannot_be_paid_is_kept_and_bad_dice_are_not(game):
    game.begin("build")
    game.tap("New kind of Unit", "Name the Unit")
    game.do("submit name:Moss Giant")
    game.tap("Enter Moss Giant")
    assert "not a pool of dice" in game.send("submit salt:9 plunder:0 food:0 archery:none clash:2").text
    game.tap("Enter Moss Giant")
    assert "cannot pay 9 Salt" in game.do("submit salt:9 plunder:0 food:0 archery:none clash:2 black").text
    assert game.do("/cards show name:Moss Giant").data["fields"]["clash"] == "2 black"
    assert figures(game.faction("Mossfolk")) == (5, 5, 5)


def test_a_sea_tower_has_a_mercenary_and_leads_anywhere(game):
    game.begin("actions")
    hire = next(label for label in game.tap("Move", "C2", "Explore", "Field 37").choices if label.startswith("Hire"))
    assert game.tap(hire).choices[:2] == ["Mossfolk", "Nethersea Pirates"]  # Never the Titans.
    game.tap("Mossfolk", "D2")
    assert (game.faction("Mossfolk").ap, game.faction("Mossfolk").salt, len(game.at("D2"))) == (6, 3, 2)
    game.tap("Move", "G6")
    assert game.at("G6") == ["Hero"]


def test_a_titan_explores_from_afar_and_devours(game):
    assert not {"Move", "Command", "Explore", "Devour"} <= set(game.begin("actions", "bo").choices)
    game.tap("Primal Lore", "C4", "Field 1", "Move", "C4", "Devour")
    titans = game.faction("Titans")
    assert (titans.ap, titans.devoured, game.state.hexes["C4"].removed) == (4, 1, True)


def test_pirates_sail_on_ice_and_raid_only_first(game):
    game.explored("F3", terrain="Ice Waste")
    game.explored("F5")
    game.begin("actions", "cy")
    assert game.tap("Sail").choices[:2] == ["F4 to F3", "Stop sailing"]
    assert "Raid" not in game.tap("F4 to F3", "Stop sailing").choices
    game.tap("End turn")
    for member in ("ann", "bo"):
        game.panel(member)
        game.tap("Done this chapter")
    game.panel("cy")
    game.tap("Raid", "F3", "Hero at F4")
    assert (game.at("F3"), game.faction("Pirates").ap) == (["Bladeship", "Hero"], 7)


def test_a_legion_appears_by_its_capitals_rule(game):
    game.draft.rules.capital = "storms"
    game.begin("events")
    targets = game.tap("New Legion", "Tin Legion 2", "D4").choices
    assert [label[:2] for label in targets if label != "Play"] == ["D2", "F4", "B4"]
    game.tap("D2")
    (legion,) = game.state.enemies
    assert (legion.threat, legion.maximum, legion.target, legion.activations) == (3, 6, "D2", 1)


def test_an_events_effects_come_before_any_combat(game):
    game.put("garrison", "D2")
    game.begin("events")
    game.tap("New Horde", "Mud Horde 1", "D2")
    assert game.at("D2") == ["Garrison", "Haven", "Hero"]
    assert "at D2 is over" in game.tap("Next phase").text
    assert "Haven" not in game.at("D2")


def test_enemies_activate_by_initiative_and_leave_a_trail(game):
    game.put("garrison", "D4", 3)
    game.put("curse", "A4")
    game.enemy("Mud Horde 2", "A4", activations=1)
    game.enemy("Tin Legion 1", "D4", activations=1, target="D2")
    assert [label for label in game.begin("nemesis").choices if "nearer" in label] == ["D3 unexplored (nearer)"]
    assert "Where does the fourth go?" in game.tap("D3").text
    assert "Chaos: VP 0 → 1" in game.tap("E5", "Stays").text
    assert (game.at("E5"), game.at("A4"), game.state.phase) == (["Garrison"], ["Curse"], "scoring")


def test_production_and_scoring_follow_from_the_map(game):
    game.explored("D3", "C3", card="Field 5")
    for cell in ("D3", "C3"):
        game.put("haven", cell, owner="Mossfolk")
    game.put("curse", "C3")
    game.put("bladeship", "F4", owner="Nethersea Pirates")
    game.put("garrison", "D4", 3)
    game.enemy("Tin Legion 1", "D4")
    game.draft.factions[2].ships, game.draft.graveyards = 2, {"empire": ["Mossfolk", "Nethersea Pirates"]}
    assert "Empire +6, Chaos +1" in game.begin("production").choices
    # Each adds its board's line for that many Havens to its hexes. The cursed hex gives nothing.
    assert [figures(faction) for faction in game.state.factions] == [(12, 8, 7), (8, 7, 7), (11, 8, 8)]
    assert [faction.vp for faction in game.state.factions] == [8, 2, 2]
    game.tap("Empire +6, Chaos +1")
    assert (game.state.chapter, game.state.vp, game.state.graveyards) == (2, {"empire": 6, "chaos": 1}, {})


def test_effects_never_spend_what_is_another_players(game):
    game.units("D2", "Moss Pike")
    game.begin("actions", "cy")
    assert "Is that right?" in game.tap("Apply an effect", "Lose", "Salt", "1", "Mossfolk").text
    game.panel("ann")
    game.tap("No")
    game.panel("cy")
    game.tap("Apply an effect", "Gain", "Salt", "2", "Mossfolk")
    assert game.faction("Mossfolk").salt == 7
    game.do("/play")
    assert not [label for label in game.tap("Apply an effect", "Remove pieces").choices if "D2" in label]


def test_pieces_moved_by_a_card_keep_to_a_hexs_limits(game):
    game.put("garrison", "D4", 3)
    game.put("garrison", "D5", 1)
    game.begin("actions")
    offered = {label[:2] for label in game.tap("Apply an effect", "Move pieces", "D5").choices}
    assert "D3" in offered
    assert "D4" not in offered


def test_items_quests_and_the_hand_limit(game):
    game.draft.factions[0].cards = [f"Old card {number}" for number in range(10)]
    game.begin("actions")
    assert "Which do you discard for Mossfolk?" in game.tap("Buy an Item", "Trinket 1", "Yes").text
    game.tap("Old card 3")
    game.do("/play")
    game.tap("Quest", "Errand 1", "Enter the dice")
    game.do("submit dice:2 red")
    game.tap("Success")
    mossfolk = game.faction("Mossfolk")
    assert (mossfolk.cards[-1], len(mossfolk.cards), mossfolk.salt, mossfolk.ap, mossfolk.vp) == (
        "Trinket 1",
        10,
        4,
        6,
        2,
    )


def test_the_map_follows_typed_commands(game):
    game.begin("actions", "cy")
    game.do("/uprising adjust ships:1")
    game.do(f"/uprising mercenary discard mercenary:{game.at('F4')[-1]}")
    assert game.at("F4") == ["Bladeship", "Bladeship", "Hero"]
    assert "Where does Siren appear?" in game.do("/uprising enemy add kind:horde name:Siren threat:2").text


def test_the_panel_has_the_chapters_event_once_it_is_drawn(game):
    game.begin("events")
    game.tap("Draw an Event", "Omen 1", "Done")
    panel = game.panel("bo")
    assert "Omen 1: A Legion and a Horde appear." in panel.text
    assert panel.choices[0] == "Next phase"


def test_a_lone_destination_is_asked_for_before_it_begins_a_fight(game):
    game.explored("C4")
    game.enemy("Mud Horde 1", "C4")
    game.begin("actions", "bo")
    assert game.tap("Move").choices[:2] == ["C4 Woods: Mud Horde 1", "Back"]
    assert (game.at("B4"), game.faction("Titans").ap, game.state.battle) == (["Hero"], 8, None)


def test_opening_the_undernest_discards_its_feat(game):
    game.draft.factions[2].cards = ["Trinket 1", "Knack 1"]
    game.begin("actions", "cy")
    assert game.tap("Apply an effect", "Open the Undernest").choices[:2] == ["Knack 1", "One that is not listed"]
    game.tap("Knack 1", "Enter The Undernest")
    game.do("submit terrain:Ice Waste haven:yes")
    assert (game.faction("Pirates").cards, game.state.hexes["A1"].card) == (["Trinket 1"], "The Undernest")


def test_a_new_item_takes_one_form(game):
    game.begin("actions")
    game.tap("Buy an Item", "Enter its name", "Name the Item")
    assert "Buy Lamp for 2 Salt?" in game.do("submit name:Lamp salt:2 plunder:0 food:0").text


def test_the_form_for_a_die_has_this_games_symbols(game):
    game.begin("actions")
    game.tap("Apply an effect", "Roll dice", "Enter the dice")
    game.do("submit dice:1 silver")
    assert "skull, shield, bolt, star, blank" in game.tap("Enter the silver die").text
    assert "no “hit”" in game.send("submit faces:hit, 2 hit, blank").text
    game.tap("Enter the silver die")
    assert "rolls 2 Skulls" in game.do("submit faces:2 skulls, 2 skulls").text
