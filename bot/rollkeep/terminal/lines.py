"""Reading a typed line such as `/party give item:Rope hero:Ann`."""

import hashlib
import re
from collections.abc import Iterable
from pathlib import Path

from rollkeep.engine.loading.catalog import Catalog
from rollkeep.engine.options import too_large
from rollkeep.engine.requests import Person
from rollkeep.model.commands import Command, Parameter
from rollkeep.model.text import did_you_mean, listed
from rollkeep.model.values import Channel, File, Files, Seat, upload_limit
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.text import shorten


def id_of(name: str) -> int:
    """Stands in for a Discord id, and is the same on every run."""
    return int.from_bytes(hashlib.sha256(name.casefold().encode(errors="replace")).digest()[:6])


def all_commands(catalog: Catalog) -> dict[str, Command]:
    return {
        command.path: command
        for expansion in (catalog.core, *catalog.expansions.values())
        for command in expansion.listed
    }


def find_command(catalog: Catalog, line: str) -> tuple[Command, str]:
    """The command that a line starts with, and the rest of the line."""
    line = line.removeprefix("/")
    for depth in (3, 2, 1):
        words = line.split(None, depth)
        found = catalog.command(" ".join(words[:depth]).lower())
        if found and found[1].listed:
            return found[1], "".join(words[depth:])
    typed = " ".join(word for word in line.split()[:3] if ":" not in word)
    paths = [f"/{path}" for path in all_commands(catalog)]
    if below := [path for path in paths if path.startswith(f"/{typed} ")]:
        raise Refusal(f"/{typed} needs one more word: {listed(below, 'or')}.")
    raise Refusal(f"There is no command /{shorten(typed, 60)}.{did_you_mean(f'/{typed}', paths)} /help lists them.")


def split_options(text: str, names: Iterable[str]) -> dict[str, str]:
    """Each value runs to the next option's name. Text before any name belongs to the first option."""
    names = list(names)
    first, *pairs = re.split(rf"(?:^|\s)({'|'.join(map(re.escape, names)) or '(?!)'}):", text)
    if first := first.strip():
        stray = re.match(r"([a-z_-]+):(?![\\/])", first)
        pairs = [stray[1] if stray else names[0] if names else first, first, *pairs]
    given: dict[str, str] = {}
    for name, value in zip(pairs[::2], pairs[1::2], strict=True):
        if name in given:
            raise Refusal(f"{name}: is given twice. To keep a colon inside a value, write it as \\:")
        given[name] = value.strip().replace("\\:", ":")
    return given


def read_options(command: Command, text: str) -> dict[str, object]:
    parameters = {parameter.name: parameter for parameter in command.parameters}
    given = split_options(text, parameters)
    return {name: _value(parameters[name], typed) if name in parameters else typed for name, typed in given.items()}


def _value(parameter: Parameter, typed: str) -> object:
    if parameter.kind is File:
        return _file(Path(typed.strip("\"'")))
    if parameter.kind is Seat and (name := typed.removeprefix("@")):
        return Person(id_of(name), name)
    if parameter.kind is Channel and (name := typed.removeprefix("#")):
        return Channel(id_of(name))
    return typed.replace("\\n", "\n") if parameter.option.multiline else typed


def read_files(typed: str) -> Files:
    """Paths with commas between them."""
    return Files(_file(Path(path.strip(" \"'"))) for path in typed.split(",") if path.strip())


def _file(path: Path) -> File:
    try:
        with path.expanduser().open("rb") as opened:
            data = opened.read(upload_limit(path.name) + 1)
    except (OSError, ValueError, RuntimeError) as error:
        raise Refusal(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from error
    if len(data) > upload_limit(path.name):
        raise too_large(path.name)
    return File(path.name, data)
