"""Placeholders that are named in mid-game, the keeper's part, and Fix."""

from functools import partial

import pytest

from rollkeep.testing import Playtest
from rollkeep_plugins import nexus
from rollkeep_plugins.nexus.rules import decks, library, sides
from rollkeep_storage import campaigns
from tests.games.nexus.players import IMPORT_CARDS
from tests.games.nexus.test_fair_play import LORDS_TURN

SET_UP = ["as lea", "/nexus setup on_table:false", "click Another Blight Lord", "submit name:Old Mould"]
SET_UP += ["as ann", "/nexus hero name:Toa speed:fast"]
SET = "/cards set game:nexus kind:"


@pytest.fixture
def table():
    with Playtest(nexus, seed=0) as table:
        yield table


def do(table, *lines):
    return [table.do(line) for line in lines][-1]


def meet_two_monsters(table):
    do(table, *SET_UP, "click Deal", "click Left")
    table.do(f"click Enter {table.context('nexus').state.dungeon}")
    table.do("submit monsters:2 per_hero:0 relics:yes goal:monsters", draws=["Monster 1", "Monster 2"])
    for number in (1, 2):
        do(table, f"click Enter Monster {number}", "submit hp:5 damage:2 guard:no hidden:no")
    do(table, "as lea", "/play", "click Start")


def test_an_import_after_the_deal_replaces_every_placeholder(table):
    do(table, *SET_UP, "click Deal", IMPORT_CARDS, "click Replace the placeholders")
    table.agree("lea")
    ctx = table.context("nexus")
    assert all(kind.names(ctx) == kind.cards(ctx) for kind in decks.dealt(ctx))
    assert [decks.SPELLS.cards(ctx).count(name) for name in ("Wither", "Sting", "Blizzard")] == [10, 15, 0]
    assert set(sides.heroes(ctx)[0].cards) <= {"Block", "Cleave", "Drain"}
    assert "Name a card" not in table.do("/nexus hand").choices


def test_a_name_given_in_a_hand_is_in_no_list_that_another_player_reads(table):
    assert "Name a card" in do(table, *SET_UP, "click Deal", "/nexus hand").choices
    own = do(table, "/cards rename name:Toa card 1 to:Cleave", "/nexus cards deck:abilities").text
    assert "1 listed card and 11 numbered placeholders" in own
    assert "Cleave" in own
    theirs = do(table, "as lea", "/nexus cards deck:abilities hero:Toa").text
    assert "12 cards, 9 in the deck" in theirs
    assert "Cleave" not in theirs + table.do("/campaign keeper").text + table.do("/play").text


def test_a_list_that_was_whole_at_the_deal_stays_public(table):
    do(table, *SET_UP, "/nexus cards deck:abilities cards:12x Jab", "click Deal", "as lea")
    assert "12x Jab" in table.do("/nexus cards deck:abilities hero:Toa").text


def test_a_monster_that_has_acted_does_not_act_again_under_its_real_name(table):
    meet_two_monsters(table)
    do(table, "/nexus extra", "/nexus act using:Monster 1", "click Toa", "/nexus resolve")
    do(table, "/cards rename name:Monster 1 to:Ghoul")
    assert "has used Ghoul already" in table.send("/nexus act using:Ghoul").text


def test_a_play_is_aimed_again_when_its_target_gets_anothers_name(table):
    meet_two_monsters(table)
    do(table, "/cards rename name:Monster 1 to:Ghoul", "/nexus end", "as ann", "/nexus act", "click Damage", "click 3")
    reply = do(table, "click Monster 2", "/cards rename name:Monster 2 to:Ghoul")
    assert "Who is dealt 3 damage" in reply.text
    do(table, "click Ghoul #2", "as lea", "/play", "click Pass")
    assert {piece.name: piece.hp for piece in table.context("nexus").state.pieces} == {"Ghoul": 5, "Ghoul #2": 2}


