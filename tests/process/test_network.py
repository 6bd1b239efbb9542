"""Discord failing, and slash commands staying as they should."""

import pytest

from tests.loopback import until
from tests.process.kit import event_of, ids, stored


async def test_a_reply_outlasts_a_429_and_a_500(discord, bot, ana):
    replies = []
    for status in (429, 500):
        discord.rest.fail_next("/callback", status)
        replies.append(await ana.slash("roll", dice="2d6"))
        assert not discord.rest.faults
    assert [event_of(reply) for reply in replies] == [1, 2]
    assert stored(bot.database) == ids(*replies)


async def test_a_reply_that_fails_after_the_commit_is_in_the_log(discord, bot, ana):
    discord.rest.fail_next("/callback", 404, code=10062)
    lost = await ana.send("roll", dice="1d20 leap the pit")
    await bot.logged("It is event 1 in /log.")
    assert not lost.messages
    assert "leap the pit" in (await ana.slash("log")).text


async def test_a_dropped_gateway_is_resumed_or_else_logged_in_to_again(discord, bot, ana):
    before = await ana.slash("roll", dice="2d6")
    discord.gateway.drop()
    missed = await ana.slash("roll", dice="2d6")
    assert (discord.gateway.logins, discord.gateway.resumes) == (1, 1)

    discord.gateway.drop(resumable=False)
    await until(lambda: discord.gateway.connected)
    after = await ana.slash("roll", dice="2d6")
    assert discord.gateway.logins == 2
    assert stored(bot.database) == ids(before, missed, after)
    await bot.logged("Shard 0 is reconnecting")
    await until(lambda: bot.log.count("Shard 0 is connected") == 3)


async def test_a_failed_sync_is_told_and_retried(discord, bot, ana):
    discord.rest.fail_next("PUT /applications", 400, code=30034)
    told = await ana.slash("expansions enable", name="trouble")
    assert "not updated yet" in told.text
    assert "200 new commands" in told.text
    await bot.logged("Could not sync")
    await until(lambda: "trouble" in discord.commands(ana.server))


@pytest.mark.parametrize("discord", [{"shards": 2}], indirect=True)
async def test_two_shards_each_serve_their_servers(discord, bot, ana):
    ben = discord.member("ben", server=1)
    assert {member.server.shard(2) for member in (ana, ben)} == {0, 1}
    replies = [await member.slash("roll", dice="2d6") for member in (ana, ben)]
    assert discord.gateway.logins == 2
    assert stored(bot.database) == ids(*replies)
