"""The symbol dice, and what a Star is worth."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Annotated

from rollkeep.api import Option, Reply, SymbolDie, command, pool_odds
from rollkeep_plugins.uprising.state import Ctx

STAR = "star"
SYMBOLS = ("skull", "shield", "bolt")
ENEMY_STAR = ("shield", "bolt")
MAX_COLUMNS = 8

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


@command("uprising odds")
def odds(
    ctx: Ctx,
    dice: Annotated[str, Option("The dice, such as 2 red 1 white.")],
    enemy: Annotated[bool, "For a Legion or Horde, whose Stars are a Shield and a Bolt."] = False,
    reroll: Annotated[bool, "Spend Æther on a reroll if the first roll falls short."] = False,
) -> Reply:
    """Show the exact chance of at least so many Skulls, Shields or Bolts, counting Stars."""
    pool, tries = ctx.pool(dice), 2 if reroll and not enemy else 1
    chances = {s: _at_least(pool, s, ENEMY_STAR if enemy else (s,), tries) for s in SYMBOLS}
    if any(STAR in singular(face) for die in pool for face in die.faces):
        ctx.note("Each Star is a Shield and a Bolt." if enemy else "Each line spends every Star on its own symbol.")
    if reroll:
        ctx.note("Enemies have no reroll." if enemy else "With one reroll whenever the first roll falls short.")
    note_unofficial(ctx, dice)
    return Reply(
        f"Odds of {dice}",
        *(f"{symbol.title()}s: {_row(row)}" for symbol, row in chances.items()),
        data={"at_least": {s: {str(count): str(p) for count, p in row.items()} for s, row in chances.items()}},
    )


def _at_least(pool: list[SymbolDie], symbol: str, star: tuple[str, ...], tries: int) -> dict[int, Fraction]:
    starless = [SymbolDie(die.name, tuple(with_stars_as(face, star) for face in die.faces)) for die in pool]
    exactly = pool_odds(starless).get(symbol, {})
    chances, short = {}, Fraction(0)
    for count in range(1, max(exactly, default=0) + 1):
        short += exactly.get(count - 1, 0)
        chances[count] = 1 - short**tries
    return chances


def _row(chances: dict[int, Fraction]) -> str:
    """The counts nearest to an even chance, which in a small pool are all of them."""
    shown = sorted(sorted(chances, key=lambda count: abs(chances[count] - Fraction(1, 2)))[:MAX_COLUMNS])
    return " · ".join(f"{count}+ {_percent(chances[count])}" for count in shown) or "none possible"


def _percent(chance: Fraction) -> str:
    percent = round(chance * 100)
    return "<1%" if percent == 0 else ">99%" if percent == 100 and chance < 1 else f"{percent}%"
