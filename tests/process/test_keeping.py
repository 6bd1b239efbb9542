"""Backups, restores and secrets."""

import asyncio
import json
import shutil
import signal

from tests.loopback import TOKEN, until
from tests.process.kit import error_line, event_of, ids, is_sound, query, stored


async def test_a_backup_taken_during_play_restores_the_game_and_its_commands(discord, bot, ana):
    backup = bot.folder / "backup.db"
    await ana.slash("expansions enable", name="trouble")
    earlier = await ana.slash("party give", item="Rope")
    copying, rolls = asyncio.create_task(bot.cli("backup", backup)), []
    while not copying.done():
        rolls.append(await discord.member("ben", channel=1).slash("roll", dice="2d6"))
        await asyncio.wait([copying], timeout=0.01)
    assert copying.result().status == 0
    assert all(map(event_of, rolls))
    assert is_sound(backup)
    kept = stored(backup)
    assert kept == ids(earlier, *rolls)[: max(len(kept), 1)]

    await ana.slash("party give", item="Lamp")
    await ana.slash("expansions disable", name="trouble")
    await bot.stop(signal.SIGKILL)
    shutil.copyfile(backup, bot.database)
    assert "rollkeep.db-wal" in error_line(await bot.cli("run"))
    assert (await bot.cli("restore", backup)).status == 0
    await bot.start()

    sheet = await ana.slash("party show")
    assert "Rope" in sheet.text
    assert "Lamp" not in sheet.text
    assert event_of(await ana.slash("roll", dice="2d6")) == 2
    await until(lambda: "trouble" in discord.commands(ana.server))


async def test_a_host_who_reads_nothing_has_a_backup_and_restores_it_once_the_bot_is_stopped(bot, ana):
    early = await ana.slash("start", game="plain"), await ana.slash("roll", dice="2d6")
    await bot.stop()
    await bot.start()
    await bot.logged("Backed up the database")
    backup = max((bot.folder / "backups").iterdir())
    assert str(backup) in bot.log
    assert str(backup) in (await bot.cli("doctor")).output
    assert (await bot.cli("backup", "x.db")).status == 0
    assert "the bot is running" in error_line(await bot.cli("restore", backup))
    (bot.folder / "rollkeep.db.lock").unlink()  # Making a backup must not have cost the bot its locks on the database.
    assert "open; stop it first" in error_line(await bot.cli("restore", backup))

    late = await ana.slash("roll", dice="2d6")
    await bot.stop(signal.SIGKILL)
    status, output = await bot.cli("restore", backup)
    (kept,) = bot.folder.glob("*before-restore*")
    assert (status, str(kept) in output) == (0, True)
    assert (stored(bot.database), stored(kept)) == (ids(*early), ids(*early, late))


async def test_the_files_are_the_owners_alone_and_the_fullest_log_has_no_token_or_key(discord, bot):
    bot.environment["ROLLKEEP_LOG"] = "DEBUG"
    await bot.start()
    ana = discord.member("ana", admin=True)
    discord.rest.fail_next("PUT /applications", 429)
    await ana.slash("expansions enable", name="trouble")
    discord.rest.fail_next("/callback", 429)
    await ana.slash("roll", dice="1d20 a private plan", hidden=True)
    await ana.slash("trouble raise")
    discord.rest.fail_next("/callback", 404, code=10062)
    await ana.send("roll", dice="2d6")
    await bot.logged("Could not answer")
    discord.gateway.drop()
    await ana.slash("roll", dice="2d6")

    modes = {path.name: path.stat().st_mode & 0o777 for path in bot.folder.glob("rollkeep.db*")}
    assert modes == dict.fromkeys(("rollkeep.db", "rollkeep.db-wal", "rollkeep.db-shm", "rollkeep.db.lock"), 0o600)
    await bot.stop()
    record = json.loads(query(bot.database, "SELECT record FROM campaigns")[0][0])
    assert "Traceback" in bot.log
    for secret in (TOKEN, *discord.rest.replies, record["open_key"], record["secret_key"], "private plan"):
        assert secret not in bot.log
