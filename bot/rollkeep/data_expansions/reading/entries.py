"""A value in expansion.yaml, which knows its place and can be read as a number, a text or a mapping."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import TypeVar

from rollkeep.data_expansions.reading.faults import Findings
from rollkeep.model.effects.reading import MAX_LENGTH
from rollkeep.model.names import fold
from rollkeep.model.parsing import read_number, read_truth
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.text import clean, place, quote
from rollkeep_tables.tables.yaml_nodes import Node

T = TypeVar("T")


@dataclass(frozen=True)
class Entry:
    findings: Findings
    file: str
    key: str
    node: Node

    def __bool__(self) -> bool:
        """A key with nothing after it is as good as left out."""
        return bool(self.node.value)

    @property
    def where(self) -> str:
        return place(self.file, self.node.line)

    @property
    def is_text(self) -> bool:
        return isinstance(self.node.value, str)

    def fault(self, message: str) -> Refusal:
        return Refusal(f"{self.where}: {message}")

    def read(self, reader: Callable[["Entry"], T], default: T) -> T:
        """The default, if it is left out or has a fault."""
        with self.findings.noting(self.where):
            return reader(self) if self else default
        return default

    def keys(self, known: Collection[str], what: str) -> dict[str, "Entry"]:
        """An entry for every known key, in any case. Any other key is a fault."""
        found = {key: replace(self, key=key, node=Node("", self.node.line)) for key in known}
        for name, entry in self.named(len(known) + 50).items():
            if (key := fold(name)) in known:
                found[key] = entry
                continue
            near = get_close_matches(key[:50], list(known), n=1)
            advice = f"Did you mean `{near[0]}`?" if near else f"Use {', '.join(known)}, or check its indentation."
            self.findings.add(str(entry.fault(f"{quote(name)} is not a key of {what}. {advice}")))
        return found

    def named(self, most: int, longest: int = 1_000) -> dict[str, "Entry"]:
        """By the names that its author chose."""
        if not isinstance(value := self.node.value or {}, dict):
            found = quote(value) if isinstance(value, str) else "a list"
            raise self.fault(
                f"`{self.key}` takes indented `name: value` lines, with a space after each colon, not {found}."
            )
        self._check_count(len(value), most)
        entries: dict[str, Entry] = {}
        for name, node in value.items():
            entry = replace(self, key=name, node=node)
            if not 0 < len(name) <= longest:
                raise entry.fault(f"the name {quote(name)} must have 1 to {longest} characters. Reword it.")
            if (first := entries.setdefault(fold(name), entry)) is not entry:
                raise entry.fault(f"{quote(name)} is given twice, also on line {first.node.line}. Remove one.")
        return {entry.key: entry for entry in entries.values()}

    def each(self, reader: Callable[["Entry"], T], most: int, longest: int) -> dict[str, T]:
        """What is sound of a mapping."""
        found = {}
        entries: dict[str, Entry] = self.read(lambda whole: whole.named(most, longest), {})
        for name, entry in entries.items():
            with self.findings.noting(entry.where):
                found[name] = reader(entry)
        return found

    def items(self, most: int) -> list["Entry"]:
        """One value alone is a list of one."""
        nodes = self.node.value if isinstance(self.node.value, list) else [self.node] * bool(self)
        self._check_count(len(nodes), most)
        return [replace(self, node=node) for node in nodes]

    def text(self, longest: int = 100) -> str:
        if not isinstance(self.node.value, str):
            raise self.fault(
                f"`{self.key}` must be text. Put quotes around text that has a colon, or starts with [ or {{."
            )
        if len(text := clean(self.node.value)) > longest:
            raise self.fault(f"`{self.key}` has {len(text):,} characters, and the limit is {longest:,}. Shorten it.")
        return text

    def names(self, most: int, longest: int) -> Iterator[str]:
        """A list, or a text with commas."""
        names = self.text(most * longest).split(",") if self.is_text else [each.text() for each in self.items(most)]
        self._check_count(len(names), most)
        return (replace(self, node=Node(name, self.node.line)).text(longest) for name in names if name.strip())

    def number(self, low: int, high: int) -> int:
        return read_number(self.text(), f"`{self.key}`", low, high)

    def flag(self) -> bool:
        return read_truth(self.text(), f"`{self.key}`")

    def effect(self) -> str:
        if not (words := self.text(MAX_LENGTH)):
            advice = "Write what it does, or “Nothing.” Inside { }, put quotes around text that has a comma."
            raise self.fault(f"{quote(self.key)} has no effect. {advice}")
        self.findings.effects.append((self.where, words))
        return words

    def _check_count(self, count: int, most: int) -> None:
        if count > most:
            raise self.fault(f"`{self.key}` has {count:,} entries, and the limit is {most:,}. Use fewer.")


Keys = Mapping[str, Entry]
