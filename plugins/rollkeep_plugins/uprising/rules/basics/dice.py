"""The symbol dice: what a Star is worth, the damage of a roll, and its chance of doing any."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from rollkeep.api import SymbolDie
from rollkeep_plugins.uprising.state import Ctx

STAR = "star"
SYMBOLS = ("skull", "shield", "bolt")
ENEMY_STAR = ("shield", "bolt")

# The book prints no faces. These are from two fan programs that agree; nobody lists bronze, silver or gold.
DICE = (
    SymbolDie.read("white", "skull shield, skull, shield, blank, blank, blank"),
    SymbolDie.read("yellow", "skull, skull, skull, skull, blank, blank"),
    SymbolDie.read("red", "2 skull, skull bolt, skull, skull, blank, blank"),
    SymbolDie.read("blue", "shield, shield, skull, skull, skull, blank"),
    SymbolDie.read("purple", "2 bolt, skull bolt, skull, skull, skull, blank"),
    SymbolDie.read("black", "3 skull, 2 skull, skull, skull, skull, bolt"),
)


def singular(symbols: Iterable[str]) -> list[str]:
    """A GM who defines a face as "2 skulls" means the same symbol."""
    return [symbol[:-1] if symbol[:-1] in (*SYMBOLS, STAR) and symbol[-1] == "s" else symbol for symbol in symbols]


def throw(ctx: Ctx, pool: str, *, for_enemy: bool = False) -> dict[str, int]:
    symbols = singular(Counter(ctx.roll_pool(pool).totals).elements())
    if for_enemy and STAR in symbols:
        ctx.note("Each enemy Star is a Shield and a Bolt.")
    return dict(Counter(with_stars_as(symbols, ENEMY_STAR) if for_enemy else symbols))


def with_stars_as(symbols: Iterable[str], worth: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(new for symbol in singular(symbols) for new in (worth if symbol == STAR else (symbol,)))


def worded(symbols: Mapping[str, int], none: str = "only blanks") -> str:
    """A roll's total, always in the same order: "2 Skulls, 1 Shield"."""
    counts = Counter(symbols)
    shown = [symbol for symbol in dict.fromkeys((*SYMBOLS, *counts)) if counts[symbol]]
    return ", ".join(f"{counts[s]} {s.title()}{'s' * (counts[s] > 1)}" for s in shown) or none


def note_unofficial(ctx: Ctx, *pools: str) -> None:
    if any(die in DICE for pool in pools for die in ctx.pool(pool)):
        ctx.note("These dice have unofficial faces, which /dice define can correct.")


def ask_faces(ctx: Ctx, pool: str) -> None:
    """In a step, have every die of a pool known."""
    ctx.ask_pool(pool, showing=(*SYMBOLS, STAR))


class DamageRule(NamedTuple):
    shields: bool
    """Whether each stops a Skull."""
    bolts: bool
    """Whether each cancels a Shield."""

    def __str__(self) -> str:
        if not self.shields:
            return "Each Skull is 1 damage"
        return "Each Skull that no Shield stops is 1 damage" + ", and a Bolt cancels a Shield" * self.bolts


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


def chances_of(symbol: str, pool: list[SymbolDie], tries: int, *, for_enemy: bool) -> dict[int, Fraction]:
    """Of at least each count. A player's Stars are all spent on this symbol."""
    ways = _totals(tuple(pool), ENEMY_STAR if for_enemy else (symbol,), symbol, "")
    short = accumulate(Fraction(ways[count, 0], ways.total()) for count in range(max(ways)[0]))
    return {count: 1 - chance**tries for count, chance in enumerate(short, 1)}
