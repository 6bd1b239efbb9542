import time
from types import SimpleNamespace

import discord
import pytest

from rollkeep.discord_bot.client import Bot
from rollkeep.service.service import Service
from tests.core.rig import engine_at
from tests.loopback.polling import until


@pytest.fixture
def clock():
    return SimpleNamespace(now=time.time())


@pytest.fixture
async def new_bot(tmp_path, clock):
    """Makes bots that share one database, as restarts would."""
    bots = []

    def make(**options):
        engine = engine_at(tmp_path / "game.db", on_by_default=False, clock=lambda: clock.now)
        bots.append(Bot(Service(engine), **options))
        return bots[-1]

    yield make
    for bot in bots:
        await bot.service.aclose()
        bot.service.engine.store.close()


@pytest.fixture
def simcord_bot(new_bot):
    return new_bot()


@pytest.fixture
async def server(simcord_env):
    """A simulated server with the toy game on, its admin, and two members."""
    env, guild = simcord_env, simcord_env.create_guild()
    managers = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    place = SimpleNamespace(
        env=env,
        guild=guild,
        channel=guild.create_text_channel("table"),
        admin=guild.add_member(env.create_user("root"), roles=[managers]),
        ann=guild.add_member(env.create_user("ann")),
        bo=guild.add_member(env.create_user("bo")),
    )
    await until(lambda: "deck draw" in place.ann.available_commands(place.channel))  # The first sync runs by itself.
    await place.admin.slash(place.channel, "expansions enable", name="toy")
    return place
