"""The piles that the book does not list: what the group has given for each, and what the library has for it."""

from typing import NamedTuple

from rollkeep.api import CardKind, fold, read_cards
from rollkeep_plugins.hoplomachus.card_kinds import BANE, BLOODSHED, OPPORTUNITY, PRIMUS_EVENT, SPORT, UNIT
from rollkeep_plugins.hoplomachus.state import Ctx, Supply


class Pile(NamedTuple):
    kind: CardKind
    prefix: str
    """Of its placeholders. In the scion's own piles, the scion's name comes first."""
    size: int = 0
    """If the book gives it."""


PILES: dict[Supply, Pile] = {
    "sport": Pile(SPORT, "Sport"),
    "opportunity": Pile(OPPORTUNITY, "Opportunity"),
    "bloodshed": Pile(BLOODSHED, "Bloodshed"),
    "primus": Pile(PRIMUS_EVENT, "Primus Event", 15),
    "scion_sport": Pile(SPORT, "Sport", 3),
    "scion_opportunity": Pile(OPPORTUNITY, "Opportunity", 3),
    "scion_bloodshed": Pile(BLOODSHED, "Bloodshed", 3),
    "neutral_units": Pile(UNIT, "Neutral unit"),
    "faction_units": Pile(UNIT, "Faction unit"),
    "banes": Pile(BANE, "Bane"),
    "scion_banes": Pile(BANE, "bane", 1),
}
ASKED: dict[Supply, str] = {
    "sport": "Sport cards",
    "opportunity": "Opportunity cards",
    "bloodshed": "Bloodshed cards",
    "neutral_units": "Neutral units for the bag",
    "banes": "Standard banes",
}
"""The boxes of the set-up's last form."""


def given(ctx: Ctx, supply: Supply) -> str:
    """A pile's list or count, or "" if it is on the table."""
    return ctx.state.supplies.get(supply, str(PILES[supply].size or ""))


def prefix(ctx: Ctx, supply: Supply) -> str:
    return f"{ctx.state.scion} " * supply.startswith("scion_") + PILES[supply].prefix


def cards(ctx: Ctx, supply: Supply) -> list[str]:
    return read_cards(typed, prefix(ctx, supply)) if (typed := given(ctx, supply)) else []


def in_library(ctx: Ctx, supply: Supply) -> list[str]:
    if PILES[supply].kind is UNIT:
        return names_with(ctx, UNIT, "faction", "Neutral") if supply == "neutral_units" else []
    return names_with(ctx, PILES[supply].kind, "scion", (ctx.state.scion or "") * supply.startswith("scion_"))


def names_with(ctx: Ctx, kind: CardKind, field: str, value: str) -> list[str]:
    every = (ctx.cards.get(kind, name) for name in ctx.cards.names(kind))
    return [card.name for card in every if fold(str(card.fields.get(field, ""))) == fold(value)]
