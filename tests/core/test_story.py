"""The catch-up, /log and the chronicle, and the order of the panel."""

import json
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import pytest

import rollkeep
import rollkeep_plugins
from rollkeep.api import (
    Action,
    Button,
    Counter,
    Expansion,
    Internal,
    Progress,
    Question,
    Reply,
    command,
    hookimpl,
    menu,
    step,
)
from rollkeep.cli.label_check import long_labels
from rollkeep.discord_bot import layout
from rollkeep.discord_bot.parts import ButtonRow
from rollkeep.records.verify import verify
from rollkeep.testing import Playtest


@dataclass
class State:
    week: Annotated[int, "Week of the trek"] = 0
    ticks: Internal[int] = 0


@step("trek.start")
def start(ctx):
    ctx.state.week = 1
    for seat, name in zip(ctx.players, ("Kira", "Tam"), strict=True):
        ctx.party.add_hero(name, seat).set("health", 9)


@menu("trek.turn")
def turn(ctx):
    return [Action("Fight", fight), Action("Chat", chat), Action("Shrug", lambda _: None), Action("Spy", spy)]


@menu("trek.camp")
def camp(ctx):
    return [Action("Sing", chat), Action("Hum", spy)]


def fight(ctx):
    for hero in ctx.party.heroes:
        hero.adjust("health", -1)
    ctx.party.adjust("gold", 2)
    ctx.recap(f"Wolf {ctx.state.week} is beaten.")
    ctx.state.week += 1
    return Reply("The last blow lands.")


def chat(ctx):
    ctx.party.give("Rumour")
    return Reply("The party chats.")


def spy(ctx):
    return Reply("The gate is unguarded.", private=True)


@command("trek weather", kind="roll")
def weather(ctx):
    """Roll the weather."""
    return Reply("It rains.")


@hookimpl
def rollkeep_expansion():
    return Expansion(
        name="trek",
        title="Trek",
        api=1,
        commands=[sys.modules[__name__]],
        state=State,
        start=start,
        counters=[Counter("health", vital=True), Counter("gold", on="party", start=0)],
        round_word="Week",
        table_buttons=[Button("Weather", "trek weather")],
        questions=lambda ctx: (
            [Question(turn, "What now?"), Question(camp, "At any time:", waits=False)] if ctx.state.week else []
        ),
        progress=lambda ctx: Progress(ctx.state.week) if ctx.state.week else None,
        board=lambda ctx: ["The road goes on."] if ctx.state.week else [],
    )


def do(table, *lines):
    return [table.do(line) for line in lines][-1]


def news(table):
    """What Ann is told above her question."""
    return do(table, "as ann", "/play").text.partition("❓")[0].splitlines()[1:]


@pytest.fixture
def unbegun():
    with Playtest(sys.modules[__name__], seed=0) as table:
        yield table


@pytest.fixture
def table(unbegun):
    do(unbegun, "as ann", "/start game:trek", "as bo", "click Join", "as ann", "click Begin", "as bo")
    return unbegun


def test_the_catch_up_gives_results_by_turn_and_the_net_change_to_my_sheet(table):
    do(table, "click Chat", "click Fight", "click Fight")
    assert news(table) == [
        "Since you last acted",
        "Week 1",
        "• Wolf 1 is beaten.",
        "Week 2",
        "• Wolf 2 is beaten.",
        "▸ Kira: Health 9 → 7/9",
        "▸ Party: Gold 0 → 4, gains Rumour",
    ]
    assert table.do("/play").text.startswith("Your move, in Week 3")


def test_a_turn_with_no_result_is_told_by_headlines_without_bare_answers_or_secrets(table):
    do(table, "click Chat", "click Shrug", "click Spy")
    assert news(table) == ["Since you last acted", "Week 1", "• bo: The party chats.", "▸ Party: gains Rumour"]
    assert "unguarded" not in table.do("/log").text
    assert b"unguarded" not in table.do("/campaign export format:chronicle").files["campaign.txt"]
    assert "unguarded" in do(table, "as bo", "/log").text


