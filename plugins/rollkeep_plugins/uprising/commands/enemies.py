"""Entering by hand what happens to Legions and Hordes, and to Banes."""

from collections.abc import Mapping
from typing import Annotated, Literal

from rollkeep.api import PILE, REMOVED, Option, Refusal, Reply, command, look_up, named
from rollkeep_plugins.uprising.commands.options import my_faction
from rollkeep_plugins.uprising.rules.basics import banes, enemies
from rollkeep_plugins.uprising.rules.basics.banes import BAGS, BagName, Bane, all_banes
from rollkeep_plugins.uprising.rules.basics.enemies import SIDE_OF
from rollkeep_plugins.uprising.state import MAX_NAME, MAX_THREAT, Ctx, Faction, Named, under_way

Which = Annotated[str, Option("The Legion or Horde.", suggest=lambda ctx, _: map(str, ctx.state.enemies))]
Maximum = Annotated[int | None, Option("The highest Threat on its card.", low=1, high=MAX_THREAT)]


def _banes_in_bag(ctx: Ctx, given: Mapping[str, str]) -> list[str]:
    side = SIDE_OF.get(given.get("kind", ""))
    return [bane.name for bane in all_banes(ctx) if bane.place == PILE and side in (None, bane.side)]


@command("uprising enemy add", kind="correction")
def add(
    ctx: Ctx,
    kind: Annotated[Literal["legion", "horde"], "What was drawn."],
    name: Annotated[str, Option("The name on its card.", length=MAX_NAME)],
    threat: Annotated[int, Option("Its starting Threat.", low=1, high=MAX_THREAT)],
    maximum: Maximum = None,
    bane: Annotated[str | None, Option("Its Bane, if you drew it yourself.", suggest=_banes_in_bag)] = None,
) -> Reply:
    """Bring a Legion or Horde into play, and draw its Bane."""
    under_way(ctx)
    return enemies.enter(ctx, SIDE_OF[kind], name, threat, maximum, bane)


@command("uprising enemy threat", kind="correction")
def threat(
    ctx: Ctx,
    enemy: Which,
    by: Annotated[int, Option("Threat gained, or damage if negative.", low=-MAX_THREAT, high=MAX_THREAT)],
    maximum: Maximum = None,
) -> Reply:
    """Raise or lower an enemy's Threat. At 0 it is destroyed."""
    target = look_up(enemy, under_way(ctx).enemies, "a Legion or Horde in play")
    if maximum and maximum < target.threat + min(by, 0):
        raise Refusal(f"{target} has Threat {target.threat}, so its maximum cannot be {maximum}.")
    target.maximum = maximum or target.maximum
    return enemies.change_threat(ctx, target, by)


@command("uprising enemy destroy", kind="correction")
def destroy(ctx: Ctx, enemy: Which) -> Reply:
    """Take a Legion or Horde out of play, whatever its Threat."""
    return enemies.destroy(ctx, look_up(enemy, under_way(ctx).enemies, "a Legion or Horde in play"))


@command("uprising enemy blocked", kind="correction")
def blocked(
    ctx: Ctx,
    piece: Annotated[Literal["curse", "horde", "garrison", "legion"], "What could not be placed."],
    count: Annotated[int, Option("How many.", low=1, high=20)] = 1,
) -> Reply:
    """Chaos or the Empire cannot place a piece, and gets VP for it, or Threat under Ragnarok."""
    under_way(ctx)
    return enemies.blocked(ctx, piece, count)


def _find_holder(ctx: Ctx, typed: str) -> Named:
    holder = look_up(typed, [*ctx.state.enemies, *ctx.state.factions], "an enemy or a faction")
    if isinstance(holder, Faction):
        ctx.require_consent(f"give a Bane to {holder}, which is {holder.seat}'s faction", of=holder.seat)
    return holder


def _find_bane(ctx: Ctx, typed: str) -> Bane:
    """Autocomplete adds a Bane's place to its name, since there may be copies. A faction's own are for it to move."""
    tokens = all_banes(ctx)
    found = next((bane for bane in tokens if named(typed, [bane.in_full])), None) or look_up(typed, tokens, "a Bane")
    for faction in ctx.state.factions:
        if found.place == banes.place_of(faction):
            my_faction(ctx, faction.name)
    return found


Holder = Annotated[str, Option("The Legion, Horde or faction that gets it.", suggest=lambda ctx, _: ctx.state.names)]
WhichBane = Annotated[str, Option("The Bane.", suggest=lambda ctx, _: [bane.in_full for bane in all_banes(ctx)])]


@command("uprising bane draw", kind="correction")
def draw(ctx: Ctx, bag: Annotated[BagName, "Which bag."], to: Holder) -> Reply:
    """Draw a Bane, where a card or an ability says so."""
    under_way(ctx)
    return banes.draw_for(ctx, _find_holder(ctx, to), BAGS[bag])


@command("uprising bane give", kind="correction")
def give(ctx: Ctx, bane: WhichBane, to: Holder) -> Reply:
    """Move a Bane from wherever it is, such as one that an ability takes."""
    under_way(ctx)
    return banes.give_bane(ctx, _find_bane(ctx, bane), _find_holder(ctx, to))


@command("uprising bane remove", kind="correction")
def remove(ctx: Ctx, bane: WhichBane) -> Reply:
    """Take a Bane out of the game, until its bag runs empty."""
    under_way(ctx)
    token = _find_bane(ctx, bane)
    if token.place == REMOVED:
        raise Refusal(f"{token} is removed already.")
    return banes.give_bane(ctx, token, None)
