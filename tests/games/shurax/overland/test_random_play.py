"""Seeded games from /start, in which every menu is tapped at random. A bug or a dead end raises."""

import pytest

from rollkeep.testing import play_at_random
from rollkeep_plugins import shurax
from rollkeep_plugins.shurax.card_kinds import KINDS
from tests.games.seeds import SEEDS
from tests.games.shurax.made_up import library
from tests.games.shurax.test_random_play import check_bounds
from tests.games.varying import with_words

WEIGHTS = {"End the game": 0.1, "Give up": 0.2, "Play the Ravager": 0.3, "To an unmarked": 8, "Add a hero": 0.3}
WEIGHTS |= {"Begin, with": 0.3}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_game_from_start(seed, tmp_path):
    sheet = with_words(library(tmp_path), KINDS, seed, tmp_path)
    cards = [f"/cards import game:shurax file:{sheet}"] if seed % 2 else []
    setup = [*cards, "as ann", "/start game:shurax", "as bo", "/play", "click Join"]
    game = play_at_random(shurax, seed=seed, setup=setup, weights=WEIGHTS, check=check_bounds, moves=130, months=True)
    assert "hero.card" in game.steps
