"""Pass until my turn: what it skips, what it still asks, and that it tells nothing of a hand."""

import pytest

from rollkeep.testing import Playtest
from rollkeep_plugins import nexus
from tests.games.nexus.players import IMPORT_CARDS

SET_UP = ["as host admin", IMPORT_CARDS, "as lea", "/start game:nexus", "click The Blight Lord", "click Old Mould"]
SET_UP += ["as ann", "click Join", "click Toa", "as bo", "click Join", "click Baatar", "as lea", "click Begin"]
SET_UP += ["as ann", "click Left", "as lea", "click Start", "click Use Ghoul", "click Toa"]
PASS = "click Pass until my turn"
BOTH_PASS = ["as ann", PASS, "as bo", PASS, "as lea"]


@pytest.fixture
def table():
    with Playtest(nexus) as table:
        do(table, *SET_UP)
        yield table


def do(table, *lines):
    return [table.do(line) for line in lines][-1]


def awaited(table):
    return table.do("/play").data["waiting_on"]


def test_it_tells_the_channel_the_same_whether_or_not_a_reaction_is_held(table):
    holding, empty = do(table, "as ann", PASS), do(table, "as bo", PASS)
    assert "you could react with Block" in holding.text
    assert "could react" not in empty.text
    assert holding.public.splitlines()[0].replace("ann", "bo") == empty.public.splitlines()[0]
    assert "Block" not in holding.public
    assert "Toa: Health 10 → 8/12" in do(table, "as lea", "click Use Ghoul #2", "click Toa").text


def test_it_ends_with_the_players_turn_and_is_offered_again_as_that_ends(table):
    do(table, *BOTH_PASS, "click End turn", "as ann", "/play")
    aiming = do(table, "click Play a card", "click Cleave")
    assert "Pass until my turn" not in aiming.choices
    table.do("click Ghoul")
    assert awaited(table) == ["lea"]
    assert "ann: You can pass on Reactions" in do(table, "as lea", "/play", "click Pass").text
    do(table, "as bo", "/play", "click Play a card", "click Flame", "click Ghoul #2")
    assert awaited(table) == ["lea", "ann"]


def test_it_is_taken_back_by_a_tap(table):
    do(table, *BOTH_PASS, "as ann", "/play", "click Ask me again", "as lea", "/play", "click Use Ghoul #2", "click Toa")
    assert awaited(table) == ["ann"]


def test_a_hit_that_it_let_through_can_still_be_lessened(table):
    do(table, *BOTH_PASS, "click Use Ghoul #2", "click Toa", "as ann", "/nexus react card:Block", "click Toa")
    assert "Toa: Health 8 → 10/12" in do(table, "as lea", "/play", "click Pass").text


def test_every_hero_is_asked_about_a_hit_that_would_fell_one(table):
    do(table, *BOTH_PASS, "/nexus damage target:Toa amount:8", "click Use Ghoul #2", "click Toa")
    assert awaited(table) == ["ann", "bo"]


def test_a_hero_is_asked_before_a_play_takes_their_cards(table):
    do(table, *BOTH_PASS, "click Use Ghoul #2", "click Apply an effect", "click Discard at random", "click Baatar")
    do(table, "click 1", "click Toa")
    assert awaited(table) == ["bo"]


@pytest.mark.parametrize(("destroyed", "asked"), [([], "bo"), (["/nexus remove card:Ghoul 2"], "lea")])
def test_the_blight_lord_is_asked_only_about_the_last_monster(table, destroyed, asked):
    do(table, *BOTH_PASS, *destroyed, "/nexus damage target:Ghoul amount:2", "/play", "click End turn", "/play", PASS)
    do(table, "as ann", "/play", "click Play a card", "click Cleave", "click Ghoul")
    assert awaited(table) == [asked]


def test_with_real_cards_a_lethal_hit_leaves_the_last_word():
    with Playtest(nexus) as table:
        do(table, "as lea", "/nexus setup", "as ann", "/nexus hero name:Toa speed:fast", "as bo")
        do(table, "/nexus hero name:Baatar speed:slow", "click Deal", "click Left", "as lea")
        do(table, "/nexus monster name:Ghoul hp:5", "click Start", "click Use Ghoul", *BOTH_PASS)
        hit = do(table, "/nexus act", "/play", "click Resolve", "submit damage1:12")
        assert "Toa is at 0 HP. Any last Reaction?" in hit.text
