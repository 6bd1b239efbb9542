"""A Discord on 127.0.0.1, for testing and timing a real bot process.

    async with Discord(servers=2) as discord, BotProcess(discord, folder) as bot:
        await bot.start()
        reply = await discord.member("ana").slash("roll", dice="2d6")

It has the gateway and REST routes that play needs, with forms and autocomplete; Discord's limits on classic and
Components v2 messages; its rate limits, with their headers; the bot's channel permissions; and private and locked
threads. An edit pings nobody, and keeps only the files that it lists. The time to acknowledge is enforced only once
`rest.seconds_to_acknowledge` is set, so that a busy machine fails no test.
"""

from tests.loopback.discord import Discord
from tests.loopback.polling import until
from tests.loopback.process import BotProcess
from tests.loopback.world import APPLICATION, TOKEN

__all__ = ["APPLICATION", "TOKEN", "BotProcess", "Discord", "until"]
