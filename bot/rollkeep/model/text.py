"""Text with marks.

Every string is plain text, which each front end escapes. Styles and references are marks made of control
characters. Input is stripped of those, so nothing that a player types can style a reply or ping anyone.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from typing import NamedTuple

from rollkeep_tables.tables.text import shorten

_MARK = re.compile("\x02([a-z]+|/[a-z]+)(?: ([^\x02\x03]*))?\x03")
_UNSAFE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u202a-\u202e\u2063-\u2069\ufeff\ud800-\udfff]")


class Span(NamedTuple):
    text: str
    kind: str = "text"
    """One of "text", "small" (a line of small print), "quote" (starts a quoted line), "prompt" and "waiting"
    (start a line that holds only for now), "time" (Unix seconds), "link" (a message's server, channel
    and id), "channel" (its id and any name) and "ping" (a user's id and name)."""
    bold: bool = False
    struck: bool = False


def mark(kind: str, value: object) -> str:
    return f"\x02{kind} {value}\x03"


def bold(text: object) -> str:
    """Text to be shown in bold."""
    return f"\x02bold\x03{text}\x02/bold\x03"


def struck(text: object) -> str:
    """Text to be shown struck out."""
    return f"\x02struck\x03{text}\x02/struck\x03"


def quoted(text: str) -> str:
    """A line of a member's own words, set apart so that it cannot pass for one of ours."""
    return mark("quote", "") + text


def clean(text: str, *, multiline: bool = False) -> str:
    """A user's text without control characters, and on one line unless asked otherwise."""
    text = _UNSAFE.sub("", text)
    return "\n".join(text.splitlines()).strip() if multiline else " ".join(text.split())


def replace_marks(line: str, kind: str, replacement: Callable[[str], str]) -> str:
    if f"\x02{kind} " not in line:
        return line
    return _MARK.sub(lambda found: replacement(found[2]) if found[1] == kind else found[0], line)


def names_a_seat(line: str) -> bool:
    return "\x02seat " in line


def spans(line: str) -> Iterator[Span]:
    depth = {"bold": 0, "struck": 0}
    parts = [*_MARK.split(line), "", None]  # Text, then the next mark's kind and value, and so on.
    for index in range(0, len(parts), 3):
        text, kind, value = parts[index : index + 3]
        if text:
            yield Span(_UNSAFE.sub("", text), "text", depth["bold"] > 0, depth["struck"] > 0)
        if kind and (style := kind.removeprefix("/")) in depth:
            depth[style] += 1 if kind == style else -1
        elif kind:
            yield Span(value or "", kind, depth["bold"] > 0, depth["struck"] > 0)


def without_bold(line: str) -> str:
    return line.replace("\x02bold\x03", "").replace("\x02/bold\x03", "")


def unmarked(line: str) -> str:
    """The text alone, for places that take no styles, such as a button."""
    return line if line.isprintable() else "".join(span.text for span in spans(line) if span.kind == "text")


def clip(line: str, limit: int) -> str:
    """Shorten marked text, keeping every mark whole."""
    out, start = "", 0
    for found in _MARK.finditer(line + mark("end", "")):
        text = line[start : found.start()]
        if len(text) > limit:
            return out + shorten(text, max(limit, 1))
        out, start, limit = out + line[start : found.end()], found.end(), limit - len(text)
    return line


def listed(items: Iterable[object], last: str = "and") -> str:
    """Items as a sentence lists them: "Ann, Bo and Cy"."""
    *most, final = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def capitalized(text: str) -> str:
    """For the start of a sentence. Any other capitals stay."""
    return text[:1].upper() + text[1:]


def counted(count: int, noun: str, plural: str = "") -> str:
    """A number with its noun: "1 card", "2 cards"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def singular(plural: str) -> str:
    """Of a noun that its author wrote only in the plural. "Torches" or "Gas" would come out wrong, and so stay."""
    is_plain = plural.endswith("s") and not plural.endswith(("ss", "us", "is", "os", "hes", "xes", "ies", "oes", "ves"))
    return plural[:-1] if is_plain and plural[3:] else plural


def likeliest(typed: str, known: Iterable[str]) -> list[str]:
    """Up to three of the known names that hold what was typed, or else that are close to it."""
    names = {name.casefold(): name for name in known}
    close = [name for name in names if typed.casefold() in name][:3] or get_close_matches(typed.casefold(), names)
    return [names[name] for name in close]


def tally(names: Iterable[str]) -> str:
    """Names in their order, with copies counted: "Sword, Potion ×3"."""
    counts = Counter(names)
    separator = "; " if any("," in name for name in counts) else ", "
    return separator.join(f"{name} ×{count}" if count > 1 else name for name, count in counts.items())


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    """A sentence to add to a refusal: the likeliest of the known names, or all of a few."""
    names = {name.casefold(): name for name in known}
    if close := likeliest(typed, names.values()):
        return f" Did you mean {listed(close, 'or')}?"
    return f" Choose from {listed(names.values(), 'or')}." if 0 < len(names) <= 12 else ""
