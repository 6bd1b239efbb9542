"""/odds."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, log10
from typing import Annotated, Any

from rollkeep.builtin.dice.roll import Dice
from rollkeep.builtin.dice.saved import saved_dice
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.dice.rolls import read_as
from rollkeep.model.blocks import Picture
from rollkeep.model.chances import chance, decimal, percent
from rollkeep.model.commands import command
from rollkeep.model.replies import Reply
from rollkeep.model.text import bold
from rollkeep.pictures.charts import odds_chart, success_chart
from rollkeep_tables import notation
from rollkeep_tables.errors import Refusal
from rollkeep_tables.odds import Odds, odds

MOST_TOTALS, MOST_DIGITS = 20_000, 6_000_000
"""Beyond either, `distribution` is left null."""


@dataclass(frozen=True)
class _Weighed:
    """What comes back from the worker, which is small however many totals there are."""

    lines: list[str]
    data: dict[str, Any]
    chart: Picture


@command("odds", costly=True)
def show_odds(
    ctx: CoreContext, dice: Dice, at_least: Annotated[int | None, "Give the chance of this total or more."] = None
) -> Reply:
    """Chart the exact odds of a roll."""
    expression, *others = notation.parse_line(saved_dice(ctx, dice) or dice, ctx.sheet_values)
    if others:
        raise Refusal(f"Odds are for one roll at a time. Ask for one, such as “{expression.text}”.")
    weighed = ctx.offload(_weigh, expression, at_least)
    return Reply(
        f"Odds of {expression.text}",
        *weighed.lines,
        f"These are for each one of the {expression.repeat} rolls." if expression.repeat > 1 else "",
        read_as(expression),
        f"“{expression.comment}” is taken as a comment." if expression.comment else "",
        weighed.chart,
        data=weighed.data,
    )


def _weigh(expression: notation.Expression, at_least: int | None) -> _Weighed:
    found = odds(expression)
    target = ceil(found.mean) if at_least is None else at_least
    reached = found.at_least(target)
    data = {
        "min": found.minimum,
        "max": found.maximum,
        "mean": str(found.mean),
        "distribution": _listed(found.distribution),
        "at_least": {"total": target, "chance": str(reached)},
        "cut_off": str(found.cut_off),
    }
    shares = {total: share.numerator / share.denominator for total, share in found.distribution.items()}
    caption = f"{target:,} or more: {_at_least(found, reached, percent(reached))}"
    lines = list(_lines(found, target, reached))
    if expression.compares and at_least is None:
        lines[0] = f"Success: {bold(chance(found.at_least(1)))}"
        return _Weighed(lines, data, success_chart(expression.text, shares, f"Success: {percent(found.at_least(1))}"))
    return _Weighed(lines, data, odds_chart(expression.text, shares, target, caption))


def _lines(found: Odds, target: int, reached: Fraction) -> Iterator[str]:
    mean = f"Mean {'' if found.exact_mean else 'about '}{decimal(found.mean)}"
    yield f"{mean} · {_range(found)} · at least {target:,}: {bold(_at_least(found, reached, chance(reached)))}"
    if found.cut_off:
        yield f"The longest chains of explosions are cut off. Together their chance is at most {_tiny(found.cut_off)}."


def _at_least(found: Odds, reached: Fraction, wording: str) -> str:
    """A total beyond the cut is not impossible."""
    return f"at most {_tiny(found.cut_off)}" if not reached and found.cut_off and found.maximum is None else wording


def _tiny(share: Fraction) -> str:
    if share >= Fraction(1, 10_000):
        return percent(share)
    return f"1 in 10^{int(log10(share.denominator) - log10(share.numerator))}"


def _range(found: Odds) -> str:
    if found.minimum is None:
        return "no lowest or highest total" if found.maximum is None else f"{found.maximum:,} or less"
    if found.maximum is None:
        return f"{found.minimum:,} or more"
    return f"always {found.minimum:,}" if found.minimum == found.maximum else f"{found.minimum:,} to {found.maximum:,}"


def _listed(distribution: Mapping[int, Fraction]) -> dict[str, str] | None:
    if len(distribution) > MOST_TOTALS:
        return None
    bits = sum(share.numerator.bit_length() + share.denominator.bit_length() for share in distribution.values())
    return None if bits * log10(2) > MOST_DIGITS else {str(total): str(share) for total, share in distribution.items()}
