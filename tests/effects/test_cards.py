"""Effects on cards that speak of types, prices and earlier cards, each played on a deck that is laid out for it."""

from dataclasses import replace

import pytest

from rollkeep.api import DISCARD, PILE, hand
from rollkeep.testing import Playtest
from tests.effects import market

EITHER = "You may trash a Tool from your hand or discard pile. If you do, gain 2 Gold"


@pytest.fixture
def table():
    with Playtest(market, seed=1) as table:
        for line in ("as ann", "/start game:market", "as bob", "click Join", "as ann", "click Begin"):
            table.do(line)
        yield table


def play(table, words, *taps):
    return [table.do(line) for line in (f"/effect words:{words}", *(f"click {tap}" for tap in taps))]


def cards(table, place, player=0):
    ctx = table.context("market")
    seat = ctx.state.seats[player]
    return sorted(ctx.deck("wares").of(seat).cards(hand(seat) if place == "hand" else place))


def gold(table):
    return [hero["gold"] for hero in table.context("market").party.heroes]


def top(table, count):
    return play(table, f"Reveal the top {count} cards of your deck")[0].public.partition("from the top: ")[2]


@pytest.mark.parametrize(
    ("words", "taps", "held", "discarded", "golds"),
    [
        (
            "Discard any number of cards, then draw that many",
            ["Axe, Pearl"],
            "Bow Pearl Ruby",
            "Axe Pearl",
            [0, 0],
        ),
        ("Discard all Gems from your hand. Gain 2 Gold per card discarded", [], "Axe", "Pearl Pearl", [4, 0]),
        ("Gain 1 Gold for each Gem in your hand", [], "Axe Pearl Pearl", "", [2, 0]),
        ("Trash a non-Gem card. Gain Gold equal to its cost", ["Axe"], "Pearl Pearl", "", [3, 0]),
        ("Trash a Gem. Gain a Gem costing up to 3 more than it", ["Pearl", "Ruby"], "Axe Pearl", "Ruby", [0, 0]),
        ("Reveal a card from your hand. Gain a copy of it", ["Axe"], "Axe Pearl Pearl", "Axe", [0, 0]),
        ("Discard the top card of your deck. If it is a Tool, gain 2 Gold", [], "Axe Pearl Pearl", "Bow", [2, 0]),
        ("Discard the top card of your deck. If it is a Gem, gain 2 Gold", [], "Axe Pearl Pearl", "Bow", [0, 0]),
        (
            "Reveal the top 3 cards of your deck. Put the Gems into your hand. Discard the rest",
            [],
            "Axe Pearl Pearl Ruby",
            "Axe Bow",
            [0, 0],
        ),
        (
            "Reveal cards from your deck until you reveal a Gem. Put it into your hand and discard the rest",
            [],
            "Axe Pearl Pearl Ruby",
            "Bow",
            [0, 0],
        ),
        ("Discard 4 cards. If you do, gain 1 Gold", [], "", "Axe Pearl Pearl", [0, 0]),
        ("Gain 1 Gold. If you have 2 or more Gems in hand, gain 3 Gold instead", [], "Axe Pearl Pearl", "", [3, 0]),
        ("Gain 1 Gold. If you have 3 or more Gems in hand, gain 3 Gold instead", [], "Axe Pearl Pearl", "", [1, 0]),
        ("Draw 2 cards and discard one of them", ["Ruby"], "Axe Bow Pearl Pearl", "Ruby", [0, 0]),
        ("Draw a card. If it is a Tool, gain 1 Gold", [], "Axe Bow Pearl Pearl", "", [1, 0]),
        ("Roll 1d6. 1+: Draw 2 cards and discard one of them", ["Bow"], "Axe Pearl Pearl Ruby", "Bow", [0, 0]),
        ("Draw up to 2 cards", ["Draw 1 card"], "Axe Bow Pearl Pearl", "", [0, 0]),
        ("Gain 1 Gold unless you discard a Tool", ["Yes", "Axe"], "Pearl Pearl", "Axe", [0, 0]),
        ("Gain 1 Gold unless you discard a Tool", ["No"], "Axe Pearl Pearl", "", [1, 0]),
        (
            "For each Gem in hand, gain 1 Gold or draw a card",
            ["Gain 1 Gold", "Draw 1 card"],
            "Axe Bow Pearl Pearl",
            "",
            [1, 0],
        ),
        (
            "Discard your hand. Trash up to 2 cards in your hand or discard pile",
            ["Destroy 1 card from your discard pile", "Axe", "Do nothing"],
            "",
            "Pearl Pearl",
            [0, 0],
        ),
        ("Gain 1 Gold for each other Gem in hand", [], "Axe Pearl Pearl", "", [2, 0]),
        ("Gain 3 Gold. The player with the most Gold loses 1 Gold", [], "Axe Pearl Pearl", "", [2, 0]),
        (
            "Reveal the top card of your deck. If that card costs 5 or more, draw it",
            [],
            "Axe Bow Pearl Pearl",
            "",
            [0, 0],
        ),
        (
            "Look at the top 2 cards of your deck. Discard any number of them, then put the rest back",
            ["Ruby"],
            "Axe Pearl Pearl",
            "Ruby",
            [0, 0],
        ),
        (EITHER, ["Destroy 1 Tool card to gain 2 Gold", "Axe"], "Pearl Pearl", "", [2, 0]),
        (EITHER, ["Destroy 1 Tool card from your discard pile to gain 2 Gold"], "Axe Pearl Pearl", "", [0, 0]),
        ("Any ally gains 2 Gold", [], "Axe Pearl Pearl", "", [0, 2]),
        ("The player to your left gains 2 Gold", [], "Axe Pearl Pearl", "", [0, 2]),
    ],
)
def test_what_a_card_leaves_behind(table, words, taps, held, discarded, golds):
    answers = play(table, words, *taps)
    assert not any(answer.data.get("by_hand") for answer in answers)
    assert (cards(table, "hand"), cards(table, DISCARD), gold(table)) == (held.split(), discarded.split(), golds)


