"""Effects at the table: in a plain game, on its own things, and in a game that declares its own."""

import os

import pytest

from rollkeep.api import hand
from rollkeep.testing import Playtest, play_at_random
from tests.effects import cellar

CELLAR = ["as ann", "/start game:cellar", "as bob", "click Join", "as ann", "click Begin"]
PLAIN = [
    *("as ann", "/start game:plain", "as bob", "click Join", "as ann", "click Begin, taking turns"),
    *("as bob", "/party join hero:Orm health:8", "/party set name:gold value:2 hero:Orm"),
    *("as ann", "/party join hero:Kira health:8", "/party set name:gold value:2 hero:Kira"),
]


def do(table, *lines):
    return [table.do(line) for line in lines][-1]


@pytest.fixture
def plain():
    with Playtest(cellar, seed=1) as table:
        do(table, *PLAIN)
        yield table


@pytest.fixture
def game():
    with Playtest(cellar, seed=1) as table:
        do(table, *CELLAR)
        yield table


def counts(table, counter):
    return [table.context("cellar").party.hero(name)[counter] for name in ("Kira", "Orm")]


def play(table, card):
    """Whatever the deal was, the card is drawn first."""
    return do(table, "/effect words:Draw 3 cards", "/play", f"click {card}")


def test_what_is_understood_plays_and_the_rest_waits_for_done(plain):
    answer = plain.do("/effect words:+3 Gold. Sing *loudly*. Deal 1d4 Health damage.", dice="d4=3")
    assert answer.data["by_hand"] == ["Sing *loudly*."]
    assert (counts(plain, "gold"), counts(plain, "health")) == ([5, 2], [5, 8])
    assert {"Done", "Reword"} <= set(answer.choices)
    plain.restart()
    assert plain.do("click Done").event
    assert "Done" not in plain.do("/play").choices


def test_what_may_depend_on_words_done_by_hand_waits_for_them(plain):
    plain.do("/effect words:Bury your Gold. Gain 1 Gold.")
    assert counts(plain, "gold") == [2, 2]
    plain.do("click Done")
    assert counts(plain, "gold") == [3, 2]


@pytest.mark.parametrize(("answer", "left"), [("Yes", 0), ("No", 2)])
def test_a_loss_by_hand_is_put_to_the_rival_alone(plain, answer, left):
    plain.do("/effect words:Lose 2 Gold hero:Orm")
    assert not plain.send("click Yes").ok
    do(plain, "as bob", f"click {answer}")
    assert counts(plain, "gold") == [2, left]


def test_no_more_is_stolen_than_there_is(plain):
    assert "Steal 3 Gold from Orm. Is that right?" in plain.do("/effect words:Steal 3 Gold from another hero").text
    do(plain, "as bob", "click Yes")
    assert counts(plain, "gold") == [4, 0]


def test_a_payment_is_made_in_full_and_needs_the_consent_of_the_payer_alone(plain):
    plain.do("/effect words:Give 1 Gold to another hero")
    assert counts(plain, "gold") == [1, 3]
    assert "only 1 Gold" in plain.do("/effect words:Give 2 Gold to another hero").text
    plain.do("click Done")
    assert "Pay 3 Gold to Kira. Is that right?" in plain.do("/effect words:Pay 3 Gold to Kira hero:Orm").text
    assert "Orm did not agree" in do(plain, "as bob", "click No").text
    assert counts(plain, "gold") == [1, 3]


def test_having_the_fewest_is_worked_out_and_a_place_is_asked(plain):
    words = "/effect words:If you have the fewest Gold, advance 3 Gold"
    assert "are tied" in plain.do(words).text
    do(plain, "click Done", "/effect words:Lose 1 Gold", words, words)
    assert counts(plain, "gold") == [4, 2]
    assert "Is Kira in last place?" in plain.do("/effect words:If you are in last place, gain 1 Gold").text
    do(plain, "click Yes", "/effect words:The hero in first place gains 2 Gold", "click Orm")
    assert counts(plain, "gold") == [5, 4]


def test_a_random_hero_is_one_of_them_and_all_but_some_is_never_a_gain(plain):
    do(plain, "/effect words:Lose all but 5 Gold", "/effect words:A random hero gains 1d4 x 10 Gold")
    assert sorted(counts(plain, "gold")) in ([2, 12], [2, 22], [2, 32], [2, 42])


def test_a_penalty_that_cannot_be_met_is_no_way_out(game):
    answer = game.do("/effect words:Lose 3 Gold, 1 Torch or 2 Torches")
    assert {"Lose 1 Torches", "Lose 2 Torches"} <= set(answer.choices)
    assert "Lose 3 Gold" not in answer.choices


def test_what_a_hand_lacks_is_not_told_by_the_penalties_on_offer(game):
    do(game, "/effect words:Discard your hand. Draw 1 card")
    seat = game.context("cellar").party.hero("Kira").seat
    (held,) = game.context("cellar").deck("wares").of(seat).cards(hand(seat))
    lacked = next(card for card in cellar.TEXTS if card != held)
    answer = game.do(f"/effect words:Discard a {lacked} or lose 1 Gold")
    assert answer.private
    assert [each for each in answer.choices if each != "Play"] == ["Lose 1 Gold"]
    game.do("click Lose 1 Gold")
    assert counts(game, "gold") == [1, 2]


