"""A run of taps grows one public message, and no fault of an edit loses a result. Each test takes several channels."""

import asyncio
import copy
import re
import signal
import time
from pathlib import Path

import pytest

from tests.loopback import BotProcess, until, world

PLUGIN = str(Path(__file__).with_name("panel_plugin"))


@pytest.fixture
async def ana(discord, bot):
    bot.environment["PYTHONPATH"] = PLUGIN
    await bot.start()
    ana = discord.member("ana", channel=15, admin=True)
    await ana.slash("expansions enable", name="panel")
    return ana


class Ladder:
    """A channel in which one question follows another."""

    def __init__(self, discord, channel):
        self.member, self.rest, self.top = discord.member("ana", channel=channel), discord.rest, 0

    @property
    def messages(self):
        return self.rest.channel(self.member.channel)

    @property
    def rungs(self):
        return [[int(rung) for rung in re.findall(r"Rung (\d+)", message.text)] for message in self.messages]

    async def start(self):
        await self.member.slash("panel ladder")
        return self

    async def climb(self, on=None):
        self.top += 1
        reply = await self.member.tap(on or next(m for m in reversed(self.messages) if "Climb" in m.labels), "Climb")
        await until(lambda: any(self.top in rungs for rungs in self.rungs))
        return reply

    async def panel(self):
        return await self.member.slash("play")

    async def is_tidy(self):
        """Only the newest message asks anything."""
        await until(
            lambda: not any("❓" in message.text or "Climb" in message.labels for message in self.messages[:-1])
        )
        return self.messages[-1].labels == ["Climb"]


async def from_the_channel_and_from_a_panel(ladder):
    await ladder.climb()
    echo = await ladder.climb(await ladder.panel())
    await until(lambda: echo.messages)
    assert (echo.private, "Rung 2." in echo.text) == (True, True)
    await ladder.climb(echo)
    assert ladder.rungs == [[0, 1, 2, 3]]
    assert (ladder.messages[0].text.count("❓"), "Events 1–4" in ladder.messages[0].text) == (1, True)


async def after_a_roll_and_after_chat(ladder):
    await ladder.member.slash("roll", dice="d6")
    await ladder.climb(await ladder.panel())
    await ladder.member.mention_bot("Nice.")
    await ladder.climb()
    for _ in range(3):
        await ladder.member.mention_bot("Chat.")
    await ladder.climb()
    assert ladder.rungs == [[0], [], [1, 2], [3]]
    assert await ladder.is_tidy()


async def where_it_may_not_post_or_read(ladder):
    for denied in (world.SEND, world.HISTORY):
        ladder.rest.denied[ladder.member.channel] = denied
        await ladder.climb()
        assert await ladder.is_tidy()
    assert ladder.rungs == [[0], [1], [2]]


async def when_an_edit_fails_or_the_message_is_deleted(ladder):
    for status, code in ((403, 50013), (404, 10008)):
        ladder.rest.fail_next(f"PATCH /channels/{ladder.member.channel}", status, code=code)
        await ladder.climb(await ladder.panel())
        assert await ladder.is_tidy()
    assert ladder.rungs == [[0], [1], [2]]


async def when_an_edit_is_sent_again(ladder):
    echo = await ladder.climb(await ladder.panel())  # From its headers discord.py learns to send several at once.
    ladder.rest.fail_next(f"PATCH /channels/{ladder.member.channel}", 429, code=30046, retry_after=0.5)
    for _ in range(2):
        echo = await ladder.member.choose(await echo.answered(), "Climb")
    await until(lambda: 3 in ladder.rungs[-1])
    await asyncio.sleep(0.6)
    assert ladder.rungs == [[0, 1, 2, 3]]


async def when_a_tap_is_delivered_again(ladder):
    first = await ladder.climb()
    await ladder.climb()
    await (await ladder.member.discord.deliver(first.interaction)).answered()
    assert ladder.rungs[0] == [0, 1, 2]


async def when_it_is_over_an_hour_old(ladder):
    start = time.monotonic()
    for _ in range(2):
        await ladder.climb(await ladder.panel())
    assert ladder.rungs == [[0, 1, 2]]
    assert time.monotonic() - start >= 2  # A pause that Discord's limit calls for, and no measure of speed.


async def test_taps_grow_one_message_for_as_long_as_that_is_safe(discord, ana, monkeypatch):
    cases = [
        from_the_channel_and_from_a_panel,
        after_a_roll_and_after_chat,
        where_it_may_not_post_or_read,
        when_an_edit_fails_or_the_message_is_deleted,
        when_an_edit_is_sent_again,
        when_a_tap_is_delivered_again,
    ]
    with monkeypatch.context() as patch:
        patch.setattr(world, "EPOCH_MS", world.EPOCH_MS + 7_200_000)
        old = await Ladder(discord, 9).start()
    ladders = [await Ladder(discord, channel).start() for channel in range(len(cases))]
    await asyncio.gather(
        when_it_is_over_an_hour_old(old), *(case(each) for case, each in zip(cases, ladders, strict=True))
    )
    assert not any(message.answers_a_secret for message in discord.rest.messages.values())

    ana, ben, cy = (discord.member(name, channel=10) for name in ("ana", "ben", "cy"))
    for member in (ben, cy):
        await member.slash("campaign join")
    (muster,) = (await ana.slash("panel muster")).messages
    await until(lambda: muster.labels)
    assert muster.pinged == {world.user(name)["id"] for name in ("ben", "cy")}
    before = copy.copy(muster)
    await asyncio.gather(ben.choose(before, "Aye"), cy.choose(before, "Aye"))
    assert (muster.text.count("Took Aye."), "❓ ana: Ready?" in muster.text) == (2, True)
    assert (discord.rest.channel(ana.channel)[-1], list(muster.files)) == (muster, ["meters.png"])


async def test_a_message_grows_on_after_a_restart_but_not_under_two_processes(discord, bot, ana):
    ladder = await Ladder(discord, 0).start()
    await ladder.climb()
    assert await bot.stop() == 0
    await bot.start()
    await ladder.climb(await ladder.panel())
    assert ladder.rungs == [[0, 1, 2]]

    first = dict(discord.gateway.sessions)
    async with BotProcess(discord, bot.folder) as other:
        other.environment = bot.environment
        await other.start()  # It takes the gateway over, and the first runs on.
        await ladder.climb()
        assert await other.stop(signal.SIGTERM) == 0
    discord.gateway.sessions.update(first)
    await ladder.climb()
    assert [rung for rungs in ladder.rungs for rung in rungs] == [0, 1, 2, 3, 4]
    assert ladder.rungs[-1] == [4]
