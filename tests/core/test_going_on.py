"""Going on without someone who has left, is away or has fallen silent."""

import json

import pytest

from rollkeep.records.verify import verify
from rollkeep.testing import Playtest
from tests.core import market

WAYS = ["Pass for ann", "Take over from ann", "Play on without ann"]
ERASE = ["/privacy erase", "click Erase my data"]


def do(table, *lines):
    return [table.do(line) for line in lines][-1]


def begin(table, *members):
    table.do("as ann")
    table.do("/start game:market")
    for member in members:
        do(table, f"as {member}", "click Join")
    do(table, "as ann", "click Begin", "click Buy Bread")


@pytest.fixture
def table():
    """It is ann's turn."""
    with Playtest(market, seed=0) as table:
        begin(table, "bo", "cy")
        yield table


def ways(table, member):
    offered = do(table, f"as {member}", "/play").choices
    return [label for label in offered if label.startswith(("Pass for", "Take over", "Play on without"))]


def verifies(table):
    return not verify(json.loads(table.do("/campaign export").files["campaign.json"])).faults


def test_nothing_is_offered_while_a_player_is_in_time(table):
    table.wait(71)
    assert ways(table, "bo") == []


@pytest.mark.parametrize("going", [["/campaign leave"], ERASE])
def test_an_empty_seat_takes_one_tap(table, going):
    do(table, *going)
    assert [label.split(" a")[0] for label in ways(table, "bo")] == ["Pass for", "Take over from", "Play on without"]
    table.do(f"click {ways(table, 'bo')[0]}")
    assert table.do("/play").data["waiting_on"] == ["bo"]


def test_the_leavers_panel_offers_only_the_way_back(table):
    panel = do(table, "/campaign leave", "/play")
    assert "You have left this game." in panel.text
    assert panel.choices == ["Join"]


@pytest.mark.parametrize("going", [["/campaign leave"], ERASE])
def test_a_newcomer_takes_an_empty_seat_with_all_that_it_has(table, going):
    do(table, *going, "as dee", "/roll 1d6")
    (label,) = ways(table, "dee")
    assert "dee takes over" in table.do(f"click {label}").text
    table.restart()
    panel = table.do("/play")
    assert panel.data["waiting_on"] == ["dee"]
    assert "dee sells 1." in table.do("click Trade").text
    assert ("ann buys Bread." in table.do("/log").text) == (going != ERASE)
    assert "dee buys" not in table.do("/log").text
    assert verifies(table)
    assert set(do(table, "as ann", "/play").choices) <= {"Read more"}
    assert not table.send("/market buy ware:Bread").ok


@pytest.mark.parametrize(
    ("who", "gone", "kept"), [("ann", "buys Bread", "buys Wine"), ("dee", "buys Wine", "buys Bread")]
)
def test_each_holder_of_a_seat_erases_only_their_own_words(table, who, gone, kept):
    do(table, "/party note text:By ann", "/campaign leave", "as dee", "/play", "click Take over from ann")
    do(table, "click Buy Wine", "/party note text:By dee", f"as {who}")
    mine = table.do("/privacy export").files["my-data.json"].decode()
    assert (gone in mine, kept in mine) == (True, False)
    log = do(table, *ERASE, "as bo", "/campaign export format:chronicle").files["campaign.txt"].decode()
    assert (gone in log, kept in log) == (False, True)
    notes = table.do("/party show").text
    assert ("By ann" in notes, "By dee" in notes) == (who != "ann", who != "dee")
    assert verifies(table)


def test_nobody_holds_two_rival_seats_without_the_others(table):
    table.do("/campaign leave")
    ways(table, "bo")
    assert "play both sides" in table.do("click Take over from ann").text
    assert "bo takes over from ann." in table.agree("cy").text
    assert "buys Wine." in do(table, "/play", "click Play for bo's other seat", "click Buy Wine").text


def test_standing_in_for_a_rival_takes_a_third_players_word(table):
    assert "proposal" in table.do("/turn stand-in player:bo").data
    assert not table.agree("bo").ok
    assert "stands in for ann" in table.agree("cy").text


@pytest.mark.parametrize("silence", [(["/turn deadline hours:2"], 3), ([], 73), (["/turn away"], 0)])
@pytest.mark.parametrize("way", WAYS)
def test_a_silent_players_seat_takes_a_second_player(table, silence, way):
    do(table, "/play", *silence[0])
    table.wait(silence[1])
    assert (ways(table, "dee"), ways(table, "bo")) == ([], WAYS)
    assert "proposal" in table.do(f"click {way}").data
    assert table.agree("cy").ok
    assert table.do("/play").data["waiting_on"] != ["ann"]


def test_with_no_second_player_three_days_are_enough():
    with Playtest(market, seed=0) as table:
        begin(table, "bo")
        table.do("/turn deadline hours:1")
        table.wait(2)
        assert ways(table, "bo") == WAYS[:2]  # This game takes two.
        assert "proposal" in table.do("click Pass for ann").data
        table.wait(70)
        assert "For ann, who is absent: Pass" in table.do("click Pass for ann").text


def test_one_player_can_go_on_when_both_others_are_silent(table):
    table.wait(73)
    assert "proposal" in do(table, "as bo", "/play", "click Play on without ann").data
    table.wait(72)
    assert "The game goes on without ann." in do(table, "/play", "click Play on without ann").text
    assert "Agree" not in do(table, "as cy", "/play").choices


def test_one_agreement_passes_for_an_away_player_until_they_are_back(table):
    do(table, "/turn away", "as bo", "/play", "click Pass for ann")
    table.agree("cy")
    assert "For ann, who is absent: Pass" in do(table, "click Pass", "as cy", "click Pass").text


@pytest.mark.parametrize("way", WAYS[1:])
def test_a_player_who_is_being_passed_for_can_still_be_replaced(table, way):
    do(table, "/turn away", "as bo", "/play", "click Pass for ann")
    table.agree("cy")
    assert ways(table, "bo") == WAYS[1:]
    assert "proposal" in table.do(f"click {way}").data
    assert table.agree("cy").ok
    assert ways(table, "cy") == []


def test_a_group_may_have_the_harmless_answer_given_at_the_deadline(table):
    table.do("/turn deadline hours:2 then:pass")
    table.agree("bo")
    assert "For ann, who is absent: Pass" in table.wait(3)
    assert table.do("/play").data["waiting_on"] == ["bo"]


def test_an_admin_may_skip_or_play_for_an_absent_player(table):
    do(table, "/campaign leave", "as host admin")
    assert (
        "ann buys Wine."
        in do(
            table,
            "/campaign act player:ann",
            "click Buy Wine",
        ).text
    )
    assert "For ann, who is absent" in do(table, "/campaign act", "/turn skip").text


def test_plain_turns_go_on_too():
    with Playtest(market) as table:
        do(table, "as ann", "/start game:plain", "as bo", "click Join", "as cy", "click Join")
        do(table, "as ann", "click Begin, taking turns")
        table.wait(73)
        assert ways(table, "bo") == WAYS
        table.do("click Play on without ann")
        table.agree("cy")
        assert table.do("/play").data["waiting_on"] == ["bo"]


def test_the_last_player_needs_no_consent_from_either_of_their_seats():
    with Playtest(market, seed=0) as table:
        begin(table, "bo")
        do(table, "/campaign leave", "as bo", "/play", "click Take over from ann", "click Play for bo's other seat")
        assert "starts Market" in table.do("/start game:market restart:true").text
