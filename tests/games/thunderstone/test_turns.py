"""A turn's rules, with the made-up cards of costs.py. A draw that is not scripted takes the first card by name."""

from itertools import permutations
from random import Random

import pytest

from rollkeep.api import Card, read_cards
from rollkeep.testing import Playtest
from rollkeep_plugins import thunderstone
from rollkeep_plugins.thunderstone.card_kinds import HERO, IN_HALL, VILLAGE
from rollkeep_plugins.thunderstone.rules import decks, pictures, totals
from tests.games.thunderstone.costs import import_made_up_cards

HAND = "2x Regular, 3x Longspear, Torch"
"""Gold 8 and Light 1. Attack is 6, since one Longspear has nobody to carry it."""


@pytest.fixture
def table():
    with Playtest(thunderstone) as table:
        yield table


def do(table, *lines):
    return [table.do(line) for line in lines][-1]


def begin(table, deck=HAND, *, cards=True, hall=("Darkling", "Treasure Hoard", "Desmodic", "Tenebrate")):
    if cards:
        import_made_up_cards(table)
    do(table, "as ann", "/start game:thunderstone", "as bo", "click Join", "as ann")
    table.do(f"/campaign set name:thunderstone.starting_deck value:{deck}")
    do(table, "click Begin", "click Add treasures", "click Open the dungeon", "click 3", "click Enter the Darkness")
    hands = sorted(read_cards(deck))[:6] * 2
    table.do("submit darkness:1 2 3 penalty:2", dice="d2=1", draws=[*hands, *hall])


def effect(table, *labels):
    return do(table, "/play", "click Apply an effect", *(f"click {label}" for label in labels))


def apply(table, words):
    table.do(f"/effect words:{words}")
    return table.do("/play")


def offered(answer, start):
    return [label for label in answer.choices if label.startswith(start)]


def offers_fight(answer, label, sums):
    return label in answer.choices and sums in answer.text


def owned(table):
    ctx = table.context("thunderstone")
    return decks.owned(ctx, ctx.state.order[0])


def end_early(table):
    table.do("/thunderstone end")
    return table.agree("bo")


def test_one_card_is_bought_with_the_hands_gold_and_comes_round_in_the_deck(table):
    begin(table)
    assert "8 gold, 0 XP and 1 purchase" in table.do("click Village").text
    bought = table.do("click Buy Disowned (5 gold)")
    assert "Made-up text of Disowned." in bought.public
    assert not offered(bought, "Buy")
    ended = table.do("click End turn")
    assert "Disowned" in ended.text
    assert "Disowned" not in ended.public
    assert "Disowned ×5" in table.do("/campaign status").text


def test_an_extra_purchase_is_limited_to_the_gold_that_is_left(table):
    begin(table)
    do(table, "click Village", "click Buy Disowned (5 gold)")
    labels = offered(apply(table, "+1 Buy"), "Buy")
    assert "Buy Bloodhound (3 gold)" in labels
    assert "Buy Disowned (5 gold)" not in labels


def test_a_hero_pile_sells_its_next_level_once_the_first_is_gone(table):
    begin(table)
    table.do("click Village")
    apply(table, "+6 Buys. +40 Gold")
    last = do(table, *["click Buy Disowned (5 gold)"] * 6)
    assert offered(last, "Buy Disowned") == ["Buy Disowned II (5 gold)"]


def test_a_cost_that_turns_out_too_high_is_remembered_and_spends_nothing(table):
    begin(table, "6x Torch", cards=False)
    do(table, "click Village", "click Enter Torch", "submit gold:1 attack:0 light:1 weight:0")
    answer = do(table, "click Buy Bloodhound (? gold)", "click Enter Bloodhound", "submit cost:7 vp:0")
    assert "6 gold, 0 XP and 1 purchase" in answer.text
    assert not offered(answer, "Buy Bloodhound")


