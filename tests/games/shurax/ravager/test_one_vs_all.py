"""One vs. All in a game begun with /start, by taps and forms alone."""

import pytest

from rollkeep.api import Map
from rollkeep.testing import Playtest
from rollkeep_plugins import shurax
from rollkeep_plugins.shurax.rules.ravager.cards import held
from rollkeep_plugins.shurax.rules.ravager.tokens import mutants
from rollkeep_plugins.shurax.rules.world.land import distance
from tests.games.shurax.pyramid.descent import has_come_out, is_inside
from tests.games.shurax.ravager.one_vs_all import CARDS, OneVsAll, is_ravagers_phase

HOUNDS, BREATHS = [CARDS[1], CARDS[3]], [CARDS[2]]


@pytest.fixture
def table():
    with Playtest(shurax, seed=1) as playtest:
        yield playtest


def begun(table, folder, rows=CARDS, **how):
    return OneVsAll(table, **how).with_cards(folder, rows).start()


def with_a_mutant(group, *taps):
    """Give the Ravager a Mutant by a card's effect, in its first phase, and play on to its second."""
    group.play(until=is_ravagers_phase)
    for line in ("as rae", "/ravager adjust name:mutants by:1", *(f"click {tap}" for tap in taps)):
        group.table.do(line)
    group.table.do("click Gain 1 RP")
    group.table.do("click End phase")
    group.play(until=is_ravagers_phase)
    group.table.do("as rae")
    return group.table.do("/play")


def attack(group):
    group.play(until=lambda group: group.panel()["round"])
    for line in (
        "as ann",
        "/play",
        "click The party",
        "click End the game",
        "click Face the Ravager",
        "as bo",
        "click Yes",
    ):
        group.table.do(line)


def test_the_ravager_grows_until_it_attacks_and_wins(table, tmp_path):
    group = begun(table, tmp_path, CARDS[:1], likes=["Start the end battle", "Ambition", "Emerge", "Gain 1 RP"])
    assert group.play()["ended"]
    assert group.saw("The Ravager begins the end battle")
    assert group.ctx.state.ravager.outcome == "heroes fell"
    assert table.open_choices() == []


def test_a_whole_game_with_an_empty_library(table):
    group = OneVsAll(table).start()
    group.play(until=lambda group: group.saw("The party beats"))
    for news in ("The Ravager Submerges", " in on the party", "Mutates:"):
        assert group.saw(news)
    group.until_asked("overland.move")
    attack(group)
    assert group.play()["ended"]
    assert group.ctx.state.ravager.outcome == "heroes fell"


def test_the_heroes_kill_the_ravager(table, tmp_path):
    group = begun(table, tmp_path, answers={"attack": 60, "health": 200})
    attack(group)
    assert group.play()["ended"]
    state = group.ctx.state
    assert (state.ravager.outcome, state.ravager.health, state.valor.ravager) == ("killed", 0, 1)
    assert "\n".join(group.history).count("Which 3 Abilities") == 2 < group.ctx.fight.round
    assert group.saw("Ravager Health 3: Beam") or group.saw("lacks the Energy for Beam")


def test_ravage_hinders_tests_and_raises_what_is_targeted(table, tmp_path):
    group = begun(table, tmp_path)
    attack(group)
    table.do("/campaign correct name:shurax.ravager.might value:10")
    table.agree("rae")
    assert "Test Survival · 60%" in group.until_asked("combat.declare").choices
    table.do("/dice enter faces:7")
    assert "7 + 2 Ravage = 9 against 8 → failure" in table.do("/hero test stat:survival").text
    group.play(until=lambda group: group.saw("Ravage Raises"))
    assert group.saw("Ravage Raises Ravager Health 1 by 25")
    assert group.saw("each of its Vitals is a target")


def test_an_entered_outcome_needs_the_losers_word(table, tmp_path):
    group = begun(table, tmp_path)
    attack(group)
    group.until_asked("combat.declare")
    table.do("click Lost")
    table.agree("rae")
    assert "The end battle goes on" in table.do("click We fight on").text
    table.do("click Won")
    table.do("as rae")
    assert table.do("click I am Subdued").data["outcome"] == "subdued"
    assert group.panel()["ended"]


