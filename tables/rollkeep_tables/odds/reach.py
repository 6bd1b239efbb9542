"""Every total that a roll can give."""

from collections.abc import Sequence

from rollkeep_tables.errors import Refusal
from rollkeep_tables.notation.cursor import quote_ends
from rollkeep_tables.notation.limits import TooCostly
from rollkeep_tables.notation.tree import Chain, Dice, Expression, Node, Number, Shape
from rollkeep_tables.odds.expression import odds_within

_SECONDS = 0.25
_MEND = "Use a simpler roll, such as “2d6+1”"


def totals(expression: Expression) -> Sequence[int]:
    """Ascending. A Refusal if there is no end to them, or they take more than a moment to find."""
    if unbroken := _unbroken(expression.root):
        return unbroken
    try:
        found = odds_within(expression, _SECONDS)
    except TooCostly:
        raise Refusal(f"{quote_ends(expression.text)} has too many totals to list. {_MEND}.") from None
    if found.cut_off:
        raise Refusal(f"{quote_ends(expression.text)} explodes, so its totals cannot be listed. {_MEND}.")
    return list(found.distribution)


def _unbroken(node: Node) -> range | None:
    """The totals of a plain sum, which has no gaps however large its dice."""
    match node:
        case Number(value=int(value)):
            return range(value, value + 1)
        case Dice(many=int(count), shape=Shape(faces=faces), tail=""):
            if isinstance(faces, range) or len(set(faces)) == faces[-1] - faces[0] + 1:
                return range(count * faces[0], count * faces[-1] + 1)
        case Chain():
            reach = _unbroken(node.first)
            for sign, operand in node.steps:
                other = _unbroken(operand)
                if not reach or not other or sign not in ("+", "-"):
                    return None
                low, high = (other[0], other[-1]) if sign == "+" else (-other[-1], -other[0])
                reach = range(reach[0] + low, reach[-1] + high + 1)
            return reach
    return None
