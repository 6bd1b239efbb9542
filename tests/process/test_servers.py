"""Servers that come, go, or have the commands without the bot, and keeping their commands right."""

import sqlite3
from contextlib import closing

from sqlite_utils import Database

from rollkeep_storage.schema import migrations
from tests.benchmarks.driving import fill
from tests.loopback import BotProcess, Discord, until
from tests.loopback.rest import GLOBAL
from tests.process.kit import event_of, query


def removed(bot):
    return [server for (server,) in query(bot.database, "SELECT id FROM servers WHERE removed_at NOT NULL")]


def change(bot, script):
    with closing(sqlite3.connect(bot.database)) as db:
        db.executescript(script)


async def test_only_a_server_that_discord_says_has_gone_is_marked_and_then_purged(discord, bot):
    ana, ben = discord.member("ana"), discord.member("ben", server=1)
    await discord.kick(ana.server)
    await discord.invite(ana.server, bot_member=False)
    await bot.start()
    for member in (ana, ben):
        await member.slash("roll", dice="d6")
    await until(lambda: "deck" in discord.commands(ana.server))  # Its first command is the only sign of it.
    await bot.stop()
    discord.gateway.sessions.clear()
    await discord.kick(ben.server)
    await bot.start()
    assert await until(lambda: removed(bot)) == [ben.server.id]

    await bot.stop()
    change(bot, "UPDATE servers SET removed_at = 1")
    await bot.start()
    await bot.logged(f"Deleted the data of server {ben.server.id}")
    assert query(bot.database, "SELECT id, removed_at FROM servers") == [(ana.server.id, None)]
    assert event_of(await ana.slash("roll", dice="d6")) == 2


async def test_a_removal_between_logins_is_noticed_and_any_interaction_takes_it_back(discord, bot, ana):
    await ana.slash("expansions enable", name="trouble")
    await bot.logged("Ready in")
    discord.gateway.drop(resumable=False)
    await discord.kick(ana.server)
    assert await until(lambda: removed(bot)) == [ana.server.id]

    await discord.invite(ana.server, bot_member=False)
    await ana.slash("help")
    await until(lambda: not removed(bot) and "trouble" in discord.commands(ana.server))


def test_a_removal_that_the_first_release_inferred_is_forgotten():
    with closing(Database(memory=True)) as db:
        migrations.apply(db, stop_before="forget_inferred_removals")
        db["servers"].insert({"id": 1, "removed_at": 1})
        migrations.apply(db)
        assert db["servers"].get(1)["removed_at"] is None


async def test_commands_that_discord_lost_come_back(discord, bot, ana):
    await ana.slash("expansions enable", name="trouble")
    await bot.stop()
    discord.gateway.sessions.clear()
    await discord.kick(ana.server)
    await discord.invite(ana.server)
    del discord.rest.commands[GLOBAL]["roll"]
    await bot.start()
    await until(lambda: {"roll", "trouble"} <= discord.commands(ana.server).keys())

    del discord.rest.commands[ana.server.id]
    await ana.slash("expansions enable", name="trouble")
    assert "trouble" in discord.commands(ana.server)


async def test_a_sync_that_discord_stalls_holds_up_no_reply(discord, ana):
    discord.rest.fail_next("PUT /applications", 429, retry_after=3_600)
    assert "not updated yet: Discord is slow" in (await ana.slash("expansions enable", name="trouble")).text
    ben = discord.member("ben", server=1, admin=True)
    await ben.slash("expansions enable", name="trouble")
    assert "trouble" in discord.commands(ben.server)


async def test_many_servers_are_synced_within_the_rate_limit_and_the_last_to_play_first(tmp_path):
    servers = 60
    async with Discord(servers=servers, channels=1) as discord, BotProcess(discord, tmp_path) as bot:
        admins = [discord.member("ana", server=number, admin=True) for number in range(servers)]
        await fill(bot, [(admin, "expansions enable", {"name": "shurax"}) for admin in admins])
        await fill(bot, [(admins[number], "roll", {"dice": "d6"}) for number in (50, 20, 40)])
        await bot.start()
        await until(lambda: len(discord.rest.syncs) > servers)
    assert discord.rest.rate_limit.refused == 0
    assert set(discord.rest.syncs[1:6]) > {admins[number].server.id for number in (50, 20, 40)}
