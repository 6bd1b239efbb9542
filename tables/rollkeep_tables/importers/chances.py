"""Chances written into the lines of an unnumbered list: `50% Rain`, `Rain (50%)`, `Rain 1-3`."""

import re
from fractions import Fraction

from rollkeep_tables.importers.columns import are_ranges
from rollkeep_tables.importers.origin import Origin
from rollkeep_tables.tables.draft import Draft

_PERCENT = r"[0-9]{1,3}(?:\.[0-9]{1,4})? ?%"
_LEADING_PERCENT = re.compile(rf"^\(?({_PERCENT})\)?:? ")
_TRAILING_PERCENT = re.compile(rf" \(?({_PERCENT})\)?$")
_TRAILING_RANGE = re.compile(r" \(?([0-9]{1,4}(?: ?[-–—] ?[0-9]{1,4})?)\)?$")
_PARTING = " :,-–—"


def take_chances(draft: Draft, origin: Origin) -> None:
    """Use what every row has, if that is percentages that make a whole, or ranges that count up from 1."""
    for pattern in (_LEADING_PERCENT, _TRAILING_PERCENT, _TRAILING_RANGE):
        found = [match[1] for row in draft.rows if (match := pattern.search(row.name))]
        ranged = pattern is _TRAILING_RANGE
        if len(found) == len(draft.rows) and (are_ranges(found) if ranged else _make_a_whole(found)):
            for row, chance in zip(draft.rows, found, strict=True):
                row.name = pattern.sub("", row.name).strip(_PARTING)
                row.roll, row.weight = (chance, "") if ranged else ("", chance)
            origin.note(f"{draft.where}: the {'range' if ranged else 'percentage'} on each line is that row's chance.")
            return


def percent_total(weights: list[str]) -> Fraction | None:
    """The sum of the weights, if all of them are percentages."""
    if all(re.fullmatch(_PERCENT, weight) for weight in weights):
        return sum((Fraction(weight.rstrip(" %")) for weight in weights), Fraction())
    return None


def _make_a_whole(percentages: list[str]) -> bool:
    # Thirds are written as 33% each.
    return 99 <= (percent_total(percentages) or 0) <= 101
