"""Nobody takes a game, a seat or a secret unasked: as an outsider, or as a rival in a game with no GM."""

import pytest

from rollkeep.testing import Playtest
from rollkeep_storage import campaigns
from tests.games.group import Group

TYPED_NEXUS = ["as ann", "/nexus setup", "as bo", "/nexus hero name:Kira speed:fast", "click Deal"]
PARTY = ["as ann", "/party join hero:Kira health:9", "as bo", "/party join hero:Tam health:9"]
PARTY += ["as cy", "/party join hero:Uma health:9"]


@pytest.fixture
def table():
    with Playtest(seed=1) as table:
        yield table


def do(table, *lines):
    return [table.do(line) for line in lines][-1]


def documents(table):
    tx = table._tx()
    return campaigns.documents(tx.db, tx.campaign.id)


def begun(table, game):
    """Three players, in the first round."""
    group = Group(table, game, weights={"Begin, with the board on": 0}).start()
    group.play(until=lambda group: group.panel()["round"] > 0)
    table.do("as bo")
    return group


def propose(table, line):
    before = documents(table)
    answer = table.do(line)
    assert "proposal" in answer.data, answer.text
    assert documents(table) == before
    return answer


@pytest.mark.parametrize("game", ["typed nexus", "nexus", "thunderstone", "shurax"])
def test_a_begun_game_is_closed_to_an_outsider(table, game):
    do(table, *TYPED_NEXUS) if game == "typed nexus" else begun(table, game)
    before = documents(table)
    table.do("as eve")
    for line in ("/campaign join", "/party join hero:Imp", "/fight start", "/nexus setup restart:true"):
        assert not table.send(line).ok, line
    for line in ("/campaign start", "/campaign act player:ann", "/campaign end", "/start game:plain restart:true"):
        assert not table.send(line).ok, line
    assert not table.send("/undo").ok
    assert "Join" not in table.do("/play").choices
    assert documents(table) == before


def test_a_former_player_can_come_back(table):
    begun(table, "thunderstone")
    do(table, "/campaign leave")
    assert "Join" in table.do("/play").choices
    assert "bo is a player" in table.do("/campaign join").text


def test_a_side_that_was_given_before_joining_is_kept_and_guarded(table):
    do(table, "as ann", "/nexus setup lord:bo", "/nexus hero name:Kira speed:fast", "click Deal")
    assert "until @bo taps Agree" in propose(table, "/campaign start").text
    assert do(table, "as bo", "/campaign join").ok


def test_handing_a_hero_to_an_outsider_takes_a_second_player(table):
    begun(table, "shurax")
    hero = table.context("shurax").my_hero()
    assert "bring eve into the game" in propose(table, f"/party assign hero:{hero} player:eve").text
    assert f"eve now plays {hero}" in table.agree("ann").text


def test_the_gms_seat_takes_another_players_agree(table):
    do(table, *TYPED_NEXUS)
    assert "bo proposes to become the GM" in propose(table, "/campaign start").text
    assert not table.send("/campaign act player:ann").ok
    assert not table.agree("bo").ok
    assert not table.agree("eve").ok
    assert "bo is the GM" in table.agree("ann").text


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("nexus", "/start game:nexus restart:true"),
        ("nexus", "/nexus setup restart:true"),
        ("nexus", "/campaign correct name:nexus.lord value:2"),
        ("thunderstone", "/thunderstone end"),
        ("thunderstone", "/thunderstone setup restart:true"),
        ("thunderstone", "/campaign set name:thunderstone.hand_size value:9"),
        ("thunderstone", "/campaign decide by:leader leader:bo"),
        ("hoplomachus", "/hoplomachus concede"),
    ],
)
def test_ending_or_bending_a_game_takes_a_second_player(table, game, line):
    begun(table, game)
    before = documents(table)
    propose(table, line)
    assert "bo proposed this, and cy agreed." in table.agree("cy").text
    assert documents(table) != before


def test_nobody_ends_the_other_factions_actions_alone(table):
    do(table, "as ann", "/uprising setup difficulty:rebel", "/uprising join faction:Krowh")
    do(table, "as bo", "/uprising join faction:Duerkhar", "as host admin", "click Begin")
    while table.context("uprising").state.phase != "actions":
        table.do("/uprising next")
    table.do("as bo")
    assert "without waiting for Krowh" in propose(table, "/uprising next").text
    assert "ann's faction" in propose(table, "/uprising adjust ap:-8 faction:Krowh").text


@pytest.mark.parametrize("gm", [[], ["as host admin", "/campaign start"]])
def test_start_never_discards_a_typed_game_in_silence(table, gm):
    do(table, *TYPED_NEXUS, *gm, "as bo")
    assert "Beneath Nexus is under way here" in table.send("/start game:plain").text
    assert not table.send("/start game:plain restart:true").ok if gm else propose(table, "/start game:plain restart:on")
    assert table.do("/play").data["game"] == "nexus"


def test_a_lobby_that_others_have_joined_is_not_replaced_unasked(table):
    do(table, "as ann", "/start game:thunderstone", "as bo", "click Join")
    assert "call off" in propose(table, "/start game:plain").text


def test_a_vote_is_not_won_by_marking_the_others_away(table):
    do(table, *PARTY, "/campaign decide by:everyone")
    propose(table, "/turn away player:ann")
    propose(table, "/campaign decide by:first")
    assert "Away" not in table.do("/campaign status").text


def test_agree_is_offered_to_those_who_may(table):
    do(table, *PARTY)
    propose(table, "/party adjust name:health by:-4 hero:Kira")
    for member, may in (("ann", True), ("bo", True), ("cy", False), ("eve", False), ("host admin", True)):
        for line in ("/play", "/pending"):
            panel = do(table, f"as {member}", line)
            assert "They typed: /party adjust name:health by:-4 hero:Kira" in panel.text
            assert ("Agree" in panel.choices) == may