def test_cards_that_are_looked_at_are_sorted_in_secret_across_a_restart(table):
    words = "Look at the top 3 cards of your deck. Put one of them into your hand. Put the rest back in any order"
    answers = play(table, words, "Ruby")
    table.restart()
    answers.append(table.do("click Axe"))
    assert not any(card in answer.public for card in ("Axe", "Bow", "Ruby") for answer in answers)
    assert "Ruby" in cards(table, "hand")
    assert top(table, 3).startswith("Axe, Bow, Pearl")
    assert len(cards(table, PILE)) == 3


def test_what_follows_from_words_that_could_not_be_played_is_left_too(table):
    (answer,) = play(table, "Discard a random Gem. Gain 1 Gold per card discarded")
    assert "Done" in answer.choices
    assert table.do("click Done").data["by_hand"]
    assert gold(table) == [0, 0]


def test_a_hand_is_shown_to_the_one_who_looks_alone(table):
    assert "Look at Orm's hand. Is that right?" in play(table, "Look at Orm's hand")[0].text
    table.do("as bob")
    answer = table.do("click Yes")
    assert "Kira looks at Orm's hand." in answer.public
    assert "Pearl" not in answer.public
    table.do("as ann")
    assert "Orm holds Axe" in table.do("click Look").text


def test_the_one_who_looks_picks_the_discard(table):
    table.do("/effect words:Look at Orm's hand and choose a card for them to discard")
    for line in ("as bob", "click Yes"):
        table.do(line)
    assert [choice.owners for choice in table.open_choices() if choice.then == "words.ask"] == [["ann"]]
    for line in ("as ann", "/play", "click Axe"):
        table.do(line)
    assert (cards(table, "hand"), cards(table, DISCARD, 1)) == (["Axe", "Pearl", "Pearl"], ["Axe"])


def test_a_hand_without_the_card_is_revealed(table):
    table.do("/effect words:Discard all Tools from your hand")
    (answer,) = play(table, "Kira discards a Tool (or reveals a hand with no Tools)")
    assert "Kira reveals a hand of" in answer.public


def test_a_trigger_may_ask_for_a_type_of_card(table):
    play(table, "Whenever you wield a Tool, gain 1 Gold")
    play(table, "Wield a card", "Pearl")
    assert gold(table) == [0, 0]
    play(table, "Wield a card", "Axe")
    assert gold(table) == [1, 0]


def test_what_hangs_on_a_test_that_went_by_hand_goes_by_hand_too(table, monkeypatch):
    words = replace(market.MarketEffects.words, tests=("luck",), kinds=("piercing",))
    monkeypatch.setattr(market.MarketEffects, "words", words)
    text = "Each hero tests Luck. Those who fail take 1 piercing damage. If any hero succeeds, gain 1 Gold"
    first, second = play(table, text, "Done")
    assert "I cannot play all of that" in first.text
    assert "“If any player succeeds, gain 1 Gold.”" in second.text
