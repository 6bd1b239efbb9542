"""Cards that play their text: made-up ones, and those of the book's glossary in words of our own."""

from itertools import permutations
from random import Random

import pytest

from rollkeep.api import Card
from rollkeep.testing import Playtest
from rollkeep_plugins import thunderstone
from rollkeep_plugins.thunderstone.card_kinds import HERO, VILLAGE
from rollkeep_plugins.thunderstone.rules import totals
from tests.games.thunderstone.costs import import_made_up_cards
from tests.games.thunderstone.test_turns import begin, do, offered, offers_fight, owned

TYPED = {"Regular": "Physical Attack +1", "Longspear": "Physical Attack +2", "Forcemage": "Magic Attack +3"}
STAFF = "Add Physical Attack equal to 6 minus the wielder's Strength."


@pytest.fixture
def table():
    with Playtest(thunderstone) as table:
        yield table


def enter(table, deck, cards, place="Dungeon"):
    """Each card is given its text, or else several fields."""
    import_made_up_cards(table)
    for name, fields in cards.items():
        for field, value in (fields if isinstance(fields, dict) else {"text": fields}).items():
            table.do(f"/cards set name:{name} field:{field} value:{value}")
    begin(table, deck, cards=False)
    return table.do(f"click {place}")


def test_an_ability_is_used_once_for_each_copy_and_only_in_its_place(table):
    text = "Physical Attack +3. Village: Gain 2 Gold. Dungeon: Add Physical Attack +3."
    assert "Attack 6 and" in enter(table, "2x Disowned", {"Disowned": text}).text
    assert "Attack 9 and" in table.do("click Use Disowned").text
    last = table.do("click Use Disowned")
    assert "Attack 12 and" in last.text
    assert not offered(last, "Use")


def test_two_abilities_are_apart_and_a_copy_that_destroys_itself_leaves_the_others_theirs(table):
    text = "Village: Gain 1 XP. Village: Destroy this card to gain 5 Gold."
    assert len(offered(enter(table, "2x Historian", {"Historian": text}, "Village"), "Use")) == 2
    assert "7 gold, 0 XP" in table.do("click Use Historian (Village 2)").text
    assert "10 gold, 0 XP" in table.do("click Use Historian (Village 2)").text
    assert owned(table) == []
    assert "2 cards have been destroyed" in table.do("/play").text


def test_strength_lets_a_hero_carry_a_weapon_for_this_turn(table):
    cards = {"Dwarven Ale": "Dungeon: Add Strength +2 to one hero.", "Longspear": {"weight": 5}}
    assert "Attack 3 and Light 1. Nobody can" in enter(table, "2x Regular, Longspear, Dwarven Ale", cards).text
    assert "Attack 5 and Light 1. After" in do(table, "click Use Dwarven Ale", "click Regular (2)").text
    assert "Nobody can" in do(table, "click End turn", "as bo", "click Pass", "as ann", "click Dungeon").text


def test_a_battle_effect_on_strength_is_in_the_buttons_sums(table):
    entered = enter(table, "3x Regular, 3x Longspear", {"Darkling": "Battle: Each hero suffers Strength -1."})
    assert offers_fight(entered, "Lose to Darkling, rank 1", "1 against Health 7 at rank 1, 5 against")
    assert "has Attack 1," in table.do("click Lose to Darkling, rank 1").text


@pytest.mark.parametrize("staff", [STAFF, {"attack": "6-Strength"}])
def test_liveoak_staff_goes_to_the_weakest_hero_and_follows_their_strength(table, staff):
    staff = {"weight": 2, **(staff if isinstance(staff, dict) else {"text": staff})}
    cards = {"Liveoak Staff": staff, "Regular": {"strength": 2}}
    assert "Attack 8 and" in enter(table, "Regular, Disowned, Liveoak Staff", cards).text
    assert "Attack 7 and" in table.do("/effect words:Add Strength +1 to each hero").text


@pytest.mark.parametrize(
    ("text", "attack"),
    [("Immune to Magic Attack.", 3), ("Immune to Physical Attack.", 3), ("Magic Attack required.", 6)],
)
def test_an_immunity_takes_its_kind_of_attack_out(table, text, attack):
    entered = enter(table, "Regular, Longspear, Forcemage", {**TYPED, "Darkling": text})
    assert f"{attack} against Health 7 at rank 1" in entered.text


def test_no_attack_wins_without_the_magic_that_is_required(table):
    entered = enter(table, "3x Regular, 3x Longspear", {**TYPED, "Darkling": "Magic Attack required."})
    assert offers_fight(entered, "Lose to Darkling, rank 1", "7 against Health 7 at rank 1 (Magic Attack is required)")


