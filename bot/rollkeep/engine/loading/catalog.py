"""The expansions that this process runs, checked and indexed."""

import copy
import re
import secrets
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import is_dataclass
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from rollkeep.engine.loading.command_limits import MAX_ROOTS, check_commands
from rollkeep.engine.loading.toolkits import TOOLKIT_ROOTS
from rollkeep.engine.saved.documents import DocumentType
from rollkeep.model.cards import check_kinds
from rollkeep.model.commands import DECLARATION, Command, Step
from rollkeep.model.expansion import API_VERSION, Expansion
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables import Finder, Table, check_links, load_yaml, qualified

T = TypeVar("T")
SHARED_STEPS = "words."
"""How the names start of the built-in steps that play effects, which every expansion runs as its own."""


class LoadedExpansion:
    """An expansion, ready to run. Making one raises a Refusal if the expansion is unfit."""

    def __init__(self, expansion: Expansion, version: str = "") -> None:
        if expansion.api != API_VERSION:
            raise Refusal(f"it was written for API {expansion.api}, and this Rollkeep has API {API_VERSION}")
        if not re.fullmatch(r"[a-z][a-z0-9_-]{0,31}", expansion.name):
            raise Refusal(f"its name “{expansion.name}” must be up to 32 lower-case letters, digits, - or _")
        self.declared, self.name, self.title = expansion, expansion.name, expansion.title
        self.version = version
        """Only an expansion that a server has added has one."""
        declared = list(_declarations(expansion.commands))
        self.commands = _indexed(((item.path, item) for item in declared if isinstance(item, Command)), "command")
        steps = [item for item in declared if isinstance(item, Step)]
        self.steps = _indexed(((name, s) for s in steps for name in (s.name, *s.was)), "step")
        """Its steps and continuations, by every name that they have had."""
        self.tables = _indexed(((table.name, table) for table in _tables(expansion)), "table")
        self.settings = _indexed(((setting.name, setting) for setting in expansion.settings), "setting")
        self.state_type = _state_type(expansion)
        if stray := [name for name in self.settings if not name.startswith(f"{self.name}.")]:
            raise Refusal(f"the name of its setting {stray[0]} must start with “{self.name}.”")
        check_kinds(expansion.cards)
        check_commands(self.listed, self.describe)

    @property
    def listed(self) -> list[Command]:
        return [command for command in self.commands.values() if command.listed]

    @property
    def roots(self) -> set[str]:
        return {path.split()[0] for path in self.commands}

    def describe(self, group: str) -> str:
        return self.declared.groups.get(group, self.title)


