import json

import pytest
from click.testing import CliRunner

from rollkeep.cli.checking import check, schema
from rollkeep_tables.tables import json_schema

PLUGIN = '''from rollkeep.api import Expansion, Reply, command, hookimpl

@command("{command}")
def wave(ctx):
    """Wave."""
    return Reply("Hello.")

@hookimpl
def rollkeep_expansion():
    return Expansion(name="{name}", title="Mine", api=1, commands=[wave])
'''
PROJECT = '[project.entry-points.rollkeep]\nmine = "my_game.plugin"\n'


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ROLLKEEP_EXPANSIONS", str(tmp_path / "installed"))

    def run_check(*paths):
        result = CliRunner().invoke(check, paths, catch_exceptions=False)
        return result.exit_code, result.output

    return run_check


def plugin(name="mine", command="wave"):
    return PLUGIN.format(name=name, command=command)


def test_every_path_is_reported_and_one_failure_fails_the_run(run, write):
    write("good.csv", "d4,Weather\n1-2,Rain\n3-4,Sun")
    write("gap.txt", "1-2 Rain\n2-4 Sun")
    status, output = run("gap.txt", "missing.md", "good.csv")
    assert status == 1
    assert "FAILED gap.txt\n  gap.txt, line 2: 2 is in two rows" in output
    assert "FAILED missing.md\n  Cannot read missing.md" in output
    assert "ok good.csv\n  good: 1d4, 2 rows" in output
    assert "2 of 3 failed" in output


@pytest.mark.parametrize("row", ["A [[Rare Metal]] cup", "{links: [rare-metal]}"])
def test_links_lead_to_other_files_and_installed_expansions(run, write, row):
    write("hoard.yaml", f"rows:\n  - A [[shelf/gem]] of rare metal\n  - {row}\n")
    write("rare metal.txt", "tin\ngold")
    write("installed/shelf/gem.yaml", "rows: [opal, jet]")
    assert run("hoard.yaml", "rare metal.txt")[0] == 0
    status, output = run("hoard.yaml")
    assert status == 1
    assert "hoard.yaml, line 3: “hoard” links to “rare-metal”" in output


def test_a_folder_of_yaml_is_an_expansion(run, write):
    write("caves/bats.yaml", "rows:\n  - Bats\n  - links: [rats]")
    assert "bats.yaml, line 3: “caves/bats” links to “caves/rats”" in run("caves")[1]
    write("caves/rats.yaml", "rows: [Rat, Rats]")
    status, output = run("caves")
    assert (status, "Commands: /caves bats and /caves rats." in output) == (0, True)


def test_a_plugin_is_a_file_a_package_or_a_project(run, write):
    write("solo.py", plugin("solo", "solo"))
    write("pack/__init__.py", "from .inner import rollkeep_expansion")
    write("pack/inner.py", plugin("pack", "pack"))
    write("project/pyproject.toml", PROJECT)
    write("project/src/my_game/__init__.py", "")
    write("project/src/my_game/plugin.py", plugin())
    status, output = run("solo.py", "pack", "project")
    assert status == 0
    assert all(f"{name} (Mine): 1 command" in output for name in ("solo", "pack", "mine"))


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("bad.py", "x = 1\n1 / 0", "bad.py, line 2: ZeroDivisionError"),
        ("bad.py", "def (", "bad.py, line 1"),
        ("bad.py", "raise SystemExit(0)", "SystemExit"),
        ("bad.py", "x = 1", "needs a @hookimpl"),
        ("bad.py", plugin(command="roll"), "/roll already belongs"),
        ("json.py", plugin(), "already has a module called json"),
        ("bad/pyproject.toml", "[project]", "names no plugin"),
        ("bad/pyproject.toml", PROJECT, "No module named 'my_game'"),
        ("bad/notes.txt", "", "no expansion.yaml and no table"),
    ],
)
def test_a_broken_plugin_is_named_with_its_cause(run, write, name, text, cause):
    write(name, text)
    status, output = run(name.partition("/")[0])
    assert status == 1
    assert cause in output


def test_schema_prints_json():
    assert json.loads(CliRunner().invoke(schema).output) == json_schema()