def test_which_attack_is_magic_is_asked_once_and_only_against_an_immunity(table):
    entered = enter(table, "3x Disowned", {"Darkling": "Immune to Magic Attack."})
    assert "Beat Desmodic, rank 2" in entered.choices
    known = do(table, "click Size up Darkling, rank 1", "click Enter Disowned", "submit magic_attack:1")
    assert offers_fight(known, "Lose to Darkling, rank 1", "6 against Health 7 at rank 1")


def test_owl_eyes_ignore_the_penalty_for_darkness(table):
    entered = enter(table, "6x Regular", {"Regular": "Ignore Darkness penalties.", "Tenebrate": "Suffer Light -2."})
    assert "6 against Health 7 at rank 3" in entered.text


def test_a_battle_effect_comes_before_the_sums_and_geyser_salamanders_tie_is_picked(table):
    cards = {"Darkling": "Battle: Destroy 1 hero with the highest Strength."}
    enter(table, "Regular, Disowned, Forcemage, Rapparee", cards)
    assert offered(table.do("click Fight Darkling, rank 1"), "")[:3] == ["Disowned", "Forcemage", "Rapparee"]
    fought = table.do("click Forcemage").text
    assert fought.index("destroys Forcemage") < fought.index("has Attack 7") < fought.index("beats Darkling")


@pytest.mark.parametrize(("top", "kept"), [("Regular", []), ("Torch", ["Torch"])])
def test_darkling_and_dusk_hunter_destroy_or_discard_a_card_that_is_never_present(table, top, kept):
    text = "Battle: Reveal the top card of your deck. If it is a hero, destroy it. Otherwise, discard it."
    enter(table, f"6x Disowned, {top}", {"Darkling": text})
    assert "has Attack 18" in table.do("click Fight Darkling, rank 1").text
    assert owned(table) == ["Darkling", *["Disowned"] * 6, *kept]
    assert f"ann has discarded: {', '.join([*kept, 'Darkling'])}" in table.do("/thunderstone decks").text


def test_rot_grubs_words_hold_the_fight_up_until_they_are_done_by_hand(table):
    enter(table, "4x Disowned", {"Darkling": "Battle: Destroy each hero whose Attack Value is 3 or less."})
    waiting = table.do("click Fight Darkling, rank 1").text
    assert "by hand" in waiting
    assert "has Attack" not in waiting
    do(table, "click Apply an effect", "click Destroy cards", "click 2", "click Me")
    fought = do(table, "/play", "click Done").text
    assert "ann has Attack 6" in fought
    assert "ann loses to Darkling" in fought


@pytest.mark.parametrize(
    "text",
    [
        "Dungeon: Destroy another hero to add Physical Attack +3.",  # Disowned Berserker
        "Dungeon: Add Physical Attack +4 and Strength +3. You may repeat this once.",  # Skinshifter Terror
    ],
)
def test_an_ability_that_is_not_understood_is_shown_and_changes_nothing(table, text):
    enter(table, "Disowned", {"Disowned": text})
    assert text in table.do("click Use Disowned").text
    assert "Attack 3 and" in table.do("click Done").text


def test_disowned_reaver_may_destroy_herself(table):
    enter(table, "Disowned, Regular", {"Disowned": "Dungeon: Destroy 1 hero to add Physical Attack +5."})
    assert "Attack 6 and" in do(table, "click Use Disowned", "click Disowned").text


def test_the_prompt_names_the_traits_that_its_sums_leave_out(table):
    cards = {"Disowned": "May carry 2 weapons.", "Darkling": "Needs Light to be fought.", "Desmodic": "Light -1."}
    cards |= {"Tenebrate": "Battle: Gain 1 curse.", "Treasure Hoard": "Immune to Magic Attack."}
    assert "Some text of Disowned and Darkling is left to you" in enter(table, "Disowned", cards).text


def test_a_fight_goes_on_for_its_own_player_after_another_has_answered(table):
    enter(table, "3x Disowned, Torch", {"Darkling": "Battle: Each other player discards 1 card."})
    fought = do(table, "click Fight Darkling, rank 1", "as bo", "/play", "click Torch")
    assert "ann beats Darkling" in fought.public


def test_a_fight_does_not_wait_for_good_on_a_player_who_has_left(table):
    enter(table, "3x Disowned, Torch", {"Darkling": "Battle: Each other player discards 1 card."})
    do(table, "click Fight Darkling, rank 1", "as bo", "/campaign leave", "as ann", "/play", "click Play on without bo")
    assert "ann beats Darkling" in table.do("click Done").text