def test_levelling_up_spends_xp_and_replaces_the_hero(table):
    begin(table, "Regular, Disowned, Disowned III")
    assert not offered(table.do("click Village"), "Level")
    assert offered(apply(table, "+5 XP"), "Level") == ["Level up Disowned (2 XP)", "Level up Regular (2 XP)"]
    last = do(table, "click Level up Disowned (2 XP)", "click Level up Regular (2 XP)", "click Forcemage")
    assert "1 XP" in last.text
    assert owned(table) == ["Disowned II", "Disowned III", "Forcemage"]


def test_a_hero_who_levels_up_still_pays_for_the_purchase(table):
    begin(table, "5x Disowned")
    table.do("click Village")
    apply(table, "+2 XP")
    assert "5 gold, 0 XP and 1 purchase" in table.do("click Level up Disowned (2 XP)").text
    assert "0 gold, 0 XP and 0 purchases" in table.do("click Buy Forcemage (5 gold)").text
    assert "You have 0 gold" in effect(table, "Destroy cards", "1", "Me").text


def test_a_starting_deck_may_be_typed_in_any_case(table):
    table.do("/campaign set name:thunderstone.starting_deck value:regular; TORCH x2")
    do(table, "/thunderstone setup decks:true", "click Open the dungeon", "click 1", "click Enter the Darkness")
    table.do("submit darkness:1 penalty:1")
    assert owned(table) == ["Regular", "Torch", "Torch"]


def test_darkness_beyond_the_light_costs_attack(table):
    begin(table)
    entered = table.do("click Dungeon")
    assert "Attack 6 and Light 1. Nobody can carry Longspear." in entered.text
    assert offered(entered, "Lose") == [
        "Lose to Darkling, rank 1",
        "Lose to Desmodic, rank 2",
        "Lose to Tenebrate, rank 3",
    ]
    assert "6 against Health 7 at rank 1, 4 against Health 7 at rank 2 and 2 against Health 7" in entered.text
    lost = table.do("click Lose to Desmodic, rank 2")
    assert "Attack 4, after losing 2 to Darkness, against Health 7" in lost.text
    assert "Its hoard of Treasure Hoard is lost for good" in lost.text
    assert not offered(lost, "Lose")


def test_a_beaten_monster_and_its_hoard_join_the_deck_and_score(table):
    begin(table)
    table.do("click Dungeon")
    apply(table, "Attack +1. Light +1")
    assert "ann gains 1 XP" in table.do("click Beat Desmodic, rank 2").text
    assert "Treasure Hoard" not in table.do("click End turn").public
    assert {"Desmodic", "Treasure Hoard"} <= set(owned(table))
    ended = end_early(table)
    assert "ann wins with 3 VP" in ended.text
    assert "2 from Desmodic and 1 from Treasure Hoard" in ended.text
    assert ended.data["over"]


def test_the_discard_pile_is_shuffled_in_and_a_trophy_then_counts_in_the_hand(table):
    begin(table, "4x Disowned")
    do(table, "click Dungeon", "click Beat Desmodic, rank 2")
    assert "ann has discarded: Treasure Hoard, Desmodic" in do(table, "/play", "click Look through cards").text
    assert "Your hand: Gold 8, Attack 15, Light 4" in do(table, "/play", "click End turn").text


def test_looking_through_cards_is_private_and_lists_only_your_own_deck(table):
    begin(table)
    do(table, "click Village", "click Buy Disowned (5 gold)", "click End turn")
    own = do(table, "/play", "click Look through cards")
    assert "You own 7 cards: Disowned, Longspear ×3" in own.text
    assert not own.public
    assert "Disowned" not in do(table, "as bo", "/play", "click Look through cards").text
    assert "You own" not in do(table, "as cy", "/thunderstone decks").text


def test_the_villages_text_is_whole_in_its_picture_and_by_a_tap(table):
    begin(table)
    text = "Draw a card. " * 40 + "Then stop."
    table.do("as host admin")
    table.do(f"/cards set name:Bloodhound value:{text}")
    assert text in do(table, "as ann", "click Village").text
    assert text in do(table, "/play", "click Read the village").text


