"""Whole expeditions by legal moves, with and without a Ravager."""

import random

import pytest

from rollkeep.testing import play_at_random
from rollkeep_plugins import shurax
from rollkeep_plugins.shurax.rules.basics.vitals import living
from rollkeep_plugins.shurax.rules.combat.start import is_fight_owed
from tests.games.seeds import SEEDS
from tests.games.shurax.pyramid.descent import MENUS, started

CHAMBERS, MOST_MOVES = 14, 3_000
WITH_FIGHTS = 4
"""The Chambers of a map whose fights are played out, round by round."""
ORDINARY = ["T", "Hn", "He", "Hs", "C", "E", "V"]
EAGER = {"Forward": 30, "Try again": 30, "Won": 20, "Beat": 20, "Lost": 0.2, "Re-enter": 5, "End phase": 30}
EAGER |= {"Enter the Black": 30, "Pass": 9, "Done": 9, "Nothing more": 9, "Name each": 9, "Name the rest": 9}
ASIDE = MENUS | dict.fromkeys(("Give up", "We have", "Face the Ravager", "Start the end battle", "Game Diff"), 0)
"""No other ending may cut the expedition short, and only its Chambers raise the Difficulty."""
TYPED = ["/hero revive health:5", "/hero heal vital:both", "/party leave hero:H1", "/party join hero:H1"]


def random_code(rng, number, last):
    code = rng.choice([*ORDINARY, *ORDINARY, "H", "G", "?", *(f"G{rng.randint(1, 16)}" for _ in range(6))])
    if code == "He" and number < last and rng.random() < 0.7:
        code += f">{min(last, number + rng.randint(1, 5))}"
    return code + "x" * (rng.random() < 0.1) + "!" * (rng.random() < 0.1)


def random_map(rng, last=CHAMBERS):
    return " ".join([*(random_code(rng, number, last) for number in range(1, last)), f"G{rng.randint(11, 16)}"])


def setup(rng, has_map):
    yield f"/campaign set name:shurax.chambers value:{CHAMBERS}"
    if rng.random() < 0.5:
        yield "/campaign set name:shurax.sand_dice value:1 2 3"
    for number in range(rng.randint(1, 4)):
        ranks = [rng.randint(0, 9) for _ in range(4)] + [rng.randint(5, 12) for _ in range(3)] + [rng.randint(0, 3)]
        vitals = [rng.randint(6, 20) for _ in range(2)] * (rng.random() < 0.7)
        ranks[rng.randrange(4)] = "-"
        yield f"as {rng.choice(['ann', 'bo', 'cy'])}"
        yield f"/party join hero:H{number}"
        yield f"/hero ranks hero:H{number} values:{' '.join(map(str, ranks + vitals))}"
    yield f"/pyramid enter map:{random_map(rng)}" if has_map else "/pyramid enter"


def check(table):
    ctx = table.context("shurax")
    expedition = ctx.state.pyramid.expedition
    for hero in ctx.party.heroes:
        assert all(value >= 0 for value in hero.values.values())
        assert all(full >= 1 for full in hero.maximums.values())
    if expedition:
        route = expedition.route
        assert route.exits[0] == 1
        assert all(route.chambers[number - 1].kind for number in route.cleared)
        if not ctx.state.ravager.seat:
            rises = len({7, 13} & set(route.cleared))
            assert (ctx.state.difficulty or "Easy") == ["Easy", "Moderate", "Difficult"][rises]
        assert not (expedition.dream and (expedition.dream.route.exits or ctx.state.pyramid.villain_phases))
        assert expedition.inside or not expedition.spirit


@pytest.mark.parametrize("seed", SEEDS)
def test_an_expedition(seed):
    lines = setup(random.Random(seed), has_map=seed % 4)
    read_only = ["/pyramid resume", "/pyramid map"]
    play_to_the_end(seed, lines, check, typed=TYPED, read_only=read_only, weights=EAGER | ASIDE)


@pytest.mark.parametrize("seed", SEEDS)
def test_an_expedition_in_a_game_begun_with_start(seed):
    rng = random.Random(seed)
    lines = [f"/campaign set name:shurax.chambers value:{WITH_FIGHTS}", *started(with_ravager=seed % 3 == 2)]
    lines += [f"/pyramid enter map:{random_map(rng, WITH_FIGHTS)}" if seed % 4 else "/pyramid enter"]
    play_to_the_end(seed, lines, check_villain_phases, weights=EAGER | ASIDE | {"Attack": 20, "Camp": 5})


class ExpeditionOver(Exception):
    """The game goes on after it, so the random player is told to stop."""


def play_to_the_end(seed, lines, check, **how):
    """Until the last Chamber is beaten, or the expedition or the game is lost."""
    has_entered = False

    def watch(table):
        nonlocal has_entered
        check(table)
        state = table.context("shurax").state
        if has_entered and (state.pyramid.expedition is None or state.has_ended):
            raise ExpeditionOver
        has_entered |= state.pyramid.expedition is not None

    with pytest.raises(ExpeditionOver):
        play_at_random(shurax, seed=seed, setup=lines, check=watch, moves=MOST_MOVES, **how)


def check_villain_phases(table):
    """One that is owed waits only for a Chamber, a fight, the Ravager, the keeper or the dead."""
    ctx = table.context("shurax")
    is_held_up = ctx.running() or is_fight_owed(ctx) or ctx.state.ravager.phase or ctx.state.has_ended
    is_held_up = is_held_up or any(choice.then == "overland.acts" for choice in table.open_choices())
    assert not ctx.state.pyramid.villain_phases or is_held_up or not living(ctx) or ctx.state.stage != "playing"
    assert len(ctx.state.combat.owed) <= 1 or not ctx.running("pyramid.after_fight") or ctx.state.bosses.facing