def test_a_lost_fight_has_its_aftermath_and_no_spoils(table):
    enter(table, "Regular", {"Darkling": "Aftermath: Gain 1 curse. Spoils: Gain 2 XP."})
    lost = table.do("click Lose to Darkling, rank 1").text
    assert lost.index("loses to Darkling") < lost.index("gains Curse of War")
    assert set(table.context("thunderstone").state.xp.values()) == {0}


def test_the_catch_up_reads_in_order_and_counts_no_zeroes(table):
    begin(table)
    panel = do(table, "as bo", "/play").text
    assert panel.index("begins") < panel.index("Choosing the piles") < panel.index("The dungeon opens")
    assert "No card has been destroyed." in panel


def test_words_are_left_to_the_players_where_the_decks_are_on_the_table(table):
    do(table, "/thunderstone setup", "/thunderstone open ranks:3")
    assert "by hand" in table.do("/effect words:Draw 1 card").text


def test_a_hoards_text_is_its_monsters_in_the_hall_and_its_owners_in_a_hand(table):
    text = "Immune to Magic Attack. Battle: Add Health +1. Aftermath: Gain 1 curse. Dungeon: Gain 4 XP."
    cards = {"Treasure Hoard": {"text": text, "health": 1}, "Disowned": "Physical Attack +3", **TYPED}
    assert "9 against Health 8 at rank 2" in enter(table, "3x Disowned, Forcemage", cards).text
    assert "gains Curse of War" in table.do("click Beat Desmodic, rank 2").text
    table.do("click End turn", draws=["Treasure Hoard", "Forcemage", *["Disowned"] * 3, "Desmodic"])
    assert "Attack 15 and" in do(table, "as bo", "click Pass", "as ann", "click Dungeon").text
    table.do("click Use Treasure Hoard")
    assert "Curse of War" not in table.do("click Beat Darkling, rank 1").text
    assert max(table.context("thunderstone").state.xp.values()) == 6


def test_a_trophy_is_not_counted_twice_and_dwarven_ales_may_follow_its_ability(table):
    ale = "Dungeon: Gain 1 XP. Trophy: Destroy this card."
    entered = enter(table, "Dwarven Ale, Bloodhound", {"Dwarven Ale": ale, "Bloodhound": "Trophy: Magic Attack +1."})
    assert offered(entered, "Use") == ["Use Dwarven Ale (Dungeon)", "Use Dwarven Ale (Trophy)"]
    owing = table.do("click Use Dwarven Ale (Dungeon)")
    assert "Trophy effect of Dwarven Ale is still" in owing.text
    assert (offered(owing, "End turn"), offered(owing, "Lose to"), offered(owing, "Beat")) == ([], [], [])
    assert "End turn" in table.do("click Use Dwarven Ale (Trophy)").choices
    assert owned(table) == ["Bloodhound"]


def test_spoils_follow_a_win_and_other_players_pick_their_own_discards(table):
    assert not offered(
        enter(table, "3x Disowned, Torch", {"Disowned": "Spoils: Each other player discards 1 card."}), "Use"
    )
    used = do(table, "click Beat Darkling, rank 1", "click Use Disowned")
    assert "bo has a secret question" in used.public
    assert "bo discards Torch" in do(table, "as bo", "/play", "click Torch").public


def test_weapons_that_go_by_strength_are_shared_out_for_the_most_attack():
    chance, plain = Random(2), {"gold": 0, "attack": 0, "light": 0}
    for _ in range(100):
        strengths = [chance.randint(1, 6) for _ in range(chance.randint(0, 3))]
        weapons = [(chance.randint(1, 4), chance.choice([None, 1, 3, 5])) for _ in range(3)]
        cards = [Card(HERO, "Hero", plain | {"strength": each}) for each in strengths]
        cards += [
            Card(VILLAGE, "Axe", plain | {"weight": w} | ({"attack": a} if a else {"text": STAFF})) for w, a in weapons
        ]
        best = max(
            sum(attack or 6 - held for held, (weight, attack) in zip(strengths, order, strict=False) if weight <= held)
            for order in permutations(weapons)
        )
        assert totals.add_up(cards).attack == best


def test_an_ability_plays_in_part_and_its_rest_can_be_reworded(table):
    enter(table, "2x Disowned", {"Disowned": "Dungeon: Gain 1 XP. Be bold."})
    before = max(table.context("thunderstone").state.xp.values())
    assert "“Be bold.”" in table.do("click Use Disowned").text
    do(table, "click Reword", "click Enter the words", "submit words:Gain 2 XP")
    assert "Done" not in do(table, "/play", "click Use Disowned").choices
    assert max(table.context("thunderstone").state.xp.values()) == before + 6
