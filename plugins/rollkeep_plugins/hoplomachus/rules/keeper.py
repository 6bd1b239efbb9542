"""What the keeper of the box can enter ahead of play, and the placeholders that can be given real names."""

from collections.abc import Iterable, Iterator

from rollkeep.api import Needed, Placeholders
from rollkeep_plugins.hoplomachus.card_kinds import FACTION, PRIMUS, SCION, UNIT
from rollkeep_plugins.hoplomachus.rules import stacks, supplies
from rollkeep_plugins.hoplomachus.state import MAX_CARD_NAME, REGIONS, Ctx, is_placeholder


def needs(ctx: Ctx) -> Iterator[Needed]:
    """Arenas are left out, since this list's forms would not ask for their missing and blocked hexes."""
    state = ctx.state
    if ctx.in_lobby or not (ctx.keeps_board and state.phase == "playing"):
        return
    known = stacks.in_library(ctx)
    units = [*supplies.cards(ctx, "neutral_units"), *(unit for stack in known.values() for unit in stack)]
    yield Needed(FACTION, [region for region in REGIONS if region not in known])
    yield Needed(UNIT, _real(units))
    yield Needed(PRIMUS, _real(state.unbeaten))
    yield Needed(SCION, _real([(state.scion or "")[:MAX_CARD_NAME]]))


def placeholders(ctx: Ctx) -> Iterator[Placeholders]:
    if ctx.state.phase != "playing":
        return
    for supply, pile in supplies.PILES.items():
        is_in_use = supply != "primus" or ctx.state.modules.rivals
        if is_in_use and any(map(is_placeholder, supplies.cards(ctx, supply)[:1])):
            yield Placeholders(pile.kind, supplies.prefix(ctx, supply), _real(supplies.in_library(ctx, supply)))
    for region in stacks.dealt(ctx):
        if str(ctx.cards.get(FACTION, region).fields.get("units", "")).isdecimal():
            yield Placeholders(UNIT, f"{region} unit", _real(supplies.names_with(ctx, UNIT, "faction", region)))
    yield Placeholders(PRIMUS, "Primus")
    yield Placeholders(PRIMUS, "Unused primus")


def _real(names: Iterable[str]) -> list[str]:
    return [name for name in names if name and not is_placeholder(name)]
