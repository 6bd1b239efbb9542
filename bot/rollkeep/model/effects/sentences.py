"""Cutting a card's words into sentences. Nothing is lost, so any run of them can be shown as it was typed."""

import re
from collections.abc import Iterator
from itertools import pairwise

DIVIDER = re.compile(r"(?:[-—_] {0,3}){4,}\.?")
OR = re.compile(r"\n[^\w\n]*or[^\w\n]*\n", re.IGNORECASE)
BULLET = re.compile(r"(?<!\s)\.?\s*\n\s*(?:•|- )\s*")
_BREAK = re.compile(
    r"(?:(?<=[.!?])|(?<=\.\)))\s+|(?<![,:;\s])[ \t]*\n\s*(?![a-z\s•]|- )|(?<=:)\s+(?=\d+(?:[-–]\d+|\+)?:)"
)
_ROLL = re.compile(r"\b(?:roll|test|check)s?\b", re.IGNORECASE)
_ROW = re.compile(r"(?<=[:,;])\s+(?=on an? \d|\d+(?:[-–]\d+|\+)[: ]|\d+:)|(?<=:)[ \t]*\n\s*(?=\d+ )", re.IGNORECASE)
_LIST = re.compile(r"\b(?:choose|either|if|when|whenever|may|or|otherwise|each|every|all)\b|:", re.IGNORECASE)
_OPENING = re.compile(r"(?:if|when|whenever|each|every|all|you may)\b", re.IGNORECASE)


def sentences(words: str) -> list[str]:
    """Each with what parts it from the next."""
    rows = _ROW.finditer(words, roll.end()) if (roll := _ROLL.search(words)) else ()
    edges = sorted({0, *(found.end() for found in (*_BREAK.finditer(words), *rows)), len(words)})
    texts: list[str] = []
    for text in (words[start:end] for start, end in pairwise(edges)):
        if texts and text.startswith(("•", "- ")) and BULLET.search(texts[-1]):
            texts[-1] += text
        else:
            texts.append(text)
    return [part for text in texts for part in _at_semicolons(text) if any(map(str.isalnum, part))]


def _at_semicolons(text: str) -> Iterator[str]:
    """One ends a sentence, unless it may part the options of a choice, or a condition may reach across it."""
    while (found := re.match(r"[^;]*;\s*", text)) and not _LIST.search(found[0]):
        rest = text[found.end() :]
        if _LIST.search(rest) and (not _OPENING.match(rest) or re.search(r";\s*or\b", rest, re.IGNORECASE)):
            break
        yield found[0]
        text = rest
    yield text
