"""The piles that the book does not list: what the group has given, and what a set-up recalls from the library."""

from typing import NamedTuple

from rollkeep.api import CardKind, fold, read_cards
from rollkeep_plugins.hoplomachus.card_kinds import BANE, BLOODSHED, HERO, OPPORTUNITY, PRIMUS_EVENT, SCION, SPORT, UNIT
from rollkeep_plugins.hoplomachus.state import MAX_LISTED, Ctx, Supply

HERO_STATS = ("attack", "health", "leadership", "movement", "range")
MOST_IN_A_BOX = 4_000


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


def recall_piles(ctx: Ctx) -> None:
    """Offer the last list that was given, or the library's cards if those are as many."""
    for supply in ASKED:
        names, kept = in_library(ctx, supply), ctx.kept(supply) or ""
        typed = kept if kept and len(read_cards(kept)) > len(names) else _as_list(names)
        if 0 < len(typed) <= MOST_IN_A_BOX and len(read_cards(typed)) <= MAX_LISTED:
            ctx.state.supplies[supply] = typed
    if len(names := in_library(ctx, "primus")) >= PILES["primus"].size:
        ctx.state.supplies["primus"] = _as_list(names)


def recall_hero_and_scion(ctx: Ctx) -> None:
    state, scion = ctx.state, ctx.state.scion or ""
    hero = ctx.cards.get(HERO, state.pad.hero or "").fields
    for name in HERO_STATS:
        setattr(state.pad, name, hero.get(name))
    if bane := ctx.cards.get(SCION, scion).fields.get("bane"):
        state.supplies.setdefault("scion_banes", str(bane))
    for supply in ("scion_sport", "scion_opportunity", "scion_bloodshed"):
        if len(names := in_library(ctx, supply)) >= PILES[supply].size:
            state.supplies.setdefault(supply, _as_list(names))


def _as_list(names: list[str]) -> str:
    return "; ".join(names) + ";" * (len(names) == 1)
