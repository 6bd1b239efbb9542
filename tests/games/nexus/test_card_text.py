"""Cards that play their text. They are made up, with the terms that the rulebook defines."""

import pytest

from rollkeep.testing import Playtest
from rollkeep_plugins import nexus
from tests.games.nexus.test_passing import BOTH_PASS, SET_UP, awaited, do


@pytest.fixture
def table():
    """Two Ghouls are in play. The first has hit Toa for 2, and the Heroes pass until their turns."""
    with Playtest(nexus) as table:
        do(table, "/campaign set name:nexus.spells_first value:off", *SET_UP, *BOTH_PASS)
        yield table


def write(table, name, text, **figures):
    table.do("as host admin")
    for field, value in {"text": text, **figures}.items():
        table.do(f"/cards set name:{name} field:{field} value:{value}")
    return do(table, "as lea", "/play")


def cast(table, text, damage=0):
    write(table, "Bolt", text, damage=damage)
    return do(table, "click Cast a Spell", "click Bolt")


def cleave(table, text):
    write(table, "Cleave", text, damage=0, spread="no")
    return do(table, "click End turn", "as ann", "/play", "click Play a card", "click Cleave")


def health(table):
    ctx = table.context("nexus")
    return [hero["health"] for hero in ctx.party.heroes] + [piece.hp for piece in ctx.state.pieces]


def test_text_is_aimed_before_reactions_and_wakes_the_heroes_if_it_is_lethal(table):
    assert "Who is dealt 10 damage" in cast(table, "Deal ten damage to a Hero.").text
    assert "Bolt will deal 10 damage to Toa. Any Reaction?" in table.do("click Toa").text
    assert (awaited(table), health(table)) == (["ann", "bo"], [10, 12, 5, 5])
    do(table, "as ann", "/nexus react card:Block", "click Toa", "as bo", "/play", "click Pass")
    do(table, "as lea", "/play", "click Pass")
    assert health(table) == [2, 12, 5, 5]


def test_a_figure_is_not_dealt_again_by_the_text(table):
    cast(table, "Deal 2 damage. Draw a card.", damage=2)
    assert "Bolt will draw 1 card for The Blight Lord and deal 2 damage to Toa." in table.do("click Toa").text
    assert health(table) == [8, 12, 5, 5]


def test_each_hero_is_hit_and_discards_only_once_the_play_resolves(table):
    cast(table, "Each Hero takes 1 damage and discards a card.")
    table.do("click Done")
    assert (awaited(table), health(table)) == (["ann", "bo"], [10, 12, 5, 5])
    do(table, "as ann", "/play", "click Pass", "as bo", "/play", "click Pass")
    assert health(table) == [9, 11, 5, 5]
    assert table.context("nexus").state.discards_owed == {"Toa": 1, "Baatar": 1}


def test_a_choice_and_its_ether_come_before_the_target_and_guard_holds(table):
    do(table, "/effect words:Become Guard", "click Ghoul #2")
    assert "Ghoul" not in cleave(table, "You may spend 1 Ether to deal 3 damage.").choices
    assert table.do("click Yes").choices[:2] == ["Ghoul #2", "Each of them"]
    do(table, "click Ghoul #2", "as lea", "/play", "click Pass")
    assert health(table) == [11, 12, 5, 2]


def test_each_enemy_includes_those_behind_a_guard(table):
    do(table, "/effect words:Become Guard", "click Ghoul #2")
    cleave(table, "Deal 1 damage to each enemy.")
    do(table, "click Done", "as lea", "/play", "click Pass")
    assert health(table) == [10, 12, 4, 4]


def test_typed_words_join_the_play_that_is_being_aimed(table):
    do(table, "click Use Ghoul #2", "/effect words:Draw 2 cards")
    assert "will draw 2 cards for The Blight Lord and deal 2" in do(table, "/play", "click Toa").text


def test_a_rivals_words_do_not_join_it_and_take_consent(table):
    do(table, "click Use Ghoul #2", "as ann")
    assert "proposal" in table.do("/effect words:Heal 2").data
    table.agree("lea")
    assert health(table) == [12, 12, 5, 5]
    assert len(table.context("nexus").state.stack[0].effects) == 1


