"""A campaign's state: versioned JSON documents, decoded when first used and compared when the command ends."""

import json
from collections.abc import Callable, Collection, Iterator, Mapping, MutableMapping, Sequence
from typing import Any, Generic, TypeVar, get_origin

from pydantic import TypeAdapter

from rollkeep.engine.lazy import lazy
from rollkeep.engine.size_limits import check_document
from rollkeep.model.cards import Renamed
from rollkeep.model.effects.lasting import LastingEffects
from rollkeep.model.fights import Fight
from rollkeep.model.maps import Map
from rollkeep.model.open_questions import OpenQuestion
from rollkeep.model.party import Party, copy_party
from rollkeep.model.procedures import Procedure
from rollkeep.model.started import Decisions, Started
from rollkeep.model.turns import Turns
from rollkeep_storage.campaigns import Document
from rollkeep_tables.decks import Layout
from rollkeep_tables.errors import Refusal
from rollkeep_tables.symbols import SymbolDie

T = TypeVar("T")
Upgrade = Callable[[Any], Any]


class DocumentType(Generic[T]):
    """A kind of document: its type, and the upgrades that bring older versions up to it.

    A kind that guards its own bounds can give a `copy` function. It is then decoded just once in a command.
    """

    def __init__(
        self, name: str, kind: type[T], upgrades: Sequence[Upgrade] = (), copy: Callable[[T], T] | None = None
    ) -> None:
        self.copy = copy
        self.name = name
        self.prefix = f"{name}/"
        """How their names start, where a campaign has several of this kind."""
        self.version = len(upgrades) + 1
        self.fresh: Callable[[], T] = get_origin(kind) or kind
        self.empty = self.fresh()
        """To compare with, and never to change."""
        self._kind, self._upgrades = kind, upgrades

    @lazy
    def adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self._kind)

    @lazy
    def blank(self) -> Document:
        return self.encode(self.empty)

    def decode(self, document: Document, each_seat: Callable[[int], object] | None = None) -> T:
        if document.version > self.version:
            raise Refusal(f"A newer release saved this campaign's {self.name} data. Ask the bot's host to upgrade.")
        body = document.body
        for upgrade in self._upgrades[document.version - 1 :]:
            body = json.dumps(upgrade(json.loads(body)))
        value: T = self.adapter.validator.validate_json(body, context=each_seat)
        return value

    def encode(self, value: T) -> Document:
        return Document(self.version, self.adapter.serializer.to_json(value, warnings="error").decode())


PARTY = DocumentType("party", Party, copy=copy_party)
TURNS = DocumentType("turns", Turns)
QUESTIONS = DocumentType("choices", list[OpenQuestion], [list])  # `upgrades` has what changed in its second version.
PROCEDURES = DocumentType("procedures", list[Procedure])
STARTED = DocumentType("started", Started)
DECISIONS = DocumentType("decisions", Decisions)
DECK = DocumentType("deck", Layout)
RENAMED = DocumentType("renamed", list[Renamed])
MAPS = DocumentType("maps", dict[str, Map])
FIGHTS = DocumentType("fights", dict[str, Fight])
LASTING = DocumentType("lasting", LastingEffects)
APPLIED = DocumentType("applied", list[int])
"""The newest rolls on tables whose effects were applied, by event."""
SYMBOL_DICE = DocumentType("dice", dict[str, SymbolDie])
SETTINGS = DocumentType("settings", dict[str, bool | int | str])
NOTES = DocumentType("notes", dict[str, dict[int, str]])
"""One author's notes on each sheet, by the event that wrote them."""


class _Opened(Generic[T]):
    def __init__(self, kind: DocumentType[T], original: Document | None) -> None:
        self.kind, self.original = kind, original
        self.value = self._decoded()
        if kind.copy:
            self.before = kind.copy(self.value)

    @lazy
    def before(self) -> T:
        return self._decoded()

    def is_changed(self) -> bool:
        return self.value != self.before if self.kind.copy else self.change() is not None

    def change(self) -> Document | None:
        """The value as a document, if it has changed. An upgrade alone is no change."""
        kind = self.kind
        if kind.copy:
            return kind.encode(self.value) if self.value != self.before else None
        if self.original is None and self.value == kind.empty:
            return None
        document = kind.encode(self.value)
        return None if document == (self.original or kind.blank) or document == self._upgraded else document

    @lazy
    def _upgraded(self) -> Document:
        return self.kind.encode(self.before)

    def _decoded(self) -> T:
        return self.kind.decode(self.original) if self.original else self.kind.fresh()


