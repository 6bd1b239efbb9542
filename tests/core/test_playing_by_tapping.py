"""/start, /play, votes, standing orders and absence."""

import json
from datetime import UTC, datetime
from pathlib import Path

import pytest
from click.testing import CliRunner

from rollkeep.cli import main
from rollkeep.engine.questions.quiet import QuietHours
from rollkeep.records.verify import verify
from rollkeep.testing import Playtest, play_at_random, transcripts
from tests.core import council
from tests.games.group import Group
from tests.surface.generate import games

NOON = datetime(2030, 3, 6, 12, tzinfo=UTC).timestamp()  # A Wednesday.
SETUP = [
    *("as ann", "/start game:council", "click Make my hero", "submit name:Kira health:9"),
    *("as bo", "click Join", "click Make my hero", "submit name:Tam health:9"),
    *("as cy", "click Join", "click Make my hero", "submit name:Uma health:9"),
    *("as ann", "click Begin"),
]


@pytest.mark.parametrize("transcript", transcripts(Path(council.__file__).with_name("transcripts")), ids=str)
def test_transcript(transcript):
    transcript.play(council)


@pytest.fixture
def table():
    with Playtest(council, seed=0) as table:
        table.now = NOON
        for line in SETUP:
            table.do(line)
        yield table


def test_a_lobby_pings_its_starter_once_and_keeps_its_join_button():
    with Playtest(council, seed=0) as table:
        answers = [table.do(line) for line in SETUP[:-2]]
    assert [answer.choices[-2:] for answer in answers if "@ann" in answer.public] == [["Join", "Play"]]


def test_a_vote_survives_a_restart_and_closes_at_its_deadline(table):
    table.do("/campaign decide by:everyone hours:6")
    table.do("click Ford")
    table.restart()
    assert table.wait(5) == ""
    assert "The group chooses Ford, which had most votes" in table.wait(1)
    assert table.wait(100) == ""
    assert verify(json.loads(table.do("/campaign export").files["campaign.json"])).faults == []


def test_a_vote_that_waits_has_no_deadline(table):
    table.do("/campaign decide by:majority fallback:wait")
    table.do("click Ford")
    assert table.wait(1_000) == ""


def test_an_open_question_reminds_only_those_who_still_owe_it(table):
    table.do("/turn deadline hours:2")
    table.do("click Hill")
    table.do("click Speak")
    assert "@bo and @cy, it is your move: Anything to say?" in table.wait(2)
    assert table.wait(2) == ""


@pytest.mark.parametrize(("answers", "later"), [(False, "@bo, it is your move"), (True, "")])
def test_a_ping_in_quiet_hours_is_held_and_sent_only_if_still_needed(table, answers, later):
    table.do("as bo")
    table.do("/turn quiet hours:9am-3pm timezone:berlin")
    table.do("as ann")
    assert "Waiting for bo and @cy" in table.do("click Hill").text
    if answers:
        table.do("as bo")
        table.do("click Pass")
    assert table.wait(1.9) == ""
    posted = table.wait(0.1)
    assert later in posted if later else posted == ""


@pytest.mark.parametrize(("hour", "over"), [(21, 21), (22, 31), (23, 31), (3, 7), (7, 7)])
def test_quiet_hours_run_past_midnight(hour, over):
    midnight = int(NOON) - 12 * 3600
    assert QuietHours(22 * 60, 7 * 60, "UTC").over_at(midnight + hour * 3600) == midnight + over * 3600


