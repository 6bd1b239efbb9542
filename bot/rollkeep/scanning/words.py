"""Which of the lines on a card are its name, and which its text."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

SURE, CLEAR = 0.8, 0.97
LONGEST_NAME, LONGEST_TEXT = 40, 600
UNREAD = "□"
"""Stands in a card's text for what a person has yet to read off its photo."""
_CREDIT = re.compile(r"©|™|\billus\b|\billustrat(ed|ion|or)\b|\bart(ist)?(:| by)|all rights", re.IGNORECASE)


class Line(NamedTuple):
    """Its place and size are shares of the card's height."""

    text: str
    confidence: float
    left: float
    middle: float
    width: float
    height: float

    @property
    def is_sure(self) -> bool:
        return self.confidence >= SURE and bool(self.text)

    @property
    def has_words(self) -> bool:
        return sum(map(str.isalpha, self.text)) > 1


@dataclass(frozen=True)
class Words:
    """What was read on a card. It is a draft, and its numbers are least to be trusted."""

    name: str = ""
    text: str = ""
    labels: Sequence[str] = ()
    """The short lines that stand apart from the text, such as "Monster" or "Cost 3"."""
    confidence: float = 0
    """In its name."""

    @property
    def is_clear(self) -> bool:
        return self.confidence >= CLEAR

    @property
    def numbers(self) -> Counter[str]:
        return Counter(re.findall(r"\d+", " ".join([self.name, self.text, *self.labels])))


def words_of(lines: Sequence[Line]) -> Words:
    rows = _rows([line for line in lines if not _CREDIT.search(line.text)])
    title = _title(rows)
    blocks = _blocks([row for row in rows if row is not title and row.has_words])
    prose = [block for block in blocks if _is_prose(block)]
    labels = [row.text for row in rows if row.is_sure and row is not title and not any(row in block for block in prose)]
    text = "\n".join(" ".join(row.text if row.is_sure else UNREAD for row in block) for block in prose)
    text = text if len(text) <= LONGEST_TEXT else f"{text[:LONGEST_TEXT].rpartition(' ')[0]} {UNREAD}"
    text = text.replace("  ", f" {UNREAD} ")  # The model leaves a gap for a symbol.
    text = re.sub(f"{UNREAD}( {UNREAD})+", UNREAD, text)
    if title and title.is_sure:
        return Words(title.text.replace(UNREAD, "").strip(" .,:;·•-_|"), text, labels, title.confidence)
    return Words("", text, labels)


def _rows(lines: Sequence[Line]) -> list[Line]:
    """From the top. The pieces of a line that a symbol has split are joined again."""
    rows: list[Line] = []
    for line in sorted(lines, key=lambda each: each.left):
        for index, row in enumerate(rows):
            gap, height = line.left - row.left - row.width, min(row.height, line.height)
            if (
                abs(row.middle - line.middle) < 0.4 * height
                and gap < 1.2 * height
                and row.has_words
                and (line.has_words or row.middle > 0.2)
            ):
                between = f" {UNREAD} " if gap > 0.6 * height else " "
                confidence = min(row.confidence, line.confidence)
                rows[index] = row._replace(
                    text=row.text + between + line.text, confidence=confidence, width=line.left + line.width - row.left
                )
                break
        else:
            rows.append(line)
    return sorted(rows, key=lambda row: row.middle)


def _title(rows: Sequence[Line]) -> Line | None:
    """A name is large, short and no sentence. It is mostly at the top, and else stands apart from the text."""
    alone = [block[0] for block in _blocks([row for row in rows if row.has_words]) if _is_a_heading(block)]
    usual = median(row.height for row in rows) if rows else 0
    alone = [row for row in alone if row.middle < 0.85 or row.height > 1.2 * usual or len(rows) == 1]  # No footer.
    likely = [
        row
        for row in rows
        if row.has_words and len(row.text) <= LONGEST_NAME and not row.text[0].islower()
        if row.middle < 0.2 or (row in alone and not row.text.endswith("."))
    ]
    return max(likely, key=lambda row: row.height * (1.5 if row.middle < 0.2 else 1.2 - row.middle / 2), default=None)


def _is_a_heading(block: Sequence[Line]) -> bool:
    return len(block) == 1 or block[0].height > 1.15 * max(row.height for row in block[1:])


def _blocks(rows: Sequence[Line]) -> list[list[Line]]:
    blocks: list[list[Line]] = []
    for row in rows:
        if blocks and row.middle - (above := blocks[-1][-1]).middle < 0.75 * (row.height + above.height):
            blocks[-1].append(row)
        else:
            blocks.append([row])
    return blocks


def _is_prose(block: Sequence[Line]) -> bool:
    sure = " ".join(row.text for row in block if row.is_sure)
    return len(sure.split()) > 3 or sure.endswith((".", "!", "。"))
