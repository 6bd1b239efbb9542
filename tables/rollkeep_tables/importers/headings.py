"""What the words above a table say: its title, its die, and what each column holds."""

import re
from collections.abc import Sequence

from rollkeep_tables.importers.origin import Line
from rollkeep_tables.tables.draft import Draft
from rollkeep_tables.tables.ranges import MAX_KEY, is_date, read_spans
from rollkeep_tables.tables.text import clean, shorten

_DIE = r"\d{0,3}[dwкд](?:\d{1,9}|%|f)(?: ?[+-] ?(?:\d{0,3}[dwкд])?\d{1,4}){0,3}"
_ROLL = r"(?:dice|die|roll)(?: an?| on)?:? ?"
_DIE_IN_TITLE = re.compile(
    rf"[(\[](?:{_ROLL})?({_DIE})[)\]]|^(?:{_ROLL})?({_DIE})(?![\w%])|(?<!\w)(?:{_ROLL})?({_DIE}):?$", re.IGNORECASE
)
ROLL_WORDS = frozenset({"roll", "rolls", "range", "die", "dice", "die roll", "dice roll", "roll range", "total"})
INDEX_WORDS = frozenset({"#", "no", "nr", "number", "id", "index"})
WEIGHT_WORDS = frozenset({"weight", "weights", "wt", "weighting", "chance", "probability", "odds", "frequency", "%"})
LOW_WORDS = frozenset({"min", "low", "from", "start"})
HIGH_WORDS = frozenset({"max", "high", "to", "end"})
RESULT_WORDS = frozenset({"result", "results", "name", "text", "entry", "outcome", "item", "effect", "description"})
_DETAIL = re.compile(r"(exported|generated|created|updated|date|source|author|version)( on| at| by)?: ", re.IGNORECASE)
_TITLE_LENGTH = 80
_DESCRIPTION_LENGTH = 1_000


def word(heading: str) -> str:
    """A heading as it is looked up among the words above."""
    return clean(heading[:100]).casefold().removesuffix("(%)").removesuffix(" %").strip(" .:")


def split_die(text: str) -> tuple[str, str]:
    """The die that a title or heading names at its start, at its end or in brackets, and the other words."""
    text = clean(text)
    match = _DIE_IN_TITLE.search(text) if len(text) <= 2 * _TITLE_LENGTH else None
    if not match:
        return "", text
    die = (match[1] or match[2] or match[3]).lower().translate(str.maketrans("wкд", "ddd"))
    return die, clean(f"{text[: match.start()]} {text[match.end() :]}").strip(" :,-–—")


def is_roll_heading(cell: str) -> bool:
    return word(cell) in ROLL_WORDS | INDEX_WORDS or bool(split_die(cell)[0])


def is_rangelike(cell: str) -> bool:
    """Whether a cell is a range, or was meant as one: a date or a slip counts, so that it is refused by name."""
    if not 0 < len(cell) <= MAX_KEY or not re.search(r"\d", cell):
        return False
    if len(cell) > 30:
        return len(read_spans(cell)) > 1
    slip = re.fullmatch(r"\d[\d\W]*(?:[^\W\ddDwWкКдД][-+]?\d*)?|\d+ in \d+", cell)
    return bool(slip) or bool(read_spans(cell)) or is_date(cell)


def is_title(text: str) -> bool:
    """Whether the text is short, and not a sentence."""
    return len(text) <= _TITLE_LENGTH and (not text.endswith(".") or text.endswith("..."))


def apply_preamble(draft: Draft, lines: Sequence[Line]) -> None:
    """Take a title, a die and a description from the lines above a table."""
    titles: list[tuple[tuple[bool, bool, int], int, str]] = []
    texts: dict[int, str] = {}
    paragraph = 0
    for position, line in enumerate(lines):
        paragraph += line.after_blank
        written = clean(line.text.replace("\\n", " ")).strip("#*_= ")
        die, text = split_die(written) if is_title(written) else ("", written)
        draft.die = draft.die or die
        if word(text) in RESULT_WORDS | ROLL_WORDS or not re.search(r"\w", text):
            continue
        texts[position] = text
        if is_title(text) and not _DETAIL.match(text):
            # A line with the die is the surest title. One that ends in a colon may head a group of tables.
            titles.append(((bool(die), not text.endswith(":"), paragraph), -position, text))
    if titles:
        _, back, title = max(titles)
        draft.title = title.removesuffix(":")
        del texts[-back]
    draft.description = shorten(" ".join(texts.values()), _DESCRIPTION_LENGTH)
