"""What the Black Pyramid adds to the expansion."""

from types import ModuleType
from typing import Any

from rollkeep.api import Setting
from rollkeep_plugins.shurax.pyramid import commands, lone, rewards, scene, temple
from rollkeep_plugins.shurax.pyramid.settings import CHAMBERS, GUARD_LEVEL, SAND_DICE
from rollkeep_plugins.shurax.pyramid.status import status

__all__ = ["COMMANDS", "GROUPS", "SETTINGS", "status"]

COMMANDS: list[ModuleType] = [commands, lone, rewards, scene, temple]
GROUPS = {"pyramid": "An expedition through the Black Pyramid."}
SETTINGS: list[Setting[Any]] = [CHAMBERS, GUARD_LEVEL, SAND_DICE]
