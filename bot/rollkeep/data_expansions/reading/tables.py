"""An expansion's tables: which files hold them, and whether their links lead anywhere."""

import re
from collections import Counter
from collections.abc import Mapping

from rollkeep.data_expansions.reading.entries import Entry
from rollkeep.data_expansions.reading.faults import Findings
from rollkeep.data_expansions.reading.files import SCHEMA
from rollkeep.model.names import fold
from rollkeep_tables.errors import Refusal
from rollkeep_tables.importers import import_tables
from rollkeep_tables.importers.decoding import decode
from rollkeep_tables.importers.formats import split_name
from rollkeep_tables.importers.origin import Origin
from rollkeep_tables.tables import Result, Row, Table, load_yaml, qualified
from rollkeep_tables.tables.build import build
from rollkeep_tables.tables.limits import MAX_NAME, MAX_ROWS, MAX_TABLES, check_count, check_size
from rollkeep_tables.tables.links import Links
from rollkeep_tables.tables.text import place, quote
from rollkeep_tables.tables.yaml_reader import drafts_of

_FOR_PEOPLE = re.compile(r"read ?me|licen[cs]e|changelog|credits|rules|notes", re.IGNORECASE)
_PROSE = ("md", "markdown", "txt", "text", "htm", "html", "xhtml", "json")
_YAML = ("yaml", "yml")


class Tables:
    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self.found: dict[str, Table] = {}
        self._sources: dict[str, str] = {}

    def read_written(self, entry: Entry) -> None:
        """Those in expansion.yaml itself, by name."""
        entries = entry.named(MAX_TABLES, MAX_NAME)
        drafts = drafts_of([each.node for each in entries.values()], entry.file)
        for name, draft in zip(entries, drafts, strict=True):
            draft.name = draft.name or name
        self._add(build(drafts), entry.file)

    def read_files(self, *, is_bare: bool) -> None:
        """In a bare folder of YAML tables, any other file that cannot be read is only reported, and stops nothing."""
        findings = self._findings
        paths = sorted(findings.files.keys() - findings.used, key=lambda path: (not _is_top_yaml(path), path))
        has_folder, is_lenient = any(map(_is_filed, paths)), is_bare and any(map(_is_top_yaml, paths))
        for path in paths:
            if why := _why_unread(path, has_folder=has_folder):
                findings.unused[path] = why
            elif _is_top_yaml(path) or not (is_lenient or (split_name(path)[1] in _PROSE and not _is_filed(path))):
                with findings.noting(path):
                    self._read_file(path)
            else:
                try:
                    self._read_file(path)
                except Refusal as refusal:
                    findings.unused[path] = f"I could not add it as a table. {str(refusal).splitlines()[0]}"
            if not is_bare and not self._is_within_limits(path):
                return

    def check_links(self, namespace: str) -> None:
        """Those to another expansion's tables are checked when both are loaded."""
        tables = [qualified(table, namespace) for table in self.found.values()]
        elsewhere = Table("", "", "1d1", (Row(1, 1, "elsewhere"),))
        links = Links(lambda name: None if name.startswith(f"{namespace}/") else elsewhere, tables)
        for table, source in zip(tables, self._sources.values(), strict=True):
            try:
                links.check(table)
            except Refusal as mistake:
                texts = {path: self._findings.files[path] for path in dict.fromkeys((source, *self._sources.values()))}
                self._findings.add(f"{place_of_link(str(mistake), texts) or source}: {mistake}")
                return

    def other_names(self) -> dict[str, tuple[str, ...]]:
        """A title row names a sheet's table, but its author may go by the file's name. None is shared by two."""
        spelled = {
            name: {_spaced(name), _spaced(table.title), _spaced(split_name(self._sources[name])[0])}
            for name, table in self.found.items()
        }
        uses = Counter(way for ways in spelled.values() for way in ways)
        return {name: tuple(sorted(way for way in ways if way and uses[way] == 1)) for name, ways in spelled.items()}

    def _is_within_limits(self, path: str) -> bool:
        with self._findings.noting():
            check_count(len(self.found), MAX_TABLES, "tables in all", path)
            check_count(sum(len(table.rows) for table in self.found.values()), MAX_ROWS, "rows in all", path)
            return True
        return False

    def _read_file(self, path: str) -> None:
        data = self._findings.files[path]
        check_size(len(data), path)
        if split_name(path)[1] in _YAML:
            self._add(load_yaml(decode(data, Origin(path)), path), path)
            return
        imported = import_tables(data, path)
        self._add(imported.tables, path)
        self._findings.notes += [note if note.startswith(path) else f"{path}: {note}" for note in imported.notes]

    def _add(self, tables: list[Table], path: str) -> None:
        if taken := next((table.name for table in tables if table.name in self.found), None):
            raise Refusal(f"{path}: {self._sources[taken]} has a table called {quote(taken)} too. Rename one.")
        for table in tables:
            self.found[table.name], self._sources[table.name] = table, path
            effects = ((row, Result(table, row, row.name, cells=_cells(table, row)).effect) for row in table.rows)
            where = f"{path}, row {{}} of {table.name}"
            self._findings.effects += [(where.replace("{}", table.span(row)), text) for row, text in effects if text]


def place_of_link(mistake: str, files: Mapping[str, bytes]) -> str:
    """A loaded table knows no lines, so this looks for the link that a refusal names in the files' text."""
    named = re.search(r"links to “(.+?)”|loop: \S+ → ([\w/-]+)", mistake)
    words = re.split(r"[-_]", (named[1] or named[2]).rpartition("/")[2]) if named else []
    target = r"[\W_]+".join(map(re.escape, words))
    inline, keyed, listed = r"\[\[[^\]]{0,200}?", r"(?:links|fallback)\W.{0,500}?", r"^\s*-\s+(?:[\w-]+/)?"
    link = re.compile(rf"(?:{inline}|{keyed})(?<![\w-]){target}(?![\w-])|{listed}{target}\s*$", re.IGNORECASE)
    for path, data in files.items() if named else ():
        for number, line in enumerate(data.decode(errors="replace").splitlines(), 1):
            if link.search(line):
                return place(path, number)
    return ""


def _spaced(name: str) -> str:
    return re.sub(r"[-_|\s]+", " ", fold(name)).strip()


def _cells(table: Table, row: Row) -> tuple[str, ...]:
    return (*row.cells, *[""] * len(table.columns))


def _why_unread(path: str, *, has_folder: bool) -> str:
    stem, ending = split_name(path)
    if path == SCHEMA:
        return "it is for your editor."
    if ending in ("", "zip"):
        return "it is no table or sheet that I can read."
    if _is_top_yaml(path) or _is_filed(path):
        return ""
    if ending in _PROSE and _FOR_PEOPLE.fullmatch(stem):
        return "it is for people to read."
    advice = "If it is a table, move it into tables/. If it has cards, name it under `decks` or `cards`."
    return f"nothing names it. {advice}" if has_folder or path.startswith("outside/") else ""


def _is_top_yaml(path: str) -> bool:
    return "/" not in path and split_name(path)[1] in _YAML


def _is_filed(path: str) -> bool:
    return path.lower().startswith("tables/")
