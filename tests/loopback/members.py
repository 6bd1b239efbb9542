"""What a person can do in Discord's client."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from rollkeep.engine.loading.toolkits import TOOLKIT_ROOTS
from tests.loopback import world
from tests.loopback.limits import BUTTON, CHANNEL_OPTION, FILES, GROUP, LABEL, MENU, SUBCOMMAND
from tests.loopback.polling import until
from tests.loopback.replies import Message
from tests.loopback.world import AUTOCOMPLETE, COMMAND, COMPONENT, SUBMIT


class NotOffered(Exception):
    """The client would not have let the member do that."""


@dataclass
class Upload:
    name: str
    data: bytes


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
        """Run a command without waiting for its answer. Its options may be text, numbers, bools, ids or Uploads."""
        if (root := path.split()[0]) in TOOLKIT_ROOTS:  # They come a moment after the bot has met the server.
            await until(lambda: root in self.discord.commands(self.server))
        return await self._interact(COMMAND, self._command(path, options))

    async def mention_bot(self, text=""):
        """Write a post that mentions the bot, which also brings it into a private thread."""
        if self.channel in self.discord.rest.uninvited:
            await self.discord.add_bot(self.server, self.channel)
        post = Message(str(self.channel), {"content": f"<@{world.BOT_USER['id']}> {text}"}, {}, private=False).json
        post |= {"guild_id": str(self.server.id), "author": world.user(self.name), "mentions": [world.BOT_USER]}
        await self.discord.gateway.emit(self.server.id, "MESSAGE_CREATE", post)

    async def suggest(self, path, option, typed):
        """What autocomplete offers for an option."""
        data = self._command(path, {option: typed}, focus=option)
        return (await (await self._interact(AUTOCOMPLETE, data)).answered()).suggestions

    def _command(self, path, options, focus=None):
        words = path.split()
        root = leaf = _named(self.discord.commands(self.server), words[0])
        for word in words[1:]:
            leaf = _named(_options(leaf), word)
        if focus and not _named(_options(leaf), focus).get("autocomplete"):
            raise NotOffered(f"{focus} has no autocomplete")
        missing = [name for name, o in _options(leaf).items() if o.get("required") and name not in options]
        if missing and not focus:
            raise NotOffered(f"/{path} needs {missing}")
        uploads = {name: self._upload(value) for name, value in options.items() if isinstance(value, Upload)}
        options |= {name: upload["id"] for name, upload in uploads.items()}
        given = [{"name": k, "type": _named(_options(leaf), k)["type"], "value": v} for k, v in options.items()]
        given = [option | {"focused": True} if option["name"] == focus else option for option in given]
        channels = {str(o["value"]): self._picked(o["value"]) for o in given if o["type"] == CHANNEL_OPTION}
        for kind, word in zip((SUBCOMMAND, GROUP), reversed(words[1:]), strict=False):
            given = [{"name": word, "type": kind, "options": given}]
        data = {"id": root["id"], "name": root["name"], "type": 1, "options": given}
        resolved = {"attachments": {upload["id"]: upload for upload in uploads.values()}, "channels": channels}
        return data | ({"resolved": resolved} if uploads or channels else {})

    def _picked(self, channel):
        rights = {"permissions": world.ORDINARY_PERMISSIONS, "app_permissions": self.discord.rest.permissions(channel)}
        return self.discord.channel_json(self.server, channel) | {key: str(bits) for key, bits in rights.items()}

    async def choose(self, reply, label=None):
        """Press the button, or pick the menu option, with this label. Without one, take the first."""
        return await (await self.tap(reply, label)).answered()

    async def tap(self, reply, label=None):
        """The same, on a reply or a message, without waiting for the answer."""
        for message, control in reply.controls:
            for option in control.get("options", [control]):
                if label in (None, option["label"]):
                    data = {"custom_id": control["custom_id"], "component_type": control["type"]}
                    data |= {} if control["type"] == BUTTON else {"values": _picks(control, option)}
                    return await self._interact(COMPONENT, data, message=message.json)
        raise NotOffered(f"{reply} does not offer {label}")

    async def submit(self, reply, **filled):
        """Send the form that a reply opened. A required field that is not given takes its placeholder."""
        return await (await self.fill(reply, **filled)).answered()

    async def fill(self, reply, **filled):
        """The same, without waiting for the answer."""
        answers, uploads = [], []
        for box in (label["component"] for label in reply.form["components"]):
            if box["type"] == FILES:
                uploads = [self._upload(each) for each in filled.pop(box["custom_id"])]
                values = {"custom_id": box["custom_id"], "values": [each["id"] for each in uploads]}
                answers.append({"type": LABEL, "component": {"type": FILES, **values}})
                continue
            default = box.get("value") or next((o["value"] for o in box.get("options", ()) if o.get("default")), "")
            text = filled.pop(box["custom_id"], default or (box["placeholder"] if box.get("required") else ""))
            if box["type"] == MENU and text and text not in [option["value"] for option in box["options"]]:
                raise NotOffered(f"{box['custom_id']} does not offer {text}")
            answer = {"values": [text] if text else []} if box["type"] == MENU else {"value": text}
            answers.append({"type": LABEL, "component": {"type": box["type"], "custom_id": box["custom_id"], **answer}})
        if filled:
            raise NotOffered(f"the form has no {sorted(filled)}")
        tapped = {key: reply.interaction[key] for key in ("message",) if key in reply.interaction}
        data = {"custom_id": reply.form["custom_id"], "components": answers}
        data |= {"resolved": {"attachments": {each["id"]: each for each in uploads}}} if uploads else {}
        return await self._interact(SUBMIT, data, **tapped)

    def _upload(self, upload):
        key, path = world.snowflake(), PurePosixPath(upload.name)
        self.discord.rest.uploads[key] = upload.data
        name = re.sub(r"[^-\w.]", "", upload.name.replace(" ", "_"), flags=re.ASCII)
        attachment = {"id": key, "filename": name, "size": len(upload.data), "url": f"{self.discord.files_url}/{key}"}
        return attachment | ({} if name == upload.name else {"title": path.stem})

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
                "channel": self.discord.channel_json(self.server, self.channel),
                "member": world.membership(world.user(self.name), permissions),
                "app_permissions": str(self.discord.rest.permissions(self.channel)),
                "attachment_size_limit": 10 << 20,
                "authorizing_integration_owners": {"0": str(self.server.id)},
                **more,
            }
        )


def _picks(menu, option):
    """This option, and as many of the first others as the menu needs."""
    others = [each["value"] for each in menu["options"] if each is not option]
    return [option["value"], *others][: max(menu["min_values"], 1)]


def _options(node):
    return {option["name"]: option for option in node.get("options") or ()}


def _named(offered, name):
    if name not in offered:
        raise NotOffered(f"{name} is not among {sorted(offered)}")
    return offered[name]
