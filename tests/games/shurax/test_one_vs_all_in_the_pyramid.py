"""Whole expeditions with a Ravager seated, each side moving at random, in turn or out of it."""

import os
import random

import pytest

from rollkeep.testing import Playtest
from rollkeep_plugins import shurax
from tests.games.shurax.pyramid.test_random_expeditions import answer, pick_choice, random_map
from tests.games.shurax.ravager.test_random_games import Game

GAMES = int(os.environ.get("ROLLKEEP_GAMES", "3"))
MOST_MOVES = 5_000


def move_the_party(table, rng):
    table.do("as bo")
    reply = answer(table, rng, pick_choice(table, rng))
    table.do("as rae")
    return reply


@pytest.mark.parametrize("seed", range(GAMES))
def test_the_ravager_plays_each_phase_that_the_pyramid_owes_and_no_other(seed):
    rng = random.Random(seed)
    with Playtest(shurax, seed=seed) as table:
        game = Game(table, seed, in_pyramid=True)
        table.do("as bo")
        for hero in table.context("shurax").party.heroes:
            table.do(f"/hero ranks hero:{hero} values:5 5 6 6 8 8 8 1 60 60")
        table.do(f"/pyramid enter map:{random_map(rng)}")
        table.do("as rae")
        ctx = table.context("shurax")
        for _ in range(MOST_MOVES):
            before = ctx.state
            if before.pyramid.expedition is None:
                return
            is_villains = before.ravager.playing and bool(before.pyramid.villain_phases or before.ravager.phase)
            villain_moves = before.ravager.playing and rng.random() < (0.9 if is_villains else 0.05)
            game.check(game.move() if villain_moves else move_the_party(table, rng))
            ctx = table.context("shurax")
            after = ctx.state
            if before.pyramid.route and before.ravager.playing and not before.ravager.phase:
                assert after.turn == before.turn
                assert before.pyramid.villain_phases or not after.ravager.phase
            if after.pyramid.villain_phases and after.ravager.playing and not after.ravager.battle:
                assert after.ravager.seat in ctx.turns.waiting
        pytest.fail(f"still under way after {MOST_MOVES} moves")