class Documents:
    def __init__(self, load: Callable[[], Mapping[str, Document]]) -> None:
        self._load = load
        self._open: dict[str, _Opened[Any]] = {}
        self._restored: dict[str, Document | None] = {}
        self._names: dict[str, list[str]] = {}
        self.upgrade: Callable[[Callable[[str], Document | None]], dict[str, Document]] = lambda _: {}
        """Given a way to read the saved documents, those that differ once the campaign is up to date."""

    @lazy
    def stored(self) -> Mapping[str, Document]:
        return self._load()

    @lazy
    def upgraded(self) -> dict[str, Document]:
        return self.upgrade(self.saved)

    def saved(self, name: str) -> Document | None:
        """The document as it is stored, or as it was restored."""
        return self._restored[name] if name in self._restored else self.stored.get(name)

    def original(self, name: str) -> Document | None:
        """The document as this command found it."""
        return self.upgraded.get(name) or self.saved(name)

    def names(self, kind: DocumentType[T]) -> Sequence[str]:
        """The documents of a kind that has several, the oldest first, without its prefix."""
        if kind.prefix not in self._names:
            names = (name for name in dict.fromkeys((*self.stored, *self._restored)) if name.startswith(kind.prefix))
            self._names[kind.prefix] = [name.removeprefix(kind.prefix) for name in names if self.exists(name)]
        return self._names[kind.prefix]

    def exists(self, name: str) -> bool:
        return self._restored[name] is not None if name in self._restored else name in self.stored

    def open(self, kind: DocumentType[T], name: str = "") -> T:
        name = name or kind.name
        opened: _Opened[T] | None = self._open.get(name)
        if opened is None:
            opened = self._open[name] = _Opened(kind, self.original(name))
        return opened.value

    def replace(self, kind: DocumentType[T], value: T, name: str = "") -> None:
        self.open(kind, name)
        self._open[name or kind.name].value = value

    def before_change(self, kind: DocumentType[T]) -> T | None:
        """The value before this command, if it has changed it."""
        opened: _Opened[T] | None = self._open.get(kind.name)
        return opened.before if opened and opened.is_changed() else None

    def before_command(self, kind: DocumentType[T]) -> T | None:
        """As `before_change`, but a document that was restored has changed too."""
        if kind.name not in self._restored:
            return self.before_change(kind)
        stored = self.stored.get(kind.name)
        return kind.decode(stored) if stored else kind.fresh()

    def restore(self, name: str, document: Document | None) -> None:
        self._open.pop(name, None)
        self._restored[name] = document
        self._names.clear()
        if not name.startswith(DECK.prefix):
            vars(self).pop("upgraded", None)

    def is_used(self, name: str) -> bool:
        """Whether it is stored, or this command has put something in it."""
        return self.exists(name) or name in self.upgraded or (name in self._open and self._open[name].is_changed())

    def any_changed(self, ignoring: str) -> bool:
        return bool(self._restored) or any(name != ignoring and o.is_changed() for name, o in self._open.items())

    def unsaved(self, ignoring: Collection[str] = ()) -> dict[str, Document | None]:
        """What has changed so far, unchecked."""
        opened = ((name, opened.change()) for name, opened in self._open.items() if name not in ignoring)
        return self._restored | {name: document for name, document in opened if document}

    def changes(self) -> dict[str, Document | None]:
        changed = dict(self._restored)
        for name, opened in self._open.items():
            if document := opened.change():
                check_document(name, self.stored.get(name), document)
                if not opened.kind.copy:
                    opened.kind.decode(document)  # A value out of bounds is a bug, and must not be stored.
                changed[name] = document
        return {name: document for name, document in changed.items() if document != self.stored.get(name)}

    def with_upgrade(self, changed: Mapping[str, Document | None]) -> dict[str, Document | None]:
        """An upgrade alone is no change, but is stored, whole, with any."""
        own = {name: each for name, each in changed.items() if name not in self.upgraded or each != self.saved(name)}
        return {**self.upgraded, **own} if changed else {}


class DocumentGroup(MutableMapping[str, T]):
    """Values of one kind by name. Each is a document of its own, so a command pays only for those that it uses."""

    def __init__(self, documents: Documents, kind: DocumentType[T]) -> None:
        self._documents, self._kind = documents, kind

    def __contains__(self, name: object) -> bool:
        return self._documents.exists(f"{self._kind.prefix}{name}")

    def __getitem__(self, name: str) -> T:
        if name not in self:
            raise KeyError(name)
        return self._documents.open(self._kind, self._kind.prefix + name)

    def __setitem__(self, name: str, value: T) -> None:
        self._documents.restore(self._kind.prefix + name, self._kind.blank)
        self._documents.replace(self._kind, value, self._kind.prefix + name)

    def __delitem__(self, name: str) -> None:
        if name not in self:
            raise KeyError(name)
        self._documents.restore(self._kind.prefix + name, None)

    def __iter__(self) -> Iterator[str]:
        return iter(self._documents.names(self._kind))

    def __len__(self) -> int:
        return len(self._documents.names(self._kind))
