"""`rollkeep doctor`."""

import shutil
import sqlite3
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from rollkeep.cli import main
from rollkeep_storage import copies
from rollkeep_storage.store import Store
from tests.loopback import APPLICATION, TOKEN
from tests.process.kit import damage, released_database


def faults(output):
    return [line for line in output.splitlines() if not line.startswith("ok  ")]


def files(folder):
    return {path: (path.read_bytes(), path.stat().st_mode) for path in folder.rglob("*") if path.is_file()}


async def test_a_fresh_install_is_well_and_gets_no_database(bot):
    status, output = await bot.cli("doctor")
    assert (status, faults(output)) == (0, [])
    assert f"application {APPLICATION}" in output
    assert "trouble" in output
    assert "rollkeep[scan] is installed" in output
    assert TOKEN not in output
    assert not list(bot.folder.iterdir())


async def test_it_reads_beside_a_running_bot_and_names_each_fault_of_a_stopped_one(discord, bot, ana):
    await ana.slash("roll", dice="2d6")
    assert "is sound and up to date" in (await bot.cli("doctor")).output
    await bot.stop()
    discord.rest.application = 42
    bot.database.chmod(0o644)
    (broken := bot.folder / "expansions" / "homebrew").mkdir(parents=True)
    (broken / "loot.yaml").write_text("name: loot\ndie: 1d6\nrows: {1: Rope}\n")
    before, syncs = files(bot.folder), list(discord.rest.syncs)

    status, output = await bot.cli("doctor")
    assert status == 1
    for mend in (f"chmod 600 {bot.database}", "Use that bot's token", "homebrew is left out"):
        assert mend in "\n".join(faults(output))
    assert files(bot.folder) == before
    assert (discord.rest.syncs, discord.gateway.logins) == (syncs, 1)


async def test_an_interactions_endpoint_is_a_fault(discord, bot):
    discord.rest.endpoint_url = discord.api_url
    status, output = await bot.cli("doctor")
    (fault,) = faults(output)
    assert status == 1
    assert "Interactions Endpoint URL" in fault


@pytest.fixture
def diagnose(bot, monkeypatch):
    """The doctor in this process and without a token, which is quicker where Discord has no part."""
    monkeypatch.chdir(bot.folder)
    monkeypatch.setattr("logging.disable", lambda _: None)
    monkeypatch.setattr("rollkeep.startup.start_logging", lambda _: None)

    def diagnose(**environment):
        result = CliRunner().invoke(main, "doctor", env=bot.environment | {"DISCORD_TOKEN": ""} | environment)
        assert result.exit_code == 1
        assert "DISCORD_TOKEN is not set" in result.output
        return "\n".join(faults(result.stdout))

    return diagnose


def test_a_damaged_database(bot, diagnose):
    Store(bot.database).close()
    damage(bot.database, "events")
    assert "damaged; restore a backup" in diagnose()


def test_a_database_of_the_last_release_is_sound_unless_damaged(bot, diagnose):
    bot.database.write_bytes(released_database())
    assert "damaged" not in diagnose()
    damage(bot.database, "posted_buttons")
    assert "damaged; restore a backup" in diagnose()


def test_backups_that_have_stopped(bot, diagnose):
    Store(bot.database).close()
    copies.back_up(bot.database, then := datetime.now(UTC) - timedelta(days=3))
    assert f"last automatic backup was made on {then:%Y-%m-%d}" in diagnose()
    copies.back_up(bot.database, datetime.now(UTC))
    assert "backup" not in diagnose()


def test_a_file_in_place_of_the_backups_folder(bot, diagnose):
    (bot.folder / "backups").touch()
    assert "No backup can be made" in diagnose()


def test_an_old_sqlite(diagnose, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    assert "needs SQLite 3.33" in diagnose()


def test_a_newer_database(bot, diagnose):
    store = Store(bot.database)
    store.commit(lambda db: db["_sqlite_migrations"].insert({"migration_set": "core", "name": "later"}))
    store.close()
    assert "upgrade Rollkeep" in diagnose()


def test_little_free_space(diagnose, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=3 << 20))
    assert "has 3 MiB free. Make it" in diagnose()


def test_a_path_that_cannot_be_a_database(bot, diagnose):
    (bot.folder / "file").touch()
    assert "is not a folder" in diagnose(ROLLKEEP_DB=str(bot.folder / "file" / "rollkeep.db"))
    assert "Cannot use" in diagnose(ROLLKEEP_DB=str(bot.folder))
