"""A short cut for what most rolls are: a sum of numbers and dice, perhaps keeping the highest or lowest."""

import re

from rollkeep_tables.notation.limits import check_dice
from rollkeep_tables.notation.readings import reading
from rollkeep_tables.notation.tree import Chain, Dice, Expression, Keep, Node, Number, Rank, Shape

# Three digits and ten terms are within the limits on numbers and on length.
_TERM = r"([0-9]{1,3})(?:d([0-9]{1,3})(k[hl][0-9]{0,3})?)?"
EVERYDAY = re.compile(rf"{_TERM}(?: ?[-+] ?{_TERM}){{0,9}}")
_STEP = re.compile(rf"([-+]?) ?{_TERM}")


def read_everyday(text: str) -> Expression:
    """Read a text that `EVERYDAY` matches whole, just as the parser would."""
    steps: list[tuple[str, Node]] = []
    readings: dict[str, None] = {}
    dice = 0
    for sign, digits, sides, keep in _STEP.findall(text):
        number = int(digits)
        if not sides:
            steps.append((sign, Number(number, digits)))
            continue
        dice += number
        keeps: tuple[Keep, ...] = ()
        if keep:
            keeps = (Keep(Rank(keep[1] == "h", int(keep[2:] or 1))),)
            readings[reading(keeps[0], None)] = None
        steps.append((sign, Dice(number, Shape.numbered(int(sides)), f"{digits}d{sides}", keep, keeps)))
    check_dice(dice)
    _, first = steps.pop(0)
    return Expression(Chain(first, tuple(steps)) if steps else first, text.replace(" ", ""), 1, "", tuple(readings))