@pytest.mark.parametrize("day", ["Monday", "11 March", "mar 11", "2030-03-11", "5 days", "in 5 days"])
def test_a_player_is_back_on_the_day_they_gave(table, day):
    table.do("as bo")
    assert "2030-03-11 00:00 UTC" in table.do(f"/turn away until:{day}").text
    table.do("as ann")
    assert "@bo" not in table.do("click Hill").text
    assert table.wait(107) == ""
    posted = table.wait(1)
    assert ("bo is back." in posted, "@bo, it is your move" in posted) == (True, True)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/turn away until:4/5", "day or the month first"),
        ("/turn away until:soon", "cannot read"),
        ("/turn away until:2020-01-01", "after today"),
        ("/turn away until:99999999999 days", "cannot read"),
        ("/turn quiet hours:late", "cannot read"),
        ("/turn quiet hours:7-7", "different end"),
        ("/turn quiet hours:22-7 timezone:Narnia", "not a time zone"),
    ],
)
def test_a_bad_time_names_its_cause(table, line, cause):
    answer = table.send(line)
    assert (answer.ok, cause in answer.text) == (False, True)


def test_an_order_is_given_and_limited_by_taps(table):
    for line in ["click Hill", "click Pass", "/play", "click Standing orders", "click Give an order"]:
        table.do(line)
    for line in ["click Pass whenever I may", "/play", "click Standing orders", "click Limit order 1"]:
        table.do(line)
    table.do("submit rounds:2 condition:health > 3")
    (order,) = table.do("/orders list").data["orders"]
    assert (order["rounds"], order["condition"]) == (2, "health > 3")


def test_whoever_starts_a_game_is_offered_the_ways_to_decide():
    with Playtest(council, seed=0) as table:
        for line in [*SETUP[:-1], "/play", "click Who decides", "click A majority", "click Begin"]:
            table.do(line)
        assert "ann votes for Hill" in table.do("click Hill").text


def test_orders_and_sealed_votes_are_in_no_export(table):
    table.do("/campaign decide by:majority sealed:true")
    table.do("/orders set answer:Ford")
    assert b"Ford" not in table.do("/campaign export").files["campaign.json"]


@pytest.mark.parametrize("rule", ["first", "leader", "majority", "everyone"])
def test_random_play_with_votes_and_orders(rule):
    typed = ["/orders set answer:pass", "/orders set answer:follow rounds:2", "/orders clear", "/council go road:Hill"]
    game = play_at_random(council, seed=1, setup=[*SETUP, f"/campaign decide by:{rule}"], typed=typed, moves=120)
    assert {"council.travel", "council.speak"} <= game.steps


def test_a_started_campaign_has_only_its_own_games_counters():
    with Playtest() as table:
        table.do("/party join hero:Kira")
        assert "gold" in table.do("/party show").data["counters"]
        table.do("/start game:plain")
        assert table.do("/party show").data["counters"] == {}


def test_no_help_topic_is_longer_than_a_phone_screen():
    with Playtest() as table:
        paths = {" ".join(c.path.split()[:n]) for game in games() for c in game.listed for n in (1, 3)}
        texts = {topic: table.do(f"/help topic:{topic}").text for topic in ["all", *paths]}
        texts[""] = table.do("/help").text
    assert [topic for topic, text in texts.items() if len(text) > 900 or text.count("\n") > 20] == []


def test_json_gives_forms_and_only_what_the_member_may_press():
    lines = ["as ann", "/start game:plain", "as bo", "/pending", "/play", "click Join", "/play", "click Roll dice"]
    output = CliRunner().invoke(main, ["play", "--json"], input="\n".join([*lines, "help", "quit", "/play"])).output
    started, pending, panel, _, _, form, helped = map(json.loads, output.splitlines())
    assert ("Join" in started["choices"], pending["choices"], panel["choices"]) == (False, [], ["Join"])
    assert form["form"] == {"fields": [{"name": "dice", "label": "The dice, and what for", "example": "2d6+1"}]}
    assert "click LABEL" in helped["text"]


def test_a_group_plays_by_taps_alone_and_its_waits_are_counted():
    with Playtest(council, seed=0) as table:
        group = Group(table, "council", weights={"Cave": 0}).start()
        assert group.play(until=lambda group: group.ctx.state.round == 3)["round"] == 3
    assert (group.costs[0].forms, group.costs[2].taps.total(), group.costs[2].waits) == (3, 4, 1)
