import pytest

from rollkeep.testing import Playtest
from rollkeep_plugins import thunderstone
from rollkeep_plugins.thunderstone import card_kinds
from rollkeep_plugins.thunderstone.rules import decks
from tests.games.plain_words import check_words
from tests.games.thunderstone.costs import import_made_up_cards, play


@pytest.mark.parametrize("has_cards", [False, True], ids=["empty library", "made-up cards"])
def test_each_turn_from_start_to_the_count_is_one_visit_to_the_panel(has_cards):
    with Playtest(thunderstone, seed=1) as table:
        if has_cards:
            import_made_up_cards(table)
        group = play(table, seed=1)
        ctx = table.context("thunderstone")
        points = {
            seat: sum(card.number("vp") for card in card_kinds.cards(ctx, decks.owned(ctx, seat)))
            for seat in ctx.state.order
        }
        assert ctx.state.scores == points
        assert f"with {max(points.values())} VP" in table.do("/play").text
        turns = ctx.state.turns_taken + 1
    rounds = [cost for number, cost in group.costs.items() if number]
    taps, forms = sum(cost.taps.total() for cost in rounds), sum(cost.forms for cost in rounds)
    check_words(group)
    assert turns > 15
    assert sum(cost.waits for cost in rounds) <= turns
    assert max(cost.waits for cost in rounds) <= len(group.members)
    assert taps <= 4 * turns + 2 * forms
    assert (forms == 0) == has_cards
