"""The parts together, listening on a free port."""

from aiohttp import web

from tests.loopback.gateway import Gateway
from tests.loopback.members import Member
from tests.loopback.replies import Reply
from tests.loopback.rest import GLOBAL, Rest
from tests.loopback.world import Server


class Discord:
    """It outlives any one bot process, and keeps the commands and messages that the last one left."""

    def __init__(self, *, servers=1, channels=16, shards=1):
        self.servers = [Server.numbered(number, channels) for number in range(servers)]
        self.gateway = Gateway(self.servers, shards)
        self.rest = Rest(self.gateway, self.servers)

    async def __aenter__(self):
        app = web.Application(client_max_size=25 << 20)
        app.add_routes([web.get("/gateway", self.gateway.handle), web.route("*", "/api/{path:.*}", self.rest.handle)])
        app.router.add_get("/files/{id}", self.rest.download)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.api_url = f"http://{address}/api"
        self.files_url = f"http://{address}/files"
        self.gateway.url = self.rest.gateway_url = f"ws://{address}/gateway"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def member(self, name, *, server=0, channel=0, thread=False, private_thread=False, admin=False):
        """Someone typing in a channel. Servers and their channels are counted from 0."""
        place = self.servers[server]
        where = place.private_thread if private_thread else place.thread if thread else place.channels[channel]
        return Member(self, name, place, where, admin)

    def channel_json(self, server, channel):
        return server.channel_json(channel, locked=channel in self.rest.locked)

    async def lock(self, server, thread, *, locked=True):
        (self.rest.locked.add if locked else self.rest.locked.discard)(thread)
        if self.rest.can_see(thread):
            await self.gateway.emit(server.id, "THREAD_UPDATE", self.channel_json(server, thread))

    async def add_bot(self, server, thread):
        """The gateway says nothing of a private thread until the bot is in it."""
        self.rest.uninvited.discard(thread)
        await self.gateway.emit(server.id, "THREAD_CREATE", self.channel_json(server, thread))

    async def kick(self, server):
        """Remove the application and, with it, the server's commands. A bot that is offline is never told."""
        self.rest.installed.discard(server.id)
        self.rest.commands.pop(server.id, None)
        if server in self.gateway.servers:
            self.gateway.servers.remove(server)
            if self.gateway.connected:
                await self.gateway.emit(server.id, "GUILD_DELETE", {"id": str(server.id)})

    async def invite(self, server, *, bot_member=True):
        self.rest.installed.add(server.id)
        if bot_member:
            self.gateway.servers.append(server)
            if self.gateway.connected:
                await self.gateway.emit(server.id, "GUILD_CREATE", server.json() | {"unavailable": None})

    def commands(self, server):
        """The top-level commands that a server's members see, by name."""
        return self.rest.commands.get(GLOBAL, {}) | self.rest.commands.get(server.id, {})

    async def deliver(self, interaction):
        """Send an interaction. One that was sent before starts a new reply, so that its second answer can be read."""
        reply = self.rest.replies[interaction["token"]] = Reply(interaction)
        await self.gateway.emit(int(interaction["guild_id"]), "INTERACTION_CREATE", interaction)
        return reply
