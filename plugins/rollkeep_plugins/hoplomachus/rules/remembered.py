"""What a set-up takes from the server's earlier games and its library, so that it gets shorter."""

from rollkeep.api import fold, read_cards
from rollkeep_plugins.hoplomachus.card_kinds import HERO, PRIMUS, SCION
from rollkeep_plugins.hoplomachus.rules import supplies
from rollkeep_plugins.hoplomachus.state import MAX_CARD_NAME, MAX_LISTED, PRIMUSES, Ctx

_STATS = ("health", "leadership", "movement", "range", "attack")
MOST_IN_A_BOX = 4_000


def recall_piles(ctx: Ctx) -> None:
    """Offer the last list that was given, or the library's cards if those are as many."""
    for supply in supplies.ASKED:
        names, kept = supplies.in_library(ctx, supply), ctx.kept(supply) or ""
        typed = kept if kept and len(read_cards(kept)) > len(names) else _as_list(names)
        if 0 < len(typed) <= MOST_IN_A_BOX and len(read_cards(typed)) <= MAX_LISTED:
            ctx.state.supplies[supply] = typed
    if len(names := supplies.in_library(ctx, "primus")) >= supplies.PILES["primus"].size:
        ctx.state.supplies["primus"] = _as_list(names)


def keep_piles(ctx: Ctx) -> None:
    for supply in supplies.ASKED:
        if typed := ctx.state.supplies.get(supply):
            ctx.keep(supply, typed)


def recall_hero_and_scion(ctx: Ctx) -> None:
    state, scion = ctx.state, ctx.state.scion or ""
    hero = ctx.cards.get(HERO, state.pad.hero or "").fields
    for name in _STATS:
        setattr(state.pad, name, hero.get(name))
    if bane := ctx.cards.get(SCION, scion).fields.get("bane"):
        state.supplies.setdefault("scion_banes", str(bane))
    for supply in ("scion_sport", "scion_opportunity", "scion_bloodshed"):
        if len(names := supplies.in_library(ctx, supply)) >= supplies.PILES[supply].size:
            state.supplies.setdefault(supply, _as_list(names))


def primuses(ctx: Ctx) -> str | None:
    """The library's primuses but for the hero's own chip, if that leaves no choice."""
    names = [name for name in ctx.cards.names(PRIMUS) if fold(name) != fold(ctx.state.pad.hero or "")]
    return _as_list(names) if len(names) == PRIMUSES else None


def keep_hero(ctx: Ctx) -> None:
    pad = ctx.state.pad
    ctx.cards.remember(HERO, (pad.hero or "")[:MAX_CARD_NAME], **{name: getattr(pad, name) or None for name in _STATS})


def _as_list(names: list[str]) -> str:
    return "; ".join(names) + ";" * (len(names) == 1)
