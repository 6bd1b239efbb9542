"""Whole games from /start, by taps and forms alone."""

from statistics import mean

import pytest

from rollkeep.testing import Playtest
from rollkeep_plugins import nexus
from rollkeep_plugins.nexus.rules import decks
from tests.games.nexus.costs import passes
from tests.games.nexus.players import Players
from tests.games.plain_words import check_words


@pytest.mark.parametrize(("cards", "heroes"), [(False, 2), (True, 4)])
def test_a_game_is_played_to_its_end_with_at_most_five_waits_a_round(cards, heroes):
    with Playtest(nexus, seed=1) as table:
        group = Players(table, heroes, seed=1, cards=cards, passing=True)
        rounds = list(group.rounds())
        assert group.panel()["ended"]
        assert group.ctx.state.encounter == 3
        assert max(cost.waits for cost in rounds) == heroes + 1 <= 5
        assert any(cost.forms for cost in rounds) != cards
        if cards:
            assert mean(cost.taps.total() for cost in rounds) <= 6 * (heroes + 1)


def test_a_game_is_played_to_its_end_with_no_standing_orders():
    with Playtest(nexus, seed=2) as table:
        assert Players(table, 1, seed=2, cards=True).play()["ended"]


def test_passing_until_my_turn_takes_about_one_wait_and_one_pass_for_each_turn():
    with Playtest(nexus, seed=1) as table:
        group = Players(table, seed=1, cards=True, ahead=True)
        rounds = list(group.rounds())
    cost, turns = passes(group, rounds), 4 * len(rounds)
    assert cost.waits <= turns + 2
    assert cost.taps.total() <= turns + 4
    check_words(group)


def test_the_decks_come_from_the_library():
    with Playtest(nexus, seed=0) as table:
        group = Players(table, 1, cards=True)
        group.play(until=lambda group: group.ctx.state.phase == "dungeon")
        spells = decks.SPELLS.cards(group.ctx)
        assert (len(spells), spells.count("Wither"), spells.count("Blizzard")) == (30, 10, 0)
        assert decks.abilities("Toa").cards(group.ctx) == ["Block"] * 2 + ["Cleave"] + ["Drain"] * 9


def test_placeholders_fill_up_a_deck_that_is_partly_entered():
    with Playtest(nexus, seed=0) as table:
        table.do("/cards set game:nexus kind:monster name:Ghoul field:hp value:5")
        group = Players(table, 1)
        group.play(until=lambda group: group.ctx.state.phase == "dungeon")
        assert set(decks.MONSTERS.cards(group.ctx)) == {"Ghoul", *(f"Monster {n}" for n in range(1, 34))}
        assert sum(card.startswith("Blight Lord 1 spell") for card in decks.SPELLS.cards(group.ctx)) == 10
