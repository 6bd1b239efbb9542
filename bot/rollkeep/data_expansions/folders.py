"""The expansions in the host's folder, each of which is loaded through the same hook as a plugin."""

import logging
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import cast

from rollkeep.data_expansions.reading.files import read_folder
from rollkeep.data_expansions.reading.manifest import read_game
from rollkeep.data_expansions.rules.expansion import expansion_of
from rollkeep.data_expansions.rules.state import DataExpansion
from rollkeep.engine.loading import plugins
from rollkeep.model.expansion import Expansion, hookimpl

MOST_WITH_COMMANDS = 50
"""Of the folders that hold only tables. Discord gives a server 100 commands, and the built-in ones need theirs."""
log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Plugin:
    """An expansion that is built already, in the shape of a plugin's module. `Playtest` takes one too."""

    expansion: Expansion

    @hookimpl
    def rollkeep_expansion(self) -> Expansion:
        return self.expansion


def in_folder(parent: Path, taken: Collection[str] = ()) -> Iterator[tuple[str, Callable[[], Expansion]]]:
    """`taken` are the commands that exist already. Tables whose folder has such a name load without a command."""
    folders = [each for each in parent.iterdir() if each.is_dir() and each.name[0] != "."] if parent.is_dir() else []
    for number, folder in enumerate(sorted(folders)):
        yield folder.name, partial(_load, folder, taken, has_room=number < MOST_WITH_COMMANDS)


def without_clash(expansion: Expansion, taken: Collection[str]) -> Expansion:
    """Tables need no command of their own, and so load without one if their name is taken."""
    game = cast(DataExpansion, expansion).game
    return expansion_of(game, with_commands=False) if game.name in taken and not game.commands else expansion


def _load(folder: Path, taken: Collection[str], *, has_room: bool) -> Expansion:
    game, findings = read_game(read_folder(folder), folder.resolve().name)
    for path, why in findings.unused.items():
        log.info("In the expansion %s, %s is not used: %s", game.name, path, why)
    expansion = without_clash(expansion_of(game), taken if has_room else [game.name])
    return plugins.expansion_of(Plugin(expansion))
