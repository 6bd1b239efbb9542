"""Replies that are slow, heavy or partly refused still arrive, with their pings."""

import signal
import sys

from tests.loopback import BotProcess, until, world
from tests.loopback.members import Upload
from tests.process.kit import event_of

BEN = world.user("ben")["id"]
LIKE_WINDOWS = """
import asyncio, runpy
asyncio.SelectorEventLoop.add_signal_handler = asyncio.AbstractEventLoop.add_signal_handler
runpy.run_module("rollkeep", run_name="__main__")
"""


async def take_turns(discord, ana):
    for member in (ana, discord.member("ben")):
        await member.slash("campaign join")
    await ana.slash("turn start")


async def test_a_file_is_uploaded_after_the_acknowledgement(discord, ana):
    await ana.slash("roll", dice="d6")
    await ana.slash("odds", dice="2d6")  # Starts a worker, so that the next is not deferred for being slow.
    discord.rest.seconds_to_acknowledge, discord.rest.seconds_to_upload = 3, 3.1
    reply = await ana.slash("odds", dice="2d6")
    assert reply.deferred
    assert any(message.files for message in reply.messages)


async def test_a_slow_hand_over_pings_the_next_player(discord, bot, ana, trouble):
    await take_turns(discord, ana)
    await ana.send("trouble wait")
    done = await ana.send("turn done")
    await until(lambda: done.deferred)
    (bot.folder / "released").touch()
    assert await until(lambda: done.pinged) == {BEN}


async def test_a_hand_over_that_is_too_late_to_answer_is_posted_in_the_channel(discord, ana):
    await take_turns(discord, ana)
    discord.rest.fail_next("/callback", 404, code=10062)
    await ana.send("turn done")
    assert await until(lambda: {user for message in discord.rest.posted for user in message.pinged}) == {BEN}

    discord.rest.posted.clear()
    discord.rest.fail_next("/callback", 404, code=10062)
    await ana.send("roll", dice="d6 whisper", hidden=True)
    (notice,) = await until(lambda: discord.rest.posted)
    assert "whisper" not in str(notice.json)


async def test_the_rest_of_a_reply_outlasts_its_first_post(discord, ana):
    discord.rest.fail_next("/callback", 400, code=200000)
    reply = await ana.slash("roll", dice="d6", hidden=True)
    await until(lambda: "did not take all of my answer. It is event 1 in /log." in reply.text)
    assert (reply.private, "made a hidden roll" in discord.rest.posted[0].text) == (True, True)


async def test_an_upload_keeps_its_name(ana):
    reply = await ana.slash("table import", file=Upload("Wild Bêtes.txt", b"1 Wolf\n2 Bear\n"))
    assert "wild-bêtes" in reply.text


async def test_ctrl_c_lets_a_command_finish_where_the_loop_has_no_signal_handlers(discord, bot):
    async with BotProcess(discord, bot.folder, (sys.executable, "-c", LIKE_WINDOWS, "run")) as windows:
        windows.environment = bot.environment
        await windows.start()
        ana = discord.member("ana", admin=True)
        await ana.slash("expansions enable", name="trouble")
        waiting = await ana.send("trouble wait")
        await until(lambda: list(bot.folder.glob("waiting-*")))
        windows.send_signal(signal.SIGINT)
        await windows.logged("Stopping")
        (bot.folder / "released").touch()
        assert await windows.ended() == 0
        assert event_of(waiting) == 1
