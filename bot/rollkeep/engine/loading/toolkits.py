"""Toolkits: groups of built-in commands that a server may turn off. That hides the commands, and no button."""

from collections.abc import Mapping
from typing import NamedTuple


class Toolkit(NamedTuple):
    name: str
    paths: tuple[str, ...]
    """Its commands, or the roots that they are under."""

    @property
    def switch(self) -> str:
        """Its name among a server's switches, which no expansion can have."""
        return f"toolkit/{self.name}"

    def has(self, path: str) -> bool:
        return path in self.paths or path.partition(" ")[0] in self.paths


TOOLKITS = (
    Toolkit("cards", ("cards",)),
    Toolkit("decks", ("deck",)),
    Toolkit("fights", ("fight",)),
    Toolkit("maps", ("map",)),
    Toolkit("symbol dice", ("dice define", "dice forget", "dice list", "dice odds", "dice pool")),
)
TOOLKIT_ROOTS = frozenset(path.partition(" ")[0] for toolkit in TOOLKITS for path in toolkit.paths)
"""Discord cannot hide a global command from one server, so each server is given these as its own."""


def turned_off(switches: Mapping[str, int]) -> tuple[Toolkit, ...]:
    return tuple(toolkit for toolkit in TOOLKITS if not switches.get(toolkit.switch, True))
