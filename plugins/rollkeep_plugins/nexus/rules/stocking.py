"""Making decks from the server's card library, with placeholders for the cards that it lacks."""

from collections.abc import Iterator

from rollkeep.api import Card, CardKind, Placeholders, fold
from rollkeep_plugins.nexus.card_kinds import ABILITY, SPELL
from rollkeep_plugins.nexus.rules import decks
from rollkeep_plugins.nexus.state import Ctx

STANDARD, LORDS_SPELLS = "standard", 10


def stock_decks(ctx: Ctx) -> None:
    for kind in decks.dealt(ctx):
        if is_stocked(ctx, kind):
            ctx.state.stocked += [kind.name] * (kind.name not in ctx.state.stocked)
            cards = library_cards(ctx, kind)
            if kind == decks.SPELLS and (lord := ctx.state.lord_card):
                missing = min(LORDS_SPELLS - len(_spells_of(ctx, lord)), kind.size - len(cards))
                cards += _numbered(f"{lord} spell", missing)
            ctx.new_deck(kind.name, [*cards, *_numbered(kind.placeholder, kind.size - len(cards))])


def is_stocked(ctx: Ctx, kind: decks.Kind) -> bool:
    """Whether a deal makes this deck from the library. A list that the group gave is left as it is."""
    is_given = kind.name in ctx.decks and (kind.is_listed(ctx) or len(kind.cards(ctx)) != kind.size)
    return ctx.keeps_board and (kind.name in ctx.state.stocked or not is_given)


def library_cards(ctx: Ctx, kind: decks.Kind) -> list[str]:
    """What the library has for a deck, with a name for each copy."""
    if kind == decks.SPELLS:
        return [*_spells_of(ctx, STANDARD), *_spells_of(ctx, ctx.state.lord_card)]
    cards = _entered(ctx, kind.card_kind)
    return _copies(_belonging(cards, "hero", kind.hero) if kind.card_kind is ABILITY else cards)


def placeholders(ctx: Ctx) -> Iterator[Placeholders]:
    lord = ctx.state.lord_card
    for kind in decks.dealt(ctx):
        if kind == decks.SPELLS and lord and kind.name in ctx.state.stocked:
            yield Placeholders(SPELL, f"{lord} spell", _spells_of(ctx, lord), kind.name)
            yield Placeholders(SPELL, kind.placeholder, _spells_of(ctx, STANDARD), kind.name)
        else:
            yield Placeholders(kind.card_kind, kind.placeholder, library_cards(ctx, kind), kind.name)


def _spells_of(ctx: Ctx, lord: str) -> list[str]:
    return _copies(_belonging(_entered(ctx, SPELL), "lord", lord))


def _entered(ctx: Ctx, kind: CardKind) -> list[Card]:
    public = ctx.cards.seen_by(())
    cards = (public.get(kind, name) for name in public.names(kind) if not decks.is_placeholder(name))
    return [card for card in cards if card.text or any(field.name in card.fields for field in kind.fields)]


def _belonging(cards: list[Card], column: str, owner: str) -> list[Card]:
    return [card for card in cards if fold(str(card.fields.get(column, STANDARD))) == fold(owner)]


def _copies(cards: list[Card]) -> list[str]:
    return [card.name for card in cards for _ in range(int(card.fields.get("copies", 1)))]


def _numbered(name: str, count: int) -> list[str]:
    return [f"{name} {number}" for number in range(1, count + 1)]
