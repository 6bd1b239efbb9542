"""Being killed and being stopped. ROLLKEEP_KILLS=100 makes the first test a stress run."""

import asyncio
import json
import os
import random
import re
import signal
from collections import Counter

import pytest

from tests.loopback import until
from tests.process.kit import event_of, ids, is_sound, query, stored

KILLS = int(os.environ.get("ROLLKEEP_KILLS", "3"))
CHANNELS, PLAYERS_EACH = 8, 2


async def play_on(player, sent, chance):
    while True:
        if chance.random() < 0.5:
            sent.append(reply := await player.send("roll", dice="1d1000"))
        else:
            sent.append(reply := await player.send("party adjust", name="tally", by=1))
        await reply.answered()


async def kill_under_load(bot, players, chance):
    """Give the replies so far to all that was sent."""
    sent = []
    playing = [asyncio.create_task(play_on(player, sent, chance)) for player in players]
    enough = len(players) + chance.randint(1, 300)
    await until(lambda: len(sent) >= enough)
    await asyncio.sleep(chance.uniform(0, 0.02))
    await bot.stop(signal.SIGKILL)
    for task in playing:
        task.cancel()
    return sent


def check_announced_are_stored(database, replies):
    rows = query(database, "SELECT interaction, number, record FROM events")
    events = {interaction: (number, record) for interaction, number, record in rows}
    for reply in replies:
        number, record = events[reply.interaction["id"]]
        assert event_of(reply) == number
        if reply.interaction["data"]["name"] == "roll":
            assert json.loads(record)["dice"] == [[1000, int(re.search(r"\d+", reply.text)[0])]]


async def test_a_kill_loses_nothing_announced_and_a_redelivery_applies_nothing_twice(discord, bot):
    chance, adjustments, total = random.Random(1), Counter(), CHANNELS
    players = [discord.member(f"p{n}", channel=n % CHANNELS) for n in range(CHANNELS * PLAYERS_EACH)]
    await bot.start()
    for player in players[:CHANNELS]:
        await player.slash("party set", name="tally", value=0)
    for _ in range(KILLS):
        sent = await kill_under_load(bot, players, chance)
        await bot.start()
        announced = [reply for reply in sent if reply.messages]
        assert announced
        check_announced_are_stored(bot.database, announced)

        again = [await discord.deliver(reply.interaction) for reply in sent]
        for first, second in zip(sent, again, strict=True):
            await second.answered()
            assert second.text == first.text or not first.messages
        check_announced_are_stored(bot.database, again)
        total += len(sent)
        assert len(stored(bot.database)) == total
        adjustments.update(r.interaction["channel_id"] for r in sent if r.interaction["data"]["name"] == "party")
        for player in players[:CHANNELS]:
            assert re.search(rf"Tally {adjustments[str(player.channel)]}\b", (await player.slash("party show")).text)
        assert is_sound(bot.database)
    print(f"{KILLS} kills, {total} events")


@pytest.mark.usefixtures("trouble")
async def test_sigterm_finishes_what_is_in_flight_and_turns_away_the_rest(discord, bot, ana):
    offloaded = await ana.send("trouble toil")
    await until(lambda: any(bot.folder.glob("waiting-*")))
    running, queued = await ana.send("trouble wait"), await ana.send("roll", dice="2d6")
    await until(lambda: queued.deferred and len(list(bot.folder.glob("waiting-*"))) == 2)
    bot.send_signal(signal.SIGTERM)
    await bot.logged("Stopping")
    late = await discord.member("ben", channel=1).slash("roll", dice="2d6")
    (bot.folder / "released").touch()

    assert await bot.ended() == 0
    assert "Released" in running.text
    assert "Released" in offloaded.text
    assert event_of(queued) == 2
    assert late.private
    assert "restarting" in late.text
    assert stored(bot.database) == ids(running, queued)


@pytest.mark.usefixtures("trouble")
async def test_a_busy_worker_does_not_outlive_a_killed_bot(bot, ana):
    await ana.send("trouble grind")
    await until((bot.folder / "spinning").exists)
    os.kill(bot.pid, signal.SIGKILL)
    assert await bot.ended() == -signal.SIGKILL
