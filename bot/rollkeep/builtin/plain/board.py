"""What everyone can see of a plain game: each player's things, and then the shared piles."""

from collections.abc import Iterator

from rollkeep.builtin import sheets
from rollkeep.builtin.decks.access import hand_of, is_personal, open_places, own_decks
from rollkeep.builtin.decks.piles import named_piles
from rollkeep.builtin.decks.wording import PLACE_NAMES, pile_line
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.text import bold, capitalized, clip, counted, names_a_seat, tally
from rollkeep.model.values import Seat
from rollkeep_tables.decks import DISCARD, PLAY, REMOVED, SUPPLY, Deck

LONGEST_LINE = 300


def board_lines(ctx: CoreContext, first: Seat | None) -> Iterator[str]:
    """The `first` seat's sheets are whole. Any other long line is cut, and /party show or /deck show has the rest."""
    decks = own_decks(ctx)
    seats = dict.fromkeys((*ctx.players, *(hero.seat for hero in ctx.party.heroes)))
    for seat in sorted(seats, key=lambda seat: seat != first):
        lines = [*_sheet_lines(ctx, seat), *(_cards_of(ctx, deck, seat, is_named=len(decks) > 1) for deck in decks)]
        yield from lines if seat == first else (clip(line, LONGEST_LINE) for line in lines)
    if shared := [*sheets.brief_lines(ctx, ()), *(line for deck in decks for line in _shared(ctx, deck) if line)]:
        yield from (bold("Shared"), *(clip(line, 2 * LONGEST_LINE) for line in shared))


def _sheet_lines(ctx: CoreContext, seat: Seat) -> Iterator[str]:
    for hero in ctx.heroes_of(seat):
        yield from (sheets.heading(hero), *sheets.held_lines(hero))
    if not ctx.heroes_of(seat):
        yield bold(seat)


def _cards_of(ctx: CoreContext, shared: Deck, seat: Seat, *, is_named: bool) -> str:
    parts, held = [], len(hand_of(shared, seat))
    if seat in shared.owners:
        own = shared.of(seat)
        parts += [f"{own.count()} to draw", f"{own.count(DISCARD)} discarded", _listing(own, PLAY)]
    for name, pile in named_piles(ctx, shared, seat, own=True).items():
        parts.append(_listing(pile.deck, pile.place, name))
    if not (held or any(parts)):
        return ""
    return f"{shared.name}: " * is_named + " · ".join(filter(None, (f"{counted(held, 'card')} in hand", *parts)))


def _shared(ctx: CoreContext, deck: Deck) -> Iterator[str]:
    if deck.count() or not (deck.supply or is_personal(ctx, deck)):
        discards = deck.cards(DISCARD)
        discarded = f", {len(discards)} discarded (last: {discards[-1]})" if discards else ""
        yield f"{deck.name}: {pile_line(deck)}{discarded}"
    yield _listing(deck, SUPPLY)
    for place in open_places(deck):
        if place not in (SUPPLY, DISCARD, REMOVED) and not names_a_seat(place):
            yield _listing(deck, place)


def _listing(deck: Deck, place: str, name: str = "") -> str:
    cards = deck.cards(place)
    return f"{PLACE_NAMES.get(place) or capitalized(name or place)}: {tally(cards)}" if cards else ""