def test_a_proposal_outlives_a_restart_and_applies_once(table):
    do(table, *PARTY)
    propose(table, "/party adjust name:health by:-4 hero:Kira")
    table.restart()
    assert "Kira: Health 9 → 5/9" in table.agree("ann").text
    assert not table.agree("bo").ok
    assert "cy · /party adjust" in table.do("/log").text


@pytest.mark.parametrize(
    "closing", [["click Decline"], ["as ann", "click Decline"], ["/privacy erase", "click Erase my data"]]
)
def test_a_closed_proposal_does_nothing(table, closing):
    do(table, *PARTY)
    propose(table, "/party adjust name:health by:-4 hero:Kira")
    do(table, *closing)
    assert not table.agree("bo").ok
    assert table.context("shurax").party.hero("Kira")["health"] == 9


def test_a_proposal_lapses_after_a_week(table):
    do(table, *PARTY)
    propose(table, "/campaign start")
    table.wait(7 * 24)
    assert "That proposal is closed" in table.agree("ann").text


def test_an_agreement_holds_only_for_what_was_shown(table):
    do(table, *PARTY)
    propose(table, "/party adjust name:health by:-4 hero:Kira")
    do(table, "as ann", "/party assign hero:Kira player:bo")
    assert "can no longer be done as it was proposed" in table.agree("ann").text
    assert "Agree" not in table.do("/play").choices


def test_whoever_agrees_sees_nothing_of_the_proposers_hand(table):
    do(table, *PARTY, "/deck create name:d cards:Ace", "/deck draw to:hand", "as bo", "/deck create name:e")
    do(table, "as cy")
    propose(table, "/deck delete deck:e")
    assert "Ace" not in table.agree("bo").text + do(table, "as bo", "/log").text


def test_an_admin_stands_in_and_the_channel_is_told(table):
    do(table, *PARTY, "as host admin")
    assert "host did this as an admin" in table.do("/party adjust name:health by:-1 hero:Kira").public
    table.do("as cy admin")  # An admin who plays is a rival too, and must mean it.
    propose(table, "/party adjust name:health by:-1 hero:Kira")
    assert "cy agreed as an admin of the server" in table.do("click Agree").public


def test_an_opponents_hit_needs_no_consent(table):
    do(table, *PARTY, "/fight start", "/fight add name:Ogre health:9 initiative:20")
    assert "Kira: Health 9 → 6/9" in table.do("/fight hit name:Kira by:3").text
    table.do("as bo")
    propose(table, "/fight hit name:Kira by:3")
    propose(table, "/fight end")


def test_a_gm_who_starts_a_fight_is_not_dealt_cards(table):
    do(table, "as gil", "/campaign start", *PARTY, "as gil", "/fight start", "/deck create name:d")
    assert "to ann, bo and cy." in table.do("/deck deal count:1").text


@pytest.mark.parametrize("gm", [[], ["as ann", "/campaign start"]])
def test_what_another_member_made_is_not_changed_unasked(table, gm, tmp_path):
    (tmp_path / "loot.txt").write_text("1 Gold\n2 Rope\n")
    made = [f"/table import file:{tmp_path / 'loot.txt'}", "/macro save name:bite dice:1d4 scope:channel"]
    do(table, *gm, *PARTY, "as ann", *made, "as bo")
    for line in ("/table delete name:loot", "/macro delete name:bite", made[1].replace("d4", "d6")):
        propose(table, line)
    assert not table.send(f"{made[0]} replace:true").ok
    propose(table, "click Replace")
    assert "bo replaced the table" in table.agree("ann").text
    assert "deleted the table" in do(table, "as ann", "/table delete name:loot").text
    assert "deleted the table" in do(table, "as bo", made[0], "/table delete name:loot").text


def test_nobody_gathers_or_deletes_the_others_hands_alone(table):
    do(table, *PARTY, "/deck create name:d", "/deck deal count:2")
    propose(table, "/deck reshuffle gather:all")
    propose(table, "/deck delete")


@pytest.mark.parametrize("ending", ["/start game:thunderstone restart:true", "/nexus setup restart:true"])
def test_standing_orders_end_with_their_game(table, ending):
    begun(table, "nexus")
    assert do(table, "/orders set answer:Pass whenever I may", "/orders list").data["orders"]
    table.do(ending)
    table.agree("ann")
    assert table.do("/orders list").data["orders"] == []


def test_standing_orders_go_when_the_game_is_over(table):
    begun(table, "hoplomachus")
    do(table, "/orders set answer:Follow the leader", "/hoplomachus concede")
    table.agree("ann")
    assert table.do("/orders list").data["orders"] == []


@pytest.mark.parametrize("line", ["/party leave", "/turn start"])
def test_a_hero_neither_ends_nor_holds_up_a_typed_game_unasked(table, line):
    do(table, *TYPED_NEXUS)
    propose(table, line)


@pytest.mark.parametrize("line", ["/map reveal cells:all", "/map move name:Tam to:D4", "/fight remove name:Orc"])
def test_anothers_fog_and_opponents_are_not_cleared_away_unasked(table, line):
    do(table, *PARTY, "as ann", "/map new grid:square width:4 height:4", "/map fog cells:D4")
    do(table, "/map place name:Tam at:A1", "/fight start", "/fight add name:Orc health:5", "as bo")
    propose(table, line)
    assert table.agree("ann").ok


def test_a_typed_games_rival_seats_take_a_third_players_word(table):
    do(table, *TYPED_NEXUS[:-1], "as cy", "/nexus hero name:Uma speed:fast", "click Deal")
    assert "play both sides" in propose(table, "/turn stand-in player:ann").text
