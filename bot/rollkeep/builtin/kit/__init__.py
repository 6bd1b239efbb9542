"""What a group needs to play any game without code: tables, decks, symbol dice, saved rolls and odds."""

from types import ModuleType

from rollkeep.builtin.kit import browsing, rolling, symbol_dice

COMMANDS: list[ModuleType] = [rolling, browsing, symbol_dice]
