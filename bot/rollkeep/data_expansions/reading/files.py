"""An upload or a folder as files by their paths, without what an operating system leaves in them."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from rollkeep.data_expansions.reading.faults import Faults, Findings
from rollkeep.model.values import MAX_UPLOAD
from rollkeep_tables.errors import Refusal
from rollkeep_tables.importers import archive
from rollkeep_tables.importers.decoding import decode
from rollkeep_tables.importers.formats import is_folder, split_name
from rollkeep_tables.importers.origin import Origin
from rollkeep_tables.tables.limits import MAX_BYTES, Budget
from rollkeep_tables.tables.text import clean, shorten, slug
from rollkeep_tables.tables.yaml_nodes import read_documents

MANIFEST, SCHEMA = "expansion.yaml", "expansion.schema.json"
MAX_FILES, MAX_UNPACKED, MAX_LINES, MAX_MANIFEST, MAX_PATH = 200, 2 * MAX_UPLOAD, 30_000, 512 << 10, 200
_MANIFEST = re.compile(r"expansion\.ya?ml(\.txt)?", re.IGNORECASE)  # Notepad adds the .txt.
_LITTER = re.compile(r"\..*|__MACOSX|thumbs\.db|desktop\.ini|~\$.*", re.IGNORECASE)
_TOO_MUCH = f"unpacks to more than {MAX_UNPACKED >> 20} MiB, which is the limit. Leave out pictures and rulebooks."


def unpack(filename: str, data: bytes) -> dict[str, bytes]:
    """The files of a zip, or one file alone. Tables that have no expansion.yaml get one, named after the upload."""
    origin = Origin(shorten(re.split(r"[/\\]", clean(filename))[-1], MAX_PATH))
    try:
        if len(data) > MAX_UPLOAD:
            raise Refusal(f"{origin} is over the limit of {MAX_UPLOAD >> 20} MiB. Leave out pictures and rulebooks.")
        wrapper, files = _unwrapped(_unzipped(data, origin)) if _is_zip(data, origin) else ("", {origin.filename: data})
        if find_manifest(files):
            return files
    except Refusal as refusal:
        raise Faults(str(refusal).splitlines()) from None
    title = re.sub(r"-(main|master)$| \(\d+\)$", "", wrapper or split_name(origin.filename)[0])
    moved = {f"tables/{path}" if is_manifest(path) else path: content for path, content in files.items()}
    return {MANIFEST: f"name: {json.dumps(title, ensure_ascii=False)}\n".encode(), **moved}


def read_folder(folder: Path) -> dict[str, bytes]:
    """A file of no known format is listed, and not read."""
    paths = {
        clean(path.relative_to(folder).as_posix()): path
        for top in sorted(folder.iterdir())
        if not _LITTER.fullmatch(top.name)
        for path in (top, *sorted(top.rglob("*")))
        if path.is_file()
    }
    return {name: _start_of(path) if split_name(name)[1] else b"" for name, path in paths.items() if _is_wanted(name)}


def read_path(path: Path) -> tuple[dict[str, bytes], str]:
    """The files of a folder, zip or single file, and the folder's name. An expansion.yaml stands for its folder."""
    if path.is_dir() or (is_manifest(path.name) and path.is_file()):
        folder = path if path.is_dir() else path.parent
        return read_folder(folder), folder.resolve().name
    return unpack(path.name, _start_of(path)), ""


def check_size(files: Mapping[str, bytes], name: str) -> None:
    """A workbook is a zip too, and counts as what it unpacks to."""
    if len(files) > MAX_FILES:
        raise Faults([f"{name} has more than {MAX_FILES} files, which is the limit. Put several tables in one file."])
    size = lines = 0
    for path, data in files.items():
        is_read = split_name(path)[1] not in ("", "zip")
        size += archive.size_unpacked(data) if is_read and archive.is_zip(data) else len(data)
        lines += max(data.count(b"\n"), data.count(b"\r")) if is_read and not archive.is_zip(data) else 0
    if size > MAX_UNPACKED:
        raise Faults([f"{name} {_TOO_MUCH}"])
    if lines > MAX_LINES:
        raise Faults([f"{name} has more than {MAX_LINES:,} lines in all, which is the limit. Split it in two."])


