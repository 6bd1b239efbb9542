"""What the Ravager adds to the expansion."""

from types import ModuleType
from typing import Any

from rollkeep.api import Setting
from rollkeep_plugins.shurax.ravager import anytime_commands, augment, battle, guide, overview, phase_commands, rings
from rollkeep_plugins.shurax.ravager.overview import status

__all__ = ["COMMANDS", "GROUPS", "SETTINGS", "status"]

COMMANDS: list[ModuleType] = [augment, phase_commands, anytime_commands, overview, guide]
GROUPS = {"ravager": "One vs. All: play the Ravager against the heroes."}
SETTINGS: list[Setting[Any]] = [*rings.SETTINGS.values(), battle.ABILITY_NAMES]
