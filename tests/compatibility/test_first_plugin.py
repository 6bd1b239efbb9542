"""A plugin written for release 0.1.0, and its own tests, run with no change but the changelog's upgrade steps."""

import importlib.util
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from rollkeep.cli import main
from rollkeep.testing import Playtest, transcripts
from tests.compatibility.saved_game import SavedGame

FOLDER = Path(__file__).with_name("0.1.0") / "plugin"


@pytest.fixture(scope="module")
def lighthouse():
    spec = importlib.util.spec_from_file_location("lighthouse", FOLDER / "lighthouse.py")
    module = sys.modules["lighthouse"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    yield module
    del sys.modules["lighthouse"]


@pytest.mark.parametrize("transcript", transcripts(FOLDER / "transcripts"), ids=str)
def test_transcript(transcript, lighthouse):
    for step in transcript._steps:
        if step.line == "/lighthouse begin restart:true":  # A restart among several players is now a proposal.
            step.expected.append(("agreed", "bo"))
    transcript.play(lighthouse)


def test_it_is_played_from_python(lighthouse):
    with Playtest(lighthouse, seed=1) as table:
        table.do("/party join hero:Kira")
        table.do("/lighthouse stock hero:Kira")
        menu, form = table.open_choices()
        assert (menu.then, menu.options, menu.picks, menu.owners) == ("carry", ["Wick", "Lens", "Rum"], (1, 2), [])
        assert (form.owners, [field.name for field in form.fields]) == (["host"], ["hours", "remark"])
        assert table.answer_at_random(menu).ok
        assert table.answer_at_random(form, {"hours": 3}).files == {"log.txt": b"log"}
        assert table.context("lighthouse").party.hero("Kira")["nerve"] == 7
        assert table.open_choices() == []


def test_the_state_of_its_first_version_is_upgraded(lighthouse):
    """Release 0.1.0 stored `first-version.sqlite` for a version of the plugin whose state was `days: int`."""
    with SavedGame(FOLDER / "first-version.sqlite", lighthouse) as table:
        assert table.context("lighthouse").state == lighthouse.State(nights=4)
        assert "Kira stands the late watch." in table.do("click Dawn").text
        assert "Night 4, kept by host" in table.do("/campaign status").text


def test_its_tables_pass_the_check():
    result = CliRunner().invoke(main, ["check", str(FOLDER / "tables")])
    assert result.exit_code == 0, result.output