def find_manifest(files: Mapping[str, bytes]) -> str:
    """The file called expansion.yaml, or else a lone YAML file that is no table. With neither, ""."""
    named = [path for path in files if is_manifest(path)]
    if named[1:]:
        raise Faults([f"{named[0]}: there is also {named[1]}. Keep just one."])
    at_top = [path for path in files if "/" not in path and split_name(path)[1] in ("yaml", "yml")]
    for path in named or at_top * (len(at_top) == 1):
        if len(files[path]) > MAX_MANIFEST:
            if not named:
                break
            raise Faults([f"{path} is over {MAX_MANIFEST >> 10} KiB, which is the limit. Move its tables to files."])
        findings, documents = Findings(files), []
        with findings.noting(path):
            documents = read_documents(decode(files[path], Origin(path)), path)
        findings.stop_if_any()
        keys = documents[0].value if documents else {}
        if (named and not keys) or (isinstance(keys, dict) and keys and "rows" not in keys):
            return path
    return ""


def is_manifest(name: str) -> bool:
    return bool(_MANIFEST.fullmatch(name))


def is_expansion(path: Path) -> bool:
    """Whether it is more than a file of tables, or a zip of such files."""
    if path.is_dir():
        return True
    if not archive.is_zip(data := _start_of(path)):
        return bool(find_manifest({path.name: data}))
    return any(is_manifest(_parts(name)[-1]) for name in archive.names_in(data, Origin(path.name)) if _is_wanted(name))


def name_from(title: str) -> str:
    return slug(title)[:32].rstrip("-")


def _is_zip(data: bytes, origin: Origin) -> bool:
    try:
        if origin.filename.lower().endswith(".zip") and not archive.is_zip(data):
            raise Refusal("")
        return is_folder(data, origin)
    except Refusal:
        raise _damaged(origin) from None


def _damaged(origin: Origin) -> Refusal:
    return Refusal(
        f"{origin} is damaged, locked, or not a zip that I can read. Zip the folder again, with no password."
    )


def _unzipped(data: bytes, origin: Origin) -> dict[str, bytes]:
    """Sizes are counted before anything is unpacked."""
    names = [name for name in archive.names_in(data, origin) if _is_wanted(name)]
    check_size(dict.fromkeys(names, b""), origin.filename)
    origin.room.bytes = Budget(MAX_UNPACKED, too_much := f"{origin} {_TOO_MUCH}")
    try:
        packed = archive.unpack(data, origin, _is_wanted)
    except Refusal as refusal:
        raise refusal if str(refusal) == too_much else _damaged(origin) from None
    files: dict[str, bytes] = {}
    for name in names:
        path = "/".join(_parts(name))
        if path in files or len(path) > MAX_PATH:
            why = "is in it twice" if path in files else f"has a path of over {MAX_PATH} characters"
            raise Refusal(f"{origin}: {shorten(path, 80)} {why}. Rename it, and zip the folder again.")
        files[path] = packed[name]
    if not files:
        raise Refusal(f"{origin} has no files in it. Zip the folder that holds {MANIFEST}.")
    return files


def _parts(name: str) -> list[str]:
    """Some tools write UTF-8 names without saying so, and zipfile then reads them as code page 437."""
    with suppress(UnicodeError):
        name = name.encode("cp437").decode()
    return [part for part in map(clean, re.split(r"[/\\]", name)) if part not in ("", ".", "..")]


def _is_wanted(name: str) -> bool:
    parts = _parts(name)
    return bool(parts) and not name.endswith(("/", "\\")) and not any(map(_LITTER.fullmatch, parts))


def _unwrapped(files: dict[str, bytes]) -> tuple[str, dict[str, bytes]]:
    """Without the folders around it all, and with the innermost one's name. A file beside those is kept."""
    folders = {path.rpartition("/")[0] for path in files if is_manifest(path.rpartition("/")[2])}
    if len(folders) > 1 and "" not in folders:
        raise Refusal(f"There is an {MANIFEST} in both {min(folders)} and {max(folders)}. Zip one expansion at a time.")
    root = min(folders, default="")
    while not folders and len(tops := {path.removeprefix(f"{root}/").partition("/")[:2] for path in files}) == 1:
        top, slash = tops.pop()
        if not slash or top.lower() == "tables":
            break
        root = f"{root}/{top}".lstrip("/")
    beside = {f"outside/{path}": data for path, data in files.items() if root and not path.startswith(f"{root}/")}
    inside = {path.removeprefix(f"{root}/"): data for path, data in files.items() if f"outside/{path}" not in beside}
    return root.rpartition("/")[2], inside | beside


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)
