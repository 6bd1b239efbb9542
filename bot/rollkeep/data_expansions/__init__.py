"""Expansions that are files and no code. docs/expansion-format.md describes them."""

from collections.abc import Mapping

from rollkeep.data_expansions.describing import sentences
from rollkeep.data_expansions.folders import Plugin, in_folder
from rollkeep.data_expansions.reading.faults import Faults
from rollkeep.data_expansions.reading.files import SCHEMA, read_folder, read_path, unpack
from rollkeep.data_expansions.reading.manifest import read_game
from rollkeep.data_expansions.reading.schema import json_schema
from rollkeep.data_expansions.rules.expansion import expansion_of
from rollkeep.model.expansion import Expansion

__all__ = [
    "SCHEMA",
    "Faults",
    "Plugin",
    "build",
    "describe",
    "in_folder",
    "json_schema",
    "read_folder",
    "read_path",
    "unpack",
]


def build(files: Mapping[str, bytes], folder: str = "") -> Expansion:
    """It runs no code, fetches nothing and registers nothing. Raises Faults.

    `folder` names tables that have no expansion.yaml. What `unpack` gives always has one.
    """
    return expansion_of(read_game(files, folder)[0])


def describe(files: Mapping[str, bytes], folder: str = "") -> list[str]:
    """Sentences on what it holds, what will be done by hand, and which files are not used. Raises Faults.

    It reads the effects, which `build` does not, and so may take some seconds.
    """
    return sentences(*read_game(files, folder))
