"""What is left once the notation ends: a comment, or a mistake."""

import re

from rollkeep_tables.errors import Refusal
from rollkeep_tables.notation.cursor import Cursor, quote
from rollkeep_tables.notation.modifiers import read_modifiers
from rollkeep_tables.notation.terms import misplaced

_MARK = re.compile(r"\s*#|\s+!\s")
_WORD = re.compile(r"\s+(?=[^-+*/%^<>=≤≥≠!,(){}\[\]\d\s])(?!\.\d)")
_THOUSANDS = re.compile(r"(?<=[0-9]),(?=[0-9]{3}(?![0-9d]))")
_LOOKS_LIKE_NOTATION = re.compile(
    r"\b[0-9]*d(?:[0-9]+|%|f\b)|\b(?:adv|dis)(?:advantage|antage)?\b|[-+*/]\s*[0-9]+(?:d[0-9]+)?\b"
    r"|\b(?:[kdp][hl]|r[roa]|min?|max?|tl|i[re]) ?[0-9]+|\b[kprtfe][0-9]+"
    r"|\bc[sf][<>=]*[0-9]+|\b(?:keep|drop) (?:the )?(?:high|low)(?:est)?\b|\b(?:plus|minus) [0-9]+"
)


def read_comment(cursor: Cursor) -> str:
    mark = cursor.take(_MARK)
    if not mark:
        for written in read_modifiers(cursor):
            raise misplaced(cursor, written, cursor.start)
        if not cursor.take(_WORD):
            raise _leftover(cursor)
    if not (mark and "#" in mark[0]) and (found := _LOOKS_LIKE_NOTATION.search(cursor.text, cursor.at)):
        cursor.readings.append(f"{quote(cursor.typed[found.start() : found.end()])} is only part of the comment")
    return cursor.typed[cursor.at :].strip()


def _leftover(cursor: Cursor) -> Refusal:
    before, rest = cursor.typed[: cursor.at].rstrip(), cursor.typed[cursor.at :].strip()
    first = cursor.text[cursor.at :].lstrip()[0]
    if first in ")}]":
        return cursor.refusal(cursor.at, "This bracket was never opened", f"Write {quote(before + rest[1:])}")
    if first == "[":
        return cursor.refusal(cursor.at, "This label is never closed", f"Write {quote(f'{before} {rest}]')}")
    mend = f"{quote(f'{before} # {rest}')} if it is a comment"
    if _THOUSANDS.match(cursor.text, cursor.at):
        return cursor.refusal(cursor.at, "Numbers take no commas", f"Write {quote(_THOUSANDS.sub('', cursor.typed))}")
    if first == "(" and not cursor.text[cursor.at].isspace():
        mend = f"{quote(f'{before}*{rest}')} to multiply, or {mend}"
    elif first in "0123456789(,":
        mend = f"{quote(before + '+' + rest.lstrip(', '))} to add it, or {mend}"
    return cursor.refusal(cursor.at, "This is not dice notation", f"Write {mend}")
