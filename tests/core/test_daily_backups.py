"""When the automatic backups are made."""

import threading
from datetime import UTC, datetime
from types import SimpleNamespace

from rollkeep.service import daily_backups
from rollkeep_storage import copies
from rollkeep_storage.store import Store


def run_through(monkeypatch, database, times):
    """Run the backups' thread while the clock shows each of these days of March and hours."""
    left, done = [datetime(2027, 3, day, hour, tzinfo=UTC) for day, hour in times], threading.Event()

    def now(_):
        if len(left) > 1:
            return left.pop(0)
        done.set()
        return left[0]

    monkeypatch.setattr(daily_backups, "datetime", SimpleNamespace(now=now))
    monkeypatch.setattr(daily_backups, "LOOK_SECONDS", 0.001)
    with daily_backups.running(database):
        assert done.wait(30)


def test_one_is_made_at_the_start_and_on_each_new_day_even_if_the_clock_is_put_back(tmp_path, monkeypatch):
    Store(database := tmp_path / "bot.db").close()
    run_through(monkeypatch, database, [(10, 15), (10, 23), (11, 0), (11, 16), (14, 9), (2, 5), (2, 6)])
    made = [(copy.made.day, copy.made.hour) for copy in copies.automatic(database).copies()]
    assert made == [(2, 5), (10, 15), (11, 0), (14, 9)]


def test_one_that_fails_is_logged_and_tried_again_each_hour(tmp_path, monkeypatch, caplog):
    Store(database := tmp_path / "bot.db").close()
    (tmp_path / "backups").write_text("not a folder")
    run_through(monkeypatch, database, [(10, 15), (10, 15), (10, 16), (10, 16)])
    assert caplog.text.count(f"Cannot back up to {tmp_path / 'backups'}") == 2
