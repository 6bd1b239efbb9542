"""For the keeper of the box: the cards that a game will ask about, and the numbered names that stand for cards."""

from collections.abc import Iterator

from rollkeep.api import Needed, Placeholders
from rollkeep_plugins.uprising import card_kinds as kinds
from rollkeep_plugins.uprising.rules.basics.factions import RESOURCES
from rollkeep_plugins.uprising.rules.basics.mercenaries import whereabouts
from rollkeep_plugins.uprising.rules.on_map import library, production
from rollkeep_plugins.uprising.settings import BANES, DRUIDS, MERCENARIES
from rollkeep_plugins.uprising.state import Ctx


def needs(ctx: Ctx) -> Iterator[Needed]:
    """With the map on the table, the players read their own cards."""
    state = ctx.state
    if not ctx.keeps_board or state.phase == "over":
        return
    yield Needed(kinds.RULES, [kinds.CORE_RULEBOOK])
    for kind in (kinds.TROOP, kinds.LEGION, kinds.HORDE, kinds.ITEM, kinds.QUEST):
        yield Needed(kind, ctx.cards.names(kind))
    yield Needed(kinds.HEX, [name for name in ctx.cards.names(kinds.HEX) if not name.endswith(library.HOME)])
    if state.rules.mercenaries or any(faction.kind == "pirates" for faction in state.factions):
        yield Needed(kinds.MERCENARY, [name for name in whereabouts(ctx) if not MERCENARIES.is_placeholder(name)])
    for faction in state.factions:
        yield Needed(kinds.HEX, [f"{faction}{library.HOME}"], library.HOME_FIELDS)
        if state.pieces and state.phase != "setup":
            name, *fields = production.board_step(state, faction)
            yield Needed(kinds.PRODUCTION, [name], fields)
        if faction.kind == "titans":
            yield Needed(kinds.FACTION, [faction.name])
            continue
        yield Needed(kinds.ACTION, ["Command"])
        yield Needed(kinds.UNIT, [card.name for card in library.units_of(ctx, faction)])
        yield Needed(kinds.BUILDING, ["Bladeship" if faction.kind == "pirates" else "Haven"], RESOURCES)
        if faction.kind == "standard":
            yield Needed(kinds.BUILDING, ["Wall", "Tower"])


def placeholders(ctx: Ctx) -> Iterator[Placeholders]:
    """Only Banes come in copies. The Druids are in no deck, so they are named one by one."""
    yield Placeholders(DRUIDS.kind, DRUIDS.placeholder, taken=list(map(str, ctx.state.druids)))
    for pile in (MERCENARIES, *BANES.values()):
        taken = list(whereabouts(ctx)) if pile is MERCENARIES else []
        yield Placeholders(pile.kind, pile.placeholder, pile.in_library(ctx), pile.key, taken)
