"""The piles of a deck by the names that members type: "hand", "discard", "top", "supply", "shared pile"."""

from collections.abc import Mapping
from dataclasses import dataclass

from rollkeep.builtin.decks.access import HAND, deck_of, decks_typed, is_personal, open_places
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.names import UnknownName, named
from rollkeep.model.values import Seat
from rollkeep_tables.decks import DISCARD, PILE, PLAY, REMOVED, SUPPLY, Deck, face_down, hand, holder, is_secret

TOP, BOTTOM = "top", "bottom"
_COMMON = (PILE, TOP, BOTTOM, DISCARD, PLAY, REMOVED)
_IN_TRANSIT = face_down("in transit")


@dataclass(frozen=True)
class Pile:
    deck: Deck
    place: str
    end: str = ""
    """For the draw pile, "top" or "bottom" if cards are not shuffled in."""

    def __str__(self) -> str:
        owner = holder(self.place) or self.deck.owner
        whose = f"{Seat(owner)}'s" if owner else "the shared" if self.deck.owners and self.place != SUPPLY else "the"
        nouns = {DISCARD: "discards", PLAY: "play area", REMOVED: "removed cards"}
        noun = HAND if holder(self.place) else nouns.get(self.place, self.place)
        return f"the {self.end} of {whose} {noun}" if self.end else f"{whose} {noun}"

    def is_same(self, other: "Pile") -> bool:
        return (self.deck.owner, self.place) == (other.deck.owner, other.place)

    def take(self, card: str, source: "Pile") -> str:
        """Move a card here, and give its name as the deck spells it."""
        if not self.end:
            return source.deck.move(card, source.place, self.place, into=self.deck)
        via = _IN_TRANSIT if is_secret(source.place) else "in transit"  # So that the pile knows who saw it.
        card = source.deck.move(card, source.place, via, into=self.deck)
        return self.deck.stack(card, via, bottom=self.end == BOTTOM)


def piles(ctx: CoreContext, shared: Deck, seat: Seat) -> dict[str, Pile]:
    own = deck_of(ctx, shared, seat)
    found = {HAND: Pile(own, hand(seat)), **_piles_of(own), SUPPLY: Pile(shared, SUPPLY)}
    if own.owner is not None:
        found |= {f"shared {name}": pile for name, pile in _piles_of(shared).items() if name != SUPPLY}
    return found


def find_pile(ctx: CoreContext, shared: Deck, seat: Seat, name: str) -> Pile:
    known = piles(ctx, shared, seat)
    if found := named(name, known):
        return known[found]
    raise UnknownName(f"There is no pile “{name}”.", name, known)


def pile_names(ctx: CoreContext, given: Mapping[str, str]) -> list[str]:
    names = [HAND, *_COMMON, SUPPLY]
    for deck in decks_typed(ctx, given):
        prefix = "shared " if deck.owner is None and is_personal(ctx, deck) else ""
        names += [prefix + name for name in _piles_of(deck) if name != SUPPLY]
    return names


def _piles_of(deck: Deck) -> dict[str, Pile]:
    names = (*_COMMON, *open_places(deck))
    return {name: Pile(deck, PILE, name) if name in (TOP, BOTTOM) else Pile(deck, name) for name in names}
