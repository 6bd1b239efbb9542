"""The die of a table: how it is spelled, what it can show, and how often it takes each row."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from math import lcm

from rollkeep_tables.dice import MAX_SIDES
from rollkeep_tables.errors import Refusal
from rollkeep_tables.notation import parse
from rollkeep_tables.odds import check_cost, odds, totals
from rollkeep_tables.tables.limits import MAX_TOTALS
from rollkeep_tables.tables.model import Table
from rollkeep_tables.tables.text import quote


def spelled(die: str) -> str:
    """The die with its count: `D10` and `W10` give `1d10`. `d66` stays, since `1d66` is another die."""
    die = re.sub(r"(?<![^\W\d])[wкд](?=[0-9%])", "d", die.lower())
    die = re.sub(r"d%", "d100", re.sub(r"\s+(?![a-z]{2})", "", die)).replace("df", "dF")
    return f"1{die}" if die.startswith("d") and die != "d66" else die


def plain_sides(die: str) -> int:
    """The sides of a single ordinary die, and 0 for any other roll."""
    match = re.fullmatch(r"1d([0-9]{1,10})", die)
    return int(match[1]) if match and int(match[1]) <= MAX_SIDES else 0


@lru_cache(maxsize=256)
def die_totals(die: str) -> Sequence[int]:
    """Every total that the die can show, ascending."""
    if sides := plain_sides(die):
        return range(1, sides + 1)
    expression = parse(die)
    if expression.comment or expression.repeat > 1:
        raise Refusal(f"{quote(die)} is more than one roll. Give the dice alone, such as 2d6.")
    possible = totals(expression)
    if possible[MAX_TOTALS:]:
        raise Refusal(f"{quote(die)} has more than {MAX_TOTALS:,} totals. Use a single die, or fewer dice.")
    return possible


@lru_cache(maxsize=256)
def _ways(die: str) -> tuple[int, ...]:
    """In how many equally likely ways each of the die's totals comes up."""
    expression = parse(die)
    check_cost(expression)
    distribution = odds(expression).distribution
    scale = lcm(*(chance.denominator for chance in distribution.values()))
    return tuple(int(distribution.get(total, 0) * scale) for total in die_totals(die))


def taken_by(table: Table, index: int, modifier: int) -> range:
    """The positions in `die_totals` that take this row. The end rows also take whatever lies beyond them."""
    possible = die_totals(table.die)
    start = bisect_left(possible, table.rows[index].low - modifier) if index else 0
    last = index == len(table.rows) - 1
    return range(start, len(possible) if last else bisect_left(possible, table.rows[index + 1].low - modifier))


def weight(table: Table, index: int, modifier: int) -> int:
    """How often the row comes up, as a whole number to compare with those of the other rows."""
    positions = taken_by(table, index, modifier)
    return len(positions) if plain_sides(table.die) else sum(_ways(table.die)[positions.start : positions.stop])