@pytest.mark.parametrize(("faces", "gold"), [("d6=6 d6=6", 3), ("d6=1 d6=6", 2), ("d6=1 d6=1", 2)])
def test_all_must_pass(game, faces, gold):
    game.do("/effect words:Each hero tests Luck. If all heroes pass, gain 1 Gold.", dice=faces)
    assert counts(game, "gold") == [gold, 2]


def test_a_test_with_rows_asks_for_its_total(game):
    do(
        game,
        "/effect words:Make a Luck roll: 4+ gain 3 Gold, 0-3 lose 1 Gold",
        "click Enter the total",
        "submit total:5",
    )
    assert counts(game, "gold") == [5, 2]


def test_a_tie_for_the_most_is_left_to_the_players(plain):
    assert "are tied" in plain.do("/effect words:The hero with the most Gold loses 1 Gold").text
    assert counts(plain, "gold") == [2, 2]


@pytest.mark.parametrize(("face", "gold"), [(1, 1), (2, 1), (3, 2), (4, 5), (6, 8)])
def test_a_roll_plays_its_one_row(plain, face, gold):
    words = "Roll 1d6. 1-2: Lose 1 Gold. 4: Gain 3 Gold. 5+: Gain Gold equal to the result."
    plain.do(f"/effect words:{words}", dice=f"d6={face}")
    assert counts(plain, "gold") == [gold, 2]


def test_each_players_roll_is_their_own(plain):
    plain.do("/effect words:Each hero rolls 1d6. On a 4+, they gain 1 Gold.", dice="d6=2 d6=5")  # Orm joined first.
    assert counts(plain, "gold") == [3, 2]


def test_additional_damage_is_one_hit_with_the_first(plain):
    do(plain, "/cards set name:Goblin game:plain field:hp value:9", "/effect words:Fight a Goblin. +1 damage.")
    assert "9 → 4" in plain.do("/effect words:Deal 2 damage. Deal 1 additional damage per Gold.").text


def test_a_test_with_a_difficulty_is_put_to_its_player(game):
    assert "Test Luck (-1). How did it go?" in game.do("/effect words:Pass a Luck (-1) check or lose 1 Gold").text
    game.do("click Failed")
    assert counts(game, "gold") == [1, 2]


def test_a_cost_that_cannot_be_paid_is_not_offered(plain):
    do(plain, "/effect words:You may pay 2 Gold to take 1 damage", "click Yes")
    answer = plain.do("/effect words:You may pay 2 Gold to take 1 damage")
    assert "Kira cannot pay 2 Gold." in answer.text
    assert (counts(plain, "gold"), counts(plain, "health")) == ([0, 2], [7, 8])


def test_what_cannot_be_played_now_is_left_to_the_players(plain):
    answer = plain.do("/effect words:Draw a card")
    assert answer.data["by_hand"] == ["Draw 1 card."]
    assert "Done" in answer.choices


def test_lasting_effects_follow_the_turns_and_undo(plain):
    plain.do("/effect words:+2 Gold this turn. At the start of your next turn, take 1 damage.")
    assert "Lasting effects" in plain.do("/play").text
    assert counts(plain, "gold") == [4, 2]
    plain.do("/turn done")
    assert counts(plain, "gold") == [2, 2]
    do(plain, "as bob", "/turn done")
    assert counts(plain, "health") == [7, 8]
    assert "Lasting effects" not in plain.do("/play").text
    plain.do("/undo")
    assert "Lasting effects" in plain.do("/play").text


def test_the_menu_is_made_of_the_same_verbs(plain):
    answer = do(plain, "/play", "click Apply an effect", "click Gain", "click 3", "click Each player")
    assert "Each player gains 3 Gold." in answer.public
    assert counts(plain, "gold") == [5, 5]


def test_fights_tables_and_maps(plain):
    do(plain, "/cards set name:Goblin game:plain field:hp value:7", "/effect words:Fight a Goblin. +1 damage.")
    assert "7 → 4" in plain.do("/effect words:Deal 2 damage").text
    do(plain, "/map new grid:square width:4 height:1", "/map place name:Kira at:A1")
    assert {"B1", "C1", "D1"} & set(plain.do("/effect words:Move up to 2 spaces").choices) == {"B1", "C1"}
    assert "C1" in plain.do("click C1").public
    do(plain, "/table create", "submit name:old-finds rows:A coin\\nA coin too")
    assert "A coin" in plain.do("/effect words:Roll on the old finds table").public


def test_hidden_cards_stay_hidden(plain):
    plain.do("/deck create name:loot cards:Axe, Bow, Cap")
    looked = plain.do("/effect words:Look at the top 2 cards of loot", draws=["Bow", "Axe"])
    assert "Bow, Axe" in looked.text
    drawn = plain.do("/effect words:Draw 2 cards. Put a card on top of your deck.")
    put = plain.do("click Axe")
    assert not any(card in answer.public for card in ("Axe", "Bow") for answer in (looked, drawn, put))
    assert "Axe" in plain.do("/effect words:Reveal the top card of your deck").public
    assert "Kira discards Bow." in plain.do("/effect words:Discard your hand").public


