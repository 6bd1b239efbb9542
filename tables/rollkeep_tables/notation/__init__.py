"""Dice notation: read it, roll it and word the result. docs/dice-notation.md is the reference."""

from rollkeep_tables.notation.roller import roll
from rollkeep_tables.notation.text import is_roll, parse, parse_line
from rollkeep_tables.notation.tree import Expression
from rollkeep_tables.notation.wording import Rolled, describe

__all__ = ["Expression", "Rolled", "describe", "is_roll", "parse", "parse_line", "roll"]
