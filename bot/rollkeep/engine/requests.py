"""What a front end asks of the engine."""

import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field

from rollkeep.engine.permissions import Action, BotPermissions
from rollkeep.model.values import Files


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    admin: bool = False


SYSTEM = Person(0, "Rollkeep")
"""The bot itself, when it sends a reminder or redraws a pinned status. It takes no seat."""


@dataclass(frozen=True)
class Origin:
    interaction: str
    """Unique to this request, and the same if it is delivered again."""
    server: int
    channel: int
    person: Person
    permissions: BotPermissions = field(default_factory=BotPermissions)
    channel_name: str = ""
    picked: Mapping[int, BotPermissions] = field(default_factory=dict)
    """What the bot may do in each channel that a command's options name."""

    def obstacle(self, action: Action, purpose: str, channel: int | None = None) -> str:
        """What keeps the bot from this here, or in a channel that was picked."""
        if channel is None or channel == self.channel:
            return self.permissions.obstacle(action, purpose)
        return self.picked.get(channel, BotPermissions()).obstacle(action, purpose, is_here=False)


@dataclass(frozen=True)
class Invoke:
    """A command. An option's value is text, a number, a bool, a Person, a Channel or a File."""

    origin: Origin
    path: str
    options: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Press:
    """An answer to an Offer (the indexes of the labels picked) or to a Dialog (the fields filled in)."""

    origin: Origin
    control: str
    picks: tuple[int, ...] = ()
    fields: Mapping[str, str] | None = None
    files: Mapping[str, Files] = field(default_factory=dict)


@dataclass(frozen=True)
class Suggest:
    """Autocomplete for one option. `options` holds what has been typed so far, that option's text included."""

    origin: Origin
    path: str
    option: str
    options: Mapping[str, str]


Request = Invoke | Press | Suggest


def system_request(server: int, channel: int, path: str, options: Mapping[str, object] | None = None) -> Invoke:
    return Invoke(Origin(uuid.uuid4().hex, server, channel, SYSTEM), path, options or {})
