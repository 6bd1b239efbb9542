"""What the keeper of the box can enter ahead of play."""

from collections.abc import Iterator

from rollkeep.api import Needed, fold
from rollkeep_plugins.shurax.card_kinds import ALLY, BOSS, ENCOUNTER, EVENT, GALLERY, ITEM, MUTATION, TRAIT
from rollkeep_plugins.shurax.rules.bazaar.buying import all_wares, ware_row
from rollkeep_plugins.shurax.rules.bosses.record import BANNEKI, MONSTROSITY
from rollkeep_plugins.shurax.rules.ravager.end_battle import CARD as RAVAGERS_MAT
from rollkeep_plugins.shurax.settings import COMBAT
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.counters import VITALS

_WITHOUT_FIGURES = ("Guards", MONSTROSITY, RAVAGERS_MAT)
"""Guards have a card for each Level, the Monstrosity for each blend, and the Ravager's Vitals are on its mat."""


def needs(ctx: Ctx) -> Iterator[Needed]:
    """The lobby has yet to choose where the board is, so it lists what a game on the bot's board asks."""
    has_board = ctx.keeps_board or ctx.in_lobby
    yield Needed(TRAIT, ctx.cards.names(TRAIT), ["meter", "modifiers", "per_turn"])
    if has_board:
        yield Needed(ITEM, [item for item in all_wares(ctx) if not ware_row(ctx, item)], ["gold"])
        events = (ctx.cards.get(EVENT, name) for name in ctx.cards.names(EVENT))
        yield Needed(EVENT, [card.name for card in events if fold(str(card.fields.get("deck"))) == "caravan"], ["food"])
        yield Needed(GALLERY, [row.name for row in ctx.table("gallery").rows if "reward" not in row.data], ["reward"])
    if (ctx.setting(COMBAT) or ("here" if has_board else "table")) != "here":
        return
    for kind in (ENCOUNTER, BOSS, ALLY):
        names = [name for name in ctx.cards.names(kind) if name not in _WITHOUT_FIGURES]
        yield Needed(kind, names, [*VITALS, "actions"])
        if kind is not ALLY:
            yield Needed(kind, [name for name in names if name != BANNEKI], ["reward"])
    yield Needed(MUTATION, ctx.cards.names(MUTATION))
