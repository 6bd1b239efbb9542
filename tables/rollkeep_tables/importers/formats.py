"""Telling a file's format, and reading it with the reader for that."""

import re
from collections.abc import Callable
from itertools import pairwise

from rollkeep_tables.errors import Refusal
from rollkeep_tables.importers.archive import is_zip, names_in
from rollkeep_tables.importers.decoding import decode
from rollkeep_tables.importers.delimited import looks_delimited, read_delimited
from rollkeep_tables.importers.entries import entry_of
from rollkeep_tables.importers.foreign import refuse_other_data, refuse_perchance
from rollkeep_tables.importers.foundry import read_foundry
from rollkeep_tables.importers.lists import BULLET, read_list
from rollkeep_tables.importers.markdown import has_pipe_table, read_markdown
from rollkeep_tables.importers.origin import Origin, sample
from rollkeep_tables.importers.roll20 import COMMAND, read_roll20
from rollkeep_tables.importers.webpage import TABLE_TAG, read_webpage
from rollkeep_tables.importers.workbook import read_workbook
from rollkeep_tables.tables.draft import Draft
from rollkeep_tables.tables.ranges import read_spans
from rollkeep_tables.tables.yaml_reader import yaml_drafts

_ENDING = re.compile(r"\.(ya?ml|json|db|csv|tsv|tab|xls[xm]?|ods|x?html?|zip|md|markdown|txt|text)$", re.IGNORECASE)
_ROWS_KEY = re.compile(r"""^[ -]{0,20}(?:[\[{](?:.{0,500}[{,])? ?)?["']?rows["']? ?:""", re.MULTILINE)
_TAG_START = re.compile(r"\s*<[!?a-zA-Z]")
_FENCE = re.compile(r"^ {0,9}```", re.MULTILINE)
_JSON_START = re.compile(r'\s*(?:\[\s*)?\{\s*"')


def split_name(filename: str) -> tuple[str, str]:
    """A file's name without its folders, and its ending if that is one of a known format."""
    name = re.split(r"[/\\]", filename)[-1]
    return (name[: match.start()], match[1].lower()) if (match := _ENDING.search(name)) else (name, "")


def is_folder(data: bytes, origin: Origin) -> bool:
    """Whether this is a zip of files, and not a workbook."""
    return is_zip(data) and not {"[Content_Types].xml", "content.xml"} & set(names_in(data, origin))


def read_file(data: bytes, ending: str, origin: Origin) -> tuple[str, list[Draft]]:
    """The file's format, and the tables written in it."""
    if is_zip(data):
        return "ods" if "content.xml" in names_in(data, origin) else "xlsx", read_workbook(data, origin)
    text = decode(data, origin)
    kind = _format(text, ending)
    if kind in ("list", "csv") or (kind == "markdown" and not origin.zipped and "```" not in text):
        refuse_perchance(text, origin)
    try:
        return kind, _READERS[kind](text, origin)
    except Refusal:
        if kind in ("yaml", "foundry"):
            refuse_other_data(text, origin)
        raise


_READERS: dict[str, Callable[[str, Origin], list[Draft]]] = {
    "yaml": lambda text, origin: yaml_drafts(text, origin.filename),
    "csv": read_delimited,
    "markdown": read_markdown,
    "html": read_webpage,
    "foundry": read_foundry,
    "roll20": read_roll20,
    "list": lambda text, origin: read_list(origin.lines(text), origin),
}


def _format(text: str, ending: str) -> str:
    if ending in ("yaml", "yml"):
        return "yaml"
    if ending in ("json", "db") or _JSON_START.match(text):
        return "yaml" if '"rows"' in text and '"results"' not in text else "foundry"
    if ending in ("csv", "tsv", "tab"):
        return "csv"
    if "htm" in ending or (_TAG_START.match(text) and TABLE_TAG.search(text) and not has_pipe_table(text)):
        return "html"
    if COMMAND.search(text):
        return "roll20"
    if _ROWS_KEY.search(text) and ending not in ("md", "markdown"):
        return "yaml"
    if has_pipe_table(text):
        return "markdown"
    if TABLE_TAG.search(text) and "</tr>" in text:
        return "html"
    if looks_delimited(text) and not _looks_listed(text):
        return "csv"
    return "markdown" if ending in ("md", "markdown") or _FENCE.search(text) else "list"


def _looks_listed(text: str) -> bool:
    """Whether most lines start with a bullet, or with a number and then words rather than a separator."""
    lines = [line.strip() for line in sample(text)]
    # Word puts a tab after "1.", and the comma of "1,2 Rain" above "3,4 Sun" is inside the range.
    entries = [entry for line in lines if (entry := entry_of("", line)) and entry.parts]
    if len(entries) > 1 and any("," in entry.roll for entry in entries):
        spans = sorted((span.low or 0, span.high or 0) for entry in entries for span in read_spans(entry.roll))
        if 2 * len(entries) > len(lines) and all(high + 1 == low for (_, high), (low, _) in pairwise(spans)):
            return True  # Read as lists of numbers, they leave no gap and do not overlap.
    in_order = sum("," in earlier.roll and later.follows(earlier) for earlier, later in pairwise(entries))
    first_cells = (re.split(r"[\t;,|]", re.sub(r"[.)]\t(?!.*\t)", ". ", line))[0] for line in lines)
    numbered = sum(bool((entry := entry_of("", cell)) and entry.parts) for cell in first_cells)
    return 2 * (numbered + in_order + sum(bool(BULLET.match(line)) for line in lines)) >= len(lines)
