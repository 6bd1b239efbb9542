"""What `rollkeep check` does: table files, expansions and plugins, loaded as the bot would load them."""

import importlib
import sys
import tomllib
import traceback
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from importlib.metadata import EntryPoint
from itertools import chain
from pathlib import Path

from rollkeep.builtin import CORE
from rollkeep.builtin.tables.browse import size_of
from rollkeep.cli.label_check import long_labels
from rollkeep.cli.state_check import check_state
from rollkeep.data_expansions import build, describe, in_folder, read_path
from rollkeep.data_expansions.folders import without_clash
from rollkeep.data_expansions.reading.files import is_expansion
from rollkeep.data_expansions.reading.tables import place_of_link
from rollkeep.engine.loading import plugins
from rollkeep.engine.loading.catalog import Catalog, LoadedExpansion, table_files
from rollkeep.model.expansion import Expansion
from rollkeep.model.text import clean, counted
from rollkeep.testing.uploads import check_stands_alone, try_at_random
from rollkeep_tables.errors import Refusal
from rollkeep_tables.importers import import_tables
from rollkeep_tables.tables import Table, check_links
from rollkeep_tables.tables.limits import MAX_BYTES


@dataclass
class Verdict:
    path: Path
    ok: bool = True
    lines: list[str] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    sources: list[Path] = field(default_factory=list)
    """The files in which its links are written."""


def check_paths(paths: Sequence[Path], expansions: Path) -> list[Verdict]:
    """A verdict on each path. Links may lead to the other paths, and to the installed expansions."""
    catalog, verdicts = Catalog(CORE), [Verdict(path) for path in dict.fromkeys(paths)]
    for verdict in verdicts:
        with _judging(verdict):
            if _is_plugin(verdict.path):
                _add_plugins(verdict, catalog)
                verdict.lines += long_labels(verdict.path)
            elif is_expansion(verdict.path):
                _add_files(verdict, catalog)
            else:
                _read_tables(verdict)
    for _, load in chain(plugins.installed(), in_folder(expansions, catalog.core.roots)):
        with suppress(Exception, SystemExit):  # One that is being checked, or is broken, stays out.
            catalog.add(load())
    _check_links(verdicts, catalog)
    return verdicts


@contextmanager
def _judging(verdict: Verdict) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        verdict.ok, verdict.tables = False, []
        verdict.lines = clean(_cause(error, verdict.path), multiline=True).splitlines()


def _cause(error: BaseException, path: Path) -> str:
    """A plugin's own error is placed at its last line in that plugin."""
    if isinstance(error, Refusal):
        return str(error)
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if Path(frame.filename).is_relative_to(path.resolve())]
    if isinstance(error, OSError) and not own:
        return f"Cannot read {error.filename or path}: {error.strerror}."
    where = f"{own[-1].filename}, line {own[-1].lineno}: " if own else ""
    return f"{where}{type(error).__name__}: {error}"


def _read_tables(verdict: Verdict) -> None:
    with verdict.path.open("rb") as file:
        imported = import_tables(file.read(MAX_BYTES + 1), str(verdict.path))
    verdict.tables, verdict.sources = imported.tables, [verdict.path]
    verdict.lines = [*(f"{table.name}: {size_of(table)}" for table in imported.tables), *imported.notes]


def _is_plugin(path: Path) -> bool:
    if not path.is_dir():
        return path.suffix == ".py"
    return any((path / name).is_file() for name in ("pyproject.toml", "__init__.py"))


def _add_files(verdict: Verdict, catalog: Catalog) -> None:
    files, name = read_path(verdict.path)
    verdict.lines, expansion = describe(files, name), build(files, name)
    catalog.add(without_clash(expansion, catalog.core.roots))
    loaded = catalog.expansions[expansion.name]
    verdict.tables += loaded.tables.values()
    verdict.lines += _as_an_upload(loaded, catalog)
    verdict.sources += filter(Path.is_file, (verdict.path / path for path in files if files[path]))


def _as_an_upload(loaded: LoadedExpansion, catalog: Catalog) -> list[str]:
    """What /expansions add would go on to say. The host's own folders may do more than an upload may."""
    host_only = "Only the host can install it."
    if loaded.name in catalog.core.roots:
        return [f"/{loaded.name} is a built-in command, so it gets no commands of its own. {host_only}"]
    try:
        check_stands_alone(loaded)
    except Refusal:
        return [f"It links to tables that are not its own. {host_only}"]
    return try_at_random(loaded.declared)


def _add_plugins(verdict: Verdict, catalog: Catalog) -> None:
    for expansion in _expansions(verdict.path.resolve()):
        catalog.add(expansion)
        if expansion.state:
            check_state(expansion.state)
        loaded = catalog.expansions[expansion.name]
        verdict.tables += loaded.tables.values()
        verdict.sources += table_files(expansion.tables) if isinstance(expansion.tables, Path) else []
        sizes = f"{counted(len(loaded.listed), 'command')}, {counted(len(loaded.tables), 'table')}"
        verdict.lines.append(f"{loaded.name} ({loaded.title}): {sizes}")


def _expansions(path: Path) -> Iterator[Expansion]:
    if path.suffix == ".py" and not path.is_dir():
        yield plugins.expansion_of(_import(path))
    elif (path / "pyproject.toml").is_file():
        yield from _of_project(path)
    else:
        yield plugins.expansion_of(_import(path / "__init__.py"))


def _of_project(folder: Path) -> Iterator[Expansion]:
    project = tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8-sig")).get("project", {})
    entries = project.get("entry-points", {}).get(plugins.GROUP)
    if not entries:
        raise Refusal(
            f'pyproject.toml names no plugin. Add name = "module" under [project.entry-points.{plugins.GROUP}].'
        )
    for name, value in entries.items():
        entry = EntryPoint(name, value, plugins.GROUP)
        with _importing([folder, folder / "src"], entry.module):
            yield plugins.expansion_of(entry.load())


def _import(file: Path) -> object:
    """Import a file by its full name, so that the imports within its package work."""
    file.stat()
    root, names = file.parent, [] if file.stem == "__init__" else [file.stem]
    while (root / "__init__.py").is_file():
        root, names = root.parent, [root.name, *names]
    with _importing([root], ".".join(names)):
        module = importlib.import_module(".".join(names))
    if Path(module.__file__ or "").resolve() != file:
        raise Refusal(f"Python already has a module called {module.__name__}. Give the plugin another name.")
    return module


@contextmanager
def _importing(folders: Iterable[Path], module: str) -> Iterator[None]:
    """Look in these folders first. The package is forgotten afterwards, since another path may have its name."""
    search, package = list(sys.path), module.partition(".")[0]
    is_new = package not in sys.modules
    sys.path[:0] = map(str, folders)
    importlib.invalidate_caches()
    try:
        yield
    finally:
        sys.path[:] = search
        for name in [name for name in sys.modules if is_new and name.partition(".")[0] == package]:
            del sys.modules[name]


def _check_links(verdicts: Sequence[Verdict], catalog: Catalog) -> None:
    given = {table.name: table for verdict in verdicts for table in verdict.tables}
    in_expansions = catalog.finder(catalog.expansions)
    for verdict in verdicts:
        with _judging(verdict):
            try:
                check_links(verdict.tables, lambda name: given.get(name) or in_expansions(name))
            except Refusal as mistake:
                raise Refusal(f"{_place_of_link(str(mistake), verdict)}: {mistake}") from None


def _place_of_link(mistake: str, verdict: Verdict) -> str:
    return place_of_link(mistake, {str(source): source.read_bytes() for source in verdict.sources}) or str(verdict.path)
