"""The copies that are made unasked, and which of them stay."""

import shutil
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from rollkeep_storage import copies
from rollkeep_storage.errors import FILE_ERRORS, StorageError
from tests.process.kit import damage
from tests.storage.test_store import names, note

NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)


def day(number):
    return NOON + timedelta(days=number)


def kept(path):
    return [copy.made for copy in copies.automatic(path).copies()]


@pytest.fixture
def week(path, open_store):
    """A closed database with a backup from each of days 0 to 6."""
    open_store(path).close()
    first = copies.back_up(path, day(0)).path
    for number in range(1, 7):
        shutil.copy(first, copies.automatic(path).unused(day(number)).path)
    return [day(number) for number in range(7)]


def lack_room(monkeypatch, path, backups):
    """Make the disk so small that this many backups would have to go to make room for another."""
    folder, size = copies.automatic(path).folder, path.stat().st_size
    disk = copies.room_for_a_backup(size) + (7 - backups) * size
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=disk - size * len([*folder.iterdir()])))


def test_a_backup_is_private_and_holds_what_was_committed(path, open_store):
    open_store(path).commit(note("a"))
    made = copies.back_up(path, NOON).path
    assert made == path.parent / "backups" / "rollkeep-auto-2027-03-01T120000Z.db"
    assert [entry.stat().st_mode & 0o777 for entry in (made.parent, *made.parent.iterdir())] == [0o700, 0o600]
    assert names(open_store(made).reader) == ["a"]


def test_seven_are_kept(path, week):
    copies.back_up(path, day(7))
    assert kept(path) == [*week[1:], day(7)]


def test_a_crash_loop_replaces_only_its_own_backups(path, week):
    for minutes in range(0, 20, 2):
        copies.back_up(path, day(6) + timedelta(minutes=minutes))
    assert kept(path) == [*week[1:], day(6) + timedelta(minutes=18)]


def test_a_clock_that_is_behind_deletes_nothing(path, week):
    copies.back_up(path, day(-400))
    assert kept(path) == [day(-400), *week]


def test_the_hosts_files_and_another_databases_backups_are_never_deleted(path, week):
    theirs = [
        path.parent / "backups" / name
        for name in (
            "rollkeep-2020-01-01.db",
            "2020-01-01T000000Z",
            "rollkeep-auto-2020-1-1T000000Z.db",
            "rollkeep-auto-2020-01-01T000000Z.db.gz",
            "other-auto-2020-01-01T000000Z.db",
            ".mine.db.unfinished-abc/partial",
        )
    ] + [path.with_name("rollkeep.db.before-upgrade-1700000000")]
    for file in theirs:
        file.parent.mkdir(exist_ok=True)
        file.write_text("mine")
    copies.back_up(path, day(7))
    assert [file for file in theirs if not file.exists()] == []


def test_a_damaged_database_pushes_no_backup_out(path, week):
    damage(path, "events")
    with pytest.raises(FILE_ERRORS):
        copies.back_up(path, day(7))
    assert kept(path) == week
    assert len(list(copies.automatic(path).folder.iterdir())) == 7


def test_a_half_written_backup_does_not_count_and_is_cleared_away(path, week):
    (scratch := path.parent / "backups" / ".rollkeep-auto-2027-03-07T130000Z.db.unfinished-a1_b").mkdir()
    (scratch / "partial").write_text("half")
    assert kept(path) == week
    copies.back_up(path, day(7))
    assert not scratch.exists()


def test_on_a_tight_disk_the_oldest_make_room(path, week, monkeypatch):
    lack_room(monkeypatch, path, backups=3)
    copies.back_up(path, day(7))
    assert kept(path) == [*week[3:], day(7)]


def test_on_a_full_disk_nothing_is_written_or_given_up(path, week, monkeypatch):
    lack_room(monkeypatch, path, backups=6)
    with pytest.raises(StorageError, match="free some space"):
        copies.back_up(path, day(7))
    assert kept(path) == week


@pytest.mark.parametrize("series", [copies.before_upgrade, copies.before_restore])
def test_a_safety_copy_goes_after_thirty_days(path, open_store, series):
    open_store(path).close()
    copy = series(path).unused(NOON).path
    files = [copy, copy.with_name(f"{copy.name}-wal")]
    for file in files:
        file.write_text("erased since")
    copies.back_up(path, day(29))
    assert all(file.exists() for file in files)
    copies.back_up(path, day(30))
    assert not any(file.exists() for file in files)
