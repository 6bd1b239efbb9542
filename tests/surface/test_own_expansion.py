"""Follows docs/own-expansion.md from an empty folder, and tries the starter that it mentions."""

import json
import re
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from rollkeep.cli import main
from rollkeep.data_expansions import Plugin, build, json_schema, read_folder
from rollkeep.testing import play_at_random
from tests.surface.generate import ROOT

PAGE = (ROOT / "docs/own-expansion.md").read_text("utf-8")


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ROLLKEEP_EXPANSIONS", str(tmp_path / "none"))

    def run_rollkeep(line, typed=(), status=0):
        result = CliRunner().invoke(main, line.split()[1:], input="\n".join(typed), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.stdout

    return run_rollkeep


def play(run, command, typed):
    answers = [json.loads(line) for line in run(f"{command} --json", typed).splitlines()]
    assert [answer["ok"] for answer in answers] == [True for line in typed if not line.startswith("as ")], answers


def ends(folder):
    setup = ["as ann", f"/start game:{folder}", "as bo", "click Join", "as ann", "click Begin"]
    return play_at_random(Plugin(build(read_folder(Path(folder)))), seed=0, setup=setup).ended


def test_every_step(run):
    blocks = re.findall(r"([^\n]*)\n\n```(\w+)\n(.*?)```", PAGE, re.DOTALL)
    assert len(blocks) == PAGE.count("```") // 2
    for words, kind, text in blocks:
        if kind in ("csv", "yaml"):
            path = Path(re.match(r"(?:Save this as|Add this to) `(.+?)`", words)[1])
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("a", encoding="utf-8") as file:
                file.write(text)
        for command, *lines in map(str.splitlines, text.split("$ ")[1:]) if kind == "console" else ():
            if "play" in command:
                play(run, command, lines)
            else:
                assert {*lines} <= {*map(str.strip, run(command).splitlines())}
        if kind == "text":
            shutil.make_archive("harbour", "zip", ".", "harbour")
            assert (
                run("rollkeep check harbour.zip").partition("\n")[2] == run("rollkeep check harbour").partition("\n")[2]
            )
            play(run, "rollkeep play", [*text.splitlines(), "as bo", "click Join", "as host", "click Begin"])
    assert ends("harbour")


def test_the_starter_is_a_game_with_a_schema(run):
    run("rollkeep new --data gold-rush")
    assert json.loads(Path("gold-rush/expansion.schema.json").read_text("utf-8")) == json_schema()
    assert "Both came to their end" in run("rollkeep check gold-rush/expansion.yaml")
    assert ends("gold-rush")
    Path("gold-rush/wares.csv").unlink()
    assert "expansion.yaml, line 11: there is no file “wares.csv”" in run("rollkeep check gold-rush", status=1)
