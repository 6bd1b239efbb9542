"""Moving Banes by hand."""

from typing import Annotated

from rollkeep.api import REMOVED, Option, Refusal, Reply, command, look_up, named
from rollkeep_plugins.uprising.commands.options import my_faction
from rollkeep_plugins.uprising.rules.basics import banes
from rollkeep_plugins.uprising.rules.basics.banes import BAGS, BagName, Bane, all_banes
from rollkeep_plugins.uprising.state import Ctx, Enemy, Faction, under_way


def _holders(ctx: Ctx) -> list[Enemy | Faction]:
    return [*ctx.state.enemies, *ctx.state.factions]


def _find_holder(ctx: Ctx, typed: str) -> Enemy | Faction:
    holder = look_up(typed, _holders(ctx), "an enemy or a faction")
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


Holder = Annotated[
    str, Option("The Legion, Horde or faction that gets it.", suggest=lambda ctx, _: map(str, _holders(ctx)))
]
Which = Annotated[str, Option("The Bane.", suggest=lambda ctx, _: [bane.in_full for bane in all_banes(ctx)])]


@command("uprising bane draw", kind="correction")
def draw(ctx: Ctx, bag: Annotated[BagName, "Which bag."], to: Holder) -> Reply:
    """Draw a Bane, where a card or an ability says so."""
    under_way(ctx)
    return banes.draw_for(ctx, _find_holder(ctx, to), BAGS[bag])


@command("uprising bane give", kind="correction")
def give(ctx: Ctx, bane: Which, to: Holder) -> Reply:
    """Move a Bane from wherever it is, such as one that an ability takes."""
    under_way(ctx)
    return banes.give_bane(ctx, _find_bane(ctx, bane), _find_holder(ctx, to))


@command("uprising bane remove", kind="correction")
def remove(ctx: Ctx, bane: Which) -> Reply:
    """Take a Bane out of the game, until its bag runs empty."""
    under_way(ctx)
    token = _find_bane(ctx, bane)
    if token.place == REMOVED:
        raise Refusal(f"{token} is removed already.")
    return banes.remove_bane(ctx, token)
