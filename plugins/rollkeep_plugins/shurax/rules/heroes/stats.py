"""Changing a hero's ranks for good, and reading such changes as a card words them."""

import re

from rollkeep.api import Hero, Refusal, named
from rollkeep_plugins.shurax.rules.basics.vitals import raise_for_good
from rollkeep_plugins.shurax.state.counters import STATS, VITALS, Stat

STAT_OPTIONS = {str(stat): stat.title() for stat in STATS}
_MODIFIER = re.compile(r"([-+][0-9]{1,2}) *(.+?)(?: ranks?)?", re.IGNORECASE)


def change_rank(hero: Hero, stat: str, by: int) -> int:
    """Give the distance moved. A rank stops at 0, and a full Vital at 1. Call `ask_missing` first."""
    if stat not in VITALS:
        return hero.adjust(stat, by)
    held = hero[stat] or 0
    full = hero.maximum(stat) or held
    by = max(by, min(1 - full, 0))
    if by > 0:
        raise_for_good(hero, stat, by)
    elif by:
        hero.set(stat, min(held, full + by), maximum=full + by)
    return by


def read_stat(typed: str) -> Stat:
    if stat := named(typed.strip(), STATS):
        return stat
    raise Refusal(f"“{typed}” is not a stat. They are: {', '.join(STAT_OPTIONS.values())}.")


def read_modifiers(text: str) -> dict[Stat, int]:
    """Such as "+1 Second Mastery, -1 Attack"."""
    modifiers: dict[Stat, int] = {}
    for part in filter(None, map(str.strip, re.split(r"[,;]| and ", text.replace("−", "-")))):
        if not (found := _MODIFIER.fullmatch(part)):
            raise Refusal(f"“{part}” is not a stat modifier. Write them like this: +1 Second Mastery, -1 Attack")
        stat = read_stat(found[2])
        modifiers[stat] = modifiers.get(stat, 0) + int(found[1])
    return modifiers
