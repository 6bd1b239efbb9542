"""Rolling dice notation within a command, and showing its dice in the reply."""

import re
from collections.abc import Callable
from fractions import Fraction

from rollkeep.engine.transaction import Transaction
from rollkeep.model.parsing import LARGEST, read_number
from rollkeep.model.sheet_values import sheet_value
from rollkeep.model.text import struck
from rollkeep_tables import notation
from rollkeep_tables.dice import Source
from rollkeep_tables.errors import Refusal
from rollkeep_tables.odds.expression import odds_within
from rollkeep_tables.tables.text import shorten

DIE = "🎲"
DETAIL = 1_200  # Characters for the dice of one command, so that its reply fits one message.
_STEP_DETAIL = 300
_CHANCE_SECONDS = 0.25
_MINUS_THEN_SUM = re.compile(r"-[^-+()]+[-+]")


def sheet_values(tx: Transaction) -> Callable[[str], tuple[int, str]]:
    """Looks up the acting seat's values. The party is read only if a roll names one."""
    return lambda name: sheet_value(tx.party, tx.seat, name)


def throw(
    expression: notation.Expression, dice: Source, note: Callable[[str], None], detail: int, label: str = ""
) -> list[int]:
    """Roll each repeat, and note its dice in about `detail` characters in all."""
    rolls = notation.roll(expression, dice)
    share = max(detail // len(rolls), 40)
    start = f"{DIE} {label}, " if label else f"{DIE} "
    for rolled in rolls:
        end = f"→ {result(expression, rolled.total)}" if expression.compares else f"= {rolled.total}"
        note(f"{start}{notation.describe(rolled, struck, share)} {end}")
    if expression.readings:
        note(read_as(expression))
    return [rolled.total for rolled in rolls]


def result(expression: notation.Expression, total: int) -> str:
    """A total as players read it."""
    return ("Success" if total else "Failure") if expression.compares else str(total)


def read_as(expression: notation.Expression) -> str:
    return f"Read as: {'; '.join(expression.readings)}" if expression.readings else ""


def roll_total(tx: Transaction, dice: str, label: str) -> int:
    return throw(_single(tx, dice), tx.dice, tx.draft.steps.append, _STEP_DETAIL, label)[0]


def chance(tx: Transaction, dice: str, at_least: int | None, at_most: int | None) -> Fraction:
    found = odds_within(_single(tx, dice), _CHANCE_SECONDS)
    reached = Fraction(1) if at_least is None else found.at_least(at_least)
    return reached if at_most is None else max(Fraction(0), reached - found.at_least(at_most + 1))


def read_amount(tx: Transaction, text: str, name: str, low: int | None, high: int | None) -> int:
    """A whole number, or dice that are rolled for one."""
    if not any(map(str.isalpha, text)):
        return read_number(text, f"{name}:", low, high)
    try:
        expression = _single(tx, text)
    except Refusal as mistake:
        raise Refusal(f"{name}: must be a whole number, or dice such as 1d6. {mistake}") from mistake
    if expression.comment:
        raise Refusal(f"{name}: must be a whole number, or dice. Leave out “{shorten(expression.comment, 40)}”.")
    [total] = throw(expression, tx.dice, tx.draft.steps.append, _STEP_DETAIL)
    low, high = -LARGEST if low is None else low, LARGEST if high is None else high
    if not low <= total <= high:
        raise Refusal(f"{name}: must be from {low:,} to {high:,}, and {text} came to {total:,}. Nothing changed.")
    if _MINUS_THEN_SUM.match(expression.text):
        tx.draft.steps.append(f"The minus covers only the first term. To take it all off: -({text.lstrip('-−')})")
    return total


def _single(tx: Transaction, dice: str) -> notation.Expression:
    expression = notation.parse(dice, sheet_values(tx))
    if expression.repeat > 1:
        raise Refusal(f"“{shorten(dice, 40)}” gives {expression.repeat} totals, and only one fits here.")
    return expression