def test_reading_the_village_is_offered_once(table):
    begin(table)
    offers = [*table.do("click Village").choices, *table.do("/play").choices]
    assert offers.count("Read the village") == 1


@pytest.mark.parametrize("command", ["village", "decks"])
def test_there_is_nothing_to_look_through_where_the_decks_are_on_the_table(table, command):
    do(table, "/thunderstone setup", "/thunderstone open ranks:3")
    assert "on your table" in table.send(f"/thunderstone {command}").text


def test_a_gm_who_starts_the_game_without_joining_is_dealt_no_deck(table):
    do(table, "/campaign start", "/start game:thunderstone", "as ann", "click Join", "as host admin", "click Begin")
    do(table, "click Open the dungeon", "click 1", "click Enter the Darkness", "submit darkness:1 penalty:1")
    assert table.do("/play").data["waiting_on"] == ["ann"]
    assert len(table.context("thunderstone").state.order) == 1


def test_a_standing_order_passes_a_turn_without_a_wait(table):
    begin(table)
    do(table, "as bo", "/orders set answer:Pass whenever I may", "as ann", "/play")
    assert "bo passes" in table.do("click Pass").public
    assert table.do("/play").data["waiting_on"] == ["ann"]


def test_only_the_player_in_the_dungeon_fights_and_only_once(table):
    begin(table)
    fight = "/thunderstone fight rank:1 result:won"
    assert "on your own turn in the dungeon" in table.send(fight).text
    do(table, "click Dungeon", "as bo")
    assert "on your own turn in the dungeon" in table.send(fight).text
    assert "ann beats Darkling" in do(table, "as ann", fight).text
    assert "one fight" in table.send(fight).text


@pytest.mark.parametrize("line", ["banish rank:1", "swap rank:1 other:3", "fight rank:1 result:won"])
@pytest.mark.parametrize("who", ["bo", "eve"])
@pytest.mark.parametrize("decks", [True, False])
def test_nobody_but_the_player_on_turn_moves_a_monster(table, line, who, decks):
    if decks:
        begin(table)
        table.do("click Dungeon")
    else:
        do(table, "as ann", "/thunderstone setup", "as bo", "/campaign join", "as ann", "/thunderstone open ranks:3")
    before = do(table, f"as {who}", "/thunderstone hall").data
    assert not table.send(f"/thunderstone {line}").ok
    assert table.do("/thunderstone hall").data == before
    assert do(table, "as ann", f"/thunderstone {line}").data["hall"] != before["hall"]


def test_banishing_is_sending_a_monster_away(table):
    begin(table)
    assert "Send a monster away" not in effect(table).choices
    assert "once you are in the village or the dungeon" in table.send("/thunderstone banish rank:2").text
    do(table, "/play", "click Dungeon")
    tapped = effect(table, "Send a monster away", "Rank 2: Desmodic", "Out of the game")
    table.do("/undo")
    table.agree("bo")
    typed = do(table, "as ann", "/thunderstone banish rank:2")
    assert (typed.text, typed.data) == (tapped.text, tapped.data)


def test_the_hall_s_picture_has_a_hoard_beside_its_monster_and_all_of_a_long_text(table):
    begin(table)
    do(table, "as host admin", f"/cards set name:Desmodic field:text value:{'It lurks. ' * 60}Destroy a hero.")
    rows = dict(pictures.hall(table.context("thunderstone")).drawing.rows)
    assert [[card.title for card in row] for row in rows.values()] == [
        ["Darkling"],
        ["Desmodic", "Treasure Hoard"],
        ["Tenebrate"],
    ]
    assert rows["Rank 2"][0].text.endswith("Destroy a hero.")


