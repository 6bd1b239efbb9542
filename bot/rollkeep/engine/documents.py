"""A campaign's state: versioned JSON documents, decoded when first used and compared when the command ends."""

import json
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar, cast, get_origin

from pydantic import TypeAdapter

from rollkeep.engine.lazy import lazy
from rollkeep.model.choices import Choice
from rollkeep.model.party import Party
from rollkeep.model.turns import Turns
from rollkeep_storage.campaigns import Document
from rollkeep_tables.decks import Layout
from rollkeep_tables.errors import Refusal
from rollkeep_tables.symbols import SymbolDie

T = TypeVar("T")
Upgrade = Callable[[Any], Any]


class Shape(Generic[T]):
    """A kind of document: its type, and the upgrades that bring older versions up to it."""

    def __init__(self, name: str, kind: type[T], upgrades: Sequence[Upgrade] = ()) -> None:
        self.name = name
        self.version = len(upgrades) + 1
        self.adapter = TypeAdapter(kind)
        self.fresh: Callable[[], T] = get_origin(kind) or kind
        self._upgrades = upgrades

    def decode(self, document: Document) -> T:
        if document.version > self.version:
            raise Refusal(f"A newer release saved this campaign's {self.name} data. Ask the bot's host to upgrade.")
        body = document.body
        for upgrade in self._upgrades[document.version - 1 :]:
            body = json.dumps(upgrade(json.loads(body)))
        return self.adapter.validate_json(body)

    def encode(self, value: T) -> Document:
        return Document(self.version, self.adapter.dump_json(value, warnings="error").decode())


PARTY = Shape("party", Party)
TURNS = Shape("turns", Turns)
CHOICES = Shape("choices", list[Choice])
DECKS = Shape("decks", dict[str, Layout])
SYMBOL_DICE = Shape("dice", dict[str, SymbolDie])
SETTINGS = Shape("settings", dict[str, bool | int | str])
NOTES = Shape("notes", dict[str, dict[int, str]])
"""One author's notes on each sheet, by the event that wrote them."""


class Documents:
    def __init__(self, load: Callable[[], dict[str, Document]]) -> None:
        self._load = load
        self._open: dict[str, tuple[Shape[Any], Any, Document]] = {}
        self._restored: dict[str, Document | None] = {}

    @lazy
    def stored(self) -> dict[str, Document]:
        return self._load()

    def open(self, shape: Shape[T], name: str = "") -> T:
        name = name or shape.name
        if name not in self._open:
            document = self._restored[name] if name in self._restored else self.stored.get(name)
            value = shape.decode(document) if document else shape.fresh()
            # Encoded afresh, so that an upgrade alone does not count as a change.
            self._open[name] = (shape, value, shape.encode(value))
        return cast(T, self._open[name][1])

    def replace(self, shape: Shape[T], value: T) -> None:
        self.open(shape)
        self._open[shape.name] = (shape, value, self._open[shape.name][2])

    def as_opened(self, shape: Shape[T]) -> T | None:
        """The value before this command changed it, or None if it has not."""
        if shape.name not in self._open:
            return None
        _, value, original = self._open[shape.name]
        return None if shape.encode(value) == original else shape.decode(original)

    def restore(self, name: str, document: Document | None) -> None:
        self._open.pop(name, None)
        self._restored[name] = document

    def changes(self) -> dict[str, Document | None]:
        changed = dict(self._restored)
        for name, (shape, value, original) in self._open.items():
            if (document := shape.encode(value)) != original:
                shape.decode(document)  # A value out of bounds is a bug, and must not be stored.
                changed[name] = document
        return changed
