"""The game's dice. The hex replaces the 1 of the d10, and the highest face of the others."""

from rollkeep.api import Die
from rollkeep_plugins.shurax.settings import HALVES
from rollkeep_plugins.shurax.state import Ctx

D10 = Die(10, ((1, "hex"),))
D6 = Die(6, ((6, "hex"),))
D4 = Die(4, ((4, "hex"),))
PYRAMID = D4


def is_hex(die: Die, value: int) -> bool:
    return die.show(value) == "hex"


def divide(ctx: Ctx, number: int, parts: int) -> int:
    """One share of a number, rounded as the campaign says. The reply mentions any rounding."""
    share, remainder = divmod(number, parts)
    if not remainder:
        return share
    way = ctx.setting(HALVES)
    share += way == "up"
    ctx.note(f"{number} ÷ {parts} rounds {way} to {share}.")
    return share


def half(ctx: Ctx, number: int) -> int:
    return divide(ctx, number, 2)
