"""What a person can do in Discord's client."""

from dataclasses import dataclass

from tests.loopback import world
from tests.loopback.limits import BUTTON, GROUP, SUBCOMMAND

COMMAND, COMPONENT = 2, 3


class NotOffered(Exception):
    """The client would not have let the member do that."""


@dataclass
class Member:
    discord: object
    name: str
    server: world.Server
    channel: int
    admin: bool

    async def slash(self, path, /, **options):
        return await (await self.send(path, **options)).answered()

    async def send(self, path, /, **options):
        """Run a command without waiting for its answer. Its options may be text, numbers or bools."""
        words = path.split()
        root = leaf = _named(self.discord.commands(self.server), words[0])
        for word in words[1:]:
            leaf = _named(_options(leaf), word)
        if missing := [name for name, o in _options(leaf).items() if o.get("required") and name not in options]:
            raise NotOffered(f"/{path} needs {missing}")
        given = [{"name": k, "type": _named(_options(leaf), k)["type"], "value": v} for k, v in options.items()]
        for kind, word in zip((SUBCOMMAND, GROUP), reversed(words[1:]), strict=False):
            given = [{"name": word, "type": kind, "options": given}]
        return await self._interact(COMMAND, {"id": root["id"], "name": root["name"], "type": 1, "options": given})

    async def choose(self, reply, label=None):
        """Press the button, or pick the menu option, with this label. Without one, take the first."""
        for message, control in reply.controls:
            for option in control.get("options", [control]):
                if label in (None, option["label"]):
                    data = {"custom_id": control["custom_id"], "component_type": control["type"]}
                    data |= {} if control["type"] == BUTTON else {"values": [option["value"]]}
                    return await (await self._interact(COMPONENT, data, message=message.json)).answered()
        raise NotOffered(f"{reply} does not offer {label}")

    async def _interact(self, kind, data, **more):
        interaction = world.snowflake()
        permissions = world.EVERY_PERMISSION if self.admin else world.ORDINARY_PERMISSIONS
        return await self.discord.deliver(
            {
                "id": interaction,
                "token": f"interaction-token-{interaction}",
                "type": kind,
                "data": data,
                "version": 1,
                "application_id": str(world.APPLICATION),
                "guild_id": str(self.server.id),
                "channel_id": str(self.channel),
                "channel": self.server.channel_json(self.channel),
                "member": world.membership(world.user(self.name), permissions),
                "app_permissions": str(world.ORDINARY_PERMISSIONS),
                "attachment_size_limit": 10 << 20,
                "authorizing_integration_owners": {"0": str(self.server.id)},
                **more,
            }
        )


def _options(node):
    return {option["name"]: option for option in node.get("options") or ()}


def _named(offered, name):
    if name not in offered:
        raise NotOffered(f"{name} is not among {sorted(offered)}")
    return offered[name]
