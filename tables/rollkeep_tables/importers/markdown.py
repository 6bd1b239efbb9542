"""The tables and lists of a Markdown note."""

import re
from collections import Counter
from dataclasses import replace

from rollkeep_tables.importers.captioned import Captioned, read_captioned
from rollkeep_tables.importers.entries import entries_of, is_numbered
from rollkeep_tables.importers.grid import MAX_WIDTH, add_line
from rollkeep_tables.importers.headings import is_title, split_die
from rollkeep_tables.importers.lists import BULLET, read_list
from rollkeep_tables.importers.markdown_blocks import Block, blocks_of
from rollkeep_tables.importers.markup import from_markdown
from rollkeep_tables.importers.obsidian import Note
from rollkeep_tables.importers.origin import Line, Origin
from rollkeep_tables.tables.draft import Draft, DraftRow
from rollkeep_tables.tables.limits import MAX_NAME, MAX_TEXT, check_count
from rollkeep_tables.tables.text import slug

# A bar inside a link or a roll, or after a backslash, does not end the cell.
_BAR = re.compile(r"(\\\||\[\[[^\[\]]{0,200}\]\]|`dice[^`]{0,300}`)|\|")
_PROGRAM = re.compile(r"[`~]{3,} *(?!md|markdown|te?xt|plain|ad-)\w")
_CAPTION = re.compile(r"\*\*[^*]+\*\*:?|__[^_]+__:?|Table ?[:–—-].*")


def has_pipe_table(text: str) -> bool:
    return bool(re.search(r"^[> ]{0,9}\|.*\n[> ]{0,9}\||^[ :]{0,9}-{2,99}[ :]{0,9}\|[ :]{0,9}-", text, re.MULTILINE))


def read_markdown(text: str, origin: Origin) -> list[Draft]:
    blocks = _without_code(blocks_of(text, origin), origin)
    note = Note(blocks, origin)
    lists = [_named_list(block, note) for block in blocks if block.kind == "list" and block.name]
    tables = _tables(blocks, note)
    if tables or lists:
        drafts = read_captioned(tables, origin, only_rolled=bool(lists or origin.zipped)) + lists
    else:
        drafts = _lists(blocks, note, origin)
    _name_subheadings(drafts, blocks, note)
    return drafts + note.repeats(drafts)


def _without_code(blocks: list[Block], origin: Origin) -> list[Block]:
    """People also fence or indent a table to keep its columns straight. That is read where a note has no other."""
    code = [block for block in blocks if block.kind in ("fence", "code")]
    if not any(block.kind == "table" or block.name for block in blocks):
        for block in code:
            _take_table(block)
    if any(block.kind not in ("fence", "code") for block in code):
        blocks = [block for block in blocks if block.kind != "paragraph" or is_title(block.lines[0].text)]
    if (skipped := [block for block in code if block.kind in ("fence", "code")]) and not origin.zipped:
        origin.note(f"{skipped[0].lines[0].where}: skipped this code block{' and the others' * (len(skipped) > 1)}.")
    return [block for block in blocks if block.kind not in ("fence", "code")]


def _take_table(code: Block) -> None:
    lines = [line for line in code.lines if not line.text.startswith(("```", "~~~"))]
    entries = entries_of([(line.where, line.text) for line in lines])
    if not lines or _PROGRAM.match(code.lines[0].text):
        return
    if has_pipe_table("\n".join(line.text for line in lines)):
        code.kind, code.lines = "table", [line for line in lines if "|" in line.text]
    elif all(BULLET.match(line.text) for line in lines) or is_numbered([*filter(None, entries)], len(lines)):
        code.kind, code.lines = "list", lines


def _lists(blocks: list[Block], note: Note, origin: Origin) -> list[Draft]:
    lines = [line for block in blocks for line in block.lines]
    # Most notes of a vault are prose, so there a list counts only under a heading that names a die.
    if origin.zipped and not any(split_die(_title(block.lines[0], note))[0] for block in blocks if block.level):
        return []
    drafts = read_list([replace(line, cells=[from_markdown(line.text, note, line.where)]) for line in lines], origin)
    return [draft for draft in drafts if draft.die or not origin.zipped]


