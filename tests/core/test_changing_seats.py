"""What a seat takes with it when it changes hands, and what stays with the person."""

import json

import pytest

from rollkeep.testing import Playtest
from tests.core import council, market
from tests.core.test_going_on import ERASE, begin, do, verifies, ways
from tests.games.group import Group

LEAVE = "/campaign leave"


@pytest.fixture
def table():
    """It is ann's turn."""
    with Playtest(market, seed=0) as table:
        begin(table, "bo", "cy")
        yield table


@pytest.fixture
def pair():
    with Playtest(market, seed=0) as table:
        begin(table, "bo")
        yield table


def take_over(table, member, old):
    return do(table, f"as {member}", "/play", f"click Take over from {old}")


def give_bo_two_seats(table):
    table.do(LEAVE)
    take_over(table, "bo", "ann")
    assert table.agree("cy").ok


def make_ann_gm(table):
    table.do("/campaign start")
    assert table.agree("bo").ok


@pytest.mark.parametrize("going", [[LEAVE], ERASE])
def test_whoever_takes_a_seat_does_not_stand_in_where_its_player_did(table, going):
    do(table, "as cy", "/turn stand-in player:ann")
    table.agree("bo")
    do(table, "as ann", *going)
    take_over(table, "dee", "ann" if going != ERASE else "a former member")
    assert "Play for cy" not in table.do("/play").choices
    assert not table.send("/campaign act player:cy").ok


def test_a_player_gets_their_own_pings_once_their_stand_in_is_erased(table):
    do(table, "as bo", "/turn stand-in player:dee", "as dee", *ERASE)
    assert "(for bo)" not in do(table, "as ann", "click Pass").text


@pytest.mark.parametrize("going", [[LEAVE], ["/turn away"]])
def test_a_proposal_goes_with_its_proposers_seat(table, going):
    do(table, "/campaign start", *going)
    if "proposal" in take_over(table, "dee" if going == [LEAVE] else "bo", "ann").data:
        table.agree("cy")
    assert "proposes" not in do(table, "as cy", "/pending").text


def test_a_second_seat_is_given_up_with_the_first(table):
    give_bo_two_seats(table)
    assert not any(label.startswith("Play for") for label in do(table, LEAVE, "/play").choices)
    take_over(table, "dee", "bo")
    assert not any(label.startswith("Play for") for label in table.do("/play").choices)


def test_a_second_seat_is_not_dealt_into_the_next_game(table):
    give_bo_two_seats(table)
    table.do("/start game:plain restart:true")
    table.agree("cy")
    assert "begins, with bo and cy." in do(table, "/play", "click Begin, taking turns").text


def test_a_stand_in_who_leaves_does_not_remove_the_player(table):
    table.do("/turn stand-in player:bo")
    table.agree("cy")
    assert "bo is no longer a player." in do(table, "as bo", "/play", "click Play for ann", LEAVE).text


def test_a_player_who_has_moved_seats_keeps_one(pair):
    do(pair, LEAVE, "as bo", LEAVE)
    take_over(pair, "ann", "bo")
    take_over(pair, "dee", "ann")
    assert pair._store.reader.execute(
        "SELECT count(*) FROM seats WHERE name = 'ann' AND json_extract(record, '$.moved_to') IS NULL"
    ).fetchone() == (1,)


def test_an_erased_holders_events_are_not_put_down_to_the_next(table):
    table.do(LEAVE)
    take_over(table, "dee", "ann")
    event = do(table, "click Buy Wine").event
    do(table, *ERASE)
    take_over(table, "eve", "a former member")
    assert "a former member" in table.do(f"/log event:{event}").text


def test_a_game_is_listed_once_after_a_takeover(table):
    do(table, LEAVE, "as dee", "/roll 1d6")
    take_over(table, "dee", "ann")
    assert len(table.do("/games").data["games"]) == 1


def test_a_former_holders_export_has_their_later_notes():
    with Playtest(market) as table:
        do(table, "as ann", "/start game:plain", "as bo", "click Join", "as ann", "click Begin, taking turns")
        do(table, "/party join hero:Ash", LEAVE)
        take_over(table, "dee", "ann")
        do(table, "as ann", "/campaign join", "/party note text:Later")
        (seat,) = json.loads(table.do("/privacy export").files["my-data.json"])["seats"]
        assert "Later" in str(seat["notes"])


def test_earlier_secrets_stay_with_whoever_was_told_them(table):
    make_ann_gm(table)
    do(table, "/deck create name:d cards:Dagger", "/deck deal count:1 player:bo")
    peek, roll = table.do("/deck peek player:bo").event, table.do("/roll 1d6+700 hidden:true").event
    do(table, "/campaign gm", LEAVE)
    take_over(table, "dee", "ann")
    for member, sees in (("dee", False), ("ann", True)):
        assert ("Dagger" in do(table, f"as {member}", f"/log event:{peek}").text) == sees
        assert ("700" in table.do(f"/log event:{roll}").text) == sees
        assert table.send("click Reveal").ok == sees


def test_going_back_to_an_old_turn_does_not_make_its_player_silent(pair):
    start = pair.do("click Buy Bread").event
    pair.wait(48)
    do(pair, "click Pass", "as bo")
    pair.wait(48)
    pair.do(f"/undo to:{start}")
    pair.agree("ann")
    pair.wait(71)
    assert ways(pair, "bo") == []
    pair.wait(2)
    assert ways(pair, "bo")


def test_going_back_gives_the_move_its_whole_time(pair):
    pair.do("/turn deadline hours:10 then:pass")
    start = pair.agree("bo").event
    pair.wait(8)
    do(pair, "click Pass", "as bo")
    pair.wait(8)
    pair.do(f"/undo to:{start}")
    pair.agree("ann")
    assert "absent" not in pair.wait(9)
    assert "For ann, who is absent" in pair.wait(2)


