"""What the bot may do in a channel besides answering, and how to say what it lacks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from rollkeep.model.text import listed

Action = Literal["post", "reply", "attach", "edit", "pin"]
"""Post a message unasked, make it a reply or attach a file to it; edit or pin an earlier message of its own."""


@dataclass(frozen=True)
class BotPermissions:
    """By default the bot may do everything, as in the terminal."""

    missing: Mapping[Action, tuple[str, ...]] = field(default_factory=dict)
    """For each action, the permissions that it needs and the bot lacks, by their names in Discord's settings."""
    is_member: bool = True
    """A server can install the commands without the bot, which can then only answer."""
    in_thread: bool = False
    is_uninvited: bool = False
    """Commands reach the bot from a private thread that it is not in, but it can then only answer."""
    is_locked: bool = False

    def allow(self, action: Action) -> bool:
        is_shut_out = self.is_uninvited or (self.is_locked and action == "post")
        return self.is_member and not is_shut_out and not self.missing.get(action)

    def obstacle(self, action: Action, purpose: str, *, is_here: bool = True) -> str:
        """Why the bot cannot do this and who can fix that, or "" if it can. `purpose` follows "I cannot"."""
        if self.allow(action):
            return ""
        here, this = ("here", "this") if is_here else ("there", "that")
        if not self.is_member:
            why = (
                "this server has my commands, but I am not a member of it. "
                "Someone with Manage Server can add me, with the invite link that my host has."
            )
        elif names := self.missing.get(action):
            why = (
                f"I lack {listed(names)} {here}. "
                f"Someone with Manage Roles can grant {'it' if len(names) == 1 else 'them'}, under "
                f"Edit Channel → Permissions{f' of the channel that {this} thread is in' if self.in_thread else ''}."
            )
        elif self.is_locked:
            why = f"{this} thread is locked. Someone with Manage Threads can unlock it."
        else:
            why = f"{this} thread is private, and I cannot see into it. To let me in, mention me {here} once."
        return f"⚠ I cannot {purpose}: {why}"
