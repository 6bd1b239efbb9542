"""The parts of the plugin API that every game would otherwise write for itself."""

import pytest

from rollkeep.api import Hero, Refusal, Seat, look_up, named
from rollkeep.testing import Playtest
from tests.core import toy

PILES = ["Goron's Den", "Ooze • Cavern", "Troll", "Troll Shaman", "Worm • Cavern", "Worm • Cavern"]


def test_a_name_matches_as_a_phone_types_it():
    assert named("goron’s den", PILES) == look_up("GORON’S DEN", PILES, "a pile") == "Goron's Den"
    assert named("Goron", PILES) is None


def test_things_are_matched_by_their_str():
    heroes = [Hero(name=name, seat=Seat(1)) for name in ("Kira", "Bo")]
    assert look_up("bo", iter(heroes), "a hero") is heroes[1]


def test_a_miss_is_refused_with_the_likeliest_names():
    with pytest.raises(Refusal, match=r"“Goron” is not a pile\. Did you mean Goron's Den\?"):
        look_up("Goron", iter(PILES), "a pile")


@pytest.mark.parametrize(
    ("typed", "found"),
    [("gorons", "Goron's Den"), ("ooze cavern", "Ooze • Cavern"), ("troll!", "Troll"), ("worm", "Worm • Cavern")],
)
def test_a_loose_look_up_ignores_punctuation_and_takes_a_part(typed, found):
    assert look_up(typed, PILES, "a pile", loosely=True) == found


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [("cavern", "fits 2 names. Did you mean Ooze • Cavern or Worm • Cavern"), ("•", "not a pile"), ("Imp", "not a")],
)
def test_a_loose_look_up_never_guesses(typed, complaint):
    with pytest.raises(Refusal, match=complaint):
        look_up(typed, PILES, "a pile", loosely=True)


def test_only_the_gm_restarts_a_game_and_only_on_purpose():
    with Playtest(toy) as table:
        table.do("/campaign start")
        table.context("toy").require_restart(True, "A game")
        with pytest.raises(Refusal, match=r"A game is under way here\. To abandon it, add restart:true\."):
            table.context("toy").require_restart(False, "A game")
        table.do("as bo")
        with pytest.raises(Refusal, match="Only the GM can abandon it"):
            table.context("toy").require_restart(True, "A game")
