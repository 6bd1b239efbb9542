"""The symbol dice, and what a Star is worth."""

from collections import Counter
from collections.abc import Iterable, Mapping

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


def throw(ctx: Ctx, pool: str) -> dict[str, int]:
    return dict(Counter(singular(Counter(ctx.roll_pool(pool).totals).elements())))


def with_stars_as(symbols: Iterable[str], worth: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(new for symbol in singular(symbols) for new in (worth if symbol == STAR else (symbol,)))


def worded(symbols: Mapping[str, int]) -> str:
    """A roll's total, always in the same order: "2 Skulls, 1 Shield"."""
    counts = Counter(symbols)
    shown = [symbol for symbol in dict.fromkeys((*SYMBOLS, *counts)) if counts[symbol]]
    return ", ".join(f"{counts[s]} {s.title()}{'s' * (counts[s] > 1)}" for s in shown) or "no symbols"


def note_unofficial(ctx: Ctx, *pools: str) -> None:
    if any(die in DICE for pool in pools for die in ctx.pool(pool)):
        ctx.note("Default faces are unofficial: /dice define changes them.")


def ask_faces(ctx: Ctx, pool: str) -> None:
    """In a step, have every die of a pool known."""
    ctx.ask_pool(pool, showing=(*SYMBOLS, STAR))
