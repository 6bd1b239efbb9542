"""Reading zip files, which workbooks are too, within the limits."""

import io
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from rollkeep_tables.errors import Refusal
from rollkeep_tables.importers.decoding import SAVE_AS
from rollkeep_tables.importers.origin import Origin
from rollkeep_tables.tables.limits import MAX_TABLES, check_count

MAX_FILES = 4 * MAX_TABLES
_CHUNK = 1 << 16


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


@contextmanager
def refusing_damage(origin: Origin) -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception:  # zipfile, zlib and the XML readers each have many errors for a damaged file.
        raise Refusal(f"{origin} is damaged, locked, or not a spreadsheet that I can read. {SAVE_AS}") from None


def names_in(data: bytes, origin: Origin) -> list[str]:
    with refusing_damage(origin), zipfile.ZipFile(io.BytesIO(data)) as packed:
        return packed.namelist()


def size_unpacked(data: bytes) -> int:
    """As its parts declare. A damaged one counts as it is, and is refused when it is read."""
    with suppress(Refusal), refusing_damage(Origin("")), zipfile.ZipFile(io.BytesIO(data)) as packed:
        return sum(part.file_size for part in packed.infolist())
    return len(data)


def unpack(data: bytes, origin: Origin, wanted: Callable[[str], bool]) -> dict[str, bytes]:
    """The wanted files, by path. Their sizes are counted before any is read."""
    with refusing_damage(origin), zipfile.ZipFile(io.BytesIO(data)) as packed:
        parts = [part for part in packed.infolist() if wanted(part.filename)]
        check_count(len(parts), MAX_FILES, "files inside", str(origin))
        origin.room.bytes.spend(sum(part.file_size for part in parts))
        return {part.filename: _content(packed, part) for part in parts}


def _content(packed: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    # Read in chunks, a part stops at the size that it declared, whatever it really holds.
    with packed.open(part) as stream:
        return b"".join(iter(lambda: stream.read(_CHUNK), b""))
