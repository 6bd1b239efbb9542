"""Looking at the whole position."""

from collections.abc import Iterator
from dataclasses import asdict

from rollkeep.api import PILE, REMOVED, Refusal, Reply, command, tally
from rollkeep_plugins.uprising.board import capital_lines, faction_facts, position, rules_line, where
from rollkeep_plugins.uprising.rules.basics.banes import all_banes
from rollkeep_plugins.uprising.rules.basics.factions import figures_of
from rollkeep_plugins.uprising.rules.basics.mercenaries import whereabouts
from rollkeep_plugins.uprising.settings import BANES, MERCENARIES, NameList
from rollkeep_plugins.uprising.state import Ctx


@command("uprising show", kind="view")
def show(ctx: Ctx) -> Reply:
    """Show the whole position, with the Capital's rule, the Bane bags and the Mercenaries."""
    state = ctx.state
    if state.phase is None:
        raise Refusal("There is no game of Uprising here. Start one with /start.")
    lines = map(faction_facts, state.factions) if state.phase == "setup" else (*position(ctx), *_supplies(ctx))
    data = {
        "chapter": state.chapter,
        "phase": state.phase,
        "factions": {faction.name: figures_of(faction) for faction in state.factions},
        "vp": state.vp,
        "enemies": [asdict(enemy) for enemy in state.enemies],
        "aether": {druid.name: druid.aether for druid in state.druids},
    }
    return Reply(where(ctx), rules_line(state.rules), *lines, *capital_lines(ctx), data=data)


def _supplies(ctx: Ctx) -> Iterator[str]:
    rules = ctx.state.rules
    if rules.banes or any(bane.place != PILE for bane in all_banes(ctx)):
        yield from (_stock(ctx, each, "bag") for each in BANES.values())
    if rules.mercenaries or set(whereabouts(ctx).values()) - {PILE}:
        yield _stock(ctx, MERCENARIES, "deck")


def _stock(ctx: Ctx, pile: NameList, container: str) -> str:
    deck = ctx.deck(pile.key)
    removed = f"; removed: {tally(deck.cards(REMOVED))}" if deck.count(REMOVED) else ""
    return f"{pile.title}: {deck.count()} in the {container}{removed}"
