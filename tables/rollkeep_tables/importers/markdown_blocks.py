"""A Markdown note as its blocks: tables, lists, headings, paragraphs and code, with Obsidian's names for them."""

import re
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TYPE_CHECKING, Literal

from rollkeep_tables.importers.origin import MAX_LINES, Line, Origin
from rollkeep_tables.tables.limits import check_count

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock

_FRONT_MATTER = r"\A\s*---\n\w[^\n:]*:.*\n(?:[^|\n].*\n){0,999}?---$"
_UNSHOWN = re.compile(rf"{_FRONT_MATTER}|^ *<!--(?s:.*?)(?:-->|\Z)|^%%(?s:.*?)(?:%%|\Z)", re.MULTILINE)
# Callouts are read as if they were not quoted. ">9" is a range.
_QUOTED = re.compile(r"^ {0,3}(?:>(?: |$|(?=[>|^])))+", re.MULTILINE)
# A name stands alone or ends a block, where "10 ^2" is a power.
_NAME = re.compile(r"(?:^|(?<=\|)|(?<=\s)(?!\^\d{1,5}\b))\^([\w-]+)[ |]*$")

Kind = Literal["table", "list", "heading", "paragraph", "fence", "code"]
_KINDS: dict[str, Kind] = {
    "table": "table",
    "bullet_list_open": "list",
    "ordered_list_open": "list",
    "heading_open": "heading",
    "paragraph_open": "paragraph",
    "fence": "fence",
    "code_block": "code",
}


@dataclass(slots=True)
class Block:
    """`lines` are as written, but for a heading's. `items` are a list's, without their bullets."""

    kind: Kind
    lines: list[Line]
    level: int = 0
    name: str = ""
    items: list[Line] = field(default_factory=list)


def _table(state: "StateBlock", start: int, end: int, silent: bool) -> bool:
    """Lines of bars. markdown-it's own rule wants a faultless rule under the header, and drops cells beyond it."""
    from markdown_it.rules_block import table

    def text(line: int) -> str:
        return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]

    if not (text(start).startswith("|") or table(state, start, end, True)):
        return False
    if not silent:
        state.line = next((line for line in range(start, end) if "|" not in text(line)), end)
        state.push("table", "", 0).map = [start, state.line]
    return True


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("zero", {"maxNesting": 100}).disable("inline")
    parser.enable(["code", "fence", "hr", "list", "heading", "lheading"])
    parser.block.ruler.before("code", "bars", _table, {"alt": ["paragraph"]})
    return parser


def blocks_of(text: str, origin: Origin) -> list[Block]:
    check_count(text.count("\n"), 2 * MAX_LINES, "lines", str(origin))
    text = _QUOTED.sub("", _UNSHOWN.sub(lambda match: "\n" * match[0].count("\n"), text))
    written = {line.where: line for line in origin.lines(text)}
    blocks: list[Block] = []
    items: list[Line] = []
    tokens, done = _parser().parse(text), 0
    for position, token in enumerate(tokens):
        if not token.map:
            continue
        (start, end), kind = token.map, _KINDS.get(token.type)
        if token.type == "inline" and token.level > 1:
            _add_item(items, Line(origin.at(start + 1), [token.content]), tokens[position - 2].type)
        if not kind or (start < done and kind not in ("table", "fence")):
            continue
        lines = [line for number in range(start, end) if (line := written.get(origin.at(number + 1)))]
        if start < done:  # A table or a fence in a list is taken out of its lines.
            lines, inside = [replace(line, cells=[*line.cells]) for line in lines], lines
            for line in inside:
                line.cells.clear()
        block, done = Block(kind, lines), max(done, end)
        if kind == "list":
            items = block.items
        elif kind == "heading" and len(lines) > 2:  # Not a heading of several lines, but a list above a rule.
            block.kind = "paragraph"
        elif kind == "heading" and lines:
            block.level = int(token.tag[1])
            block.lines = [Line(lines[0].where, [f"# {tokens[position + 1].content}"], lines[0].after_blank)]
        blocks += [block] if lines else []
    return _named(blocks)


def _add_item(items: list[Line], line: Line, after: str) -> None:
    if after == "list_item_open" or not items:
        items.append(line)
    else:
        items[-1].cells.append(line.text)


def _named(blocks: list[Block]) -> list[Block]:
    """Give each table and list the `^name` at its end or under it."""
    for above, block in zip([None, *blocks], blocks, strict=False):
        if block.kind == "table":
            block.name = _take_name(block.lines[-1])
        elif block.kind == "list":
            *others, last = [_take_name(item) for item in block.items] or [""]
            block.name = "" if any(others) else last  # Those name single entries.
            for line in block.lines:
                _take_name(line)
        elif block.kind == "paragraph":
            if above and above.kind in ("table", "list") and block.lines[0].text.startswith("^"):
                above.name = _take_name(block.lines[0]) or above.name
            _take_name(block.lines[-1])
        block.lines = [line for line in block.lines if line.text]
    return [block for block in blocks if block.lines]


def _take_name(line: Line) -> str:
    text = line.text
    if not (match := _NAME.search(text, max(len(text) - 1000, 0))):
        return ""
    line.cells[:] = [text[: match.start()].strip()]
    return match[1]
