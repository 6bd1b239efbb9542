"""Making decks from the server's card library, with placeholders for the cards that it lacks."""

from collections.abc import Iterator

from rollkeep.api import CardKind, Placeholders, fold
from rollkeep_plugins.nexus.card_kinds import SPELL
from rollkeep_plugins.nexus.rules import decks
from rollkeep_plugins.nexus.state import Ctx

STANDARD, LORDS_SPELLS = "standard", 10


def stock_decks(ctx: Ctx) -> None:
    for kind in decks.dealt(ctx):
        if is_stocked(ctx, kind):
            ctx.state.stocked += [kind.name] * (kind.name not in ctx.state.stocked)
            cards = library_cards(ctx, kind)
            if kind == decks.SPELLS and (lord := ctx.state.lord_card):
                missing = min(LORDS_SPELLS - len(_entered(ctx, SPELL, lord=lord)), kind.size - len(cards))
                cards += _numbered(f"{lord} spell", missing)
            ctx.new_deck(kind.name, [*cards, *_numbered(kind.placeholder, kind.size - len(cards))])


def is_stocked(ctx: Ctx, kind: decks.Kind) -> bool:
    """Whether a deal makes this deck from the library. A list that the group gave is left as it is."""
    is_given = kind.name in ctx.decks and (kind.names(ctx) or len(kind.cards(ctx)) != kind.size)
    return ctx.keeps_board and (kind.name in ctx.state.stocked or not is_given)


def library_cards(ctx: Ctx, kind: decks.Kind) -> list[str]:
    """What the library has for a deck, with a name for each copy."""
    if kind == decks.SPELLS:
        return [*_entered(ctx, SPELL, lord=STANDARD), *_entered(ctx, SPELL, lord=ctx.state.lord_card)]
    return _entered(ctx, kind.card_kind, hero=kind.hero) if kind.hero else _entered(ctx, kind.card_kind)


def placeholders(ctx: Ctx) -> Iterator[Placeholders]:
    lord = ctx.state.lord_card
    for kind in decks.dealt(ctx):
        if kind == decks.SPELLS and lord and kind.name in ctx.state.stocked:
            yield Placeholders(SPELL, f"{lord} spell", _entered(ctx, SPELL, lord=lord), kind.name)
            yield Placeholders(SPELL, kind.placeholder, _entered(ctx, SPELL, lord=STANDARD), kind.name)
        else:
            yield Placeholders(kind.card_kind, kind.placeholder, library_cards(ctx, kind), kind.name)


def _entered(ctx: Ctx, kind: CardKind, **owners: str) -> list[str]:
    """A name for each copy of the cards that have any figure or text, and that belong to these owners."""
    public = ctx.cards.seen_by(())
    cards = (public.get(kind, name) for name in public.names(kind) if not decks.is_placeholder(name))
    return [
        card.name
        for card in cards
        if card.text or any(field.name in card.entered for field in kind.fields)
        if all(fold(str(card.fields.get(column, STANDARD))) == fold(owner) for column, owner in owners.items())
        for _ in range(int(card.fields.get("copies", 1)))
    ]


def _numbered(name: str, count: int) -> list[str]:
    return [f"{name} {number}" for number in range(1, count + 1)]
