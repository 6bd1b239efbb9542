"""Fix › A card: which deck, where the card is, which it is if the caller may see it, and where it goes."""

from collections.abc import Iterator
from functools import partial

from rollkeep.builtin.decks.access import deck_names, open_places
from rollkeep.builtin.decks.building import move_blind
from rollkeep.builtin.decks.piles import BOTTOM, TOP, Pile
from rollkeep.builtin.decks.wording import show_cards, tell_hand
from rollkeep.builtin.fix.entries import (
    MOST_CHOICES,
    VALUE,
    Change,
    Entry,
    Folder,
    Node,
    Typed,
    in_words,
    plain,
    told_apart,
)
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.replies import Field
from rollkeep.model.values import Seat
from rollkeep_tables.decks import DISCARD, PILE, PLAY, REMOVED, SUPPLY, Deck, hand, holder, is_secret

Targets = list[dict[str, Pile]]
"""Where a card may go, by the names that a form shows: in one group, or one for each owner if a menu is too short."""


def contents(ctx: CoreContext) -> Iterator[Node]:
    names = told_apart((_deck_label(name), name) for name in deck_names(ctx))
    for label, name in names.items():
        parts = _parts(ctx.any_deck(name))
        if any(part.count(place) for part in parts for place in part.places()):
            yield Folder(label, partial(_sources, ctx, parts), "Where is the card now?")


def _parts(shared: Deck) -> list[Deck]:
    return [*map(shared.of, shared.owners), shared]


def _sources(ctx: CoreContext, parts: list[Deck]) -> Iterator[Node]:
    targets = _targets(ctx, parts)
    for part in sorted(parts, key=lambda part: part.owner != ctx.seat):
        for place in (*part.places()[1:], PILE):
            source, seat = Pile(part, place, TOP if place == PILE else ""), holder(place)
            name = in_words(_called(source))
            if not is_secret(place) or (seat in ctx.viewers and ctx.plays(Seat(seat or 0))):
                card, *others = dict.fromkeys(part.cards(place))
                whole = Folder(name, partial(_cards, ctx, source, targets), "Which card?")
                yield whole if others else _mover(ctx, f"{name}: {card}", source, card, targets)
            elif seat is not None or (place == PILE and part.count()):
                yield _mover(ctx, f"A random card of {source}" if seat else name, source, "", targets)


def _cards(ctx: CoreContext, source: Pile, targets: Targets) -> Iterator[Node]:
    """The latest to arrive first."""
    for card in dict.fromkeys(source.deck.cards(source.place)[:: 1 if is_secret(source.place) else -1]):
        yield _mover(ctx, card, source, card, targets)


def _targets(ctx: CoreContext, parts: list[Deck]) -> Targets:
    groups = []
    for part in parts:
        holders = [part.owner] if part.owner else [] if part.owners else ctx.players
        places = [*map(hand, holders), DISCARD, PLAY, *[SUPPLY] * bool(part.supply), *open_places(part), REMOVED]
        piles = [Pile(part, place) for place in dict.fromkeys(places)]
        groups.append([*piles, *(Pile(part, PILE, end) for end in (TOP, BOTTOM, ""))])
    if sum(map(len, groups)) <= MOST_CHOICES:
        groups = [[pile for group in groups for pile in group]]
    return [told_apart((plain(ctx, _as_target(pile)), pile) for pile in group) for group in groups]


def _mover(ctx: CoreContext, name: str, source: Pile, card: str, targets: Targets) -> Node:
    def entry(name: str, group: dict[str, Pile]) -> Entry:
        others = tuple(label for label, pile in group.items() if not (pile.is_same(source) and pile.end == source.end))
        return Entry(
            name, "", Field(VALUE, "Where does it go?", choices=others), partial(_move, ctx, source, card, group)
        )

    def by_owner() -> Iterator[Node]:
        for group in targets:
            owner = next(iter(group.values())).deck.owner
            yield entry(f"To {Seat(owner)}'s cards" if owner else "To the shared cards", group)

    return entry(name, targets[0]) if len(targets) == 1 else Folder(name, by_owner, "Where does it go?")


def _move(ctx: CoreContext, source: Pile, card: str, targets: dict[str, Pile], _title: str, typed: Typed) -> Change:
    """With no `card`, it is taken blind. A proposal names only a card that lies open already."""
    target = targets[str(typed)]
    known = "a card" if is_secret(source.place) else card
    (card,) = [target.take(card, source)] if card else move_blind(ctx, source, target, 1)
    way = f"({_deck_label(source.deck.name)}): {_called(source)} → {_called(target)}"
    is_hidden = is_secret(source.place) and is_secret(target.place)
    if is_hidden:
        for pile in (source, target):
            if seat := holder(pile.place):
                tell_hand(ctx, pile.deck, Seat(seat), f"{card} {way}", [card] if pile is target else ())
    elif is_secret(source.place):
        show_cards(ctx, target.deck, [card])
    is_own = all(
        pile.deck.owner and ctx.plays(Seat(pile.deck.owner)) and not is_secret(pile.place) for pile in (source, target)
    )
    return Change(f"move {known} {way}", f"moved {known if is_hidden else card} {way}", is_own)


def _as_target(pile: Pile) -> str:
    return in_words(_called(pile)) + ", shuffled in" * (pile.place == PILE and not pile.end)


def _called(pile: Pile) -> str:
    """A game's own name for a place, such as "rank 1" or "hired by Krowh", takes no article."""
    is_usual = is_secret(pile.place) or pile.place in (DISCARD, PLAY, REMOVED, SUPPLY)
    return str(pile) if is_usual or pile.deck.owner else pile.place


def _deck_label(name: str) -> str:
    return in_words(name.rpartition("/")[2])
