"""/expansions add and remove: what is refused, whose it is, and where it is kept."""

from dataclasses import replace

import chardet
import pytest

from rollkeep import data_expansions
from rollkeep.api import Expansion
from rollkeep.builtin import CORE
from rollkeep.builtin.expansions import adding
from rollkeep.discord_bot.scopes import Scopes
from rollkeep.engine.engine import Engine
from rollkeep.engine.loading import catalog, plugins
from rollkeep.engine.loading.added import AddedExpansions, memory_of, unzipped
from rollkeep.engine.requests import Invoke
from rollkeep.terminal.session import SERVER, TerminalSession
from rollkeep.testing import uploads
from rollkeep_storage.store import Store
from rollkeep_tables.errors import Refusal
from tests.added.kit import begin, mine, newer_mine, ore, versions


def second_process(table, request, build=data_expansions.build, **changes):
    store = Store(table._store.path, durable=False)
    request.addfinalizer(store.close)
    env = replace(table._env, added=AddedExpansions(build, uploads.examine), **changes)
    return TerminalSession(Engine(env, store, raise_bugs=True))


def test_it_is_on_at_once_in_that_server_alone(table, add):
    added = add(mine())
    assert added.data == {"name": "mine", "files": ["expansion.yaml", "tables/seams.csv"]}
    assert "at random" in added.text
    assert "Tin" in table.do("/table roll name:mine/seams").text
    assert "/mine look" in table.do("/help topic:mine").text
    engine, elsewhere = table._session.engine, replace(table._session.origin(), server=2)
    assert not engine.handle(Invoke(elsewhere, "mine look")).ok
    assert engine.handle(Invoke(elsewhere, "expansions list")).data["installed"] == ["toy"]


def test_random_play_reaches_the_end_and_a_game_that_it_breaks_is_refused(table, add, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_TAPS", 50)
    assert "Both came to their end" in add(mine()).text
    endless = mine("pit") | {"tables/seams.csv": b"d2,Result,Effect\n1-2,Deeper,Roll on seams. Roll on seams."}
    monkeypatch.setattr(uploads, "MOST_TAPS", 1)
    assert "leads back to itself" in add(endless).text
    build = data_expansions.build
    monkeypatch.setattr(data_expansions, "build", lambda files: replace(build(files), questions=None))
    assert "Nobody had a move" in add(mine("cave")).text
    assert versions(table) == 2


def test_only_an_admin_adds_or_removes(table, add):
    add(mine())
    table.do("as ann")
    assert "Manage Server" in add(newer_mine()).text
    assert "Manage Server" in table.send("/expansions remove name:mine").text


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (mine("roll"), "built-in"),
        (mine("deck"), "built-in"),
        (mine("plain"), "cannot be the name"),
        (mine(seam="[[toy/chest]]"), "only to its own tables"),
        (mine("toy"), "host has installed"),
        (mine("pit", title="Toy"), "taken by the game toy"),
        (mine("pit", title="The Old Mine"), "taken by the game mine"),
        (mine() | {"expansion.yaml": b"name: mine\nplayers: [\n"}, "expansion.yaml"),
    ],
)
def test_a_fault_changes_nothing(table, add, files, cause):
    add(mine())
    before = list(table._store.reader.iterdump())
    refused = add(files)
    assert (refused.ok, cause in refused.text) == (False, True), refused.text
    assert list(table._store.reader.iterdump()) == before


@pytest.mark.parametrize(
    ("module", "limit", "value", "cause"),
    [
        (adding, "MAX_EXPANSIONS", 1, "1 expansions of its own"),
        (adding, "MAX_BYTES", 1, "once they are read"),
        (catalog, "MAX_ROOTS", 7, "top-level commands"),
        (uploads, "MAX_BYTES", 1, "too large"),
        (uploads, "BUILD_SECONDS", -1, "seconds to read"),
    ],
)
def test_limits(table, add, monkeypatch, module, limit, value, cause):
    add(mine())
    monkeypatch.setattr(module, limit, value)
    assert cause in add(mine("pit")).text
    assert versions(table) == 1


