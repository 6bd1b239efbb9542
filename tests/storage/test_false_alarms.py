"""SQLite 3.40 finds NULLs that are not there in a WITHOUT ROWID table whose key is not declared first."""

import sqlite3
from contextlib import closing

import pytest

from rollkeep_storage import posted_buttons
from rollkeep_storage.backup import copy_database
from rollkeep_storage.errors import StorageError
from rollkeep_storage.posted_buttons import Posted
from tests.process.kit import damage, is_sound, query, stored


def run(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def reword(path, old, new):
    """Change what the schema says, and none of the rows."""
    run(path, f"PRAGMA writable_schema = ON; UPDATE sqlite_master SET sql = replace(sql, '{old}', '{new}')")


def lose_a_value(path):
    reword(path, "channel INTEGER NOT NULL", "channel INTEGER /**/")
    run(path, "UPDATE posted_buttons SET channel = NULL")
    reword(path, "channel INTEGER /**/", "channel INTEGER NOT NULL")


def spoil_an_index_after_many_false_alarms(path):
    run(
        path,
        """WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 300)
        INSERT INTO posted_buttons SELECT id, 'a', 1, i FROM n, campaigns""",
    )
    reword(path, "ON posted_buttons (campaign, message)", "ON posted_buttons (campaign, message) WHERE control = 0")
    run(path, "INSERT INTO posted_buttons SELECT id, 'z', 1, 1 FROM campaigns")
    reword(path, " WHERE control = 0", "")


def test_every_table_without_rowids_declares_its_key_first(path, open_store):
    tables = [table for table in open_store(path).reader.tables if "WITHOUT ROWID" in table.schema.upper()]
    assert "posted_buttons" in [table.name for table in tables]
    for table in tables:
        places = [place for (place,) in query(path, f"SELECT pk FROM pragma_table_info('{table.name}')")]
        assert places[: max(places)] == list(range(1, max(places) + 1)), table.name


def test_the_upgrade_copies_a_released_database_and_keeps_its_buttons(released, open_store):
    (posted,) = [Posted(*row) for row in query(released, "SELECT * FROM posted_buttons")]
    events = stored(released)
    assert posted_buttons.of_controls(open_store(released).reader, [posted.control]) == [posted]
    assert is_sound(released)
    (copy,) = released.parent.rglob("*before-upgrade*")
    assert stored(copy) == stored(released) == events


def test_a_released_database_can_be_backed_up(released, tmp_path):
    copy_database(released, tmp_path / "copy.db")
    assert len(stored(tmp_path / "copy.db")) == 2


@pytest.mark.parametrize(
    "harm",
    [
        lose_a_value,
        spoil_an_index_after_many_false_alarms,
        lambda path: damage(path, "posted_buttons"),
        lambda path: damage(path, "events"),
    ],
)
def test_real_damage_to_it_is_still_found(released, open_store, tmp_path, harm):
    harm(released)
    with pytest.raises(StorageError, match="damaged"):
        copy_database(released, tmp_path / "copy.db")
    with pytest.raises(StorageError, match="damaged"):
        open_store(released)
