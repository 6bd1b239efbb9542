"""/shurax exalted: Exalted Reputation and its rolls."""

from typing import Annotated, Literal

from rollkeep.api import Option, Reply, command
from rollkeep_plugins.shurax.commands.options import Mine
from rollkeep_plugins.shurax.rules.world import exalted
from rollkeep_plugins.shurax.rules.world.calling import require_heroes_side
from rollkeep_plugins.shurax.state import CityState, Ctx, Faction


@command("shurax exalted with", kind="correction")
def exalted_with(
    ctx: Ctx,
    city: Annotated[Literal[CityState, "none"] | None, "The City-State whose edge you are on."] = None,
    faction: Annotated[Literal[Faction, "none"] | None, "The Faction whose corner you are in."] = None,
) -> Reply:
    """Say who the group is Exalted with."""
    require_heroes_side(ctx, "change the party's Exalted Reputation")
    return exalted.exalted_with(ctx, city, faction)


@command("shurax exalted test", kind="correction")
def exalted_test(
    ctx: Ctx, hero: Mine = None, new_stats: Annotated[bool, "Ask again which stats the City-State tests."] = False
) -> Reply:
    """Test for the lasting ability of the City-State that you are in and Exalted with."""
    return exalted.exalted_test(ctx, hero, new_stats)


@command("shurax exalted faders", kind="roll")
def faders(ctx: Ctx) -> Reply:
    """Roll for the Faders' Ravager Crystals on leaving a Ruined Village."""
    return exalted.faders(ctx)


@command("shurax exalted hanta", kind="roll")
def hanta(
    ctx: Ctx, gold: Annotated[int | None, Option("The job's usual Gold, to be paid now.", low=1, high=999)] = None
) -> Reply:
    """Roll for the Hanta's better pay when a hero is Employed in Dria."""
    return exalted.hanta(ctx, gold)