def _named_list(block: Block, note: Note) -> Draft:
    """Its items are equally likely, whatever their text starts with."""
    rows = [DraftRow(item.where, name=from_markdown(item.text, note, item.where)) for item in block.items]
    name, alias = _names(block.name, note)
    return Draft(block.lines[0].where, name=name, alias=alias, rows=[row for row in rows if row.name])


def _tables(blocks: list[Block], note: Note) -> list[Captioned]:
    tables: list[Captioned] = []
    caption: Line | None = None
    table: Captioned | None = None
    for block in blocks:
        if block.kind != "table":
            table = None
            for line in block.lines:
                if block.level or _CAPTION.fullmatch(line.text) or (line is blocks[0].lines[0] and is_title(line.text)):
                    caption = Line(line.where, [_title(line, note)])
            continue
        rows = [Line(line.where, _cells(line)) for line in block.lines]
        for line, below in zip(rows, [*rows[1:], None], strict=True):
            if _is_rule(line):
                continue
            # Rows after a blank line carry on the table above, unless they have a header of their own.
            heads = below is not None and _is_rule(below)
            if table is None or heads:
                table, caption = Captioned(caption), None
                tables.append(table)
            cells = [from_markdown(cell, note, line.where) for cell in line.cells]
            if not add_line(table.lines, line.where, cells, after_blank=False) and heads:
                table.lines.append(Line(line.where, cells))
        if table and block.name:
            table.name, table.alias = _names(block.name, note)
    return [table for table in tables if len(table.lines) > 1]


def _title(line: Line, note: Note) -> str:
    return re.sub(r"^Table ?[\d.]{0,6} ?[:–—-] ?", "", from_markdown(line.text.lstrip("# "), note))


def _cells(line: Line) -> list[str]:
    check_count(line.text.count("|"), MAX_WIDTH, "columns", line.where)
    check_count(len(line.text), 10 * MAX_TEXT, "characters on the line", line.where)
    parted = _BAR.sub(lambda match: match[1] or "\0", line.text)
    return [cell.strip() for cell in parted.removeprefix("\0").removesuffix("\0").split("\0")]


def _is_rule(line: Line) -> bool:
    return all(cell.strip(":") and not cell.strip(":-–—") for cell in line.cells)


def _names(block: str, note: Note) -> tuple[str, str]:
    name = note.table_name(block)
    return name, slug(block) if name.endswith(f"-{slug(block)}") else ""


def _name_subheadings(drafts: list[Draft], blocks: list[Block], note: Note) -> None:
    """Notes made from one template share subheadings. So the heading above goes before a sole or repeated one."""
    under: dict[str, list[Block]] = {}
    path: list[Block] = []
    for block in blocks:
        path = [*(each for each in path if each.level < block.level), block] if block.level else path
        under |= dict.fromkeys((line.where for line in block.lines), path)
    copies = Counter(slug(draft.title) for draft in drafts)
    for draft in drafts:
        own, path = slug(draft.title), under.get(draft.rows[0].where, []) if draft.rows else []
        if draft.name or not (path and path[-1].level > 1 and (len(drafts) == 1 or copies[own] > 1)):
            continue
        *above, heading = (split_die(_title(each.lines[0], note))[1] for each in path)
        parent = slug(above[0 if len(drafts) == 1 else -1] if above else note.name)
        # With none above, a heading that begins with a word of the file's name is the note's own title.
        is_own_title = f"-{parent}-" in f"-{own}-" or (not above and own.split("-")[0] in parent.split("-"))
        if own and own == slug(heading) and parent and not is_own_title:
            draft.name = slug(f"{parent[: MAX_NAME // 2]} {own}")
            draft.alias = own if draft.name.endswith(f"-{own}") else ""
