"""Three heroes from /start to the end, by taps and forms alone."""

from fractions import Fraction
from itertools import product

import pytest

from rollkeep.testing import Playtest
from rollkeep_plugins import shurax
from rollkeep_plugins.shurax.rules.basics.stat_tests import outcomes_by_face
from rollkeep_plugins.shurax.rules.overland.skills import chance_to_keep_course, keeps_course
from rollkeep_plugins.shurax.rules.world import land
from tests.games.shurax.costs import TURNS, Travellers, fill_library, quiet_turns, travel


@pytest.fixture
def table():
    with Playtest(shurax, seed=1) as playtest:
        yield playtest


def test_a_win_by_platinum_with_the_bot_dealing_the_cards(table):
    fill_library(table)
    group = Travellers(table, "shurax").start()
    assert group.play()["ended"]
    assert (group.ctx.state.overland.ending, group.ctx.party["platinum"]) == ("platinum", 30)
    assert [(hero["attack"], hero.maximum("energy")) for hero in group.ctx.party.heroes] == [(6, 5)] * 3


class Slayers(Travellers):
    """They take on the Ravager in their third turn, and enter the outcome of the battle."""

    wanted = ("The party", "End the game", "Face the Ravager", "Won", "Killed", *Travellers.wanted)

    def next_choice(self, choices):
        ctx = self.ctx
        is_time = ctx.state.turn >= 3 and not (ctx.in_fight or ctx.running() or any(c.follows_up for c in choices))
        wanted = "combat.outcome" if ctx.in_fight else "menu.more" if is_time else ""
        return next((choice for choice in choices if choice.then == wanted), None) or super().next_choice(choices)


def test_a_win_over_the_ravager_with_an_empty_library(table):
    group = Slayers(table, "shurax").start()
    assert group.play()["ended"]
    assert group.ctx.state.overland.ending == "killed"


@pytest.mark.parametrize("has_library", [False, True])
def test_a_loss_to_hunger(table, has_library):
    if has_library:
        fill_library(table)
    group = Travellers(table, "shurax")
    group.wanted, group.typed = ("The game is lost", *group.wanted), {"food": 0, "win": 999, "survival": 1}
    assert group.start().play()["ended"]
    assert group.ctx.state.overland.ending == "fallen"
    assert [hero["health"] for hero in group.ctx.party.heroes] == [0, 0, 0]


@pytest.mark.parametrize("decide", ["first", "majority"])
def test_a_quiet_turn_takes_two_taps_and_one_wait_at_most_if_the_keeper_skips_the_villain_phase(decide):
    turns = quiet_turns(travel(0, has_library=True, decide=decide, skips_villain=True))
    assert len(turns) == TURNS
    assert max(taps for cost in turns for taps in cost.taps.values()) <= 2
    assert max(cost.waits for cost in turns) <= 1
    assert not any(cost.forms for cost in turns)


def test_the_odds_of_not_wandering_are_those_of_every_roll(table):
    for name, rank in {"Kira": 0, "Tam": 4, "Oro": 13}.items():
        table.do(f"/party join hero:{name}")
        table.do(f"/party set name:navigate value:{rank} hero:{name}")
        ctx = table.context("shurax")
        rolls = list(product(*(outcomes_by_face(ctx, hero, "navigate") for hero in ctx.party.heroes)))
        assert chance_to_keep_course(ctx) == Fraction(sum(map(keeps_course, rolls)), len(rolls))


@pytest.mark.parametrize("start", ["M13", "N13"])
def test_a_heading_is_a_shortest_way_to_its_hex(start):
    board = land.Map.grid("hex", land.SIDE, land.SIDE)
    for cell in board.reach(start, 6):
        at, legs = start, [leg.split() for leg in land.heading(start, cell).split(", ")]
        for count, way in legs:
            for _ in range(int(count)):
                at = board.neighbours(at)[["N", "NE", "SE", "S", "SW", "NW"].index(way)]
        assert (at, sum(int(count) for count, _ in legs)) == (cell, board.distance(start, cell))


@pytest.mark.parametrize("start", ["M13", "N13"])
def test_the_hex_menu_goes_clockwise_with_each_way_together(start):
    cells = land.clockwise(start, land.Map.grid("hex", land.SIDE, land.SIDE).reach(start, 2))
    assert "; ".join(land.heading(start, cell) for cell in cells) == (
        "1 N; 2 N; 1 N, 1 NE; 1 NE; 2 NE; 1 NE, 1 SE; 1 SE; 2 SE; 1 S, 1 SE; "
        "1 S; 2 S; 1 S, 1 SW; 1 SW; 2 SW; 1 NW, 1 SW; 1 NW; 2 NW; 1 N, 1 NW"
    )


def test_a_second_game_begins_afresh(table):
    fill_library(table)
    group = Travellers(table, "shurax").start()
    group.play(until=lambda group: group.panel()["round"] == 1)
    for line in ("as ann", "/hero plan action:attack stop_at:2", "/party give item:Rehn'Vali", "/shurax difficulty"):
        table.do(line)
    assert group.play()["ended"]
    table.do("/start game:shurax")
    assert not group.ctx.deck("circumstances").cards("slot 1")
    assert land.party_hex(group.ctx) == land.START
    group.wanted = ("We do", *group.wanted)
    assert not group.play(until=lambda group: group.panel()["round"] == 1)["ended"]
    ctx = group.ctx
    assert (ctx.party["platinum"], ctx.party["gold"], dict(ctx.party.items)) == (0, 10, {})
    assert (ctx.state.difficulty, ctx.state.overland.deals, ctx.state.combat.seen("Kira").plan) == (None, False, None)
    assert [hero["health"] for hero in ctx.party.heroes] == [12] * 3
    assert not group.play(until=lambda group: group.ctx.state.turn > 2)["ended"]
