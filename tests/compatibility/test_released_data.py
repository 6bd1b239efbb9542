"""What each release stored must open and play on in every later one. Add a folder for a new format; replace none.

A folder holds `database.sqlite`, made by `rollkeep play --db` from `played.txt`; an `export.json`; a `table.yaml`;
`buttons.json`, the ids of buttons posted then; and `play-on.txt`, lines that must still work, with the text to expect.
"""

import json
import shutil
from pathlib import Path

import pytest

from rollkeep.builtin import CORE
from rollkeep.engine import plugins
from rollkeep.engine.engine import Engine
from rollkeep.engine.requests import Press
from rollkeep.engine.run import World
from rollkeep.records.verify import read_export, verify
from rollkeep.terminal.sitting import Sitting
from rollkeep.terminal.wording import text_of
from rollkeep_storage.store import Store
from rollkeep_tables.importers import import_tables

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/database.sqlite"))
GAMES = ["shurax", "hoplomachus", "nexus", "uprising", "thunderstone"]


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def sitting(release, tmp_path):
    store = Store(Path(shutil.copy(release / "database.sqlite", tmp_path)), durable=False)
    world = World(plugins.load(CORE, plugins.installed()), on_by_default=True)
    yield Sitting(Engine(world, store, raise_bugs=True))
    store.close()


def do(sitting, line):
    response = sitting.send(line)
    assert response is None or response.ok, (line, text_of(response))
    return response


def test_the_first_release_is_here():
    assert RELEASES[0].name == "0.1.0"


def test_every_campaign_plays_on(release, sitting):
    text = ""
    for line in filter(None, (release / "play-on.txt").read_text(encoding="utf-8").splitlines()):
        if line.startswith("  "):
            assert line.strip() in text
        elif response := do(sitting, line):
            text = text_of(response)


def test_posted_buttons_still_work(release, sitting):
    for button in json.loads((release / "buttons.json").read_text(encoding="utf-8")):
        do(sitting, f"in {button['channel']}")
        do(sitting, f"as {button['user']}")
        response = sitting.engine.prepare(Press(sitting.origin(), button["control"], (0,))).response
        assert response.ok, (button, text_of(response))


@pytest.mark.parametrize("game", GAMES)
def test_every_event_can_be_undone_and_verified(sitting, game):
    do(sitting, f"in {game}")
    assert sitting.engine.world.catalog.games[game].title in text_of(do(sitting, "/campaign status"))
    while (asked := sitting.send("/undo")).ok:
        if asked.event is None:
            do(sitting, "click Undo")
        do(sitting, "/campaign status")
    assert "nothing to undo" in text_of(asked)
    do(sitting, "/campaign end")
    do(sitting, "click End campaign")
    verdict = verify(json.loads(do(sitting, "/campaign export").messages[0].files[0].data))
    assert (verdict.faults, verdict.unrevealed) == ([], 0)


def test_an_export_still_verifies(release):
    verdict = verify(read_export(release / "export.json"))
    assert (verdict.faults, verdict.checked > 0) == ([], True)


def test_an_exported_table_still_imports(release):
    (table,) = import_tables((release / "table.yaml").read_bytes(), "table.yaml").tables
    assert (table.name, table.die, [row.name for row in table.rows]) == ("road", "1d6", ["2d4 pedlars", "Geese"])
