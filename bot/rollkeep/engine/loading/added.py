"""The expansions that servers have added for themselves: built when first used, and kept while there is room."""

import gc
import hashlib
import io
import logging
import sys
import threading
import zipfile
from collections.abc import Callable, Mapping
from types import FunctionType, ModuleType
from typing import NamedTuple

from cachetools import LRUCache, cached

from rollkeep.engine.loading.catalog import LoadedExpansion
from rollkeep.model.expansion import Expansion
from rollkeep_storage import added_expansions
from rollkeep_storage.store import Database
from rollkeep_tables.errors import Refusal
from rollkeep_tables.importers.decoding import Encoded

log = logging.getLogger(__name__)
Files = Mapping[str, bytes]
CACHE_BYTES = 20 << 20
_UNSEEN_BYTES = 48 << 10  # For the validator of its state, which is not made of Python's objects.


class Examined(NamedTuple):
    """An upload that has passed its checks."""

    name: str
    title: str
    version: str
    roots: set[str]
    size: int
    files: list[str]
    archive: bytes
    sentences: list[str]
    """What it holds, and how it played at random."""


class AddedExpansions:
    """The format is built on the plugins' API, which rests on the engine, so its two functions are handed in."""

    def __init__(
        self, build: Callable[[Files], Expansion], examine: Callable[[str, bytes], Examined], room: int = CACHE_BYTES
    ) -> None:
        self.examine, self._build = examine, build
        self.cache: LRUCache[str, LoadedExpansion | str] = LRUCache(room, getsizeof=memory_of)
        self.load = cached(self.cache, key=_version, condition=threading.Condition())(self._load)
        """A stored version, or why it cannot be loaded. A version is named by its content, so none goes stale."""

    def _load(self, db: Database, server: int, name: str, version: str) -> LoadedExpansion | str:
        data = added_expansions.archive(db, server, name, version)
        if data is None:
            raise Refusal(f"An admin has just changed the expansion {name}. Try that again.")
        try:
            return LoadedExpansion(self._build(unzipped(data)), version)
        except Exception as error:
            log.warning("The expansion %s of server %s is left out.", name, server, exc_info=True)
            return str(error) if isinstance(error, Refusal) else "this release of Rollkeep cannot read it"


def _version(db: Database, server: int, name: str, version: str) -> str:
    return version


def version_of(files: Files) -> str:
    parts = (hashlib.sha256(part).digest() for name in sorted(files) for part in (name.encode(), files[name]))
    return hashlib.sha256(b"".join(parts)).hexdigest()[:32]


def zipped(files: Files) -> bytes:
    """A known encoding is kept, so that no release guesses another, and the bot never loads the guesser's 28 MiB."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(entry := zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
            entry.external_attr = 0o644 << 16
            entry.comment = data.encoding.encode() if isinstance(data, Encoded) else b""
    return buffer.getvalue()


def unzipped(data: bytes) -> dict[str, bytes]:
    """Only for what `zipped` wrote. An upload's limits do not apply, since what is stored must always open."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        entries = ((entry.filename, archive.read(entry), entry.comment.decode()) for entry in archive.infolist())
        return {name: Encoded.of(content, encoding) if encoding else content for name, content, encoding in entries}


def memory_of(value: object) -> int:
    """About how many bytes it holds on to, leaving out classes and modules, which all expansions share."""
    seen, waiting, size = set(), [value], _UNSEEN_BYTES
    while waiting:
        each = waiting.pop()
        if id(each) not in seen and not isinstance(each, type | ModuleType):
            seen.add(id(each))
            size += sys.getsizeof(each)
            waiting += (each.__closure__, each.__dict__) if isinstance(each, FunctionType) else gc.get_referents(each)
    return size