def test_a_reaction_is_asked_again_what_it_cancels_once_that_is_renamed(table):
    meet_two_monsters(table)
    do(table, "click Use Monster 1", "click Toa", "as ann", "/nexus react using:Grit", "click Cancel a play")
    do(table, "click Done", "/cards rename name:Monster 1 to:Ghoul", "/play", "click Cancel a play", "click Done")
    assert "Ghoul is cancelled" in do(table, "as lea", "/play", "click Pass").text


def test_a_partly_named_monster_deck_still_brings_in_any_monster(table):
    do(table, *LORDS_TURN, "/nexus monster hp:3")
    do(table, f"/cards rename name:{table.context('nexus').state.pieces[-1]} to:Rat")
    assert "Rat #2 (3/3 HP)" in table.do("/nexus monster name:Rat hp:3").text
    assert "Ogre (6/6 HP)" in table.do("/nexus monster name:Ogre hp:6").text


def test_the_keeper_is_listed_only_the_cards_that_would_stop_play(table):
    do(table, IMPORT_CARDS, "as lea", f"{SET}monster name:Rat value:It bites.", f"{SET}relic name:Cup value:It heals.")
    do(table, "/start game:nexus")
    assert "the numbers on Rat." in table.do("/campaign keeper").text
    assert "the last card" in do(table, "click Enter Rat", "submit box1:3 box2:1 box3:yes box4:no").text


def test_the_keeper_is_asked_about_a_card_that_another_player_plays(table):
    meet_two_monsters(table)
    reply = do(table, "/nexus end", "as ann", "/nexus play card:Toa card 1")
    assert "lea, or any player who knows: What does Toa card 1 say?" in reply.text


def test_a_monster_that_is_fixed_to_no_hit_points_is_destroyed(table):
    do(table, *LORDS_TURN, "/fix", "click A number", "click Pieces", "click HP: 5", "submit value:0")
    assert "Ghoul is destroyed" in table.agree("ann").text


def test_fix_takes_a_discard_back(table):
    do(table, *LORDS_TURN, "as ann", "/nexus discard card:Toa card 1", "/fix", "click A card", "click Abilities of Toa")
    do(table, "click The discards: Toa card 1", "submit value:ann's hand")
    table.agree("lea")
    assert "Toa card 1" in sides.heroes(table.context("nexus"))[0].cards


def test_the_setting_of_an_earlier_release_still_chooses_the_first_game(table):
    do(table, "as lea", "/party note text:Hello")
    campaign, settings = table._tx().campaign, campaigns.Document(1, '{"nexus.guided":true}')
    table._store.commit(partial(campaigns.put_document, campaign=campaign.id, name="settings", document=settings))
    table.do("/nexus setup")
    assert table.context("nexus").keeps_board
    do(table, "/nexus setup on_table:true", "/nexus setup restart:true")
    assert not table.context("nexus").keeps_board


def test_each_copy_of_a_monster_is_asked_for_hit_points_that_vary(table):
    do(table, IMPORT_CARDS, f"{SET}monster name:Ghoul field:hp value:2 per Hero")
    do(table, f"{SET}dungeon name:Crypt field:monsters value:1", *SET_UP, "click Deal")
    table.do("click Left", draws=["Ghoul", "Ghoul"])
    for hp in (2, 4):
        do(table, "as lea", "/play", "click Enter it for this time", f"submit hp:{hp}")
    assert [piece.hp for piece in table.context("nexus").state.pieces if piece.card == "Ghoul"] == [2, 4]


def test_the_books_word_for_a_lasting_spell_is_kept_and_understood(table):
    assert "“Persistent” counts as lasting" in table.do(f"{SET}spell name:Fog field:fate value:Persistent").text
    assert table.do("/cards show name:Fog").data["fields"] == {"fate": "Persistent"}


@pytest.mark.parametrize(("words", "gems"), [("8, 8 HP", [8, 8]), ("4 per Hero", []), ("X, 8", [])])
def test_gems_that_vary_are_not_taken_for_numbers(table, words, gems):
    do(table, f"{SET}blight lord name:Old Mould field:gems value:{words}", *SET_UP)
    assert library.gems(table.context("nexus")) == gems
