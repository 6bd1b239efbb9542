"""Chance: dice notation, tables, decks, symbol dice and their odds. Pure: the dice are passed in."""
