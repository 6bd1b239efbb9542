"""What the bot has said."""

import asyncio
import copy
import re
import time

from tests.loopback import limits
from tests.loopback.limits import PRIVATE, TEXT, V2
from tests.loopback.polling import PATIENCE
from tests.loopback.world import BOT_USER, LONG_AGO, snowflake


class Message:
    def __init__(self, channel, body, files, *, private, notifies=True):
        self.private = private
        self.answers_a_secret = False
        """Whether it is public, and shows as a reply to a message that others cannot see."""
        self._uploads = {}
        """The name and bytes of each file, by its id."""
        allowed = (body.get("allowed_mentions") or {}).get("users", ()) if notifies else ()
        self.pinged = set(re.findall(r"<@(\d+)>", body.get("content") or "")) & set(map(str, allowed))
        """The ids of those whose phones it woke."""
        self.json = {
            "id": snowflake(),
            "channel_id": channel,
            "author": BOT_USER,
            "type": 0,
            "flags": PRIVATE if private else 0,
            "content": "",
            "timestamp": LONG_AGO,
            "edited_timestamp": None,
            **dict.fromkeys(("pinned", "tts", "mention_everyone"), False),
            **dict.fromkeys(("components", "embeds", "attachments", "mentions", "mention_roles"), ()),
        }
        self.edit(body, files)

    @property
    def files(self):
        return dict(self._uploads.values())

    @property
    def is_v2(self):
        return bool(self.json["flags"] & V2)

    @property
    def text(self):
        shown = [each["content"] for each in limits.walk(self.json["components"]) if each["type"] == TEXT]
        return (self.json["content"] + "\n".join(shown)).replace("\u00a0", " ")  # As it is read.

    @property
    def controls(self):
        """Each button or menu, with the message that it is on."""
        return [(self, each) for each in limits.walk(self.json["components"]) if "custom_id" in each]

    @property
    def labels(self):
        return [option["label"] for _, control in self.controls for option in control.get("options", [control])]

    def edit(self, body, files):
        """An edit can make a message Components v2, and cannot undo that."""
        edited = self.json | {key: body[key] or "" for key in ("content", "components") if key in body}
        edited |= {"flags": edited["flags"] | body.get("flags", 0) & V2, "components": edited["components"] or []}
        listed = {str(each["id"]) for each in body.get("attachments") or ()}
        uploads = {key: file for key, file in self._uploads.items() if key in listed}
        uploads |= {snowflake(): file for file in files.items()}
        limits.check_message(edited["content"], edited["components"], edited["flags"], dict(uploads.values()))
        self.json, self._uploads = _as_returned(edited, uploads), uploads
        return self


def _as_returned(message, uploads):
    """A picture in a component comes back as a signed URL, and is left out of `attachments`."""
    components, attachments = copy.deepcopy(message["components"]), {}
    for key, (name, data) in uploads.items():
        url = f"https://cdn.invalid/attachments/{message['channel_id']}/{key}/{name}?ex=1&is=2&hm=3"
        attachments[name] = {"id": key, "filename": name, "size": len(data), "url": url, "proxy_url": url}
    for item in (item for each in limits.walk(components) for item in each.get("items", ())):
        shown = attachments[item["media"]["url"].removeprefix("attachment://")]
        item["media"] = {"url": shown["url"], "proxy_url": shown["url"], "attachment_id": shown["id"]}
    return message | {"components": components, "attachments": [] if message["flags"] & V2 else [*attachments.values()]}


class Reply:
    """The answer to one interaction so far: the first message, then any follow-ups."""

    def __init__(self, interaction):
        self.interaction, self.messages = interaction, []
        self.acknowledged = self.deferred = False
        self.placeholder = None
        """The flags of the placeholder that a defer put up, while it is there."""
        self.form = self.suggestions = None
        self.refused = []
        """The answers that a locked thread did not take."""
        self.tapped = None
        """The message that was tapped, once the acknowledgement has made it the one that edits apply to."""
        self.seconds = None
        """From the interaction to the first message."""
        self._sent, self._answered = time.perf_counter(), asyncio.Event()

    def __repr__(self):
        return f"<{'private' if self.private else 'public'} reply {self.text!r}>"

    @property
    def age(self):
        return time.perf_counter() - self._sent

    @property
    def pinged(self):
        return {user for message in self.messages for user in message.pinged}

    @property
    def text(self):
        return "\n".join(message.text for message in self.messages)

    @property
    def private(self):
        return all(message.private for message in self.messages)

    @property
    def controls(self):
        return [control for message in self.messages for control in message.controls]

    @property
    def labels(self):
        return [label for message in self.messages for label in message.labels]

    async def answered(self, seconds=PATIENCE):
        async with asyncio.timeout(seconds):
            await self._answered.wait()
        return self

    def add(self, body, files):
        """A message that takes a placeholder's place is an edit: it keeps that audience, and pings nobody."""
        flags = body.get("flags", 0) if self.placeholder is None else self.placeholder
        message = Message(
            self.interaction["channel_id"],
            body,
            files,
            private=bool(flags & PRIVATE),
            notifies=self.placeholder is None,
        )
        self.messages.append(message)
        self.placeholder = None
        self.note_answer()
        return message

    def update(self, body, files):
        """Edit the tapped message."""
        self.messages.append(self.tapped.edit(body, files))
        self.note_answer()
        return self.tapped

    def note_answer(self):
        self.seconds = self.seconds or self.age
        self._answered.set()
