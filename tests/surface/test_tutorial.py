"""Follows docs/plugins.md from built wheels, in an environment that holds nothing of this checkout."""

import json
import os
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from click.testing import CliRunner

from rollkeep.cli import main
from tests.surface.generate import ROOT, SHIPPED


def run(*command, cwd, text=None):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(
        command, cwd=cwd, input=text, env=environment, capture_output=True, encoding="utf-8", timeout=120
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(project, python, scratch):
    wheels = scratch / f"wheel-{project.name}"
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", wheels, cwd=project)
    pip = (sys.executable, "-m", "pip", "--python", python, "install", "--no-index", "--no-deps", "--ignore-installed")
    run(*pip, *wheels.glob("*.whl"), cwd=scratch)


def test_generate_install_enable_roll_and_play(tmp_path):
    home = tmp_path / "env"
    venv.create(home)
    places = sysconfig.get_paths("venv", vars={"base": home})
    python, rollkeep = Path(places["scripts"], "python"), Path(places["scripts"], "rollkeep")
    install(ROOT, python, tmp_path)
    # Tests stay offline, so the libraries are borrowed. A path added this way brings no editable install with it.
    Path(places["purelib"], "libraries.pth").write_text("\n".join(site.getsitepackages()))
    assert str(home) in run(python, "-c", "import rollkeep; print(rollkeep.__file__)", cwd=tmp_path)

    run(rollkeep, "new", "sunken-crypt", cwd=tmp_path)
    assert "5 passed" in run(python, "-m", "pytest", "sunken-crypt", cwd=tmp_path)
    run(rollkeep, "check", "sunken-crypt", cwd=tmp_path)
    install(tmp_path / "sunken-crypt", python, tmp_path)

    script = """/expansions disable name:sunken-crypt
        /sunken-crypt search
        /expansions enable name:sunken-crypt
        /sunken-crypt search
        /shurax loot kind:treasure
        /start game:sunken-crypt
        click Begin
        click Dig
        /expansions list"""
    answers = [json.loads(line) for line in run(rollkeep, "play", "--json", cwd=tmp_path, text=script).splitlines()]
    assert [answer["ok"] for answer in answers] == [True, False, *[True] * 7]
    assert [die["sides"] for die in answers[3]["dice"]] == [6]
    assert set(answers[-1]["data"]["enabled"]) >= {*SHIPPED, "sunken-crypt"}


@pytest.mark.parametrize(
    ("name", "cause"),
    [("My Game", "lower-case"), ("roll", "already uses"), ("shurax", "already uses"), ("here", "exists")],
)
def test_a_bad_name_writes_nothing(tmp_path, monkeypatch, name, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "here").mkdir()
    result = CliRunner().invoke(main, ["new", name])
    assert (result.exit_code, cause in result.output) == (1, True)
    assert [path.name for path in tmp_path.rglob("*")] == ["here"]


def test_the_page_quotes_the_generated_game():
    quoted = (ROOT / "docs/plugins.md").read_text("utf-8").split("```python\n")[1].split("```")[0]
    assert quoted in (ROOT / "bot/rollkeep/cli/template/plugin.py.in").read_text("utf-8")
