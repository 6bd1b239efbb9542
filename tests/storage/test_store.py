"""Opening a database, and committing to it."""

import sqlite3
import threading
from contextlib import closing
from functools import partial

import pytest

from rollkeep_storage import servers
from rollkeep_storage.errors import Conflict, StorageError
from rollkeep_storage.schema import migrations


def note(name, value="x"):
    return partial(servers.set_meta, name=name, value=value)


def names(db):
    return [name for (name,) in db.execute("SELECT name FROM meta ORDER BY name")]


def conflict(_):
    raise Conflict


@pytest.fixture
def next_release(monkeypatch):
    """Adds a migration, until the test ends or undoes its patches."""
    monkeypatch.setattr(migrations, "_migrations", list(migrations._migrations))
    return migrations(name="next_release")


def test_a_failed_change_leaves_nothing_and_spares_the_others_of_its_flush(path, open_store):
    store = open_store(path)
    errors = store.commit_all([[note("a")], [note("b"), conflict], [note("c")]])
    assert [type(error) for error in errors] == [type(None), Conflict, type(None)]
    assert names(store.reader) == ["a", "c"]


def test_commits_are_flushed_to_the_disk(path, open_store):
    seen = []
    open_store(path).commit(lambda db: seen.extend([db.journal_mode, *db.execute("PRAGMA synchronous").fetchone()]))
    assert seen == ["wal", 2]


def test_a_change_that_fills_the_disk_is_refused(path, open_store):
    store = open_store(path)
    store.commit(lambda db: db.execute("PRAGMA max_page_count = 100"))
    small, large = store.commit_all([[note("small")], [note("large", "x" * 1_000_000)]])
    assert (small, str(large)) == (None, "the disk is full")
    assert names(store.reader) == ["small"]


def test_files_that_others_could_read_are_made_private(path, open_store):
    open_store(path).commit(note("a"))
    for file in path.parent.iterdir():
        file.chmod(0o644)
    open_store(path)
    assert [file.stat().st_mode & 0o777 for file in path.parent.iterdir()] == [0o600] * 3
    assert path.parent.stat().st_mode & 0o777 == 0o700


def test_the_reader_of_a_thread_that_has_ended_is_closed(path, open_store):
    store, readers = open_store(path), []
    thread = threading.Thread(target=lambda: readers.append(store.reader))
    thread.start()
    thread.join()
    assert names(store.reader) == []
    with pytest.raises(sqlite3.ProgrammingError, match="closed"):
        names(readers[0])


def test_a_backup_is_taken_before_a_migration_and_only_then(path, open_store, next_release, monkeypatch):
    (old := open_store(path)).commit(note("kept"))
    old.close()
    next_release(lambda db: db.execute("UPDATE meta SET name = 'migrated'"))
    assert names(open_store(path).reader) == ["migrated"]
    open_store(path)
    (backup,) = path.parent.glob("rollkeep.db.before-upgrade-*")
    monkeypatch.undo()
    assert names(open_store(backup).reader) == ["kept"]


def test_a_migration_that_fails_changes_nothing(path, open_store, next_release, monkeypatch):
    (old := open_store(path)).commit(note("kept"))
    old.close()
    next_release(lambda db: db.executescript("DELETE FROM meta; SELECT * FROM missing"))
    with pytest.raises(StorageError, match="no such table"):
        open_store(path)
    monkeypatch.undo()
    assert names(open_store(path).reader) == ["kept"]


def test_an_upgrade_that_fails_at_every_start_keeps_one_copy(path, open_store, next_release):
    open_store(path).close()
    next_release(lambda db: db.execute("SELECT * FROM missing"))
    for _ in range(3):
        with pytest.raises(StorageError, match="no such table"):
            open_store(path)
    assert len(list(path.parent.glob("*before-upgrade*"))) == 1


def test_an_old_sqlite_is_refused_before_anything_is_made(path, open_store, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 32, 3))
    with pytest.raises(StorageError, match=r"needs SQLite 3\.33 or later, and this Python has 3\.32\.3"):
        open_store(path)
    assert not path.parent.exists()
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 33, 0))
    assert names(open_store(path).reader) == []


def test_a_newer_database_is_refused_untouched(path, open_store, next_release, monkeypatch):
    next_release(note("new"))
    open_store(path).close()
    before = path.read_bytes()
    monkeypatch.undo()
    with pytest.raises(StorageError, match="a newer release of Rollkeep wrote it"):
        open_store(path)
    assert path.read_bytes() == before


def test_another_programs_database_is_refused_untouched(tmp_path, open_store):
    other = tmp_path / "recipes.db"
    with closing(sqlite3.connect(other)) as db:
        db.execute("CREATE TABLE recipes (name)")
    before = other.read_bytes()
    with pytest.raises(StorageError, match="another program's database"):
        open_store(other)
    assert other.read_bytes() == before


def test_a_folder_is_refused(tmp_path, open_store):
    with pytest.raises(StorageError, match="check its path"):
        open_store(tmp_path)