def test_a_hoard_adds_its_health_and_darkness_to_its_monster(table):
    begin(table, "3x Disowned")
    assert offers_fight(table.do("click Dungeon"), "Beat Desmodic, rank 2", "9 against Health 7 at rank 2")
    do(table, "as host admin", "/cards set name:Treasure Hoard field:health value:3")
    assert offers_fight(do(table, "as ann", "/play"), "Lose to Desmodic, rank 2", "9 against Health 10 at rank 2")
    do(table, "as host admin", "/cards set name:Treasure Hoard field:darkness value:2")
    assert offers_fight(do(table, "as ann", "/play"), "Lose to Desmodic, rank 2", "7 against Health 10 at rank 2")


def test_a_hoard_is_asked_about_before_a_button_says_who_wins(table):
    begin(table, "6x Torch", cards=False)
    do(table, "click Dungeon", "click Enter Torch", "submit attack:2 light:1")
    do(table, "click Size up Desmodic, rank 2", "click Enter Desmodic", "submit health:11 xp:1 vp:1")
    table.do("click Enter Treasure Hoard")
    assert offers_fight(table.do("submit health:2"), "Lose to Desmodic, rank 2", "12 against Health 13 at rank 2")


def test_a_known_monster_with_an_unknown_hoard_is_sized_up_and_not_fought(table):
    begin(table, "6x Torch", cards=False)
    do(
        table,
        "as host admin",
        *(f"/cards set name:Desmodic field:{name} value:1" for name in IN_HALL),
        "as ann",
        "/play",
    )
    do(table, "click Dungeon", "click Enter Torch", "submit attack:2 light:1")
    do(table, "click Size up the hoard at rank 2", "click Enter Treasure Hoard")
    assert offers_fight(table.do("submit health:2"), "Beat Desmodic, rank 2", "12 against Health 3 at rank 2")


def test_only_the_owner_of_a_card_that_speaks_of_points_is_asked_before_the_winner_is_named(table):
    begin(table)
    do(table, "as host admin", "/cards set name:Bloodhound value:Worth 1 VP for each Torch.", "as bo")
    effect(table, "Gain a card", "Bloodhound", "Me")
    table.do("as ann")
    assert not end_early(table).data["over"]
    assert do(table, "as ann", "/play").data["waiting_on"] == ["bo"]
    assert "such as Bloodhound" in do(table, "as bo", "/play").text
    ended = do(table, "click Enter the points", "submit points:4")
    assert "bo wins with 4 VP" in ended.text
    assert "bo scores 4 from card text" in ended.text


@pytest.mark.parametrize(("answer", "waiting"), [("No", []), ("Yes", ["ann", "bo"])])
def test_the_last_player_says_whether_unread_cards_give_points(table, answer, waiting):
    begin(table, "6x Torch", cards=False)
    end_early(table)
    do(table, "as ann", "/play", "click Enter Torch", "submit vp:1", f"click {answer}")
    panel = table.do("/play").data
    assert (panel["waiting_on"], panel["ended"]) == (waiting, not waiting)


@pytest.mark.parametrize("keeps_board", [True, False])
@pytest.mark.parametrize("typed", [True, False])
def test_either_way_in_gives_either_kind_of_game(table, typed, keeps_board):
    do(table, "as ann", f"/thunderstone setup decks:{keeps_board}" if typed else "/start game:thunderstone")
    do(table, "as bo", "/play", "click Join", "as ann", "/play")
    if not typed:
        table.do("click Begin" if keeps_board else "click Begin, with the board on our table")
    do(table, "click Open the dungeon", "click 3")
    if keeps_board:
        do(table, "click Enter the Darkness")
        table.do("submit darkness:1 2 3 penalty:2", dice="d2=1")
    ctx = table.context("thunderstone")
    assert (len(ctx.state.order), len(ctx.turns.order)) == ((2, 0) if keeps_board else (0, 2))


def test_a_player_who_comes_back_by_the_join_button_finds_the_game_as_it_was(table):
    begin(table)
    do(table, "as bo", "/campaign leave", "/play", "click Join")
    assert table.context("thunderstone").state.phase == "dungeon"


