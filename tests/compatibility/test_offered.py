"""What the last release offered to programs is still offered, unless CHANGELOG.md gives the upgrade step."""

import copy
import json
from functools import reduce
from operator import getitem

import pytest

from tests.compatibility.offered import command_losses, commands, losses, offered, unannounced
from tests.compatibility.releases import CHANGELOG, RELEASES, VERSION, numbers

FIRST = json.loads((RELEASES[0] / "offered.json").read_bytes())
NEW_OPTION = {"kind": "str", "choices": [], "low": None, "high": None, "required": False, "length": 100}
ITEMS = ["items", "positional_or_keyword", "required"]
LAST = ["last", "positional_or_keyword", "'and'"]


def test_the_version_is_above_every_release():
    """Or pip would keep the installed release in place of this one."""
    assert all(numbers(VERSION) > numbers(release.name) for release in RELEASES)


def test_the_changelog_has_this_version_and_every_release():
    headings = [line[3:] for line in CHANGELOG.splitlines() if line.startswith("## ")]
    assert headings == [VERSION, *(release.name for release in reversed(RELEASES))]


def test_nothing_that_the_last_release_offered_is_lost_unannounced():
    lost = losses(json.loads((RELEASES[-1] / "offered.json").read_bytes()), offered(RELEASES[-1]))
    assert unannounced(lost, CHANGELOG, VERSION) == []


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_the_commands_that_only_buttons_run_are_kept_for_good(release):
    """A posted button is stored data, and no upgrade step can reach it."""
    then, now = json.loads((release / "offered.json").read_bytes())["commands"], commands()
    assert [loss for path in then if path[0] == "_" for loss in command_losses(path, then[path], now.get(path))] == []


@pytest.mark.parametrize(
    ("text", "passes"),
    [
        ("## 2.0\n\n### Breaking changes\n\n- `/roll hidden:`: It is gone. Upgrade: use `/whisper`.", True),
        ("## 2.0\n### Breaking changes\n- `/odds`, `/roll hidden:`: Both are gone.\n  Upgrade: use `/whisper`.", True),
        ("## 2.0\n### Breaking changes\n- `/odds`: It is gone. Upgrade: use `/roll hidden:`.", False),
        ("## 2.0\n### Breaking changes\n- `/roll`: It has changed. Upgrade: use `/whisper`.", False),
        ("## 2.0\n### Breaking changes\n- `/roll hidden:`: It is gone.\n- `/odds`: So is this. Upgrade: guess.", False),
        ("## 2.0\n### Breaking changes\n- `/roll hidden:`: It is gone. Upgrade:", False),
        ("## 2.0\n### Breaking changes\n### Fixed\n- `/roll hidden:`: It is gone. Upgrade: use `/whisper`.", False),
        ("## 2.0\n## 1.0\n### Breaking changes\n- `/roll hidden:`: It is gone. Upgrade: use `/whisper`.", False),
        ("## 2.0\n", False),
    ],
)
def test_a_removal_passes_only_if_this_version_names_it_with_its_upgrade_step(text, passes):
    now = copy.deepcopy(FIRST)
    del now["commands"]["roll"]["options"]["hidden"]
    left = unannounced(losses(FIRST, now), f"# Changelog\n\n{text}\n", "2.0")
    assert left == ([] if passes else [("/roll hidden:", "is gone")])


@pytest.mark.parametrize(
    ("path", "value", "loss"),
    [
        ("commands|roll", ..., "/roll is gone"),
        ("commands|roll|access", "gm", "/roll is now for gm"),
        ("commands|roll|options|hidden", ..., "/roll hidden: is gone"),
        ("commands|roll|options|hidden|required", True, "/roll hidden: became required"),
        ("commands|roll|options|dice|kind", "int", "/roll dice: became int"),
        ("commands|roll|options|dice|length", 5, "/roll dice: has a tighter length"),
        ("commands|roll|options|mood", NEW_OPTION, None),
        ("commands|shurax loot|options|kind|choices", ["item"], "/shurax loot kind: has fewer choices"),
        ("commands|shurax loot|options|kind|choices", [], None),
        ("names|step nexus:deal", ..., None),
        ("names|rollkeep play --json", ..., "rollkeep play --json is gone"),
        ("arguments|play", ["db"], "rollkeep play now requires db"),
        ("api|rollkeep.api.Deck.draw", ..., "rollkeep.api.Deck.draw is gone"),
        ("api|rollkeep.api.listed", [ITEMS], "rollkeep.api.listed lost last"),
        ("api|rollkeep.api.listed", [ITEMS, ["last", "keyword_only", "'and'"]], "rollkeep.api.listed moved last"),
        ("api|rollkeep.api.listed", [ITEMS, LAST, ["most", "keyword_only", "9"]], None),
        ("json|1 /campaign start name:Keys|ok", ..., "ok is gone from line 1 /campaign start name:Keys"),
    ],
)
def test_a_narrowing_is_a_loss_and_a_widening_is_not(path, value, loss):
    now = copy.deepcopy(FIRST)
    *parents, key = path.split("|")
    holder = reduce(getitem, parents, now)
    if value is ...:
        del holder[key]
    else:
        holder[key] = value
    assert [" ".join(found) for found in losses(FIRST, now)] == ([loss] if loss else [])
