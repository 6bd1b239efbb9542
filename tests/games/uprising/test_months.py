"""A long game: players leave, turns are taken back, mistakes are fixed, and one player has the box."""

import pytest

from rollkeep.testing import Playtest
from rollkeep_plugins import uprising
from rollkeep_plugins.uprising.rules.basics.mercenaries import whereabouts
from tests.games.uprising import made_up
from tests.games.uprising.costs import Rebels


class InAHurry(Rebels):
    """They take no action, and pass for whoever has left if they are told to."""

    passes_for = ""

    def _wishes(self, choice, labels):
        wishes = ["Done", "Next phase", "Fight it out", "Stop sailing", "Failure", "Stays"]
        return [*wishes, *super()._wishes(choice, labels)] if choice.then != "turn.act" else wishes

    def visit(self, member, **options):
        if member != self.passes_for:
            return super().visit(member, **options)
        return do(self.table, f"as {self.members[0]}", "/play", f"click Pass for {member}")


def do(table, *lines):
    return [table.do(line) for line in lines][-1]


def building(game):
    game.begin("build", "cy")


def acting(game):
    game.begin("actions", "cy")


def sailing(game):
    game.explored("F3", terrain="Ice Waste")
    acting(game)
    game.tap("Sail")


def buying(game):
    acting(game)
    game.tap("Buy an Item", "Trinket 1")


def questing(game):
    acting(game)
    game.tap("Quest", "Errand 1")


def attacked(game):
    game.put("garrison", "F4", 3)
    game.begin("nemesis", "cy")


def fighting(game):
    attacked(game)
    game.tap("Fight round by round")


def holding_a_star(game):
    fighting(game)
    game.tap("Change the dice")
    game.do("submit ours:gold theirs:none", dice="d6=star")


def rolling_freely(game):
    game.begin("events", "cy")
    game.do("/uprising roll dice:gold", dice="d6=star")


MOMENTS = [building, acting, sailing, buying, questing, attacked, fighting, holding_a_star, rolling_freely]
WAYS = ("Pass for", "Take over from", "Play on without")


@pytest.mark.parametrize(
    ("moment", "way"),
    # A Quest's dice have no harmless answer.
    [(moment, way) for moment in MOMENTS for way in WAYS if (moment, way) != (questing, "Pass for")],
)
def test_the_game_ends_after_a_player_leaves(game, moment, way):
    game.draft.chapter = 2  # The last.
    moment(game)
    before = game.state
    game.do("/campaign leave")
    assert game.state == before
    do(game.table, "as di" if way == "Take over from" else "as ann", "/play", f"click {way} cy")
    group = InAHurry(game.table, ("ann", "bo"))
    group.passes_for = "cy" if way == "Pass for" else ""
    assert group.play(most_waves=30)["ended"]
    assert len(game.state.factions) == (2 if way == "Play on without" else 3)


def test_a_retired_faction_leaves_nothing_behind(game):
    acting(game)
    game.do("/uprising bane draw bag:chaos to:Nethersea Pirates")
    reply = do(game.table, "/campaign leave", "as ann", "/play", "click Play on without cy")
    assert "Nethersea Pirates left the game." in reply.text
    ctx = game.table.context("uprising")
    assert (game.at("F4"), ctx.state.owing) == ([], ["Mossfolk", "Titans"])
    assert {*ctx.deck("mercenaries").places(), *ctx.deck("chaos_banes").places()} == {"pile", "removed"}


def test_the_last_faction_cannot_be_retired():
    with Playtest(uprising, seed=0) as table:
        do(table, "as ann", "/uprising setup difficulty:rebel", "/uprising join faction:Krowh")
        panel = do(table, "as bo", "/campaign join", "as ann", "click Begin", "/campaign leave", "as bo", "/play")
        assert [label for label in panel.choices if label.endswith(" ann")] == ["Take over from ann"]


def test_a_titan_who_has_left_takes_no_bane(game):
    game.enemy("Tin Legion 1", "D4")
    game.begin("events")
    game.do("/uprising enemy destroy enemy:Tin Legion 1")
    reply = do(game.table, "as bo", "/campaign leave", "as ann", "/play", "click Pass for bo")
    assert "Nobody takes a Bane." in reply.text