def test_a_removal_and_an_erasure_leave_none_of_it(table, add):
    for lines in (["/expansions remove name:mine"], ["/server erase", "click Erase everything"]):
        add(mine())
        for line in lines:
            table.do(line)
        assert versions(table) == 0
        assert "no command" in table.send("/mine look").text
    assert "/expansions disable" in table.send("/expansions remove name:toy").text


def test_the_servers_export_gives_it_back(table, add):
    add(mine())
    assert unzipped(table.do("/server export").files["expansion-mine.zip"]) == mine()


def test_a_second_process_sees_each_change_at_once(table, add, request):
    other = second_process(table, request)
    for files, seam in ((mine(), "Tin"), (newer_mine(), "Gold")):
        add(files)
        assert seam in str(other.send("/table roll name:mine/seams").messages)
    table.do("/expansions remove name:mine")
    assert not other.send("/table roll name:mine/seams").ok


def test_it_is_built_only_when_needed(table, add, request):
    add(mine())
    table.do("/start game:plain")
    other = second_process(table, request)
    engine, db = other.engine, other.engine.store.reader
    assert Scopes(engine.env).read(db, SERVER).added_roots == {"mine"}
    assert engine.handle(Invoke(other.origin(), "roll", {"dice": "2d6"})).ok
    assert not engine.env.added.cache
    assert engine.handle(Invoke(other.origin(), "table roll", {"name": "mine/seams"})).ok
    assert len(engine.env.added.cache) == 1


def test_a_game_builds_no_expansion_but_its_own(table, add, tmp_path):
    add(mine())
    add(mine("pit"))
    begin(table)
    (tmp_path / "gems.txt").write_text("Opal\nJet")
    table.do(f"/table import file:{tmp_path}/gems.txt")
    engine, cache = table._session.engine, table._env.added.cache
    cache.clear()
    for path, options in (("play", {}), ("mine look", {}), ("table roll", {"name": "gems"})):
        assert engine.handle(Invoke(table._session.origin(), path, options)).ok
    assert [each.name for each in cache.values()] == ["mine"]


def test_what_is_stored_is_read_as_it_first_was_with_no_guessing(table, add, monkeypatch):
    files = mine() | {"tables/seams.csv": "d2;Result\n1;Trésor caché du château\n2;Épée brisée".encode("cp1252")}
    files["expansion.yaml"] += b"decks: {tools: tools.txt, wares: wares.csv}"
    files |= {"tools.txt": b"2x Pick\nRope", "wares.csv": "name,text\nSalve,Nothing.".encode("utf-16")}
    assert "was read as" in add(files).text
    monkeypatch.delattr(chardet, "detect")
    assert "Épée brisée" in table.do("/mine look", dice="d2=2").text


def test_the_cache_keeps_within_its_room_and_a_game_survives_leaving_it(table, add):
    add(mine())
    begin(table)
    room = memory_of(*table._env.added.cache.values()) * 3 // 2
    table._env.added = AddedExpansions(data_expansions.build, uploads.examine, room)
    add(mine("pit"))
    for _ in range(2):
        table.do("click Dig")
        assert len(table._env.added.cache) == 1
    assert ore(table) == 2


def test_one_that_no_longer_builds_is_listed_and_stops_nothing_else(table, add, request):
    def refuse(_):
        raise Refusal("it is out of date")

    add(mine())
    other = second_process(table, request, build=refuse)
    assert other.send("/expansions list").data["failed"] == ["mine"]
    assert other.send("/roll dice:d6").ok
    assert other.send("/expansions remove name:mine").ok


def test_it_keeps_its_games_when_the_host_installs_one_of_that_name(table, add, request):
    add(mine())
    begin(table)
    installed = plugins.load(CORE, [("mine", lambda: Expansion(name="mine", title="Another", api=1))])
    assert second_process(table, request, catalog=installed).send("click Dig").ok
    assert ore(table) == 1
