"""Connecting to Discord, and stopping when asked to."""

import asyncio
import contextlib
import logging
import re
import signal
from collections.abc import Iterator

import aiohttp
import discord
import yarl

from rollkeep.config import Config
from rollkeep.discord_bot.answering import describe
from rollkeep.discord_bot.client import ShardedBot
from rollkeep.engine.engine import Engine
from rollkeep.service.service import Service
from rollkeep_tables.errors import Refusal

log = logging.getLogger(__name__)
WHERE_TOKEN = "Copy the bot's token from the Bot page of Discord's developer portal, and set it there or in .env."
REJECTED = f"Discord does not accept DISCORD_TOKEN. {WHERE_TOKEN}"


def check_token(config: Config) -> None:
    if not config.token:
        raise Refusal(f"DISCORD_TOKEN is not set. {WHERE_TOKEN}")
    if not re.fullmatch(r"[!-~]+", config.token):
        raise Refusal(f"DISCORD_TOKEN has spaces or odd characters in it. {WHERE_TOKEN}")


async def serve(config: Config, engine: Engine) -> None:
    """Run until SIGTERM or SIGINT. A Refusal says why the bot could not start."""
    service, stopping = Service(engine), asyncio.Event()
    for stop in (signal.SIGTERM, signal.SIGINT):
        with contextlib.suppress(NotImplementedError):  # Windows
            asyncio.get_running_loop().add_signal_handler(stop, stopping.set)
    with _reaching_discord(config):
        async with contextlib.aclosing(service), ShardedBot(service) as bot:
            running, asked = asyncio.create_task(bot.start(config.token)), asyncio.create_task(stopping.wait())
            await asyncio.wait((running, asked), return_when=asyncio.FIRST_COMPLETED)
            if running.done():
                asked.cancel()
                running.result()
            else:
                log.info("Stopping, once what is in flight has finished.")
                await bot.stop()
                running.cancel()


async def application_of(config: Config) -> int:
    """The id of the application that the token belongs to."""
    with _reaching_discord(config):
        async with discord.Client(intents=discord.Intents.none()) as client:
            await client.login(config.token)
            return client.application_id or 0


@contextlib.contextmanager
def _reaching_discord(config: Config) -> Iterator[None]:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    if config.api_url:
        discord.http.Route.BASE = config.api_url.rstrip("/")
    if config.gateway_url:
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(config.gateway_url)
    try:
        yield
    except discord.LoginFailure as error:
        raise Refusal(REJECTED) from error
    except discord.ConnectionClosed as error:
        raise Refusal(
            REJECTED if error.code == 4004 else f"Discord closed the connection with code {error.code}."
        ) from error
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError) as error:
        raise Refusal(f"Cannot reach Discord ({describe(error)}). Check the network and any proxy settings.") from error
