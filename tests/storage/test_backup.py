"""Copying a database, and opening the copy."""

from functools import partial

import pytest

from rollkeep_storage import servers
from rollkeep_storage.backup import copy_database
from rollkeep_storage.errors import StorageError
from tests.process.kit import damage


def test_a_copy_is_one_private_file_with_all_that_was_committed(path, open_store, tmp_path):
    open_store(path).commit(partial(servers.switch, server=1, name="shurax", enabled=True))
    (folder := tmp_path / "backups").mkdir()
    copy_database(path, folder / "copy.db")
    assert [(file.name, file.stat().st_mode & 0o777) for file in folder.iterdir()] == [("copy.db", 0o600)]
    assert servers.switches(open_store(folder / "copy.db").reader, 1) == {"shurax": True}


def test_only_a_restored_copy_doubts_what_was_synced(path, open_store, tmp_path):
    store = open_store(path)
    store.commit(partial(servers.set_synced, server=1, digest="d"), partial(servers.set_meta, name="synced", value="d"))
    copy_database(path, tmp_path / "copy.db")
    store.close()
    for opened, is_trusted in ((path, True), (tmp_path / "copy.db", False)):
        db = open_store(opened).reader
        assert [servers.synced(db, 1) == "d", servers.meta(db, "synced") == "d"] == [is_trusted] * 2


def test_no_file_is_overwritten(path, open_store):
    open_store(path).close()
    (neighbour := path.with_name("copy.partial")).write_text("mine")
    for taken in (path, neighbour):
        with pytest.raises(StorageError, match="that name is taken"):
            copy_database(path, taken)
    copy_database(path, path.with_name("copy"))
    assert neighbour.read_text() == "mine"


def test_a_copy_that_fails_leaves_nothing(path, open_store):
    with pytest.raises(StorageError, match="there is no database"):
        copy_database(path, path.with_name("copy.db"))
    open_store(path).close()
    with pytest.raises(StorageError, match="no such file or directory"):
        copy_database(path, path.parent / "missing" / "copy.db")
    damage(path, "events")
    with pytest.raises(StorageError, match="damaged"):
        copy_database(path, path.with_name("copy.db"))
    assert list(path.parent.iterdir()) == [path]