def test_after_a_flight_the_mat_keeps_the_damage(table, tmp_path):
    group = begun(table, tmp_path)
    attack(group)
    group.until_asked("combat.declare")
    table.do("/fight hit name:Health 2 by:40")
    table.agree("rae")
    table.do("click Fled")
    assert "Wander" in table.agree("rae").text
    ravager = group.ctx.state.ravager
    assert (ravager.battle, ravager.health_2, ravager.playing) == (None, 110, True)


def test_the_window_holds_the_heroes_rolls_and_a_known_card_plays_itself(table, tmp_path):
    group = begun(table, tmp_path, BREATHS)
    group.until_asked("ravager.react")
    assert (group.panel()["waiting_on"], group.ctx.state.overland.turn.phase) == (["rae"], "movement")
    table.do("click Play a card")
    assert "Phew." in table.do("click Hot Breath").public
    assert group.ctx.party.hero("Tam")["health"] == 58
    assert "Explore" in table.do("click Pass").text


@pytest.mark.parametrize(("more", "is_played"), [("", True), (" Roar.", False)])
def test_a_cards_text_is_the_ravagers_to_do_if_all_of_it_is_understood(table, tmp_path, more, is_played):
    text = f"Gain 2 RP. Each hero takes 1 damage.{more}"
    group = begun(table, tmp_path, [{"kind": "ravager", "name": "Gust", "type": "anytime", "copies": 20, "text": text}])
    group.until_asked("ravager.react")
    rp, health = group.ctx.state.ravager.rp, group.ctx.party.hero("Tam")["health"]
    table.do("click Play a card")
    assert ("Nothing more" in table.do("click Gust").choices) != is_played
    now = group.ctx.state.ravager.rp, group.ctx.party.hero("Tam")["health"]
    assert now == (rp + 2 * is_played, health - is_played)


def test_only_the_ravager_spends_its_mat(table):
    group = OneVsAll(table).start()
    group.until_asked("ravager.react")
    rp = group.ctx.state.ravager.rp
    assert "You draw" in table.do("/effect words:Gain 2 RP and draw a card").text
    table.do("as ann")
    assert "Is that right?" in table.do("/effect words:The Ravager loses 1 RP").text
    assert "Only the Ravager has RP." in table.do("/effect words:Lose 1 RP").text
    assert group.ctx.state.ravager.rp == rp + 2


def test_the_window_tells_nothing_of_the_hand_and_an_order_passes_it(table, tmp_path):
    group = begun(table, tmp_path, HOUNDS)
    panel = group.until_asked("ravager.react")
    assert "Play a card" in panel.choices
    assert "Made-up hound." in panel.text
    table.do("/orders set answer:pass")
    group.history.clear()
    group.play(until=lambda group: group.ctx.state.turn == 3)
    assert group.saw("by standing order")
    assert not group.saw("rae> ['Pass']")


def test_the_heroes_apply_an_unknown_cards_effect_themselves(table):
    group = OneVsAll(table).start()
    group.until_asked("ravager.react")
    table.do("click " + table.do("click Play a card").choices[0])
    for tap in ("It affects the heroes", "Draw a card", "Nothing more", "Pass"):
        table.do(f"click {tap}")
    assert (group.panel()["waiting_on"], group.ctx.state.overland.turn.phase) == (["ann", "bo"], "movement")
    table.do("as bo")
    assert "Explore" in table.do("click Done").text


