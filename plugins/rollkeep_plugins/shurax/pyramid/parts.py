"""What the Black Pyramid adds to the expansion."""

from collections.abc import Iterable
from types import ModuleType
from typing import Any

from rollkeep.api import Context, Setting

COMMANDS: list[ModuleType] = []
GROUPS: dict[str, str] = {}
SETTINGS: list[Setting[Any]] = []


def status(ctx: Context[Any]) -> Iterable[str]:
    return []
