"""Private messages that their own buttons replace."""

import asyncio
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

import discord


@dataclass
class Panel:
    """Its taps take turns, or a slow edit could land on top of a later one."""

    message: discord.Message
    """As the last edit left it, which may be newer than what was tapped."""
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)

    @property
    def holds_a_file(self) -> bool:
        """Replacing it would lose that."""
        return bool(self.message.attachments) and not self.message.flags.components_v2


class Panels:
    """Each is remembered for as long as a tap on it is being answered."""

    def __init__(self) -> None:
        self._tapped: WeakValueDictionary[int, Panel] = WeakValueDictionary()

    def of(self, tapped: discord.Message | None) -> Panel | None:
        return self._tapped.setdefault(tapped.id, Panel(tapped)) if tapped and tapped.flags.ephemeral else None
