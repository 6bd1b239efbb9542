"""Menus of several picks, and sub-menus in the panel."""

import sys
from dataclasses import dataclass, field

import pytest

from rollkeep.api import Context, Expansion, Field, Progress, Question, Reply, command, hookimpl, step
from rollkeep.testing import Playtest

HAND = {"0": "Rope", "1": "Rope", "2": "Lamp", "3": "Map"}


@dataclass
class State:
    open: bool = False
    sold: list[str] = field(default_factory=list)


@command("stall open")
def open_stall(ctx: Context[State]) -> Reply:
    """Open the stall."""
    ctx.state.open = True
    return Reply("The stall opens.")


@step("stall.trade")
def trade(ctx: Context[State], how: str) -> Reply:
    if how == "Swap":
        ctx.state.sold = [ctx.fill_in("swap", "What for?", "Name it", [Field("ware", "The ware")])["ware"]]
        return Reply("Swapped.")
    ctx.state.sold = [HAND[key] for key in ctx.choose("wares", "Which three?", HAND, picks=(3, 3))]
    return Reply("Sold.")


@hookimpl
def rollkeep_expansion():
    return Expansion(
        name="stall",
        title="The Stall",
        api=1,
        commands=[sys.modules[__name__]],
        state=State,
        questions=lambda ctx: (
            [Question(trade, "What now?", ["Sell", "Swap"])] * (ctx.state.open > bool(ctx.state.sold))
        ),
        progress=lambda ctx: Progress(1, bool(ctx.state.sold)) if ctx.state.open else None,
    )


@pytest.fixture
def table():
    with Playtest(sys.modules[__name__], seed=0) as table:
        for line in ["/start game:stall", "click Begin", "/stall open", "click Sell"]:
            table.do(line)
        yield table


def test_the_panel_shows_a_sub_menu_in_place_of_its_question(table):
    assert table.do("/play").choices == [*HAND.values(), "Back"]
    table.do("click Back")
    assert table.do("/play").choices == ["Sell", "Swap", "Go back", "Fix"]


@pytest.mark.parametrize("clicks", [["Rope, Rope, Map"], ["Rope", "Map", "Rope"], ["Map", "Map", "Rope", "Rope"]])
def test_several_are_picked_at_once_or_click_by_click(table, clicks):
    for labels in clicks:
        assert table.context("stall").state.sold == []
        table.do(f"click {labels}")
    assert table.context("stall").state.sold == ["Rope", "Rope", "Map"]


def test_a_form_that_a_tap_leads_to_opens_at_once(table):
    table.do("click Back")
    assert table.do("click Swap").choices == ["Name it", "Back"]
    table.do("submit ware:Salt")
    assert table.context("stall").state.sold == ["Salt"]


def test_the_others_are_pinged_when_the_game_ends(table):
    for line in ["as bo", "click Join", "as host"]:
        table.do(line)
    assert "The game is over, @bo." in table.do("click Rope, Lamp, Map").public


def test_a_game_that_is_over_offers_a_new_one(table):
    table.do("click Rope, Lamp, Map")
    assert table.do("/play").choices == ["Start a game", "Go back", "Fix"]


def test_taps_in_a_sub_menu_push_nothing_out_of_the_news(table):
    for line in ["click Back", "click Sell"] * 4 + ["as bo"]:
        table.do(line)
    news = table.do("/play")
    assert ("The stall opens." in news.text, "Read more" in news.choices) == (True, False)
