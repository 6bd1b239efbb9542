"""HEXplore It: Return to the Sands of Shurax."""

from pathlib import Path

from rollkeep.api import Expansion, hookimpl
from rollkeep_plugins.shurax import cards, loot, missing
from rollkeep_plugins.shurax.bosses import idryil
from rollkeep_plugins.shurax.counters import COUNTERS
from rollkeep_plugins.shurax.pyramid import parts as pyramid
from rollkeep_plugins.shurax.ravager import parts as ravager
from rollkeep_plugins.shurax.settings import SETTINGS
from rollkeep_plugins.shurax.state import State


@hookimpl
def rollkeep_expansion() -> Expansion:
    return Expansion(
        name="shurax",
        title="Return to the Sands of Shurax",
        api=1,
        commands=[cards, loot, missing, idryil, *pyramid.COMMANDS, *ravager.COMMANDS],
        groups={**pyramid.GROUPS, **ravager.GROUPS},
        tables=Path(__file__).with_name("tables"),
        state=State,
        settings=[*SETTINGS, *pyramid.SETTINGS, *ravager.SETTINGS],
        counters=COUNTERS,
        status=lambda ctx: [*pyramid.status(ctx), *ravager.status(ctx)],
        unavailable=cards.unavailable,
    )