@pytest.mark.parametrize("way", WAYS)
def test_a_game_on_the_table_ends_after_a_player_leaves(way):
    with Playtest(uprising, seed=0) as table:
        do(table, "as ann", "/uprising setup difficulty:rebel chapters:1", "/uprising join faction:Krowh")
        do(table, "as bo", "/uprising join faction:Druwhn", "as ann", "/play", "click Begin", "click Next phase")
        do(table, "as bo", "/campaign leave", "as di" if way == "Take over from" else "as ann", "/play")
        table.do(f"click {way} bo")
        group = InAHurry(table, ("ann",))
        group.passes_for = "bo" if way == "Pass for" else ""
        assert group.play(most_waves=30)["ended"]


def test_the_lobby_asks_for_no_hex_and_does_not_wait_for_a_leaver():
    with Playtest(uprising, seed=0) as table:
        do(table, "as ann", "/start game:uprising", "click Nethersea Pirates")
        do(table, "as bo", "/play", "click Join", "/campaign leave")
        assert "Begin, with the board on our table" in do(table, "as ann", "/play").choices


def test_a_turn_is_taken_back(game):
    game.begin("build")
    for member in ("bo", "cy", "ann"):
        game.panel(member)
        game.tap("Done building")
    at_the_start = game.state
    game.tap("Move", "D3", "End turn")
    game.panel("bo")
    game.tap("Feast")
    game.panel("ann")
    game.tap("Go back", "Chapter 1: Actions, Mossfolk")
    game.table.agree("bo")
    assert game.state == at_the_start


def test_a_number_a_card_and_a_piece_are_fixed(game):
    def fix(*labels, value):
        game.panel("ann")
        game.tap("Fix")
        for start in labels:
            game.tap(next(label for label in game.last.choices if label.startswith(start)))
        game.do(f"submit value:{value}")
        game.table.agree("bo")

    game.begin("actions")
    fix("A number", "Mossfolk", "Salt", value=9)
    fix("A piece", "Hero (Mossfolk)", value="d3")
    fix("A card", "Mercenaries", "Hired by", value="The removed cards")
    assert (game.faction("Mossfolk").salt, game.at("D3"), game.at("F4")) == (9, ["Hero"], ["Bladeship", "Hero"])


def test_the_keeper_is_asked_which_hex_another_player_explores(game):
    game.begin("actions", "bo")
    game.tap("Primal Lore", "B3")
    assert "ann, or any player who knows: What is the Hex at B3 called?" in game.tap("Enter its name").text
    game.panel("ann")
    game.tap("Name the Hex")
    game.do("submit name:Bog terrain:Marsh haven:no")
    assert (game.state.hexes["B3"].card, game.faction("Titans").ap) == ("Bog", 6)


def test_the_keeper_is_told_what_is_lacking_only_on_the_map(game):
    game.begin("actions")
    assert "the numbers on Siren and Horn of Brotherhood." in game.do("/campaign keeper").text
    with Playtest(uprising, seed=0) as table:
        assert "lacks" not in do(table, "as ann", "/uprising setup difficulty:rebel", "/campaign keeper").text


def test_placeholders_are_renamed_and_replaced():
    with Playtest(uprising, seed=0) as table:
        do(table, "as ann", "/uprising setup difficulty:nightmare", "/uprising join faction:Pirates", "click Begin")
        do(table, "/uprising mercenary gain", "/uprising bane draw bag:chaos to:Pirates")
        hired = table.context("uprising").deck("mercenaries").cards("hired by Pirates")
        for old, same, new in (("Druid 1", "Druid 2", "Yew"), (*hired, "Gunner")):
            table.do(f"/cards rename name:{old} to:{new}")
            assert f"has a {new} already" in table.send(f"/cards rename name:{same} to:{new}").text
        table.do("/uprising bane give bane:Imperial Bane 2 to:Pirates")
        table.do("/cards rename name:Imperial Bane 2 to:Siege")
        made_up.import_into(table)
        table.do("click Replace the placeholders")
        shown = table.do("/uprising show").text
        assert all(name in shown for name in ("0 on Yew", "Gunner is hired by Pirates", "Siege"))
        assert sum(name.startswith("Sellsword") for name in whereabouts(table.context("uprising"))) == 12


def test_a_game_with_no_verdict_is_over_for_the_core_too(game):
    game.draft.chapter = 2
    game.begin("production")
    do(game.table, "as host admin", "/campaign set name:uprising.verdict value:false", "as ann")
    InAHurry(game.table).play()
    assert "lost" not in game.panel("ann").text
    assert "only Go back reopens it" in game.tap("Fix").text


def test_a_titan_that_falls_by_a_typed_command_goes_home(game):
    game.hero("Titans", "B3")
    game.begin("actions", "bo")
    game.do("/uprising adjust threat:-5")
    assert (game.at("B3"), game.at("B4")) == ([], ["Hero"])
