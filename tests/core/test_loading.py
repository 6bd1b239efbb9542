import subprocess
import sys
from types import SimpleNamespace
from typing import Annotated, Literal

import pytest

from rollkeep.api import Expansion, Reply, Setting, command, hookimpl
from rollkeep.builtin import CORE
from rollkeep.data_expansions import in_folder
from rollkeep.engine.loading import plugins
from tests.core import toy


def declared(path, description="Does it."):
    def function(ctx):
        return Reply("Done.")

    function.__doc__ = description
    return command(path)(function)


@command("bad pick")
def too_many_choices(ctx, letter: Annotated[Literal[*"abcdefghijklmnopqrstuvwxyz"], "Which."]):
    """Pick."""


def bad(**fields):
    return lambda: Expansion(**{"name": "bad", "title": "Bad", "api": 1, **fields})


def misspelt_hook():
    return plugins.expansion_of(SimpleNamespace(rollkeep_expansions=hookimpl(lambda: None)))


LONG = "x" * 100


@pytest.mark.parametrize(
    ("loader", "cause"),
    [
        (lambda: __import__("no_such_module"), "ModuleNotFoundError"),
        (lambda: exit(3), "SystemExit"),
        (misspelt_hook, "unknown hook 'rollkeep_expansions'"),
        (lambda: plugins.expansion_of(SimpleNamespace()), "needs a @hookimpl"),
        (bad(api=2), "written for API 2"),
        (bad(name="toy"), "already called toy"),
        (bad(name="Bad Name"), "lower-case"),
        (bad(commands=[declared("roll")]), "/roll already belongs to Rollkeep"),
        (bad(commands=[declared("Bad")]), "needs a name"),
        (bad(commands=[declared("bad", LONG + "x")]), "description of 1 to 100"),
        (bad(commands=[declared("bad a b c")]), "nested"),
        (bad(commands=[declared("bad"), declared("bad a")]), "cannot be a command itself"),
        (bad(commands=[declared("bad"), declared("bad")]), "twice"),
        (bad(commands=[declared(f"bad n{n}") for n in range(26)]), "26 subcommands"),
        (bad(commands=[declared(f"bad g{n // 20} n{n}", LONG) for n in range(80)]), "Discord allows 8,000"),
        (bad(commands=[declared(f"bad{n}") for n in range(100)]), "100 top-level"),
        (bad(commands=[too_many_choices]), "more than 25 choices"),
        (bad(settings=[Setting("halves", "Help.", 1)]), "must start with “bad.”"),
        (bad(state=dict), "must be a dataclass"),
    ],
)
def test_a_broken_expansion_is_reported_and_the_rest_run(loader, cause, caplog):
    catalog = plugins.load(CORE, [("toy", lambda: plugins.expansion_of(toy)), ("bad", loader)])
    assert list(catalog.expansions) == ["toy"]
    assert cause in catalog.failures["bad"]
    assert "bad is left out" in caplog.text


@pytest.mark.parametrize(
    ("yaml", "cause"),
    [
        ("die: 1d4\nrows: {1: a, 3-4: b}", "2"),
        ("rows: [{links: [nowhere]}, b]", "nowhere"),
        ("rows: [{links: [t]}, b]", "t"),
    ],
)
def test_a_folder_of_tables_is_an_expansion_if_they_are_sound(tmp_path, yaml, cause):
    for name, text in (("good", "rows: [a, b]"), ("bad", yaml)):
        (tmp_path / name).mkdir()
        (tmp_path / name / "t.yaml").write_text(text)
    catalog = plugins.load(CORE, in_folder(tmp_path))
    assert {name: list(game.tables) for name, game in catalog.expansions.items()} == {"good": ["good/t"]}
    assert cause in catalog.failures["bad"]


def test_an_option_must_be_typed_and_described():
    with pytest.raises(TypeError, match="describe option count"):

        @command("bad")
        def undescribed(ctx, count: int):
            """Count."""


def test_all_five_games_load_by_entry_point():
    catalog = plugins.load(CORE, plugins.installed())
    assert catalog.failures == {}
    assert set(catalog.expansions) >= {"shurax", "hoplomachus", "nexus", "uprising", "thunderstone"}


def test_a_start_loads_no_library_that_only_an_upload_needs():
    check = (
        "import sys, rollkeep.cli, rollkeep.startup, rollkeep.discord_bot.launch;"
        "print(*sys.modules.keys() & {'numpy', 'markdown_it', 'openpyxl', 'chardet'}, end='')"
    )
    assert subprocess.run([sys.executable, "-c", check], check=True, capture_output=True, text=True).stdout == ""