def test_a_mutant_moves_two_hexes_once_and_its_fight_is_tracked(table, tmp_path):
    group = begun(table, tmp_path, HOUNDS)
    with_a_mutant(group, "3 hexes from the party", "3 N: M10")
    assert table.do("click Move a Mutant").choices[0] == "2 S: M12, 1 hex from the party"
    assert "Move a Mutant" not in table.do("click 2 S: M12, 1 hex from the party").choices
    for line in ("click Gain 1 RP", "click End phase", "as ann", "click Cautious: 1 hex", "click 1 N: M12", "as rae"):
        table.do(line)
    table.do("/play")
    assert "Waiting for @ann" in table.do("click Dust Hound").text  # The keeper, for its reward.
    group.play(until=lambda group: group.saw("The party beats Dust Hound in"))
    assert (mutants(group.ctx), group.ctx.state.ravager.mutants) == ({}, 0)


def test_a_mutant_nukes_the_place_that_it_teleports_to(table, tmp_path):
    group = begun(table, tmp_path, HOUNDS)
    group.play(until=is_ravagers_phase)
    for cell in ("M9", "B2"):
        for line in (
            "as ann",
            "/play",
            "click The map",
            "click Mark a place",
            "click Caravansary",
            "click Another hex",
            "click Name the hex",
        ):
            table.do(line)
        table.do(f"submit hex:{cell}")
    with_a_mutant(group, "3 hexes from the party", "3 N: M10")
    table.do("click Move a Mutant")
    table.do("click " + table.do("click 1 N: Caravansary (M9), 4 hexes from the party").choices[1])
    assert mutants(group.ctx) == {"Mutant 1": "B2"}
    table.do("click Nuke")
    table.do("click Dust Hound")
    assert (mutants(group.ctx), "B2" in group.ctx.map("shurax").terrain) == ({}, False)


def test_the_ravager_plays_every_villain_phase_of_a_descent(table, tmp_path):
    group = OneVsAll(table, delves=True, likes=["Gain 1 RP", "End phase"]).hold_map("C G1! Hn V").start()
    group.play(until=is_inside)
    entered, turn = len(group.history), group.ctx.state.turn
    group.play(until=lambda group: has_come_out(group) and not group.ctx.state.pyramid.villain_phases)
    story = "\n".join(group.history[entered:])
    assert story.count("The dice give the Ravager") == group.ctx.state.turn - turn >= 4
    assert story.index("The party beats the Scarabs") < story.index(f"Villain phase of Game Turn {turn + 1}")


def test_a_named_deck_is_entered_once(table):
    OneVsAll(table, answers={"cards": "9x Raze (Ambition), 2x Quake (Remnant 4)"}).start().play(until=is_ravagers_phase)
    assert table.do("/cards show name:Quake").data["fields"] == {"type": "remnant", "remnants": 4, "copies": 2}
    table.do("in another")
    assert "Use the library's 11 cards" in OneVsAll(table).start().until_asked("ravager.deck").choices


def test_the_distance_between_hexes_is_the_maps():
    board = Map.grid("hex", 7, 6)
    for start in ("A1", "D3", "E6"):
        assert [distance(start, end) for end in board.cells] == [board.distance(start, end) for end in board.cells]


def test_two_encounters_open_as_the_monstrosity(table, tmp_path):
    group = begun(table, tmp_path, HOUNDS)
    group.play(until=is_ravagers_phase)
    for line in ("as rae", "/ravager adjust name:prowess by:5", "/ravager adjust name:mutants by:1", "click Here: M13"):
        table.do(line)
    table.do("click Dust Hound; Dust Hound")
    assert "What does The Monstrosity (Dust Hound + Dust Hound) say?" in table.do("/campaign status").text


def test_a_heat_wave_reaches_a_party_beside_a_remnant_unasked(table, tmp_path):
    group = begun(table, tmp_path)
    group.play(until=is_ravagers_phase)
    table.do("as rae")
    table.do("/ravager adjust name:supremacy by:1")
    table.do("/ravager adjust name:remnants by:2")
    for tap in ("1 hex from the party", "1 N: M12", "1 hex from the party", "1 S: M14"):
        table.do(f"click {tap}")
    table.do("/campaign correct name:shurax.ravager.on_map value:true")
    table.agree("ann")
    table.do("click Here: M13")
    assert "reaches Kira and Tam, for 1 Energy Drain" in table.do("click Emerge (heat wave)").text


