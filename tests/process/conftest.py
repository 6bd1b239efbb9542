import sys
from pathlib import Path

import pytest

from tests.loopback import BotProcess, Discord, until

collect_ignore_glob = ["*.py"] if sys.platform == "win32" else []  # These tests need POSIX signals.


@pytest.fixture
async def discord(request):
    async with Discord(servers=2, **getattr(request, "param", {})) as discord:
        yield discord
    assert discord.rest.violations == []


@pytest.fixture
async def bot(discord, tmp_path):
    """A bot that is not started yet, with the `trouble` plugin installed."""
    async with BotProcess(discord, tmp_path) as bot:
        bot.environment["PYTHONPATH"] = str(Path(__file__).with_name("plugin"))
        yield bot
    print(bot.log)  # Shown if the test fails.


@pytest.fixture
async def ana(discord, bot):
    """An admin in the first channel of the first server, once the bot is running and that server has its commands."""
    await bot.start()
    await until(lambda: bot.log.count("Synced") > len(discord.servers))
    return discord.member("ana", admin=True)


@pytest.fixture
async def trouble(ana):
    await ana.slash("expansions enable", name="trouble")
