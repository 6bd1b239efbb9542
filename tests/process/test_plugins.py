"""Plugins that go wrong, and members who ask too much."""

import pytest

from tests.loopback import until
from tests.process.kit import event_of, ids, stored

pytestmark = pytest.mark.usefixtures("trouble")


async def test_a_plugin_that_raises_gets_an_apology_and_a_traceback(bot, ana):
    failed = await ana.slash("trouble raise")
    assert failed.private
    assert "nothing was changed" in failed.text
    assert "own mistake" not in failed.text
    await bot.logged("ValueError: the plugin's own mistake")
    assert "Marker" not in (await ana.slash("party show")).text


async def test_plugins_that_spin_or_block_are_given_up_on_while_other_channels_play(discord, bot, ana):
    hung = [await ana.send("trouble spin")]
    hung += [await discord.member("ben", channel=n).send("trouble block") for n in range(1, 12)]
    elsewhere = await discord.member("cy", channel=12).slash("roll", dice="2d6")
    assert event_of(elsewhere) == 1
    assert not any(reply.messages for reply in hung)

    for reply in hung:
        await reply.answered()
        assert reply.deferred
        assert reply.private
        assert "took too long" in reply.text
    await bot.logged("in spin_for_ever")
    afterwards = await ana.slash("roll", dice="2d6")
    assert await bot.stop() == 0
    assert stored(bot.database) == ids(elsewhere, afterwards)


async def test_a_flood_of_costly_commands_is_limited_and_starves_nobody(discord, bot, ana):
    flood = [await discord.member("ben", channel=n % 4).send("trouble toil") for n in range(40)]
    await until(lambda: sum(bool(reply.messages) for reply in flood) == 37)
    assert all(reply.private and "heavy commands waiting" in reply.text for reply in flood if reply.messages)

    assert event_of(await ana.slash("roll", dice="2d6")) == 1
    assert "The sum is 3" in (await ana.slash("trouble add")).text

    waiting = [reply for reply in flood if not reply.messages]
    assert len(waiting) == 3
    (bot.folder / "released").touch()
    assert "Released" in (await waiting[0].answered()).text
