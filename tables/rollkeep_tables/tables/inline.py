"""Dice and links inside a row's text: `2d6 gold`, `[[d4*10]] feet`, `a [[colour]] dragon`."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rollkeep_tables.errors import Refusal
from rollkeep_tables.notation import Expression, parse
from rollkeep_tables.tables.limits import MAX_LINKS
from rollkeep_tables.tables.model import Row
from rollkeep_tables.tables.text import slug

_AMOUNT = r"(?:\d{1,4}[dwWкКдД]\d{1,9}|\d{1,3}(?:,\d{3}){1,2}|\d{1,9})"
# A spaced hyphen is punctuation ("1d6 - 2 are wounded"), so only an unspaced one subtracts.
_BARE_DICE = rf"(?<![\w/])(?<!\d[.,])\d{{1,4}}[dwWкКдД]\d{{1,9}}(?:(?: ?[+−×*x] ?|-){_AMOUNT}){{0,9}}(?!\w|[.,]\d)"
_PIECE = re.compile(rf"(?P<kept>\\?)(?:\[\[(?P<inside>[^\[\]]{{1,200}})\]\]|(?P<dice>{_BARE_DICE}))")
_BRACKETED = re.compile(r"\\?\[\[[^\[\]]{1,200}\]\]")
_DIE = re.compile(r"(?<![a-z])d[\d%f{]|(?<![^\W\d])[wкд][\d%]", re.IGNORECASE)
_OTHER_DIE = re.compile(r"\[\[( ?\d{0,4}[wкд]\d[^\[\]\"]{0,60})\]\]", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Link:
    """With a `column`, it gives only what the row has under that heading."""

    target: str
    column: str = ""

    def __str__(self) -> str:
        return f"[[{self.target} column:{self.column}]]" if self.column else f"[[{self.target}]]"


Piece = str | Link | Expression


def link_name(text: str) -> str:
    """A link as it is stored: `item` or `shurax/item`."""
    namespace, slash, name = text.rpartition("/")
    return slug(namespace) + slash + slug(name)


def repeated_link(name: str, times: int, column: str = "") -> str:
    """Text that rolls a table so many times. Past the limit it is one over, to be refused."""
    return ", ".join([str(Link(name, column))] * min(times, MAX_LINKS + 1))


def pieces(text: str) -> Iterator[Piece]:
    """The text split into plain parts, links and dice, in order."""
    end = 0
    for match in _PIECE.finditer(text):
        yield text[end : match.start()]
        yield _piece(match[0])
        end = match.end()
    yield text[end:]


@lru_cache(maxsize=1024)
def _piece(written: str) -> Piece:
    if written.startswith("\\"):
        return written[1:]
    if not written.startswith("[["):
        return parse(written.replace(",", ""))
    inside = written[2:-2]
    name, _, column = inside.partition(" column:")
    return dice_in(inside) or Link(link_name(name), slug(column))


def dice_in(text: str) -> Expression | None:
    """The text as one roll, if it is that and nothing more."""
    if not _DIE.search(text):
        return None
    try:
        expression = parse(text)
    except Refusal:
        return None
    return None if expression.comment or expression.repeat > 1 else expression


def inline_links(row: Row) -> list[str]:
    """The tables that a row's text and cells name, in the order in which they are rolled."""
    texts = (text for text in (row.name, *row.cells) if "[[" in text)
    found = (_piece(written) for text in texts for written in _BRACKETED.findall(text))
    return [piece.target for piece in found if isinstance(piece, Link)]


def split_at_links(text: str) -> Iterator[str | Link]:
    """The text as it is written, apart from its links."""
    end = 0
    for match in _BRACKETED.finditer(text):
        if isinstance(piece := _piece(match[0]), Link):
            yield from (text[end : match.start()], piece)
            end = match.end()
    yield text[end:]


def as_links(text: str, is_table: Callable[[str], bool]) -> str:
    """The text with `[[W6]]` written `[[^W6]]`, which is no die, where it names a table."""

    def replace(match: re.Match[str]) -> str:
        is_escaped = text[match.start() - 1 : match.start()] == "\\"
        return f"[[^{match[1]}]]" if not is_escaped and is_table(slug(match[1])) else match[0]

    return _OTHER_DIE.sub(replace, text)


def relink(text: str, rename: Callable[[str], str]) -> str:
    """The text with each link's target renamed."""

    def replace(match: re.Match[str]) -> str:
        piece = _piece(match[0])
        if isinstance(piece, Link) and (target := rename(piece.target)) != piece.target:
            return str(Link(target, piece.column))
        return match[0]

    return _BRACKETED.sub(replace, text) if "[[" in text else text


def as_words(options: Sequence[str], effect_column: int, texts: Sequence[str]) -> str:
    """A linked table's result, as it reads inside another row's text. Its effect is told apart."""
    words = (text for place, text in enumerate(texts, 1) if text and (place == 1 or place != effect_column))
    return " or ".join(options) or " ".join(words)


def in_a_row(words: Sequence[str]) -> str:
    """All the results of one link."""
    return ", ".join(words) if words else "(nothing left)"
