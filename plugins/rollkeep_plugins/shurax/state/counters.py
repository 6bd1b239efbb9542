"""The numbers that the game adds to the sheets. Health and Energy are the core's."""

from typing import Annotated, Literal, get_args

from rollkeep.api import Between, Counter

Rank = Literal["attack", "defend", "first mastery", "second mastery", "navigate", "explore", "survival"]
Vital = Literal["health", "energy"]
Stat = Literal[Rank, Vital]
Count = Annotated[int, Between(0)]

RANKS: tuple[Rank, ...] = get_args(Rank)
STATS: tuple[Stat, ...] = get_args(Stat)
MASTERIES, SKILLS = RANKS[2:4], RANKS[4:]
VITALS: tuple[Vital, ...] = get_args(Vital)
FOOD_RATING = "food rating"
GOLD, PLATINUM, FOOD, CRYSTALS = "gold", "platinum", "food", "ravager crystals"
MUTATIONS, TRAIT_RANK, STARVING, REROLLS = "mutations", "trait rank", "starving", "rerolls"
"""Counters that a hero has only once they are gained, and so are not declared."""
MAX_RANK, MAX_HEROES = 99, 6

COUNTERS = [
    *(Counter(name, on="party", start=0) for name in (GOLD, PLATINUM, FOOD, CRYSTALS)),
    *(Counter(name, high=MAX_RANK) for name in (*RANKS, FOOD_RATING)),
]


MOST_VITAL = 999
