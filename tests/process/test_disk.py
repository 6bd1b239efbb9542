"""A database that cannot be used."""

import resource
import sqlite3
from contextlib import closing

import pytest

from tests.process.kit import damage, error_line, event_of, ids, is_sound, stored


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux, to limit a running process")
async def test_a_full_disk_refuses_changes_until_there_is_room(bot, ana):
    before = await ana.slash("party give", item="Rope")
    usual = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    torn = bot.folder.joinpath("rollkeep.db-wal").stat().st_size + 5_000  # The next commit gets part of the way.
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (torn, usual[1]))

    refused, sheet = await ana.slash("party give", item="Lamp"), await ana.slash("party show")
    assert refused.private
    assert "nothing was changed" in refused.text
    assert "may be full" in refused.text
    assert "Rope" in sheet.text
    assert "Lamp" not in sheet.text
    await bot.logged("may be full")

    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, usual)
    after = await ana.slash("party give", item="Lamp")
    assert event_of(after) == 2
    assert stored(bot.database) == ids(before, after)
    assert is_sound(bot.database)


async def test_a_locked_database_refuses_changes_and_still_shows_the_party(bot, ana):
    before = await ana.slash("party give", item="Rope")
    with closing(sqlite3.connect(bot.database, timeout=30)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        refused, sheet = await ana.slash("party give", item="Lamp"), await ana.slash("party show")
    after = await ana.slash("party give", item="Lamp")

    assert refused.private
    assert "another program has the database locked" in refused.text
    assert "Rope" in sheet.text
    assert stored(bot.database) == ids(before, after)


async def test_damage_is_told_to_whoever_meets_it_and_the_rest_play_on(discord, bot, ana):
    await ana.slash("party give", item="Rope")
    await bot.stop()
    damage(bot.database, "documents")
    await bot.start()

    refused = await ana.slash("party show")
    assert refused.private
    assert "damaged; restore a backup" in refused.text
    assert event_of(await discord.member("ben", channel=1).slash("roll", dice="2d6")) == 1
    await bot.logged("damaged; restore a backup")
    assert "Traceback" not in bot.log


async def test_a_file_that_is_no_database_is_left_as_it_is(bot):
    bot.database.write_text("Dear diary, " * 100)
    assert "is damaged or is not a database" in error_line(await bot.cli("run"))
    assert bot.database.read_text() == "Dear diary, " * 100
