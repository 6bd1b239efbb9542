import csv
import io
import json

import pytest

from rollkeep.engine.requests import Invoke, Person
from rollkeep.records.verify import verify
from rollkeep.terminal.plain_text import text_of
from rollkeep.terminal.session import TerminalSession
from tests.core.rig import engine_at, origin

MARKS = [b"Zelphine", b"mark-comment", b"mark-hidden", b"mark-note", b"mark-macro"]
PLAY = [
    "/campaign start",
    "as Zelphine",
    "/party join hero:Kira",
    "/roll dice:d6 mark-comment",
    "/roll dice:d6 mark-hidden hidden:true",
    "click Reveal",
    "/party note text:mark-note",
    "/party note text:second",
    "/macro save name:mark-macro dice:2d6",
    "as host admin",
    "/turn start order:Zelphine",
    "/roll dice:d6 kept-comment",
    "/party give item:Rope hero:Kira",
    "/roll dice:d6 kept-secret hidden:true",
]


@pytest.fixture
def session(tmp_path):
    session = TerminalSession(engine_at(tmp_path / "game.db"))
    play(session, *PLAY)
    yield session
    session.engine.store.close()


def play(session, *lines):
    responses = [response for response in map(session.send, lines) if response]
    assert [text_of(response) for response in responses if not response.ok] == []
    return responses[-1]


def file_of(response):
    return response.messages[0].files[0].data


def on_disk(session):
    session.engine.store.close()
    return b"".join(path.read_bytes() for path in session.engine.store.path.parent.iterdir())


def test_a_player_gets_all_that_is_theirs_and_nothing_of_others(session):
    data = file_of(play(session, "as Zelphine", "/privacy export"))
    assert [mark for mark in MARKS if mark not in data] == []
    assert b"kept-" not in data
    assert json.loads(data)["seats"][0]["heroes"] == ["Kira"]


def test_erasing_leaves_nothing_on_disk_and_the_log_still_verifies(session):
    play(session, "as Zelphine", "/privacy erase", "click Erase my data", "as host admin")
    assert "Kira (a former member)" in text_of(play(session, "/party show"))
    play(session, *["/undo"] * 5, "click Undo")
    assert "mark-note" not in text_of(play(session, "/party show"))
    verdict = verify(json.loads(file_of(play(session, "/campaign end", "click End campaign", "/campaign export"))))
    assert (verdict.faults, verdict.unrevealed) == ([], 0)
    assert verdict.erased >= 6
    stored = on_disk(session)
    assert [mark for mark in MARKS if mark in stored] == []
    assert b"kept-comment" in stored


@pytest.mark.parametrize(("everywhere", "left"), [("false", 1), ("true", 0)])
def test_erasing_reaches_other_servers_only_if_asked(session, everywhere, left):
    session.send("as Zelphine")
    session.engine.handle(Invoke(origin(session.person, server=2), "roll", {"dice": "d6"}))
    play(session, f"/privacy erase everywhere:{everywhere}", "click Erase my data")
    assert len(json.loads(file_of(play(session, "/privacy export everywhere:true")))["seats"]) == left


def test_an_admin_gets_the_servers_data_without_secrets_and_erases_only_that(session):
    session.engine.handle(Invoke(origin(Person(9, "elsewhere"), server=2), "roll", {"dice": "d6 other-server"}))
    data = file_of(play(session, "/server export"))
    assert verify(json.loads(data)["campaigns"][0]["export"]).faults == []
    assert b"kept-secret" not in data
    assert b"other-server" not in data
    play(session, "/server erase", "click Erase everything")
    stored = on_disk(session)
    assert [mark for mark in (*MARKS, b"kept-comment", b"Kira") if mark in stored] == []
    assert b"other-server" in stored


def test_erasing_a_server_says_that_an_export_restores_nothing_and_that_backups_remain(session):
    asked = text_of(play(session, "/server erase"))
    assert "cannot bring a game back" in asked
    assert "stays in the host's backups" in asked


@pytest.mark.parametrize("text", ["=1+1", "+SUM(A1)", "-2+3", "@cmd", '=a","=b'])
def test_a_players_text_never_becomes_a_formula(table, text):
    table.send(f"as {text}")
    table.do(f"/party join hero:{text}")
    header, row = csv.reader(
        io.StringIO(table.do("/campaign export format:csv").files["campaign.csv"].decode("utf-8-sig"))
    )
    assert dict(zip(header, row, strict=True))["player"] == f"'{text}"
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in row)


def test_the_chronicle_reads_in_order_and_marks_what_was_undone(table):
    table.do("/party give item:Rope")
    table.do("/undo")
    chronicle = table.do("/campaign export format:chronicle").files["campaign.txt"].decode()
    assert "host, /party give (undone by event 2)\n    Party: gains Rope\n" in chronicle


def test_erasure_says_what_stays_before_and_after(session):
    for line in ("/privacy erase", "click Erase my data"):
        assert "the names of heroes, items" in text_of(play(session, "as Zelphine", line))
