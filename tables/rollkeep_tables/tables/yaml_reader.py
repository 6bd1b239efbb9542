"""Reading the YAML format that docs/table-format.md describes."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from pathlib import PurePath
from typing import Any

from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.build import build
from rollkeep_tables.tables.draft import Draft, DraftRow, fault
from rollkeep_tables.tables.limits import MAX_NAME, MAX_ROWS, MAX_TABLES, check_count, check_size
from rollkeep_tables.tables.model import Table
from rollkeep_tables.tables.schema import ROW_KEYS, TABLE_KEYS
from rollkeep_tables.tables.text import clean, place, quote
from rollkeep_tables.tables.yaml_nodes import Node, read_documents

_WORDS = {"true": True, "false": False, "null": None, "": None}
_WHOLE = re.compile(r"-?(0|[1-9][0-9]{0,17})")
_DECIMAL = re.compile(r"-?(0|[1-9][0-9]{0,17})\.[0-9]{1,20}(e[-+][0-9]{1,2})?")


def load_yaml(text: str, filename: str = "") -> list[Table]:
    """The tables in a YAML file. One with no name or title is named after the file."""
    check_size(len(text.encode(errors="replace")), filename)
    drafts = yaml_drafts(text, filename)
    for draft in drafts:
        if not draft.name and not draft.title:
            draft.name = PurePath(filename).stem
    return build(drafts)


def yaml_drafts(text: str, filename: str) -> list[Draft]:
    filename = clean(filename)
    nodes: list[Node] = []
    for document in read_documents(text, filename):
        if isinstance(document.value, list):
            nodes += document.value
        elif document.value:
            nodes.append(document)
    if not nodes:
        raise Refusal(f"{filename or 'The text'} has no table. A table needs a `name` and `rows`.")
    return drafts_of(nodes, filename)


def drafts_of(nodes: list[Node], filename: str) -> list[Draft]:
    check_count(len(nodes), MAX_TABLES, "tables in the file", place(filename, nodes[-1].line))
    reader = _Reader(filename)
    return [reader.table(node) for node in nodes]


def _plain_value(text: str) -> Any:
    """What an unquoted scalar means under `data`. Only JSON's spellings count, so `no` and `010` stay text."""
    if text in _WORDS:
        return _WORDS[text]
    if _WHOLE.fullmatch(text):
        return int(text)
    return float(text) if _DECIMAL.fullmatch(text) else text


def _data(node: Node) -> Any:
    if isinstance(node.value, dict):
        return {key: _data(child) for key, child in node.value.items()}
    if isinstance(node.value, list):
        return [_data(child) for child in node.value]
    return _plain_value(clean(node.value)) if node.plain else clean(node.value)


class _Reader:
    def __init__(self, filename: str) -> None:
        self._filename = filename
        self._rows = 0

    def table(self, node: Node) -> Draft:
        keys = self._keys(node, TABLE_KEYS, "a table")
        draft = Draft(self._where(node))
        for key, child in keys.items():
            if key in ("lookup", "unique"):
                setattr(draft, key, self._flag(child, key))
            elif key == "columns":
                draft.columns = self._texts(child, key)
            elif key == "faces":
                draft.faces = {name: self._face(face) for name, face in self._mapping(child, "`faces`").items()}
            elif key == "rows":
                draft.rows = self._all_rows(child)
            else:
                setattr(draft, key, self._text(child, key))
        if "/" in draft.name or len(draft.name) > MAX_NAME:
            raise self._fault(keys["name"], f"the name {quote(draft.name)} has a / or is over {MAX_NAME} characters.")
        return draft

    def _all_rows(self, node: Node) -> list[DraftRow]:
        if isinstance(node.value, str):
            raise self._fault(node, "`rows` must be a list, or a mapping from ranges to results.")
        self._rows += len(node.value)
        check_count(self._rows, MAX_ROWS, "rows in the file", self._where(node))
        if isinstance(node.value, list):
            return [self._row(child, "") for child in node.value]
        return [self._row(child, roll) for roll, child in node.value.items()]

    def _row(self, node: Node, roll: str) -> DraftRow:
        row = DraftRow(self._where(node), roll=roll)
        if not isinstance(node.value, dict):
            row.name = self._text(node, "name")
            return row
        for key, child in self._keys(node, ROW_KEYS, "a row").items():
            if key in ("cells", "links"):
                setattr(row, key, self._texts(child, key))
            elif key == "choose":
                row.choose = self._texts(child, key) if isinstance(child.value, list) else self._flag(child, key)
            elif key == "reroll":
                row.reroll = self._flag(child, key)
            elif key == "data":
                row.data = {name: _data(value) for name, value in self._mapping(child, "`data`").items()}
            elif key == "roll" and roll:
                raise self._fault(child, f"the row {quote(roll)} already has its range. Remove `roll`.")
            else:
                setattr(row, key, self._text(child, key))
        return row

    def _where(self, node: Node) -> str:
        return place(self._filename, node.line)

    def _fault(self, node: Node, message: str) -> Refusal:
        return fault(self._where(node), message)

    def _mapping(self, node: Node, what: str) -> dict[str, Node]:
        if not isinstance(node.value, dict):
            found = quote(node.value) if isinstance(node.value, str) else "a list"
            raise self._fault(node, f"{what} must be written as `key: value` lines, not {found}.")
        return node.value

    def _keys(self, node: Node, known: Collection[str], what: str) -> dict[str, Node]:
        keys = self._mapping(node, what)
        for key, child in keys.items():
            if key not in known:
                near = get_close_matches(key[:50].lower(), list(known), n=1)
                advice = f"Use {', '.join(known)}, or put quotes around text that has a colon or a comma."
                advice = f"Did you mean `{near[0]}`?" if near else advice
                raise self._fault(child, f"{quote(key)} is not a key of {what}. {advice}")
        return keys

    def _text(self, node: Node, key: str) -> str:
        if not isinstance(node.value, str):
            raise self._fault(node, f"`{key}` must be text. Put quotes around text that starts with [ or {{.")
        return clean(node.value)

    def _texts(self, node: Node, key: str) -> list[str]:
        return [self._text(child, key) for child in (node.value if isinstance(node.value, list) else [node])]

    def _flag(self, node: Node, key: str) -> bool:
        text = self._text(node, key)
        if text.lower() not in ("true", "false"):
            raise self._fault(node, f"`{key}` must be true or false, not {quote(text)}.")
        return text.lower() == "true"

    def _face(self, node: Node) -> int:
        text = self._text(node, "faces")
        if not _WHOLE.fullmatch(text):
            raise self._fault(node, f"a face is worth a whole number, as in `hex: 1`, not {quote(text)}.")
        return int(text)
