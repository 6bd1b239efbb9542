"""Picking from hands, passing them, and naming a winner."""

import pytest

from rollkeep.api import Ranking, hand
from rollkeep.testing import Playtest, play_at_random
from rollkeep_tables.decks import PLAY, Deck, Layout
from tests.core import banquet

LOBBY = ["as ann", "/start game:banquet", "as bo", "click Join", "as cy", "click Join", "as ann"]
HANDS = {
    "ann": ["Bun", "Bun", "Bun", "Tea"],
    "bo": ["Dumpling", "Dumpling", "Dumpling", "Dumpling"],
    "cy": ["Noodles", "Noodles", "Tea", "Tea"],
}


@pytest.fixture
def table():
    with Playtest(banquet) as table:
        for line in LOBBY:
            table.do(line)
        table.do("click Begin", draws=[card for cards in HANDS.values() for card in cards])
        yield table


def keep(table, **dishes):
    for player, dish in dishes.items():
        table.do(f"as {player}")
        table.do("/play")
        answer = table.do(f"click {dish}")
    return answer


def hands(table):
    ctx = table.context("banquet")
    return [ctx.deck("dishes").cards(hand(seat)) for seat in ctx.players]


def test_copies_of_a_card_are_one_option_and_only_their_holder_is_told_how_many(table):
    asked = table.do("/pending")
    assert asked.choices == ["Bun", "Tea"]
    assert "Which dish do you keep? You hold Bun ×3, Tea." in asked.text
    assert "Dumpling" not in asked.text


def test_a_hand_of_like_cards_is_still_asked_since_a_quick_pick_would_give_it_away(table):
    assert [question.owners for question in table.open_choices()] == [["ann"], ["bo"], ["cy"]]


def test_a_pick_is_secret_until_all_are_in(table):
    assert "Tea" not in keep(table, ann="Tea").public
    assert "ann keeps Tea" in keep(table, bo="Dumpling", cy="Noodles").public


def test_hands_go_to_the_next_seat_which_alone_is_told(table):
    passed = keep(table, ann="Tea", bo="Dumpling", cy="Noodles")
    assert hands(table) == [["Noodles", "Tea", "Tea"], ["Bun"] * 3, ["Dumpling"] * 3]
    assert "bo passes you Dumpling ×3." in passed.text
    assert "Bun" not in passed.text
    assert "passes you" not in passed.public
    table.do("as bo")
    table.do("/log")
    assert "ann passes you Bun ×3." in table.do("click Every event").text


def test_the_last_card_is_taken_without_asking(table):
    keep(table, ann="Tea", bo="Dumpling", cy="Noodles")
    keep(table, ann="Noodles", bo="Bun", cy="Dumpling")
    assert "Round 2 is dealt." in keep(table, ann="Dumpling", bo="Tea", cy="Bun").public


def test_what_everyone_knew_of_a_hand_is_passed_with_it_and_an_empty_hand_too():
    layout = Layout()
    deck = Deck("cards", layout, source=None)
    deck.add(["Ace"], PLAY)
    deck.move("Ace", PLAY, hand(1))
    deck.add(["King"], hand(3))
    deck.pass_hands([1, 2, 3])
    assert layout.places == {hand(2): ["Ace"], hand(1): ["King"]}
    assert layout.seen == {hand(2): ["Ace"]}


@pytest.mark.parametrize(
    ("ranking", "score"),
    [
        (Ranking.by_score({"Red": 1}), "1 point"),
        (Ranking.by_score({"Red": 0}), "0 points"),
        (Ranking.by_score({"Red": 1}, "VP"), "1 VP"),
        (Ranking.by_score({"Red": 1}, "trophies", one="trophy"), "1 trophy"),
    ],
)
def test_a_score_of_one_is_singular(ranking, score):
    assert ranking.headline == f"Red wins with {score}."


@pytest.mark.parametrize("seed", range(2))
def test_a_random_game_ends(seed):
    assert play_at_random(banquet, seed=seed, setup=[*LOBBY, "click Begin"]).ended
