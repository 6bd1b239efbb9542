"""Other tools' markup as plain text, with their dice and table links in our spelling."""

import html
import re
from functools import cache
from typing import TYPE_CHECKING

from rollkeep_tables.importers.obsidian import ROLL, Note, read_link
from rollkeep_tables.tables.inline import dice_in, repeated_link
from rollkeep_tables.tables.limits import MAX_TEXT, check_count
from rollkeep_tables.tables.text import slug

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

_BREAK = re.compile(r"</?(?:br|p|div|li|ul|ol|tr|td|th|h\d|hr)\b[^<>]{0,500}>", re.IGNORECASE)
_TAG = re.compile(r"</?(?:a|b|i|u|s|em|strong|span|sup|sub|img|font|code|table|thead|tbody|section)\b[^<>]{0,500}>")
_BRACKETS = re.compile(r"\[\[([^\[\]]{1,200})\]\](?:\{([^{}]{0,200})\})?")
_TIMES = re.compile(r"(?<=[\w)])\*(?=[d(]?\d)")
_SPACED_TARGET = re.compile(r"\]\(([^()<>]{1,500})\)")  # Obsidian allows spaces in one.
_MARKS = "\\`*_~["
_ENRICHER = re.compile(r"[@&]\w{1,30}\[([^\[\]]{0,300})\](?:\{([^{}]{0,300})\})?")
_ROLL20_TABLE = re.compile(r"\[\[ ?(\d{1,2})t\[([^\[\]]{1,200})\] ?\]\]")


def _dice_or(text: str, otherwise: str) -> str:
    return f"[[{text.strip()}]]" if dice_in(text.strip()) else otherwise


def from_html(text: str) -> str:
    return html.unescape(_TAG.sub("", _BREAK.sub(" ", text)))


def _obsidian(state: "StateInline", silent: bool) -> bool:
    """What Markdown itself would misread: a link to a note, and the star of 1d6*10."""
    match = _BRACKETS.match(state.src, state.pos, state.posMax) or _TIMES.match(state.src, state.pos)
    if match and not silent:
        state.pending += "*" if match[0] == "*" else _dice_or(match[1], match[1].rpartition("|")[2])
    state.pos = match.end() if match else state.pos
    return bool(match)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("zero", {"maxNesting": 3})
    parser.enable(["escape", "backticks", "emphasis", "strikethrough", "link", "image"])
    parser.inline.ruler.before("emphasis", "obsidian", _obsidian)
    return parser


def from_markdown(text: str, note: Note, where: str = "") -> str:
    """Links to notes become their words. Dice Roller's rolls stay rolls, if `where` is a row."""
    if marks := sum(map(text.count, _MARKS)):
        note.origin.room.marks.spend(marks)
        check_count(len(text), 10 * MAX_TEXT, "characters on the line", where or "A heading")
        text = _words(_parser().parseInline(_SPACED_TARGET.sub(r"](<\1>)", text)), note, where)
    return from_html(text).strip()


def _words(tokens: list["Token"], note: Note, where: str) -> str:
    def of(token: "Token") -> str:
        if token.type != "code_inline":
            return token.content if token.children is None else _words(token.children, note, where)
        roll = ROLL.fullmatch(token.content)
        if roll and (link := read_link(roll[1])):
            return note.rolled(link, where) if where else ""
        return _dice_or(roll[1].partition("|")[0].rstrip("\\"), roll[1].strip()) if roll else token.content

    return "".join(map(of, tokens))


def from_foundry(text: str) -> str:
    """Links to documents become their labels. Inline rolls stay rolls."""
    text = _ENRICHER.sub(lambda match: match[2] or match[1], from_html(text))
    return _BRACKETS.sub(_foundry_roll, text).strip()


def _foundry_roll(match: re.Match[str]) -> str:
    inside = re.sub(r"^/\w+ ?", "", match[1])
    return _dice_or(inside.partition("#")[0], match[2] or inside)


def from_roll20(text: str) -> str:
    # TableExport writes [ as <%%91%%>, so that chat does not roll what it prints.
    text = re.sub(r"<%%(\d{1,3})%%>", lambda match: chr(int(match[1])), text)
    return _ROLL20_TABLE.sub(lambda match: repeated_link(slug(match[2]), int(match[1])), from_html(text))
