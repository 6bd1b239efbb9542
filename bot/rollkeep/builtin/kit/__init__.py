"""What a group needs to play any game without code: tables, decks, symbol dice, saved rolls and odds."""

from types import ModuleType

COMMANDS: list[ModuleType] = []
