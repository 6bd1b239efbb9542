"""Putting a backup in place."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from rollkeep_storage.backup import copy_database
from rollkeep_storage.errors import StorageError
from rollkeep_storage.restore import restore_database, restores_forbidden
from tests.process.kit import damage, stored
from tests.storage.test_false_alarms import run
from tests.storage.test_store import names, note


@pytest.fixture
def backup(path, open_store, tmp_path):
    """It holds "early", and the closed database "late" too."""
    (store := open_store(path)).commit(note("early"))
    copy_database(path, tmp_path / "backup.db")
    store.commit(note("late"))
    store.close()
    return tmp_path / "backup.db"


def cut(path, size):
    os.truncate(path, size)


def replace_with(path, script):
    path.unlink()
    run(path, script)


def test_what_a_restore_replaced_can_be_restored(path, backup, open_store):
    before = backup.read_bytes()
    backup.chmod(0o444)
    kept = restore_database(backup, path)
    assert backup.read_bytes() == before
    assert {file.stat().st_mode & 0o777 for file in path.parent.iterdir()} == {0o600}
    with closing(open_store(path)) as store:
        assert names(store.reader) == ["early"]
    assert restore_database(kept, path) != kept
    assert names(open_store(path).reader) == ["early", "late"]


def test_the_last_commits_of_a_crashed_bot_go_with_what_is_kept(path, backup, open_store, tmp_path):
    open_store(path).commit(note("last"))
    crashed = shutil.copytree(path.parent, tmp_path / "crashed") / path.name
    kept = restore_database(backup, crashed)
    assert names(open_store(crashed).reader) == ["early"]
    assert names(open_store(shutil.copy(kept, tmp_path / "alone.db")).reader) == ["early", "last", "late"]


@pytest.mark.parametrize("size", [0, 50, 5000])
def test_a_ruined_database_is_kept_as_it_is_with_its_wal_file(path, backup, open_store, size):
    cut(path, size)
    ruin = path.read_bytes()
    path.with_name("rollkeep.db-wal").write_text("last commits")
    kept = restore_database(backup, path)
    assert (kept.read_bytes(), kept.with_name(f"{kept.name}-wal").read_text()) == (ruin, "last commits")
    assert names(open_store(path).reader) == ["early"]


def test_a_released_database_is_restored_onto_a_new_machine(released, open_store, tmp_path):
    new = tmp_path / "new" / "rollkeep.db"
    assert restore_database(released, new) is None
    open_store(new)
    assert len(stored(new)) == 2


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.unlink(), "no such file; automatic backups are in"),
        (lambda file: cut(file, 0), "empty or cut short; choose another"),
        (lambda file: cut(file, 9000), "empty or cut short; choose another"),
        (lambda file: file.write_text("Dear diary, " * 100), "not a database; choose another"),
        (lambda file: damage(file, "events"), "it is damaged; choose another"),
        (lambda file: replace_with(file, "CREATE TABLE recipes (name)"), "not a Rollkeep database"),
        (lambda file: replace_with(file, "VACUUM"), "not a Rollkeep database"),
        (lambda file: run(file, "UPDATE _sqlite_migrations SET name = 'later' WHERE rowid = 1"), "a newer release"),
    ],
)
def test_an_unfit_backup_changes_nothing(path, backup, spoil, cause):
    spoil(backup)
    before = path.read_bytes()
    with pytest.raises(StorageError, match=cause):
        restore_database(backup, path)
    assert path.read_bytes() == before
    assert {file.name for file in path.parent.iterdir()} <= {"rollkeep.db", "rollkeep.db.lock"}


def test_the_database_itself_and_a_folder_are_refused(path, backup):
    with pytest.raises(StorageError, match="the database itself"):
        restore_database(path, path)
    with pytest.raises(StorageError, match="is a folder"):
        restore_database(backup, path.parent)


def test_it_is_refused_under_a_bot_even_if_the_database_is_gone(path, backup):
    with restores_forbidden(path):
        path.unlink()
        with pytest.raises(StorageError, match="the bot is running"):
            restore_database(backup, path)
    assert not path.exists()


def test_it_is_refused_while_an_idle_program_has_the_database_open(path, backup):
    with closing(sqlite3.connect(path)) as other:
        names(other)
        with pytest.raises(StorageError, match="open; stop it first"):
            restore_database(backup, path)


def test_no_bot_starts_during_a_restore(path, backup, monkeypatch):
    def start(*_):
        with restores_forbidden(path):
            pass

    monkeypatch.setattr("rollkeep_storage.restore._set_aside", start)
    with pytest.raises(StorageError, match="a restore is under way"):
        restore_database(backup, path)


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root can give a file away")
def test_root_leaves_the_files_to_the_bots_user(path, backup):
    os.chown(path, 10001, 10001)
    restore_database(backup, path)
    assert {(file.stat().st_uid, file.stat().st_gid) for file in path.parent.iterdir()} == {(10001, 10001)}
