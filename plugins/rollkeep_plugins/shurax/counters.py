"""The numbers that the game adds to the sheets. Health and Energy are the core's."""

from typing import Literal, get_args

from rollkeep.api import Counter

Rank = Literal["attack", "defend", "first mastery", "second mastery", "navigate", "explore", "survival"]
Vital = Literal["health", "energy"]
Stat = Literal[Rank, Vital]

RANKS: tuple[Rank, ...] = get_args(Rank)
STATS: tuple[Stat, ...] = get_args(Stat)
MASTERIES, SKILLS = RANKS[2:4], RANKS[4:]
VITALS: tuple[Vital, ...] = get_args(Vital)
FOOD_RATING = "food rating"
GOLD, PLATINUM, FOOD, CRYSTALS = "gold", "platinum", "food", "ravager crystals"
MAX_RANK = 99

COUNTERS = [
    *(Counter(name, on="party", start=0) for name in (GOLD, PLATINUM, FOOD, CRYSTALS)),
    *(Counter(name, high=MAX_RANK) for name in (*RANKS, FOOD_RATING)),
]
