"""A long journey: people leave, mistakes are found late, and one person has the box."""

import pytest

from rollkeep.testing import Playtest
from rollkeep_plugins import hoplomachus
from rollkeep_plugins.hoplomachus.rules import events
from tests.games.hoplomachus import made_up
from tests.games.hoplomachus.costs import Traveller

SET_UP = ["Enter the stats", "submit health:6 movement:2 range:2", "List the piles"]
NUMBERED = "submit sport:3 opportunity:6 bloodshed:3 neutral_units:2 banes:2"
IN_THE_ARENA = ["Sport", "Set out the arena", "Kunlun", "A2"]
POINTS = {
    "between weeks": [],
    "in a combat": ["Sport"],
    "in a move": [*IN_THE_ARENA, "Move"],
    "with a reward owed": ["Bloodshed", "Won"],
}


@pytest.fixture
def table():
    with Playtest(hoplomachus, seed=1) as table:
        yield table


@pytest.fixture
def tap(table):
    """Plays lines, of which a bare one is a button."""

    def tap(*lines):
        return [table.do(line if line.startswith(("/", "submit", "as ")) else f"click {line}") for line in lines][-1]

    return tap


@pytest.fixture
def shared(tap):
    """With an empty library and numbered piles. ann has the box."""
    tap("as ann", "/start game:hoplomachus", "as bo", "Join", "as ann", "Begin", "Mercury's Boots", "Chosen")
    tap("Enter the names", "submit hero:Kira scion:Set", *SET_UP, NUMBERED)


@pytest.fixture
def anns(table, tap, tmp_path):
    """The GM gives the hero to ann alone, and the set-up has still to be finished."""
    made_up.import_into(table, tmp_path)
    tap("/campaign start", "as ann", "/campaign join", "as bo", "/campaign join", "as host admin")
    tap("/hoplomachus setup difficulty:chosen hero:Kira scion:Set boots:true player:ann boards:true")


def state(table):
    return table.context("hoplomachus").state


@pytest.mark.parametrize(("who", "way"), [("bo", "Play on without"), ("dee", "Take over from")])
@pytest.mark.parametrize("point", ["in the set-up", *POINTS])
def test_the_journey_ends_without_the_heros_player(table, tap, anns, point, who, way):
    if point in POINTS:
        tap(*SET_UP, "submit", "as ann", "/play", *POINTS[point])
    tap("as ann", "/campaign leave", f"as {who}", "/play", f"{way} ann")
    waiting = tap("/play").data["waiting_on"]
    assert "ann" not in waiting
    assert who in waiting or point not in POINTS
    assert Traveller(table, (who,)).play()["ended"]


def test_passing_leaves_a_unit_where_it_is_and_never_spends_a_week(table, tap, anns):
    tap(*SET_UP, "submit", "as ann", "/play", *POINTS["in a move"], "/campaign leave", "as bo", "/play")
    assert "Kira stays" in tap("Pass for ann").text
    assert "Pass for ann" not in tap("/play").choices


def test_allies_need_no_consent_to_hold_two_seats(tap, shared):
    tap("as cy", "/play", "Join", "as ann", "/campaign leave", "as bo", "/play")
    assert "bo takes over" in tap("Take over from ann").text


def test_a_week_is_taken_back(table, tap, shared):
    turns = tap("No event", "No event", "/play", "Go back").choices
    tap(next(label for label in turns if "Week 2" in label))
    table.agree("bo")
    assert state(table).week == 2


def test_a_piece_a_number_and_a_card_are_fixed(table, tap, anns):
    tap(*SET_UP, "submit", "as ann", "/play", *IN_THE_ARENA, "as host admin")
    tap("/fix", "A piece", "Kira: A2", "submit value:B2")
    assert table.context("hoplomachus").map("arena").tokens["Kira"].at == "B2"
    tap("/fix", "A number", "Kira", "Health: 6", "submit value:3")
    assert state(table).pad.hp == 3
    tap("/fix", "A card", "Sport", f"The play area: {state(table).combat.title}", "submit value:The discards")
    assert tap("as ann", "/play", "Lost", "Spend nothing").data["week"] == 2


def test_the_keeper_is_asked_for_the_arena_while_another_player_moves(tap, shared):
    tap("as bo", "/play", "Sport", "Set out the arena", "Kunlun", "as ann", "/play", "Enter the arena")
    assert "Where does Kira start?" in tap("submit columns:3 rows:3").text


def test_the_keepers_list_has_the_stacks_and_the_scion_but_no_placeholder(tap, shared):
    listed = tap("/campaign keeper").text
    assert "Kunlun" in listed
    assert "Set" in listed
    assert "Neutral unit" not in listed
    assert "Primus 1" not in listed


def test_an_event_is_named_in_the_middle_of_its_combat(table, tap, shared):
    tap("Sport")
    tap("/play", "Name a card", state(table).combat.title, "submit to:Chariots")
    assert events.in_play(table.context("hoplomachus")) == [("sport", "Chariots")]
    assert "Sport combat set by Chariots" in tap("/play").text


def test_a_bane_is_still_a_bane_under_its_real_name(table, tap, shared):
    tap("Sport", "/hoplomachus bag draw count:20", "/cards rename name:Set bane 1 to:Venom")
    offered = tap("/play", "Won").choices
    assert "Recruit Neutral unit 1" in offered
    assert "Recruit Venom" not in offered


def test_only_one_of_two_primuses_with_one_name_is_beaten(table, tap, shared):
    tap(*(f"/cards rename name:Primus {number} to:Twin" for number in (1, 2)), "/play", "Primus", "Twin", "Won")
    assert state(table).beaten == ["Twin"]


def test_an_import_replaces_the_placeholders_of_each_pile(table, tap, shared, tmp_path):
    tap(f"/cards import game:hoplomachus file:{made_up.write(tmp_path)}", "Replace the placeholders")
    table.agree("bo")
    ctx = table.context("hoplomachus")
    assert events.showing(ctx)["sport"].endswith(" sport")
    assert not any(card.startswith("Opportunity") for card in events.held(ctx))
    assert "Lion" in ctx.deck("bag").cards("pile")
