"""The Black Pyramid in a game begun with /start, by taps and forms alone."""

import re
from statistics import mean

import pytest

from rollkeep.testing import Playtest
from rollkeep_plugins import shurax
from tests.games.shurax.pyramid.descent import CARD, Delvers, descend, has_come_out, is_inside


@pytest.fixture
def table():
    with Playtest(shurax, seed=1) as playtest:
        yield playtest


def at_the_crossroads(table, layout, **how):
    """Ann and Bo in Chamber 1, which is a Crystal Formation that they pass by. Ann skips each Villain phase."""
    group = Delvers(table, ("ann", "bo"), **how).hold_map(f"C {layout}").at_the_first_turn()
    for line in ("/pyramid enter", f"click {CARD}", "click Pass by", "/orders set answer:End the Villain phase"):
        table.do(line)
    return group


def route_of(table):
    return table.context("shurax").state.pyramid.route


def send_with(table, line, faces):
    table.do(f"/dice enter faces:{faces}")
    return table.do(line)


def test_a_whole_descent_leaves_no_fight_and_no_villain_phase_untracked(table):
    group, costs = descend(table, seed=0)
    group.until_asked("overland.move")
    story, state = "\n".join(group.history), group.ctx.state
    for foe in ("the Scarabs", "the Tar Jelly", "the Skeletal Dragon", "Idryil", "Amon Zu"):
        assert re.search(f"The party beats {foe} in [0-9]+ round", story)
    assert story.count("The party beats the Guards in") == state.pyramid.guards_met > 0
    assert "How did the fight" not in story
    assert story.count("The Villain phase is over") == len(re.findall("Game Turn [0-9]+ begins", story)) >= 9
    assert (state.pyramid.villain_phases, state.pyramid.expedition, state.difficulty) == (0, None, "Heroic")
    assert (group.panel()["ended"], state.overland.turn.phase) == (False, "movement")
    assert mean(cost.taps.total() / len(group.members) for cost in costs) <= 1.5
    assert mean(cost.waits for cost in costs) < 0.6


def test_a_majority_decides_the_way_on(table):
    at_the_crossroads(table, "C E")
    table.do("/campaign decide by:majority")
    table.do("click Forward")
    assert route_of(table).position == 1
    table.do("as bo")
    assert "Chamber 2, Crystal Formation" in table.do("click Forward").text


def test_a_map_is_laid_out_by_tapping_and_remembered(table):
    table.do("/campaign set name:shurax.chambers value:4")
    group = Delvers(table, ("ann",), likes=["Lay it out now"]).start()
    group.until_asked("pyramid.lay_out")
    table.do("click Lost Temple")
    table.do("click Redo Chamber 1")
    table.do("click Crystal Formation")
    table.do("click Explore Hall; Secret Exit icon")
    table.do("click Chamber 4")
    table.do("click Embalming Room; Villain phase icon")
    assert "route.png" in table.do("click Gallery 1 Scarabs!").files
    table.do("click 4 Gallery 1 Scarabs!")
    table.do("click Gallery 12 Amon Zu")
    table.do("click Keep this map")
    assert "Chamber 1, Crystal Formation" in table.do("submit reward:7 Gold").text
    assert table.do(f"/cards show name:{CARD}").data["fields"] == {"layout": "C He>4x E! G12", "vault_reward": "7 Gold"}
    assert "route.png" in table.do("/play").files

    table.do("in another")
    table.do("/campaign set name:shurax.chambers value:4")
    second = Delvers(table, ("ann",)).start()
    second.play(until=is_inside)
    assert not second.saw("Lay it out")
    assert (route_of(table).chambers[1].passage, route_of(table).vault_reward) == (4, "7 Gold")


def test_chambers_that_are_named_on_arrival_are_remembered(table):
    table.do("/campaign set name:shurax.chambers value:3")
    Delvers(table, ("ann",)).start().until_asked("pyramid.name")
    table.do("click Explore Hall")
    table.do("in another")
    table.do("/campaign set name:shurax.chambers value:3")
    table.do(f"/pyramid enter map:{CARD}")
    assert "He>? ? ?" in table.do("/pyramid map").text


def test_a_garbled_layout_is_named_and_play_goes_on(table):
    group = Delvers(table, ("ann",)).hold_map("T Q V").start()
    group.until_asked("pyramid.name")
    assert group.saw("Chamber 2 reads “Q”")