def test_a_card_in_play_acts_as_its_turn_starts(table):
    write(table, "Toa", "At the start of your turn, heal 1.")
    assert "Toa: Health 10 → 11/12" in table.do("click End turn").text


@pytest.mark.parametrize("text", ["Each player discards a card.", "Deal 2 damage. If Toa is hurt, deal 4 instead."])
def test_what_is_in_doubt_is_left_to_the_menu_at_no_extra_tap(table, text):
    assert "What does Bolt do?" in cast(table, text).text


def test_health_that_is_gained_is_healed(table):
    cleave(table, "Gain 2 Health.")
    assert "Cleave will heal Toa by 2." in table.do("click Done").text


@pytest.mark.parametrize("text", ["Pay 2 Health.", "Deal 2 damage to each fighter."])
def test_words_that_no_effect_of_this_game_fits_add_nothing_to_the_play(table, text):
    cleave(table, text)
    assert table.context("nexus").state.stack[0].effects == []


def test_a_pass_by_standing_order_is_told_once_and_a_late_reaction_is_called_so():
    with Playtest(nexus) as table:
        do(table, *SET_UP, "as bo", "/orders set answer:Pass", "as ann", "/play", "click Pass", "as lea", "/play")
        told = do(table, "click Use Ghoul #2", "click Toa").public
        assert "bo answers by standing order: Pass" in told
        assert "bo passes" not in told
        assert "Ghoul #2 has resolved, but" in do(table, "as ann", "/play", "click Pass", "as bo", "/play").text


def test_the_panel_gives_a_heros_health_once(table):
    assert do(table, "as ann", "/play").text.count("12/12") == 1


def test_a_typed_set_up_offers_the_blight_lord_one_deal_button():
    with Playtest(nexus) as table:
        do(table, "as lea", "/nexus setup", "as ann", "/nexus hero name:Toa speed:fast", "as lea")
        assert table.do("/play").choices.count("Deal") == 1


def test_a_tap_that_harms_an_ally_joins_the_play_once_they_agree(table):
    cleave(table, "Sing.")
    do(table, "click Apply an effect", "click Damage my own side", "click Baatar", "click 2", "as bo", "click Yes")
    assert "Cleave will deal 2 damage to Baatar." in do(table, "as ann", "/play").text
    assert health(table) == [10, 12, 5, 5]


@pytest.mark.parametrize(
    ("text", "taps", "left"),
    [
        ("Deal 2 damage to a Monster.", ["click Ghoul #2"], [5, 3]),
        ("All Monsters take 1 damage.", ["click Done"], [4, 4]),
    ],
)
def test_monsters_are_named_as_targets(table, text, taps, left):
    cleave(table, text)
    do(table, *taps, "as lea", "/play", "click Pass")
    assert health(table)[2:] == left


def test_a_monster_is_of_the_blight_lords_own_side(table):
    cast(table, "Deal 2 damage to a Monster.")
    table.do("click Ghoul #2")
    assert [(each.kind, each.target) for each in table.context("nexus").state.stack[0].effects] == [
        ("hurt", "Ghoul #2")
    ]


def test_text_that_says_more_than_its_figure_is_played_in_its_place(table):
    cast(table, "Each Hero takes 1 damage and discards a card.", damage=1)
    effects = [(each.kind, each.target) for each in table.context("nexus").state.stack[0].effects]
    assert effects == [("damage", "Toa"), ("damage", "Baatar"), ("discard", "Toa"), ("discard", "Baatar")]


@pytest.mark.parametrize(
    ("text", "damage"),
    [
        ("Each Monster deals 1 damage.", 0),
        ("Discard a card costing 2 or less.", 0),
        ("Spread 3 damage to Toa.", 0),
        ("Deal 1 damage to each Hero.", 3),
    ],
)
def test_no_part_of_a_clause_is_dropped(table, text, damage):
    assert "Do this by hand" in cast(table, text, damage).text
