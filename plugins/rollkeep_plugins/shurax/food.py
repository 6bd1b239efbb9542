"""Meals."""

from collections.abc import Sequence

from rollkeep.api import Hero
from rollkeep_plugins.shurax.counters import FOOD, FOOD_RATING
from rollkeep_plugins.shurax.stat_tests import known
from rollkeep_plugins.shurax.state import Ctx


def eat(ctx: Ctx, heroes: Sequence[Hero]) -> int:
    """Take these heroes' Food Ratings from the party's Food, and give the shortfall. Call `ask_missing` first."""
    needed = sum(known(hero, FOOD_RATING) for hero in heroes)
    short = needed + ctx.party.adjust(FOOD, -needed)
    if short:
        ctx.note(f"The meal takes {needed} Food and the party is {short} short: see the Core rules on going hungry.")
    return short
