"""Looking at the figures, and changing them by hand for all that cards and the map decide."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Annotated

from rollkeep.api import PILE, REMOVED, Option, Refusal, Reply, command, tally
from rollkeep_plugins.uprising.board import capital_lines, position, rules_line, where
from rollkeep_plugins.uprising.commands.options import Mine, my_faction
from rollkeep_plugins.uprising.rules.basics.banes import all_banes
from rollkeep_plugins.uprising.rules.basics.factions import change, figures_of, move_aether, score_side
from rollkeep_plugins.uprising.rules.basics.mercenaries import whereabouts
from rollkeep_plugins.uprising.rules.on_map.battles import change_titan
from rollkeep_plugins.uprising.settings import BANES, MERCENARIES
from rollkeep_plugins.uprising.state import AETHER_TOKENS, MAX_FIGURE, MAX_NAME, Ctx, under_way

Change = Annotated[int, Option("Gained, or lost if negative.", low=-MAX_FIGURE, high=MAX_FIGURE)]


@command("uprising adjust", kind="correction")
def adjust(
    ctx: Ctx,
    salt: Change = 0,
    plunder: Change = 0,
    food: Change = 0,
    vp: Change = 0,
    ap: Change = 0,
    threat: Change = 0,
    ships: Change = 0,
    empire_vp: Change = 0,
    chaos_vp: Change = 0,
    faction: Mine = None,
) -> Reply:
    """Gain or spend resources, VP, AP, a Titan's Threat or Bladeships, or change the enemies' VP."""
    under_way(ctx)
    amounts = {"salt": salt, "plunder": plunder, "food": food, "vp": vp, "ap": ap, "threat": threat, "ships": ships}
    if not any((*amounts.values(), empire_vp, chaos_vp)):
        raise Refusal("Say what changes, as in salt:-2 vp:1.")
    if any(amounts.values()):
        mine = my_faction(ctx, faction)
        if mine.kind == "titans":
            change_titan(ctx, mine, amounts.pop("threat"))
        change(ctx, mine, **amounts)
        ctx.say(f"The figures of {mine} changed.", **figures_of(mine))
    score_side(ctx, "empire", empire_vp)
    score_side(ctx, "chaos", chaos_vp)
    return Reply("The enemies' VP changed." if empire_vp or chaos_vp else "")


@command("uprising aether", kind="correction")
def aether(
    ctx: Ctx,
    druid: Annotated[str, Option("The Druid.", length=MAX_NAME, suggest=lambda ctx, _: map(str, ctx.state.druids))],
    by: Annotated[int, Option("Tokens placed, or spent if negative.", low=-AETHER_TOKENS, high=AETHER_TOKENS)],
) -> Reply:
    """Move Æther between the bag and a Druid, where a card says so."""
    under_way(ctx)
    if not by:
        raise Refusal("by: must not be 0. Use 1 to place a token, or -1 to spend one.")
    return move_aether(ctx, druid, by)


@command("uprising show", kind="view")
def show(ctx: Ctx) -> Reply:
    """Show the whole position, with the Capital's rule, the Bane bags and the Mercenaries."""
    state = ctx.state
    if state.phase is None:
        raise Refusal("There is no game of Uprising here. Start one with /start.")
    data = {
        "chapter": state.chapter,
        "phase": state.phase,
        "factions": {faction.name: figures_of(faction) for faction in state.factions},
        "vp": state.vp,
        "enemies": [asdict(enemy) for enemy in state.enemies],
        "aether": {druid.name: druid.aether for druid in state.druids},
    }
    rules = [] if state.phase == "setup" else [rules_line(state.rules), *_supplies(ctx)]
    return Reply(where(ctx), *rules, *capital_lines(ctx), *position(ctx), data=data)


def _supplies(ctx: Ctx) -> Iterator[str]:
    rules = ctx.state.rules
    has_banes = rules.banes or any(bane.place != PILE for bane in all_banes(ctx))
    has_mercenaries = rules.mercenaries or any(place != PILE for place in whereabouts(ctx).values())
    for pile in [*BANES.values()] * has_banes + [MERCENARIES] * has_mercenaries:
        deck = ctx.deck(pile.key)
        removed = f"; removed: {tally(deck.cards(REMOVED))}" if deck.count(REMOVED) else ""
        yield f"{pile.title}: {deck.count()} in the {'bag' if pile.side else 'deck'}{removed}"
