"""A bot whose one command answers "ok": what discord.py costs by itself. It connects only where it is told to."""

import os

import discord
import yarl


class IdleBot(discord.Client):
    def __init__(self):
        super().__init__(intents=discord.Intents(guilds=True), max_messages=None)
        self.tree = discord.app_commands.CommandTree(self)

        @self.tree.command(description="Do nothing.")
        async def noop(interaction: discord.Interaction):
            await interaction.response.send_message("ok")

    async def setup_hook(self):
        await self.tree.sync()


if __name__ == "__main__":
    discord.http.Route.BASE = os.environ["DISCORD_API_URL"]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
    IdleBot().run(os.environ["DISCORD_TOKEN"], log_handler=None)
