"""Whole expeditions by legal moves. ROLLKEEP_GAMES sets how many."""

import os
import random
from collections import Counter

import pytest

from rollkeep.testing import Playtest
from rollkeep_plugins import shurax

GAMES = int(os.environ.get("ROLLKEEP_GAMES", "8"))
MOST_ACTIONS = 1_500
SLIPS = ("Pick exactly one type", "Pick a number", "a line such as")
ORDINARY = ["T", "Hn", "He", "Hs", "C", "E", "V"]
EAGER = {"forward": "Forward", "Won": "Won", "Teleport": "Teleport"}


def random_code(rng, number):
    code = rng.choice([*ORDINARY, *ORDINARY, "H", "G", "?", *(f"G{rng.randint(1, 16)}" for _ in range(6))])
    if code == "He" and number < 26 and rng.random() < 0.7:
        code += f">{min(26, number + rng.randint(1, 5))}"
    return code + "x" * (rng.random() < 0.1) + "!" * (rng.random() < 0.1)


def random_map(rng):
    return " ".join([*(random_code(rng, number) for number in range(1, 26)), f"G{rng.randint(11, 16)}"])


def join(table, rng, hero):
    table.do(f"as {rng.choice(['ann', 'bo', 'cy'])}")
    table.do(f"/party join hero:{hero}")
    ranks = [rng.randint(0, 9) for _ in range(4)] + [rng.randint(5, 12) for _ in range(3)] + [rng.randint(0, 3)]
    vitals = [rng.randint(6, 20) for _ in range(2)] * (rng.random() < 0.7)
    ranks[rng.randrange(4)] = "-"
    table.do(f"/hero ranks hero:{hero} values:{' '.join(map(str, ranks + vitals))}")


def form_values(rng, choice):
    return {
        "specialties": rng.choice(["attack", "explore, first mastery", "energy"]),
        "stat": rng.choice(["attack", "second", "health", "energy"]),
        "map": rng.choice(["", random_map(rng)]),
        "reward": "3 Gold, a Power Up",
        "bonus": rng.randint(1, 2),
    } | {field.name: field.default for field in choice.fields if field.name == "picks"}


def answer(table, rng, choice):
    """Answer at random, but with a will to get to the end."""
    if "A hero is back" in choice.options:
        for hero in table.context("shurax").party.heroes:
            table.do(f"/party set hero:{hero} name:health value:{hero.maximum('health') or 9}")
        return table.send("click A hero is back")
    eager = [label for value, label in EAGER.items() if value in choice.options]
    if "Grim never came" in choice.options:
        eager = ["Grim never came", "Beat Grim"]
    if eager and rng.random() < 0.9:
        return table.send(f"click {rng.choice(eager)}")
    if "Lost" in choice.options and rng.random() < 0.9:
        return table.send("click Fled")
    return table.answer_at_random(choice, form_values(rng, choice))


def pick_choice(table, rng):
    choices = table.open_choices()
    assert any(choice.then in ("pyramid_answer", "give_stat") for choice in choices), "a dead end"
    naming = [choice for choice in choices if "T" in choice.options]
    return naming[0] if naming and rng.random() < 0.9 else rng.choice(choices)


def check(ctx):
    expedition = ctx.state.pyramid.expedition
    for hero in ctx.party.heroes:
        assert all(value >= 0 for value in hero.values.values())
        assert all(full >= 1 for full in hero.maximums.values())
    if expedition:
        route = expedition.route
        assert route.exits[0] == 1
        assert all(route.chambers[number - 1].kind for number in route.cleared)
        rises = len({7, 13, 19} & set(route.cleared))
        assert (ctx.state.difficulty or "Easy") == ["Easy", "Moderate", "Difficult", "Heroic"][rises]
        assert not (expedition.dream and (expedition.dream.route.exits or ctx.state.pyramid.villain_phases))
        assert expedition.inside or not expedition.spirit


@pytest.mark.parametrize("seed", range(GAMES))
def test_an_expedition_reaches_its_end(seed):
    rng = random.Random(seed)
    with Playtest(shurax, seed=seed) as table:
        for number in range(rng.randint(1, 6)):
            join(table, rng, f"Hero {number}")
        if seed % 2:
            table.do("/campaign set name:shurax.sand_dice value:1 2 3")
        table.do(f"/pyramid enter map:{random_map(rng)}" if seed % 4 else "/pyramid enter")
        for action in range(MOST_ACTIONS):
            ctx = table.context("shurax")
            check(ctx)
            if ctx.state.pyramid.expedition is None:
                assert not ctx.state.pyramid.agenda
                return
            if rng.random() < 0.01:
                table.do(f"/party leave hero:{rng.choice(ctx.party.heroes)}")
                join(table, rng, f"Newcomer {action}")
            reply = answer(table, rng, pick_choice(table, rng))
            assert reply.ok or any(slip in reply.text for slip in SLIPS), reply.text
        pytest.fail(f"still under way after {MOST_ACTIONS} actions")


@pytest.mark.parametrize("heroes", [1, 6])
@pytest.mark.parametrize("kind", ["temple", "hall skill:explore", "crystal", "embalming", "vault"])
def test_an_ordinary_chamber_asks_a_player_at_most_one_thing(kind, heroes):
    """With the click on Forward, that makes two actions. A Boss, or a Temple's vault, is an event of its own."""
    rng, asked = random.Random(0), Counter()
    with Playtest(shurax, seed=heroes) as table:
        for number in range(heroes):
            table.do(f"/party join hero:H{number}")
            table.do(f"/hero ranks hero:H{number} values:0 5 5 5 5 5 5 1 900 900")
        for visit in range(12):
            opening = table.do(f"/shurax chamber type:{kind}")
            while choices := [choice for choice in table.open_choices() if choice.then == "pyramid_answer"]:
                asked[visit] += not (kind == "crystal" and "Won" in choices[0].options)
                if "H0" in opening.choices:
                    table.do(f"click {opening.choices[-1]}")
                else:
                    answer(table, rng, choices[0])
    assert max(asked.values(), default=0) <= 1
