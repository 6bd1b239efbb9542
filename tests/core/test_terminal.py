import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from rollkeep.cli import main
from rollkeep.engine.responses import Offer
from rollkeep.terminal import session
from rollkeep.terminal.prompt import LineCompleter
from rollkeep.terminal.session import TerminalSession
from tests.core.rig import engine_at


def play(text, *arguments):
    result = CliRunner().invoke(main, ["play", *map(str, arguments)], input=text)
    assert result.exit_code == 0, result.output
    return result.stdout


def play_json(text, *arguments):
    return [json.loads(line) for line in play(text, "--json", *arguments).splitlines()]


def test_json_has_one_line_for_each_command_and_a_refusal_stops_nothing():
    refused, rolled, hidden = play_json(
        "\ufeff# a note\r\n\nas ann\n/roll dice:2d\nin side\n/roll dice:2d6 hi\n/roll d4 hidden:true\n"
    )
    assert list(rolled) == ["ok", "text", "private", "event", "dice", "choices", "data"]
    assert (refused["ok"], refused["private"], refused["event"]) == (False, True, None)
    assert (rolled["ok"], rolled["private"], rolled["event"]) == (True, False, 1)
    assert rolled["data"] == {"totals": [sum(die["value"] for die in rolled["dice"])], "comment": "hi"}
    assert (hidden["private"], [die["sides"] for die in hidden["dice"]]) == (True, [4])


def test_a_game_and_its_choices_are_kept_in_a_database_and_files_are_saved(tmp_path):
    database = tmp_path / "new folder" / "game.db"
    (asked,) = play_json("/turn call dice:d6 player:host", "--db", database)
    answered, exported = play_json("click Roll\n/campaign export", "--db", database)
    assert (asked["choices"], answered["event"]) == (["Roll"], 2)
    assert len(json.loads(Path(exported["data"]["files"][0]).read_text(encoding="utf-8"))["events"]) == 2


def test_a_pipe_gets_a_transcript_in_which_text_stays_text():
    assert "> /party give item:[red]Rope[/red][2J\nParty: gains [red]Rope[/red][2J\n" in play(
        "/party give item:[red]Rope[/red]\x1b[2J"
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/party", "needs one more word"),
        ("/prty show", "Did you mean /party show"),
        ("/party join", "needs hero:"),
        ("/party join name:Ann", "has no option “name”"),
        ("/party join hero:a hero:b", "given twice"),
        ("/party join hero:", "cannot be empty"),
        ("/party join hero:\u200b", "cannot be empty"),
        ("/party join hero:" + "x" * 41, "at most 40 characters"),
        ("/party set name:x value:1.5", "whole number"),
        ("/party set name:x value:" + "9" * 50, "must be from"),
        ("/roll dice:d6 hidden:perhaps", "true or false"),
        ("/campaign export ended:1", "Leave ended: out"),
        ("/_end", "no command"),
        ("/table import file:/no/such/file", "Cannot read"),
        ("submit a:b", "No form is open"),
        ("hello", "Type a /command"),
    ],
)
def test_a_mistake_names_its_cause(table, line, cause):
    answer = table.send(line)
    assert (answer.ok, answer.private) == (False, True)
    assert cause in answer.text


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("/toy ch", ["/toy chest "]),
        ("/toy chest ", ["hero:"]),
        ("/party adjust name:health hero:k", ["Kira"]),
        ("/campaign export format:c", ["csv", "chronicle"]),
        ("click Door", ["Door 1", "Door 2"]),
    ],
)
def test_completion(tmp_path, typed, offered):
    session = TerminalSession(engine_at(tmp_path / "game.db"))
    session.send("/party join hero:Kira")
    session.send("/toy doors count:2")
    assert [found.text for found in LineCompleter(session).get_completions(Document(typed), CompleteEvent())] == offered
    session.engine.store.close()


@pytest.mark.parametrize("joiner", [", ", "; "])
def test_labels_with_commas_can_be_picked_together(joiner):
    labels = ("Valkyrie: 7 of each resource, not 5", "Ragnarok", "9 AP, not 8")
    assert session._picks(Offer("rk1::1.0", labels, (1, 3)), joiner.join(labels[::2])) == (0, 2)