def test_a_card_says_how_it_was_read_and_is_reworded_beside_its_text(plain):
    entered = plain.do("/cards set name:Axe game:plain value:gain two gold. Dance.")
    assert "“gain two gold.” plays as: Gain 2 Gold." in entered.text
    assert "“Dance.” is done by hand." in entered.text
    assert "plays as: Heal 1 Health." in do(plain, "click Reword", "submit words:Heal 1").text
    assert "gain two gold. Dance." in plain.do("/cards show name:Axe").text


def test_an_import_says_how_it_was_read(plain, tmp_path):
    (sheet := tmp_path / "cards.csv").write_text("kind,name,text\nware,Purse,Gain 1 coin.\nware,Riddle,Hum.\n")
    answer = plain.do(f"/cards import game:cellar file:{sheet}")
    assert "all the words on 1 of 2 cards" in answer.text
    assert "Reword Riddle" in answer.choices
    assert "plays as: Gain 1 Gold." in answer.files["readings.txt"].decode()


def test_what_a_card_deals_out_needs_no_consent(game):
    play(game, "Dice")
    assert counts(game, "gold") == [4, 1]


def test_players_pick_their_discards_at_once_and_in_secret(game):
    play(game, "Draught")
    asked = [choice.owners for choice in game.open_choices() if choice.then == "words.ask"]
    assert asked == [["ann"], ["bob"]]


def test_a_modifier_counts_until_its_time(game):
    play(game, "Whetstone")
    assert counts(game, "health") == [8, 6]
    assert game.context("cellar").modifier("damage") == 0


def test_a_lasting_effect_is_ended_from_the_menu_or_with_its_card(game):
    game.do("/effect words:+2 damage")
    assert game.context("cellar").modifier("damage", "Kira") == 2
    do(game, "/play", "click Apply an effect", "click End a lasting effect", "click Kira: Get +2 Damage.")
    assert game.context("cellar").modifier("damage", "Kira") == 0
    play(game, "Echo")
    ctx = game.context("cellar")
    ctx.expire(card="Echo")
    ctx.trigger("whenever you pray")
    assert not ctx.running()


def test_a_game_can_tell_whether_words_can_be_paid_for(game):
    ctx = game.context("cellar")
    assert [ctx.can_pay(f"Pay {cost} Gold. Heal 1.", hero="Kira") for cost in (2, 3)] == [True, False]


def test_a_card_is_bought_with_its_cost(game):
    play(game, "Niche")
    do(game, "click Buy a card", "click Lamp")
    assert counts(game, "gold") == [0, 2]
    assert game.context("cellar").deck("wares").supply == {"Purse": 2, "Lamp": 0}


def test_a_timing_plays_only_when_the_game_calls_for_it(game):
    play(game, "Urn")
    assert counts(game, "gold") == [2, 2]
    game.do("click Bell, Echo")
    assert counts(game, "gold") == [7, 2]
    seat = game.context("cellar").state.seats[0]
    assert game.context("cellar").deck("wares").of(seat).count(hand(seat)) == len(cellar.TEXTS) - 3


def test_triggers_that_set_each_other_off_stop(game):
    play(game, "Echo")
    assert "keep setting each other off" in game.do("/effect words:Pray 1").text
    assert counts(game, "gold") == [7, 2]
    game.do("/effect words:" + "Whenever you pray, pray 1. " * 9)
    assert "too long for me" in game.do("/effect words:Pray 1").text


def test_words_under_a_known_trigger_are_shown_at_that_moment(game):
    assert "Done" not in play(game, "Omen").choices
    assert "by hand, for Kira: “At the start" in do(game, "as bob", "/play", "click Pass").public


def test_taps_for_a_card_are_offered_next_time(game):
    play(game, "Riddle")
    do(game, "click Apply an effect", "click Damage", "click 2", "click Me", "click Done", "as bob")
    assert "Last time it was: Take 2 Health damage." in play(game, "Riddle").text
    game.do("click As last time")
    assert counts(game, "health") == [6, 6]


def test_a_card_reworded_in_play_plays_so_from_then_on(game):
    play(game, "Riddle")
    do(game, "click Reword", "click Enter the words")
    assert not game.send("submit words:Whistle").ok
    do(game, "click Enter the words", "submit words:Gain 2 Gold", "as bob")
    play(game, "Riddle")
    assert counts(game, "gold") == [5, 5]


@pytest.mark.parametrize("seed", range(int(os.environ.get("ROLLKEEP_GAMES", 2))))
def test_random_play(seed):
    typed = ["/effect words:Each player may discard a card to gain 1 Gold", "/effect words:Gain a Purse. Yodel."]
    weights = {"Apply an effect": 0.3, "Pass": 0.1}
    assert play_at_random(cellar, seed=seed, setup=CELLAR, typed=typed, weights=weights, moves=400).ended
