"""What a roll does, and how likely it is to do it. The group says what Shields and Bolts do."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rollkeep.api import SymbolDie
from rollkeep_plugins.uprising.rules.basics.dice import ENEMY_STAR, with_stars_as


class DamageRule(NamedTuple):
    shields: bool
    """Whether each stops a Skull."""
    bolts: bool
    """Whether each cancels a Shield."""

    def __str__(self) -> str:
        if not self.shields:
            return "Each Skull is 1 damage"
        return "Damage is Skulls less Shields" + ", and a Bolt cancels a Shield" * self.bolts


def damage(attack: Mapping[str, int], defence: Mapping[str, int], rule: DamageRule) -> int:
    shields = max(0, defence.get("shield", 0) - attack.get("bolt", 0) * rule.bolts)
    return max(0, attack.get("skull", 0) - shields * rule.shields)


@lru_cache(maxsize=256)
def chance_to_hit(ours: tuple[SymbolDie, ...], theirs: tuple[SymbolDie, ...], rule: DamageRule) -> Fraction:
    """Of dealing any damage before a reroll, with each of our Stars a Skull."""
    attacks, defences = _totals(ours, ("skull",), "skull", "bolt"), _totals(theirs, ENEMY_STAR, "shield", "")
    hits = sum(
        ways * other_ways
        for (skulls, sparks), ways in attacks.items()
        for (shields, _), other_ways in defences.items()
        if damage({"skull": skulls, "bolt": sparks}, {"shield": shields}, rule)
    )
    return Fraction(hits, attacks.total() * defences.total())


def _totals(pool: tuple[SymbolDie, ...], star: tuple[str, ...], first: str, second: str) -> Counter[tuple[int, int]]:
    """The ways to roll each pair of counts of two symbols."""
    ways = Counter({(0, 0): 1})
    for die in pool:
        before, ways = ways, Counter()
        for face in (with_stars_as(face, star) for face in die.faces):
            for (firsts, seconds), count in before.items():
                ways[firsts + face.count(first), seconds + face.count(second)] += count
    return ways
