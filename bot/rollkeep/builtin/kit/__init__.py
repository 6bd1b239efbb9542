"""What a group needs to play any game without code: tables, decks, symbol dice, saved rolls and odds."""

from types import ModuleType

from rollkeep.builtin.kit import browsing, cards, decks, keeping, macros, odds, rolling, symbol_dice

COMMANDS: list[ModuleType] = [odds, macros, rolling, browsing, keeping, decks, cards, symbol_dice]