@pytest.mark.parametrize("typed", [True, False])
def test_a_game_on_the_table_is_replaced_by_one_with_decks(table, typed):
    do(table, "/thunderstone setup", "/thunderstone open ranks:3")
    again = ["/thunderstone setup decks:true restart:true"] if typed else ["/start game:thunderstone restart:true"]
    assert "Is this set-up ready to play?" in do(table, *again, *["click Begin"] * (not typed)).text
    assert table.context("thunderstone").keeps_board


def test_the_last_game_asks_nothing_while_players_gather_for_the_next(table):
    do(table, "/thunderstone setup", "/thunderstone open ranks:3", "/start game:thunderstone restart:true")
    panel = table.do("/play")
    assert "Begin" in panel.choices
    assert "Rank" not in panel.text + "".join(panel.choices)


def test_the_game_ends_with_the_turn_in_which_the_bearer_reaches_rank_one(table):
    table.do("/campaign set name:thunderstone.bearer_depth value:100")
    begin(table, hall=["Darkling", "Goron Singlemind"])
    lost = do(table, "click Dungeon", "/thunderstone banish rank:1")
    assert "This is the last turn" in lost.text
    assert "ann and bo share the win with 0 VP" in table.do("click End turn").text


def test_resting_shows_only_the_card_that_it_destroys(table):
    begin(table)
    said = table.do("click Rest").public + table.do("click Torch").public
    assert "destroys Torch" in said
    assert "Longspear" not in said
    assert "Torch" not in owned(table)


def test_preparing_keeps_cards_in_secret_and_draws_up(table):
    begin(table, "2x Amulet, 4x Bow, 6x Cloak")
    said = table.do("click Prepare").public + table.do("click Amulet, Bow").public
    assert "keeping 2 cards" in said
    assert "Amulet" not in said
    assert table.do("/deck hand").data["hands"] == {"thunderstone/village": ["Amulet", "Bow", *["Cloak"] * 4]}


def test_effects_move_the_cards_of_a_revealed_hand(table):
    begin(table, "2x Longspear, 4x Regular, 2x Torch")
    table.do("click Dungeon")
    assert "Attack 8 and Light 1" in effect(table, "Draw cards", "1", "Me").text
    assert "Attack 6 and Light 1" in effect(table, "Discard cards", "1", "Me", "Longspear").text
    assert "Attack 5 and Light 1" in effect(table, "Destroy cards", "1", "Me", "Regular").text
    assert "Attack 7 and Light 1" in effect(table, "Take back discards", "1", "Me").text
    assert "Attack 7 and Light 0" in effect(table, "Put cards on the deck", "1", "Me", "Torch").text
    assert "discards Torch" in effect(table, "Reveal top cards", "1", "Me").text
    effect(table, "Destroy a discard")
    effect(table, "Gain a curse")
    effect(table, "Gain a card", "Rapparee II", "Me")
    assert owned(table) == ["Curse of War", *["Longspear"] * 2, "Rapparee II", *["Regular"] * 3, "Torch"]
    effect(table, "Swap two monsters", "Rank 1: Darkling", "Rank 3: Tenebrate")
    hall = effect(table, "Send a monster away", "Rank 2: Desmodic", "Under the deck").data["hall"]
    assert [rank["monster"] for rank in hall[:2]] == ["Tenebrate", "Darkling"]


def test_an_effect_in_anothers_turn_shows_no_more_of_the_hand_than_it_must(table):
    begin(table, "Amulet, 5x Bow, Cloak")
    table.do("as bo")
    said = effect(table, "Draw cards", "1", "Me").public + effect(table, "Discard cards", "1", "Me").public
    said += do(table, "/play", "click Amulet").public
    assert "bo discards Amulet" in said
    assert "Bow" not in said
    assert "Cloak" not in said
    assert table.do("/play").data["waiting_on"] == ["ann"]


def test_a_form_opens_with_0_for_numbers_that_a_card_may_not_print(table):
    begin(table, "6x Torch", cards=False)
    answer = do(table, "click Village", "click Enter Torch", "submit gold:2 attack:0")
    assert "12 gold" in answer.text
    assert "Light 0" in table.do("/play").text