def test_a_submerge_takes_an_encounter_from_the_bar_that_the_bot_deals(table, tmp_path):
    stalkers = [CARDS[3] | {"name": f"Stalker {number}", "reward": "none"} for number in range(9)]
    group = begun(table, tmp_path, [CARDS[0], *stalkers], likes=["You, from the library"])
    group.play(until=lambda group: group.ctx.state.ravager.remnants and group.saw("The Ravager Submerges"))
    assert group.ctx.state.ravager.encounters == group.ctx.deck("circumstances").cards("removed") != []


def test_the_ravager_names_the_encounter_that_a_numbered_card_stands_for(table):
    group = OneVsAll(table).start()
    panel = with_a_mutant(group, "2 hexes from the party", "2 N: M11")
    assert "Move 1 Mutant up to 2 hexes. Then" in panel.text
    card = table.do("click Mutants close in").choices[0]
    assert card not in table.do(f"click {card}").public
    assert group.panel()["waiting_on"] == ["rae"]
    table.do("click Name the card")
    assert "at most 40 characters" in table.send(f"submit name:{'x' * 41}").text
    table.do("click Name the card")
    assert "the heroes fight “Dune Stalker”" in table.do("submit name:Dune Stalker").public
    assert (group.ctx.fight.title, card in held(group.ctx)) == ("Dune Stalker", False)


def test_the_ravager_names_the_fight_that_its_card_brings(table):
    group = OneVsAll(table).start()
    group.until_asked("ravager.react")
    table.do("click " + table.do("click Play a card").choices[0])
    table.do("click The heroes fight")
    table.do("click Desert Harpies")
    assert group.ctx.fight.title == "Desert Harpies"


def test_the_first_pass_points_to_an_order_that_halves_the_waits(table, tmp_path):
    group = begun(table, tmp_path, HOUNDS, likes=["Gain 1 RP", "End phase"])
    group.until_asked("ravager.react")
    assert "Standing orders" in table.do("click Pass").text
    group.play(until=lambda group: group.ctx.state.turn == 3)
    for line in ("as rae", "/play", "click Standing orders", "click Give an order", "click Pass whenever I may"):
        table.do(line)
    group.play(until=lambda group: group.ctx.state.turn == 4)
    assert (group.costs[2].waits, group.costs[3].waits) == (4, 2)


def test_bannekis_ambush_follows_the_ravagers_phase_and_finds_the_raises_in_place(table, tmp_path):
    group = begun(table, tmp_path, HOUNDS)
    group.play(until=is_ravagers_phase)
    for line in ("as ann", "/shurax banneki ambush distance:9", "/hero raise amount:5", "as rae", "/play"):
        table.do(line)
    sprung = table.do("click End phase").public
    assert "Banneki springs his ambush" in sprung
    assert "@ann" in sprung
    assert (group.ctx.in_fight, group.ctx.party.hero("Kira")["health"]) == (True, 65)


def test_the_ravager_neither_begins_nor_ends_an_expedition(table, tmp_path):
    group = begun(table, tmp_path, HOUNDS).hold_map("C E")
    group.until_asked("overland.move")
    for command in ("/pyramid enter map:C E", "/pyramid abandon"):
        table.do("as rae")
        assert "you play the Ravager" in table.send(command).text
        table.do("as ann")
        table.do(command)


def test_a_ritual_whose_varying_cost_cannot_be_paid_is_put_back():
    with Playtest(shurax, seed=1) as table:
        OneVsAll(table).start().play(until=is_ravagers_phase)
        for line in ("as rae", "/play", "click Enter costs of Sand Wave", "click Enter the costs", "submit perform:X"):
            table.do(line)
        for line in ("/play", "click Perform Sand Wave (? RP)", "click Enter it for this time"):
            table.do(line)
        answer = table.do("submit perform:2")
        assert "Sand Wave costs 2 RP this time, and the Ravager has 0. It is not played." in answer.text
        assert table.context("shurax").state.ravager.phase.action is None
        assert "Gain 1 RP" in table.do("/play").choices
