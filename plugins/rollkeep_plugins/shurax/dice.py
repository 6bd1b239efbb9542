"""The game's dice. The hex replaces the 1 of the d10, and the highest face of the others."""

from rollkeep.api import Die

D10 = Die(10, ((1, "hex"),))
D6 = Die(6, ((6, "hex"),))
D4 = Die(4, ((4, "hex"),))
PYRAMID = D4


def is_hex(die: Die, value: int) -> bool:
    return die.show(value) == "hex"
