"""Reading what a member typed as a number, a yes or the answer to a form."""

import re

from rollkeep.model.names import fold
from rollkeep.model.replies import Field
from rollkeep.model.text import clean
from rollkeep_tables.blank import is_blank
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.ranges import is_date
from rollkeep_tables.tables.text import shorten

LARGEST, MAX_FIELD, MAX_LINE = 1_000_000_000, 4_000, 100
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
DASH = re.compile(r"[-–—−]+|n/a|none", re.IGNORECASE)
"""What a card prints where it has no such number."""
_VARYING = re.compile(
    r"""[*?★∞] | \b[0-9]*[xyzn]\b | \bx[0-9] | \b(var|varies|variable|special)\b | \b[0-9]*d[0-9]  # X, 2X, 1d6
    | [0-9]\s*[-–+/×]\s*\w | [0-9][+%]$  # 1-3, 6-Strength, 3+
    | \w\W+[^\W\d]{2} | [^\W\d]{2}\W+\w  # 2 per Hero""",
    re.IGNORECASE | re.VERBOSE,
)


def read_number(typed: object, name: str, low: int | None = None, high: int | None = None) -> int:
    text = str(typed).strip().replace("−", "-")
    low, high = -LARGEST if low is None else low, LARGEST if high is None else high
    if not text:
        raise Refusal(f"{name} is empty. It takes a whole number.")
    if not re.fullmatch(r"[-+]?[0-9]+", text):
        raise Refusal(f"{name} must be a whole number, not “{shorten(text, 40)}”.")
    if len(text) > 20 or not low <= int(text) <= high:
        raise Refusal(f"{name} must be from {low:,} to {high:,}, not {shorten(text, 20)}.")
    return int(text)


def read_truth(typed: object, name: str) -> bool:
    truth = _TRUTHS.get(str(typed).strip().casefold())
    if truth is None:
        raise Refusal(f"{name} must be true or false, not “{shorten(str(typed), 40)}”.")
    return truth


def read_choice(typed: object, name: str, choices: tuple[str, ...]) -> str:
    for choice in choices:
        if fold(choice) == fold(str(typed).strip()):
            return choice
    raise Refusal(f"{name} must be one of: {', '.join(choices)}. “{shorten(str(typed), 40)}” is not.")


def read_text(text: str, name: str, length: int) -> str:
    if is_blank(text):
        raise Refusal(f"{name} cannot be empty.")
    if len(text) > length:
        raise Refusal(f"{name} takes at most {length:,} characters, and that has {len(text):,}. Shorten it.")
    return text


def _varies(text: str) -> bool:
    """A date is a spreadsheet's doing, but "2/4" may be the card's own."""
    return bool(_VARYING.search(text)) and (text.count("/") == 1 or not is_date(text))


def read_field(field: Field, typed: str) -> int | str | None:
    text = clean(typed, multiline=field.multiline)
    if is_blank(text) and not field.required:
        return None
    if field.choices:
        return read_choice(text, field.label, field.choices)
    if not field.is_number:
        return read_text(text, field.label, MAX_FIELD if field.multiline else MAX_LINE)
    if field.varies and (DASH.fullmatch(text) or _varies(text[:MAX_LINE])):
        return read_text(text, field.label, MAX_LINE)
    if field.varies and text and not re.fullmatch(r"[-+−]?[0-9]+", text):
        raise Refusal(f"{field.label} must be a whole number, not “{shorten(text, 40)}”. If it varies, write X.")
    return read_number(text, field.label, field.low, field.high)
