"""Markdown tables, with the block names and links of Obsidian's Dice Roller."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from rollkeep_tables.importers.grid import MAX_WIDTH, add_line, has_chances, read_headed
from rollkeep_tables.importers.headings import apply_preamble, is_rangelike, is_title
from rollkeep_tables.importers.lists import read_list
from rollkeep_tables.importers.markup import from_markdown
from rollkeep_tables.importers.origin import Line, Origin
from rollkeep_tables.tables.draft import Draft
from rollkeep_tables.tables.limits import MAX_ROWS, MAX_TABLES, MAX_TEXT, check_count

_RULE_CELL = re.compile(r":?[-–—]+:?")
_BLOCK_NAME = re.compile(r"\^([\w-]+)")
# A bar inside a link or a code span, or after a backslash, does not end the cell.
_BAR = re.compile(r"(\\\||\[\[[^\[\]]{0,200}\]\]|`dice[^`]{0,300}`)|\|")
_CAPTION = re.compile(r"#{1,6} .*|\*\*[^*]+\*\*:?|__[^_]+__:?|Table ?[:–—-].*")
_FRONT_MATTER = re.compile(r"\A---\n(?:\w[^\n]*:[^\n]*\n(?:[ -] [^\n]*\n){0,99}){1,99}---\n")


@dataclass(slots=True)
class _PipeTable:
    caption: Line | None
    lines: list[Line] = field(default_factory=list)
    name: str = ""


def has_pipe_table(text: str) -> bool:
    return bool(re.search(r"^[> ]{0,9}\|.*\n[> ]{0,9}\||^[ :]{0,9}-{2,99}[ :]{0,9}\|[ :]{0,9}-", text, re.MULTILINE))


def read_markdown(text: str, origin: Origin) -> list[Draft]:
    text = _FRONT_MATTER.sub(lambda match: "\n" * match[0].count("\n"), text)
    lines = origin.lines(text)
    if not has_pipe_table(text):
        return read_list([replace(line, cells=[from_markdown(line.text)]) for line in lines], origin)
    tables = list(_pipe_tables(lines))
    check_count(len(tables), MAX_TABLES, "tables in the file", str(origin))
    check_count(sum(len(table.lines) - 1 for table in tables), MAX_ROWS, "rows in the file", str(origin))
    headed = [(table, lines) for table in tables if len(lines := _with_header(table.lines)) > 1]
    rolled = [bool(table.name) or has_chances(lines[0], lines[1:]) for table, lines in headed]
    drafts: list[Draft] = []
    for (table, lines), is_rolled in zip(headed, rolled, strict=True):
        if is_rolled or not any(rolled):
            drafts += _titled(read_headed(lines[0], lines[1:], origin), table)
        else:
            origin.note(f"{lines[0].where}: skipped this table, since others in the file have ranges and it has none.")
    return drafts


def _cells(text: str) -> list[str]:
    parted = _BAR.sub(lambda match: match[1] or "\0", text)
    return [cell.strip() for cell in parted.removeprefix("\0").removesuffix("\0").split("\0")]


def _plain_cells(text: str, where: str) -> list[str]:
    check_count(text.count("|"), MAX_WIDTH, "columns", where)
    check_count(len(text), 10 * MAX_TEXT, "characters on the line", where)
    return [from_markdown(cell) for cell in _cells(text)]


def _is_rule(text: str) -> bool:
    return 0 < text.count("|") <= MAX_WIDTH and all(map(_RULE_CELL.fullmatch, _cells(text.lstrip("> "))))


def _pipe_tables(lines: list[Line]) -> Iterator[_PipeTable]:
    table: _PipeTable | None = None
    caption: Line | None = None
    for position, line in enumerate(lines):
        text = line.text.lstrip("> ")
        if _is_rule(text):
            continue
        heads = "|" in text and any(_is_rule(below.text) for below in lines[position + 1 : position + 2])
        in_table = text.startswith("|") or (table is not None and "|" in text and not line.after_blank)
        if table and (heads or not in_table):
            table.name = name[1] if (name := _BLOCK_NAME.fullmatch(text)) else ""
            yield table
            table = None
        if heads or in_table:
            if table is None:
                table, caption = _PipeTable(caption), None
            cells = _plain_cells(text, line.where)
            if not add_line(table.lines, line.where, cells, after_blank=False) and heads:
                table.lines.append(Line(line.where, cells))
        elif _CAPTION.fullmatch(text) or (position == 0 and is_title(text)):
            title = re.sub(r"^Table ?[\d.]{0,6} ?[:–—-] ?", "", from_markdown(text.lstrip("# ")))
            caption = Line(line.where, [title])
    if table:
        yield table


def _with_header(lines: list[Line]) -> list[Line]:
    if lines and is_rangelike(lines[0].cells[0]):
        return [Line(lines[0].where, [""] * len(lines[0].cells)), *lines]
    return lines


def _titled(drafts: list[Draft], table: _PipeTable) -> list[Draft]:
    drafts[0].name = table.name
    if table.name and len(drafts[0].columns) == 1:
        drafts[0].title = drafts[0].columns[0]
    elif table.caption and len(drafts) == 1:
        apply_preamble(drafts[0], [table.caption])
    return drafts
