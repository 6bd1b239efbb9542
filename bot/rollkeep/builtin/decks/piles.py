"""The piles of a deck by the names that members type: "hand", "discard", "top", "supply", "shared pile"."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from rollkeep.builtin.decks.access import (
    HAND,
    DeckName,
    deck_of,
    deck_to_change,
    decks_typed,
    is_personal,
    open_places,
    own_place,
)
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.commands import Option, command
from rollkeep.model.names import UnknownName, fold, named
from rollkeep.model.replies import Reply
from rollkeep.model.text import names_a_seat
from rollkeep.model.values import Seat
from rollkeep_tables.decks import (
    DISCARD,
    LONGEST_PILE_NAME,
    MAX_PILES,
    PILE,
    PLAY,
    REMOVED,
    SUPPLY,
    Deck,
    check_pile_name,
    face_down,
    hand,
    holder,
    is_secret,
)
from rollkeep_tables.errors import Refusal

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
        if names_a_seat(self.place):
            return self.place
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
    return found | named_piles(ctx, shared, seat)


def named_piles(ctx: CoreContext, shared: Deck, seat: Seat, *, own: bool | None = None) -> dict[str, Pile]:
    """Those that the group has named: the seat's `own`, the shared ones, or else both."""
    found = {}
    for name, is_own in ctx.layouts[shared.name].piles.items():
        if own in (None, is_own):
            part = shared.of(seat) if is_own and seat in shared.owners else shared
            found[name] = Pile(part, own_place(seat, name) if is_own and part is shared else name)
    return found


@command("deck pile")
def name_pile(
    ctx: CoreContext,
    name: Annotated[
        str,
        Option("What to call it, such as built. Cards in one called market are for sale.", length=LONGEST_PILE_NAME),
    ],
    each: Annotated[bool, "Every player has their own."] = False,
    remove: Annotated[bool, "Drop this pile, which must be empty."] = False,
    deck: DeckName = None,
) -> Reply:
    """Name a face-up pile, shared or one for each player."""
    shared, name = deck_to_change(ctx, deck), fold(name)
    known = ctx.layouts[shared.name].piles
    if remove:
        _drop(shared, known, name)
        return Reply(f"{shared.name} no longer has the pile “{name}”.")
    check_pile_name(name, each=each)
    if name in known:
        raise Refusal(f"{shared.name} already has the pile “{name}”. To change it, drop it first with remove:true")
    if len(known) >= MAX_PILES:
        raise Refusal(f"A deck has at most {MAX_PILES} named piles. Drop one with remove:true")
    known[name] = each
    source = " source:shared pile" if is_personal(ctx, shared) else ""
    return Reply(
        f"Each player has a pile “{name}” in {shared.name}." if each else f"{shared.name} has a shared pile “{name}”.",
        "" if each else f"To lay cards out there: /deck move to:{name} count:3{source}",
    )


def _drop(shared: Deck, known: dict[str, bool], name: str) -> None:
    if name not in known:
        raise UnknownName(f"There is no pile “{name}” that the group has named.", name, known)
    places = (place for part in (shared, *map(shared.of, shared.owners)) for place in part.places())
    if any(name == (place.partition("'s ")[2] if names_a_seat(place) else place) for place in places):
        raise Refusal(f"There are still cards in “{name}”. Move them first.")
    del known[name]


def find_pile(ctx: CoreContext, shared: Deck, seat: Seat, name: str) -> Pile:
    known = piles(ctx, shared, seat)
    if found := named(name, known):
        return known[found]
    raise UnknownName(f"There is no pile “{name}”. /deck pile makes one.", name, known)


def pile_names(ctx: CoreContext, given: Mapping[str, str]) -> list[str]:
    names = [HAND, *_COMMON, SUPPLY]
    for deck in decks_typed(ctx, given):
        prefix = "shared " if deck.owner is None and is_personal(ctx, deck) else ""
        names += [prefix + name for name in _piles_of(deck) if name != SUPPLY]
        names += ctx.layouts[deck.name].piles
    return names


def _piles_of(deck: Deck) -> dict[str, Pile]:
    names = (*_COMMON, *(place for place in open_places(deck) if not names_a_seat(place)))
    return {name: Pile(deck, PILE, name) if name in (TOP, BOTTOM) else Pile(deck, name) for name in names}
