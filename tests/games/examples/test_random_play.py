"""The two expansions in docs/examples, played at random to a winner."""

from functools import cache
from pathlib import Path

import pytest

from rollkeep.data_expansions import Plugin, build, describe, read_folder
from rollkeep.testing import play_at_random
from tests.games.seeds import SEEDS

EXAMPLES = Path(__file__).parents[3] / "docs/examples"
NAMES = ["barrow", "lanterns"]


@cache
def plugin(name):
    return Plugin(build(read_folder(EXAMPLES / name)))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", NAMES)
def test_a_random_game_ends(name, seed):
    fewest, most = plugin(name).expansion.players
    others = ["bo", "cy", "di"][: fewest - 1 + seed % (most - fewest + 1)]
    setup = ["as ann", f"/start game:{name}", *(line for each in others for line in (f"as {each}", "click Join"))]
    weights = {"End my turn": 0.5, "Flee": 0.3}
    game = play_at_random(
        plugin(name),
        seed=seed,
        setup=[*setup, "as ann", "click Begin"],
        weights=weights,
        moves=900,
        months=seed % 3 == 2,
    )
    assert game.ended


@pytest.mark.parametrize("name", NAMES)
def test_each_is_under_a_hundred_lines_and_plays_itself(name):
    files = read_folder(EXAMPLES / name)
    assert sum(data.count(b"\n") for data in files.values()) < 100
    assert describe(files)[-1] == "I understand every effect, so nothing is left to do by hand."