def test_a_natural_hex_opens_the_hidden_passage_whatever_the_size(table):
    at_the_crossroads(table, "He>4 E Hn V")
    assert table.do("/play").choices[0] == "Forward · 91%"
    crossed = send_with(table, "click Forward", "hex hex")
    assert "A Critical Success Raises everyone's Energy by 2" in crossed.text
    assert "Hidden Passage to 4 · 91%" in crossed.choices
    send_with(table, "click Hidden Passage to 4", "2 2")
    assert route_of(table).cleared == [1, 2, 4]


def test_nobody_is_sent_into_a_vault_or_a_harvest(table):
    at_the_crossroads(table, "V C E")
    send_with(table, "click Forward", "4")
    assert "Will Tam go into the vault" in table.do("click Kira; Tam").text
    table.do("as bo")
    assert "Kira goes into the vault" in table.do("click No").text
    table.do("click Forward")
    assert "Will Kira harvest" in table.do("click Harvest").text
    assert table.context("shurax").party.hero("Tam")["energy"] == 30


def test_a_fight_pings_the_others_and_holds_the_chamber_up(table):
    at_the_crossroads(table, "G2 E")
    table.wait(1)  # Bo has just been pinged for the crossroads.
    assert "ann, or any player who knows" in table.do("click Forward").text
    table.do("click Enter Vagabonds!")
    opened = table.do("submit health:9 energy:0 reward:none actions:always Stab: 1 health")
    assert "@bo" in opened.text
    assert [fighter["name"] for fighter in table.do("/fight show").data["fighters"]] == ["Kira", "Tam", "Vagabonds!"]
    assert "pyramid.move" not in [choice.then for choice in table.open_choices()]
    table.do("/play")
    table.do("click Fled")
    assert "back to Chamber 1" in table.agree("bo").text
    assert table.context("shurax").party.hero("Tam")["health"] == 57
    assert (route_of(table).position, route_of(table).cleared) == (1, [1])


def test_a_stopped_fight_leaves_its_chamber_to_be_played(table):
    at_the_crossroads(table, "G2 E")
    table.do("click Forward")
    table.do("/fight end outcome:stopped")
    assert "Play this Chamber" in table.agree("bo").choices


def test_camping_plays_the_villain_phase_and_heals_and_goes_on(table):
    at_the_crossroads(table, "C E")
    table.do("/hero damage amount:10")
    turn = table.context("shurax").state.turn
    assert "Chamber 2, Crystal Formation" in table.do("click Camp").text
    ctx = table.context("shurax")
    assert (ctx.state.turn, ctx.party.hero("Kira")["health"]) == (turn + 1, 53)


def test_the_party_leaves_and_comes_back_by_a_secret_exit(table):
    group = at_the_crossroads(table, "Cx C E")
    table.do("click Forward")
    table.do("click Pass by")
    assert "where to from M13" in table.do("click Exit").text
    group.play(until=is_inside)
    assert route_of(table).position == 2


def test_the_dragon_revives_while_it_has_energy(table):
    group = at_the_crossroads(table, "G8 E", answers={"energy": 3, "actions": "1-6 Bite: 1 health"})
    group.play(until=lambda group: 2 in route_of(table).cleared)
    assert "\n".join(group.history).count("fell with Energy left") == 2  # With 3, and with 1.


def test_pilenkiknay_teleports_each_round_and_carries_the_winners_to_the_end(table):
    group = at_the_crossroads(table, "G16" + " C" * 28)
    table.do("/party set name:attack value:99")
    group.play(until=lambda group: group.saw("The party is carried"))
    story = "\n".join(group.history)
    assert story.count("The fight moves to") == group.ctx.fight.round
    assert group.ctx.fight.fighter("Pilenkiknay")["energy"] > 5
    assert route_of(table).position == 30


@pytest.mark.parametrize(
    ("gallery", "company"), [(12, "Amber Scorpion"), (13, "Desert Harpies"), (15, "Breath Stealer")]
)
def test_the_last_boss_has_company(table, gallery, company):
    group = at_the_crossroads(table, f"G{gallery}", likes=["Grim never came"])
    group.play(until=has_come_out)
    assert group.saw(f"I have noted {company}")


