import pytest

from rollkeep.testing import Playtest
from rollkeep_plugins import shurax
from rollkeep_plugins.shurax.rules.world import land
from tests.games.group import Group

ON_THE_MAP = {"Begin, with": 0}


@pytest.fixture
def table():
    with Playtest(shurax, seed=0) as playtest:
        yield playtest


def is_first_turn(group):
    return group.panel()["round"] == 1


def test_three_players_reach_the_first_turn_by_taps_and_forms(table):
    group = Group(table, "shurax", weights=ON_THE_MAP).start()
    assert group.panel()["round"] == 0
    assert group.play(until=is_first_turn)["waiting_on"] == ["ann", "bo", "cy"]
    assert [(hero.name, hero["health"], hero["survival"]) for hero in group.ctx.party.heroes] == [
        (name, 10, 4) for name in ("Kira", "Tam", "Oro")
    ]
    assert group.ctx.map("shurax").tokens["Party"].at == "M13"


class OneVsAll(Group):
    def next_choice(self, choices):
        ravager = [choice for choice in choices if choice.slot == "ravager" and self.member == "cy"]
        return super().next_choice(ravager or choices)


def test_one_vs_all_leads_into_the_ravagers_set_up(table):
    group = OneVsAll(table, "shurax", weights=ON_THE_MAP).start()
    assert group.play(until=is_first_turn)["waiting_on"][:2] == ["ann", "bo"]
    ravager = group.ctx.state.ravager
    assert (ravager.seat, ravager.heroes, ravager.playing) == (group.ctx.players[2], 2, True)
    assert group.play(until=lambda group: group.ctx.state.ravager.phase)["waiting_on"] == ["cy"]


def test_a_game_can_be_given_up_before_the_ravager_is_set_up(table):
    group = OneVsAll(table, "shurax", weights=ON_THE_MAP).start()
    group.play(until=lambda group: group.ctx.state.stage == "playing")
    for line in ("as ann", "/play", "click The party", "click End the game", "click Give up", "as bo", "click Yes"):
        table.do(line)
    assert group.panel()["ended"]


def test_shopping_before_the_first_move_does_not_post_the_move_again(table):
    Group(table, "shurax", weights=ON_THE_MAP).start().play(until=is_first_turn)
    table.do("/play")
    table.do("click Buy an item")
    posted = table.do("click Shuraxian Spice: 2 Gold").public
    assert "buys Shuraxian Spice" in posted
    assert "where to" not in posted


def test_the_shop_stays_open_after_each_purchase_before_the_first_move(table):
    Group(table, "shurax", weights=ON_THE_MAP).start().play(until=is_first_turn)
    table.do("/play")
    for _ in range(2):
        table.do("click Buy an item")
        assert "Buy an item" in table.do("click Shuraxian Spice: 2 Gold").choices


@pytest.mark.parametrize("corner", ["A1", "Z1", "A26", "Z26"])
def test_the_way_that_a_form_suggests_stays_on_the_map(table, corner):
    group = Group(table, "shurax", weights=ON_THE_MAP).start()
    group.play(until=is_first_turn)
    ctx = group.ctx
    ctx.map("shurax").place("Party", corner)
    assert land.distance(corner, land.read_hex(ctx, land.example_way(corner))) == 3
