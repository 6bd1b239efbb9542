"""The names of Obsidian's tables. A block name such as `^main` belongs to its note, so a table's name has both."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePosixPath
from urllib.parse import unquote

from rollkeep_tables.errors import Refusal
from rollkeep_tables.importers.markdown_blocks import Block
from rollkeep_tables.importers.origin import Origin
from rollkeep_tables.tables.draft import Draft, DraftRow
from rollkeep_tables.tables.inline import repeated_link
from rollkeep_tables.tables.limits import MAX_DIE_KINDS, MAX_LINKS, MAX_NAME, check_count
from rollkeep_tables.tables.table_die import die_totals, spelled
from rollkeep_tables.tables.text import quote, slug

ROLL = re.compile(r"dice(?:-mod|\+|-)?:([^`]{1,300})")
_LINK = re.compile(r"([^\[\]]*?)d? ?(?:\[\[([^\[\]]+)\]\]|\[[^\[\]]*\]\(<?([^|]+?)>?\))(?:\\?\|(.*))?")
_DISPLAY = re.compile(r"(no)?(dice|render|form|avg|none|parens?)")
_SIGNS = str.maketrans({"+": " plus ", "-": " minus ", "*": " times ", "/": " over "})
_DEEPEST = 10
_ENDING = re.compile(r"\.(md|markdown|txt|text)$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class TableLink:
    """A roll on a table. `path` is its note as written, or "" for this one. `flags` is what follows a bar."""

    count: str
    path: str
    block: str
    flags: str


def read_link(roll: str) -> TableLink | None:
    """The link in a roll written `[[Note#^name]]` or `[](Note.md#^name)`."""
    match = _LINK.fullmatch(roll.strip())
    if not match:
        return None
    target = match[2].partition("|")[0].rstrip("\\") if match[2] else unquote(match[3])
    path, *blocks = re.split(r"[#^]", target)
    return TableLink(match[1].strip(), _ENDING.sub("", path.strip()), blocks[-1] if blocks else "", match[4] or "")


def _stem(path: str) -> str:
    # Discord writes the spaces in an uploaded file's name as underscores.
    return slug(_ENDING.sub("", re.split(r"[/\\]", path)[-1]).replace("_", " "))


class Note:
    def __init__(self, blocks: Sequence[Block], origin: Origin) -> None:
        self.origin = origin
        self._repeats: dict[str, tuple[str, Draft]] = {}
        self.name = self._name_of(PurePosixPath(origin.filename).name) if origin.zipped else _own_name(blocks, origin)

    def table_name(self, block: str, path: str = "") -> str:
        note, block = self._name_of(path) if path else self.name, slug(block)
        return slug(f"{note[: max(MAX_NAME - len(block) - 1, 0)]} {block}")

    def rolled(self, link: TableLink, where: str) -> str:
        """The link in our spelling. With dice for its count, it leads to a table that has a row for each total."""
        flags = (flag.strip() for flag in re.split(r"\\?\|", link.flags))
        column = slug(asked := next((flag for flag in flags if flag and not _DISPLAY.fullmatch(flag)), ""))
        if asked == "xy" or "=" in asked:  # Any one cell, or a roll with other dice.
            self.origin.note(f"{self.origin}: a link asks for {quote(asked)}, but here it is a plain roll of a row.")
            column = ""
        target, count = self.table_name(link.block, link.path), link.count or "1"
        if count.isdecimal():
            return repeated_link(target, int(count), column)
        name = "-".join(filter(None, (target, column, "x", slug(count.translate(_SIGNS)))))
        if name not in self._repeats:
            check_count(len(self._repeats), MAX_DIE_KINDS, "links with dice for their count", where)
            totals: Sequence[int] = ()
            with suppress(Refusal):
                totals = die_totals(spelled(count))
            if not totals or totals[0] < 0 or totals[-1] > MAX_LINKS or len(name) > MAX_NAME:
                self.origin.note(f"{where}: I cannot roll {target} {quote(count)} times, so the row asks you to.")
                return f"(roll {count} times on {target})"
            rows = [DraftRow(where, str(n), name=repeated_link(target, n, column) or "nothing") for n in totals]
            self._repeats[name] = target, Draft(where, name, f"Rolls on {target}", die=count, rows=rows)
        return f"[[{name}]]"

    def repeats(self, drafts: Sequence[Draft]) -> list[Draft]:
        """The tables that `rolled` made for these. A row that repeats its own table says so instead."""
        used: dict[str, Draft] = {}
        for name, (target, repeat) in self._repeats.items():
            for draft in drafts:
                for row in draft.rows:
                    texts = [row.name, *row.cells]
                    if draft.name == target:
                        words = f"Roll [[{repeat.die}]] more on this table"
                        row.name, *row.cells = (text.replace(f"[[{name}]]", words) for text in texts)
                    elif any(f"[[{name}]]" in text for text in texts):
                        used[name] = repeat
        return list(used.values())

    def _name_of(self, path: str) -> str:
        """The note beside this one if the path fits it, or else the one nearest the top of the zip."""
        names = _zipped_names(self.origin.zipped)
        wanted = _ENDING.sub("", path).lstrip("./").casefold()
        beside = f"/{PurePosixPath(self.origin.filename).parent / wanted}".casefold()
        return names.get(beside) or names.get(wanted) or names.get(wanted.rpartition("/")[2]) or _stem(path)


@lru_cache(maxsize=1)
def _zipped_names(paths: tuple[str, ...]) -> dict[str, str]:
    """Notes of a zip that share a name get their folder's too. Each is listed by /whole/path and its ends."""
    notes = [PurePosixPath(_ENDING.sub("", path)) for path in paths if _ENDING.search(path)]
    copies = Counter(_stem(note.name) for note in notes)
    names: dict[str, str] = {}
    for note in sorted(notes, key=lambda note: len(note.parts)):
        if copies[_stem(note.name)] > 1:
            ends = ("/".join(note.parts[-count:]) for count in range(1, _DEEPEST))
            for end in (f"/{note}", *ends):
                names.setdefault(end.casefold(), _stem(f"{note.parent.name} {note.name}"))
    return names


def _own_name(blocks: Sequence[Block], origin: Origin) -> str:
    """The file's name. If the note was renamed or pasted, its links to its own tables tell its real one."""
    names_here = {slug(block.name) for block in blocks if block.name}
    fits: dict[str, bool] = {}
    for block in blocks:
        # Nearly every note has a ^main, and a table's link to its own name is to another note's.
        elsewhere = {"main", slug(block.name)} if block.kind in ("table", "list") else set()
        for link in filter(None, (read_link(roll) for line in block.lines for roll in ROLL.findall(line.text))):
            is_here = slug(link.block) in names_here and slug(link.block) not in elsewhere
            fits[_stem(link.path)] = fits.get(_stem(link.path), True) and is_here
    stem, heading = _stem(origin.filename), next((_stem(each.lines[0].text) for each in blocks if each.level == 1), "")
    if stem in fits or "" in fits:
        return stem
    if heading in fits:
        return heading
    if len(names := [name for name, is_own in fits.items() if is_own]) == 1:
        origin.note(f"Links to the note {quote(names[0])} all fit tables in this file, so it was taken for that note.")
        return names[0]
    return stem