def test_grim_recovers_in_the_tracker(table):
    group = at_the_crossroads(table, "G15", likes=["Grim never came"])
    table.do("/shurax difficulty level:Moderate")
    group.until_asked("combat.declare")
    send_with(table, "click Jump to Spirit form", "1 2 3")
    assert group.ctx.fight.fighter("Grim")["health"] == 16


def test_a_dream_is_set_up_by_taps_and_death_in_it_is_not_the_end(table):
    table.do("/cards set name:Pilenkiknay's Map field:layout value:C G2 E game:shurax kind:chamber map")
    group = at_the_crossroads(table, "G11 E", likes=["Play this"], answers={"actions": "1-6 Maul: 99 health, all"})
    group.play(until=lambda group: group.saw("The dream is over"))
    assert group.saw("Tam dies in the dream")
    assert not group.saw("Every hero is dead")
    assert [hero["health"] for hero in group.ctx.party.heroes] == [58, 58]


def test_a_sleeper_who_dies_between_chambers_wakes(table):
    table.do("/cards set name:Pilenkiknay's Map field:layout value:C G2 E game:shurax kind:chamber map")
    at_the_crossroads(table, "G11 E").play(until=lambda group: group.ctx.state.pyramid.dream)
    table.do("as ann")
    assert "Kira dies in the dream" in table.do("/hero damage amount:99").text
    assert "Play this Chamber" in table.do("/play").choices


def test_a_party_that_falls_in_the_pyramid_loses_the_game(table):
    group = at_the_crossroads(table, "G2 E", answers={"actions": "1-6 Maul: 99 health, all"})
    assert group.play()["ended"]
    assert group.ctx.state.overland.ending == "fallen"


def test_the_arena_opens_each_fight_and_knows_this_maps_boss(table):
    at_the_crossroads(table, "G9 E")
    table.do("click Forward")
    table.do("click Fight the Boss")
    assert table.context("shurax").fight.title == "Pilenkiknay"
    table.do("click Won")
    assert "Enter the reward" in table.do("click Leave the Arena").choices


def test_the_sand_dice_are_described_once(table):
    at_the_crossroads(table, "T E")
    table.do("click Forward")
    send_with(table, "click Defend for Food", "2 3")
    table.do("click Enter the faces")
    assert "In all, Kira finds 13 Food" in table.do("submit faces:5 5").text
    table.do("as bo")
    assert "Tam finds 11 Food" in send_with(table, "click Defend for Food", "2 1 1 1").text


def test_a_harvest_irradiates_those_who_agree_and_may_wake_the_monstrosity(table):
    at_the_crossroads(table, "C E")
    for line in ("click Forward", "click Harvest", "as bo", "click No", "/dice enter faces:hex hex"):
        table.do(line)
    table.do("/play")
    table.do("click The harvest")
    assert "wakes the Monstrosity" in table.do("submit crystals:3 strength:4").text
    ctx = table.context("shurax")
    assert (ctx.in_fight, [hero["energy"] for hero in ctx.party.heroes]) == (True, [27, 30])


def test_the_way_on_names_what_comes_next(table):
    at_the_crossroads(table, "G12! E")
    assert "Next: Gallery 12 Amon Zu, Villain phase." in table.do("/play").text
    assert "At stake" not in table.do("click Forward").text  # Nobody has entered its reward.
    table.do("/fight end outcome:stopped")
    assert "Still to be played here: Gallery 12 Amon Zu" in table.agree("bo").text


def test_a_map_that_nobody_knows_is_not_drawn_on_entering(table):
    Delvers(table, ("ann", "bo")).at_the_first_turn()
    for line in ("/pyramid enter", f"click {CARD}"):
        table.do(line)
    assert not table.do("click Name each on arrival").files
    assert "Ahead: not named yet" in table.do("/play").text


def test_a_mistyped_specialty_of_the_spirit_is_asked_again(table):
    at_the_crossroads(table, "G6 E")
    for line in ("click Forward", "click Name the card", "submit name:Old Maro", "/play"):
        panel = table.do(line)
    table.do(f"click {panel.choices[0]}")
    assert "“haggling” is not one stat" in table.send("submit health:9 energy:4 specialties:Haggling").text
    table.do(f"click {panel.choices[0]}")
    assert "joins the party" in table.do("submit health:9 energy:4 specialties:Explore").text