def test_ending_the_turn_is_the_first_button_once_nothing_else_is_left(table):
    begin(table)
    assert do(table, "click Village", "click Buy Disowned (5 gold)").choices[0] == "End turn"


def test_the_panel_says_why_the_count_waits(table):
    begin(table, cards=False)
    end_early(table)
    assert "The count waits" in table.do("/play").text


def test_the_next_game_offers_the_same_darkness(table):
    begin(table)
    end_early(table)
    do(table, "/start game:thunderstone", "click Begin", "click Open the dungeon", "click 3")
    table.do("click Enter the Darkness")
    table.do("submit", dice="d2=1")
    state = table.context("thunderstone").state
    assert (state.phase, state.darkness, state.light_penalty) == ("dungeon", [1, 2, 3], 2)


def test_starting_again_clears_the_last_game(table):
    begin(table)
    end_early(table)
    do(table, "/start game:thunderstone")
    assert not table.do("/play").data["ended"]
    assert "Is this set-up ready to play?" in table.do("click Begin").text


@pytest.mark.parametrize("typed", ["1, 2", "1 2 3 4", "1, two, 3", "1, -2, 3", "1, 2, 30"])
def test_darkness_needs_a_number_for_each_rank(table, typed):
    do(table, "/thunderstone setup decks:true", "click Open the dungeon", "click 3", "click Enter the Darkness")
    assert "one number from 0 to 9 for each rank" in table.send(f"submit darkness:{typed} penalty:1").text


def test_weapons_are_shared_out_for_the_most_attack():
    chance = Random(1)
    for _ in range(200):
        strengths = [chance.randint(0, 6) for _ in range(chance.randint(0, 3))]
        weapons = [(chance.randint(1, 6), chance.randint(0, 5)) for _ in range(3)]
        cards = [Card(HERO, "Hero", {"gold": 0, "attack": 0, "light": 0, "strength": s}) for s in strengths]
        cards += [Card(VILLAGE, "Axe", {"gold": 0, "attack": a, "light": 0, "weight": w}) for w, a in weapons]
        best = max(
            sum(attack for strength, (weight, attack) in zip(strengths, order, strict=False) if weight <= strength)
            for order in permutations(weapons)
        )
        assert totals.add_up(cards).attack == best


def vary(table, name, **words):
    for field, value in words.items():
        table.do(f"/cards set name:{name} field:{field} value:{value}")


def work_out(table, numbers):
    return do(table, "/play", "click Enter it for this time", f"submit {numbers}")


def test_numbers_that_vary_are_worked_out_for_the_fight(table):
    begin(table)
    vary(table, "Torch", attack="2 per Hero")
    vary(table, "Darkling", health="X", xp="*")
    assert "Torch has Attack “2 per Hero”." in table.do("click Dungeon").text
    assert "You have Attack 10" in work_out(table, "attack:4").text
    do(table, "click Size up Darkling, rank 1", "click Enter it for this time")
    assert "10 against Health 9 at rank 1" in table.do("submit health:9").text
    do(table, "click Beat Darkling, rank 1", "click Enter it for this time")
    assert "gains 3 XP" in table.do("submit xp:3").text


def test_the_village_asks_only_for_a_cost_and_scoring_asks_each_owner(table):
    begin(table)
    vary(table, "Torch", attack="X", vp="1 per Hero")
    vary(table, "Bloodhound", cost="-", vp="X")
    do(table, "click Village", "click Buy Bloodhound (? gold)", "click Enter it for this time")
    assert "buys Bloodhound for 2 gold" in table.do("submit cost:2").text
    end_early(table)
    for member, points in (("ann", 1), ("ann", 2), ("bo", 5)):
        table.do(f"as {member}")
        work_out(table, f"vp:{points}")
    assert sorted(table.context("thunderstone").state.scores.values()) == [3, 5]
