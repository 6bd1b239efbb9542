"""The options that several commands share, and whose faction a command means."""

from collections.abc import Mapping
from typing import Annotated

from rollkeep.api import Option, Refusal, listed
from rollkeep_plugins.uprising.rules.basics.factions import any_faction
from rollkeep_plugins.uprising.state import MAX_FIGURE, MAX_NAME, Ctx, Faction


def faction_names(ctx: Ctx, _: Mapping[str, str]) -> list[str]:
    return [faction.name for faction in ctx.state.factions]


Mine = Annotated[str | None, Option("Which faction, if not your only one.", length=MAX_NAME, suggest=faction_names)]
Paid = Annotated[int | None, Option("How much of it you pay.", low=0, high=MAX_FIGURE)]


def faction_meant(ctx: Ctx, name: str | None) -> Faction:
    """The faction named, or else the caller's only one."""
    if name:
        return any_faction(ctx, name)
    mine = [faction for faction in ctx.state.factions if faction.seat == ctx.seat]
    if not mine:
        raise Refusal("You have no faction here. Name one with faction:, or take one with /uprising join.")
    if len(mine) > 1:
        raise Refusal(f"Say which of your factions, with faction: {listed(mine, 'or')}.")
    return mine[0]


def my_faction(ctx: Ctx, name: str | None) -> Faction:
    """The same for a correction, which has no question to say who may make it."""
    faction = faction_meant(ctx, name)
    if not ctx.may_correct:
        ctx.require(faction.seat, f"play {faction}")
    ctx.require_consent(f"act for {faction}, which is {faction.seat}'s faction", of=faction.seat)
    return faction