class Catalog:
    def __init__(self, core: Expansion) -> None:
        self.id = secrets.token_hex(8)
        """New each time that the code is loaded."""
        self.core = LoadedExpansion(core)
        self.expansions: dict[str, LoadedExpansion] = {}
        self.failures: dict[str, str] = {}
        """The plugins that were left out, and why."""
        self._owners = dict.fromkeys(self.core.roots, self.core)
        self._shared_steps = {name: step for name, step in self.core.steps.items() if name.startswith(SHARED_STEPS)}

    def add(self, expansion: Expansion) -> None:
        loaded = LoadedExpansion(expansion)
        if self.expansion(loaded.name):
            raise Refusal(f"another expansion is already called {loaded.name}")
        if taken := loaded.roots & self._owners.keys():
            raise Refusal(f"/{min(taken)} already belongs to {self._owners[min(taken)].title}")
        if len(loaded.roots) > self.free_roots:
            raise Refusal(f"it would take a server past Discord's {MAX_ROOTS} top-level commands")
        self._put(loaded)

    def _put(self, loaded: LoadedExpansion) -> None:
        loaded.steps = loaded.steps | self._shared_steps
        self.expansions[loaded.name] = loaded
        self._owners = dict.fromkeys(loaded.roots, loaded) | self._owners

    @property
    def roots(self) -> Collection[str]:
        return self._owners.keys()

    @property
    def free_roots(self) -> int:
        """How many more top-level commands a server has room for, with all of these on."""
        return MAX_ROOTS - len(self._owners) + len(self.core.roots - TOOLKIT_ROOTS)

    def without(self, names: Collection[str]) -> "Catalog":
        """A server's own expansion keeps its name and its games, even if the host later installs one of that name."""
        if not any(name in self.expansions for name in names):
            return self
        rest = copy.copy(self)
        rest.expansions = {name: each for name, each in self.expansions.items() if name not in names}
        rest._owners = {root: owner for root, owner in self._owners.items() if owner.name not in names}
        return rest

    def including(self, added: Mapping[str, LoadedExpansion | str]) -> "Catalog":
        """With a server's own expansions, or for each why it cannot be loaded."""
        if not added:
            return self
        whole = copy.copy(self)
        whole.expansions, whole.failures = dict(self.expansions), dict(self.failures)
        for name, loaded in added.items():
            if isinstance(loaded, str):
                whole.failures[name] = loaded
            else:
                whole.failures.pop(name, None)
                whole._put(loaded)
        return whole

    def drop_broken_links(self) -> None:
        """Leave out the games whose tables lead nowhere. They may link to each other, so this comes after all load."""
        for expansion in list(self.expansions.values()):
            try:
                check_links(list(expansion.tables.values()), self.finder(self.expansions))
            except Refusal as error:
                self.failures[expansion.name] = str(error)
                del self.expansions[expansion.name]
                self._owners = {root: owner for root, owner in self._owners.items() if owner is not expansion}
                self.drop_broken_links()
                return

    def expansion(self, name: str) -> LoadedExpansion | None:
        return self.core if name == self.core.name else self.expansions.get(name)

    def command(self, path: str) -> tuple[LoadedExpansion, Command] | None:
        expansion = self._owners.get(path.partition(" ")[0])
        return (expansion, expansion.commands[path]) if expansion and path in expansion.commands else None

    def finder(self, names: Iterable[str]) -> Finder:
        """Finds the tables of these games."""
        expansions = {name: self.expansions[name] for name in names}
        return lambda table: (
            expansion.tables.get(table) if (expansion := expansions.get(table.partition("/")[0])) else None
        )


def _declarations(sources: Iterable[ModuleType | Callable[..., Any]]) -> Iterator[Command | Step]:
    for source in sources:
        if isinstance(source, ModuleType):
            declared = dict.fromkeys(f for f in vars(source).values() if callable(f) and hasattr(f, DECLARATION))
            yield from _declarations(f for f in declared if f.__module__ == source.__name__)
        elif hasattr(source, DECLARATION):
            yield getattr(source, DECLARATION)
        else:
            raise Refusal(f"{source!r} is neither a module, a @command, a @step nor a @continuation")


def _tables(expansion: Expansion) -> Iterator[Table]:
    if not isinstance(expansion.tables, Path):
        yield from (qualified(table, expansion.name) for table in expansion.tables or ())
        return
    if not expansion.tables.is_dir():
        raise Refusal(f"its tables folder {expansion.tables} does not exist")
    for path in table_files(expansion.tables):
        for table in load_yaml(path.read_text(encoding="utf-8-sig"), path.name):
            yield qualified(table, expansion.name)


def table_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.suffix in (".yaml", ".yml") and path.name[0] != ".")


def _state_type(expansion: Expansion) -> DocumentType[Any] | None:
    if expansion.state is None:
        return None
    if not is_dataclass(expansion.state):
        raise Refusal("its state must be a dataclass")
    document_type: DocumentType[Any] = DocumentType(f"state/{expansion.name}", expansion.state, expansion.upgrades)
    document_type.decode(document_type.blank)  # Fails now, and not in mid-game, if the state cannot be stored.
    return document_type


def _indexed(pairs: Iterable[tuple[str, T]], what: str) -> dict[str, T]:
    index: dict[str, T] = {}
    for name, item in pairs:
        if name in index:
            raise Refusal(f"it declares the {what} “{name}” twice")
        index[name] = item
    return index