def test_what_was_undone_is_left_out(table):
    do(table, "click Fight", "click Fight", "/undo")
    told = "\n".join(news(table))
    assert ("Wolf 1" in told, "Wolf 2" in told, "Health 9 → 8/9" in told) == (True, False, True)


def test_erasure_takes_the_words_and_leaves_the_net_change_and_a_log_that_verifies(table):
    table.do("click Fight")
    assert b"Wolf 1 is beaten." in table.do("/privacy export").files["my-data.json"]
    do(table, "/privacy erase", "click Erase my data")
    assert news(table)[:3] == ["Since you last acted", "▸ Kira: Health 9 → 8/9", "▸ Party: Gold 0 → 2"]
    exported = table.do("/campaign export").files["campaign.json"]
    assert b"Wolf" not in exported
    assert not verify(json.loads(exported)).faults


def test_a_long_story_is_cut_in_the_panel_and_whole_in_the_log_and_the_chronicle(table):
    do(table, *["click Fight"] * 30)
    assert len(news(table)) <= 15
    pages = [table.do("click Read more")]
    while "Earlier turns" in pages[0].choices:
        pages.insert(0, table.do("click Earlier turns"))
    results = [f"Wolf {week} is beaten." for week in range(1, 31)]
    assert [line[2:] for page in pages for line in page.text.splitlines() if "Wolf" in line] == results
    assert [number for page in pages for number in page.data["events"][::-1]] == list(range(1, 34))
    assert "Event 1 " in do(table, "/log before:2").text
    chronicle = table.do("/campaign export format:chronicle").files["campaign.txt"].decode()
    assert "\nWeek 2 (event 5)\n    Wolf 2 is beaten.\n" in chronicle
    assert chronicle.count("The last blow lands.") == 30
    assert not verify(json.loads(table.do("/campaign export").files["campaign.json"])).faults


def test_in_discord_my_buttons_stand_above_the_board_and_the_rare_ones_below(table):
    (post,) = layout.posts(table._session.send("/play"))
    shown = [[each.label for each in part.buttons] if isinstance(part, ButtonRow) else part for part in post.parts]
    prompt, answers, board, optional, last = shown
    assert "What now?" in prompt
    assert "The road goes on" in board
    assert (answers[0], optional, last) == ("Fight", ["Sing", "Hum"], ["Go back", "Fix"])


def test_a_sentence_that_ends_in_a_quotation_has_one_full_stop(table):
    assert table.send("/party show hero:Who?").text.startswith("The party has no hero called “Who?” ")


def test_with_no_game_the_panel_offers_the_tables_and_help_names_the_games(unbegun):
    assert unbegun.do("/play").choices == ["Weather", "Roll dice", "The party", "Start a game"]
    assert unbegun.do("click Weather").text == "It rains."
    assert "Games on this server: Trek." in unbegun.do("/help").text
    assert "Weather" not in do(unbegun, "/start game:plain", "/play").choices


def test_a_fighter_has_one_button_to_end_a_turn(unbegun):
    do(
        unbegun,
        "/party join hero:Kira health:9",
        "/turn start",
        "/fight start",
        "/fight add name:Rat health:2 initiative:-99",
    )
    assert [label for label in unbegun.do("/play").choices if label.startswith("End")] == ["End turn"]


def test_a_long_label_is_noted_and_nothing_bundled_has_one(tmp_path):
    (plugin := tmp_path / "wordy.py").write_text('Action(f"Give {x} to whoever stands nearest to the door", give)')
    assert "line 1: the button “Give … to whoever" in next(long_labels(plugin))
    for package in (rollkeep, rollkeep_plugins):
        assert list(long_labels(Path(package.__path__[0]))) == []


def test_fix_shows_a_fields_label_and_leaves_out_bookkeeping(table):
    choices = do(table, "/fix").choices
    assert "Week of the trek: 1" in choices
    assert not any("Tick" in label for label in choices)
