"""The exact odds of a roll, from the same tree that rolls it."""

from rollkeep_tables.odds.expression import Odds, check_cost, odds
from rollkeep_tables.odds.reach import totals

__all__ = ["Odds", "check_cost", "odds", "totals"]
