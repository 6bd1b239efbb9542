"""A hand, and what everyone can see of a deck, as pictures."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice

from rollkeep.builtin.decks.access import open_places
from rollkeep.builtin.decks.wording import PLACE_NAMES, library_for
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.blocks import Picture
from rollkeep.model.cards import Card
from rollkeep.model.text import clip
from rollkeep.model.values import Seat
from rollkeep.pictures.cards import MOST_DRAWN, CardFace, hand_picture, tableau_picture
from rollkeep_tables.decks import DISCARD, PILE, REMOVED, SUPPLY, Deck, holder, is_secret


def held_pictures(ctx: CoreContext, deck: Deck, cards: Iterable[str]) -> list[Picture]:
    """The hand, with the cards' text as its lines."""
    counts = Counter(cards)
    known = _known(ctx, deck, counts)
    faces = (_face(ctx, deck, name, known.get(name), count if count > 1 else None) for name, count in counts.items())
    lines = [clip(line, 1_000) for card in known.values() if card.entered for line in card.lines]
    return [replace(hand_picture(deck.name, faces), lines=lines)]


def table_picture(ctx: CoreContext, deck: Deck) -> Picture:
    """It has no lines: the reply says the same in text."""
    known = _known(ctx, deck, deck.supply)
    rows = {
        "Supply": [
            replace(_face(ctx, deck, name, known.get(name), left), text="") for name, left in deck.supply.items()
        ]
    }
    for part in (deck, *map(deck.of, deck.owners)):
        whose = "" if part.owner is None else f"{Seat(part.owner)}: "
        rows[whose.removesuffix(": ") or ("Shared" if deck.supply else "")] = list(_stacks(part))
        for place in open_places(part):
            if place not in (SUPPLY, DISCARD, REMOVED):
                counts = Counter(part.cards(place)).items()
                photos = {name: library_for(ctx, deck, name).photo(name) for name, _ in islice(counts, MOST_DRAWN)}
                heading = whose + PLACE_NAMES.get(place, place.capitalize())
                rows[heading] = [
                    CardFace(name, count=count if count > 1 else None, photo=photos.get(name)) for name, count in counts
                ]
    return replace(tableau_picture(deck.name, {heading: row for heading, row in rows.items() if row}), lines=())


def _stacks(deck: Deck) -> Iterator[CardFace]:
    """The piles that show at most their top card."""
    if deck.count() or not (deck.owners or deck.supply):
        yield CardFace(deck.showing or "", caption="Pile", count=deck.count(), face_down=not deck.showing)
    for place in deck.places():
        if place in (DISCARD, REMOVED):
            yield CardFace(deck.cards(place)[-1], caption=PLACE_NAMES[place], count=deck.count(place))
        elif place != PILE and is_secret(place):
            seat = holder(place)
            caption = "Face down" if seat is None else "Hand" if deck.owner else f"{Seat(seat)}'s hand"
            yield CardFace(caption=caption, count=deck.count(place), face_down=True)


def _known(ctx: CoreContext, deck: Deck, names: Mapping[str, int]) -> dict[str, Card]:
    return {name: card for name in islice(names, MOST_DRAWN) for card in library_for(ctx, deck, name).called(name)[:1]}


def _face(ctx: CoreContext, deck: Deck, name: str, card: Card | None, count: int | None) -> CardFace:
    if card is None:
        return CardFace(name, count=count)
    return CardFace(name, card.text, card.summary, count, photo=library_for(ctx, deck, name).photo(card))