def test_a_newcomer_does_not_inherit_the_silence_of_their_seat(pair):
    pair.do(LEAVE)
    pair.wait(100)
    take_over(pair, "dee", "ann")
    assert ways(pair, "bo") == []


def test_a_player_who_has_just_acted_is_not_silent(pair):
    pair.wait(70)
    pair.do("/roll 1d6")
    pair.wait(3)
    assert ways(pair, "bo") == []


def test_a_silent_holder_of_two_seats_does_not_stop_the_game(table):
    give_bo_two_seats(table)
    table.wait(73)
    assert "who is absent: Pass" in table.do(f"click {ways(table, 'cy')[0]}").text


def test_passing_for_an_away_player_ends_with_that_absence(table):
    do(table, "/turn away until:2 days", "as bo", "/play", "click Pass for ann")
    table.agree("cy")
    table.wait(49)
    assert "absent" not in do(table, "as ann", "/turn away", "as bo", "click Pass", "as cy", "click Pass").text


def test_a_silent_gms_own_seat_takes_a_second_player(table):
    make_ann_gm(table)
    table.wait(73)
    assert "proposal" in take_over(table, "bo", "ann").data
    assert "bo takes over from ann." in table.agree("cy").text
    assert do(table, "as ann", "/turn deadline hours:5").ok  # She is still the GM.


def test_a_gms_stand_in_is_no_gm(table):
    make_ann_gm(table)
    do(table, "/turn stand-in player:dee", "as dee", "/campaign act player:ann")
    assert not table.send("/turn away player:bo").ok


def test_a_player_may_agree_with_the_rival_who_stands_in_for_them(pair):
    do(pair, "/turn stand-in player:bo", "as bo", "/campaign act player:ann")
    assert "proposal" in pair.do("/turn deadline hours:1 then:pass").data
    assert pair.agree("ann").ok


def test_a_player_and_their_own_stand_in_are_not_two(pair):
    do(pair, "/turn stand-in player:dee", "as dee", "/campaign act player:ann")
    assert "until @bo taps" in pair.do("/turn deadline hours:1 then:pass").text
    assert not pair.agree("ann").ok


def test_an_outsider_cannot_make_the_game_wait_for_a_roll(table):
    table.do("as dee")
    assert "Only this campaign's players" in table.send("/turn call dice:1d6").text


def test_going_back_over_a_retirement_seats_the_player_again(table):
    table.wait(73)
    do(table, "as bo", "/play", "click Play on without ann")
    table.agree("cy")
    table.do("/undo")
    table.agree("cy")
    assert "Your move" in do(table, "as ann", "/play").text
    table.do("/redo")
    table.agree("cy")
    assert "You have left this game." in table.do("/play").text


def test_the_holder_of_every_seat_undoes_alone(pair):
    pair.do(LEAVE)
    take_over(pair, "bo", "ann")
    assert "undone" in do(pair, "/roll 1d6", "/undo").data


def test_an_agreed_step_asks_no_consent_for_its_proposers_second_seat():
    with Playtest(council, seed=0) as table:
        Group(table, "council").start().play(until=lambda group: group.panel()["round"] > 0)
        do(table, "as ann", LEAVE)
        take_over(table, "bo", "ann")
        assert "hush seat 3" in do(table, "as bo", "/council hush").text
        assert table.agree("cy").ok
        assert table.context("council").state.cursed


def test_a_fight_goes_on_without_a_heros_player():
    with Playtest(market) as table:
        do(table, "as ann", "/party join hero:Ash health:9", "as bo", "/party join hero:Birch health:9")
        do(table, "/fight start", "/fight add name:Orc health:5", "as ann", LEAVE)
        assert "Pass for ann" in ways(table, "bo")
        table.do("click Play on without ann")
        for _ in range(4):
            assert table.do("/play").data["waiting_on"] == ["bo"]
            table.do("/fight next")


def test_what_a_leave_set_going_is_undone_with_the_step_before_it():
    with Playtest(council, seed=0) as table:
        Group(table, "council").start().play(until=lambda group: group.panel()["round"] > 0)
        do(table, "as ann", "/campaign decide by:everyone", "/play", "click Hill", "as bo", "/play", "click Hill")
        do(table, "as cy", LEAVE)
        assert table.context("council").state.speakers
        if "proposal" in do(table, "as bo", "/undo").data:
            table.agree("ann")
        assert not table.context("council").state.speakers
        assert [question.then for question in table.open_choices()] == ["council.travel"]


def test_a_seat_passes_through_three_hands_and_the_game_goes_back_over_them(table):
    start = table.do("click Buy Bread").event
    for old, new in (("ann", "dee"), ("dee", "eve")):
        do(table, LEAVE)
        take_over(table, new, old)
        do(table, "/play", *(["click Trade", "click Sell 1"] if new == "dee" else ["click Buy Wine"]))
        assert do(table, f"as {old}", "/play").choices == ["Read more"]
        table.do(f"as {new}")
    log = do(table, "/log", "click Every event").text
    assert all(words in log for words in ("ann buys Bread", "dee sells", "eve buys"))
    do(table, "as dee", *ERASE, "as eve", f"/undo to:{start}")
    assert "2 events are undone" in table.agree("bo").text
    assert table.do("/play").data["waiting_on"] == ["eve"]
    log = table.do("/campaign export format:chronicle").files["campaign.txt"].decode()
    assert ("ann buys Bread" in log, "dee" in log, "eve buys" in log) == (True, False, True)
    assert verifies(table)
