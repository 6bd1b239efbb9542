"""The players' own decks. They lie inside the village deck, whose supply is for sale and whose pile is the curses."""

from rollkeep.api import DISCARD, PLAY, SUPPLY, Deck, Seat, hand, named, read_cards
from rollkeep_plugins.thunderstone.rules import dungeon
from rollkeep_plugins.thunderstone.settings import BASIC_PILES, HAND_SIZE, STARTING_DECK
from rollkeep_plugins.thunderstone.state import CardKindName, Ctx
from rollkeep_plugins.thunderstone.tables import box
from rollkeep_plugins.thunderstone.tables.names import REGULAR, levels

HERO_COPIES, VILLAGE_COPIES = (6, 4, 2), 8
DESTROYED = "destroyed"


def village(ctx: Ctx) -> Deck:
    return ctx.deck("village")


def own(ctx: Ctx, seat: Seat) -> Deck:
    return village(ctx).of(seat)


def deal(ctx: Ctx, seats: list[Seat]) -> None:
    """Stock the village, and give each player a deck and a hand."""
    state, curses = ctx.state, box.curses(ctx)
    heroes = [
        card
        for pile in state.setup.of("hero")
        for card, copies in zip(levels(pile), HERO_COPIES, strict=True)
        for _ in range(copies)
    ]
    stock = [*heroes, *state.setup.of("village") * VILLAGE_COPIES]
    stock += _spelled(ctx.setting(BASIC_PILES), [REGULAR, *stock])
    starting = _spelled(ctx.setting(STARTING_DECK), [REGULAR, *stock, *curses])
    ctx.new_deck("village", curses).add(stock, to=SUPPLY)
    kinds: dict[CardKindName, list[str]] = {
        "hero": [REGULAR, *heroes],
        "monster": [card for place in dungeon.deck(ctx).places() for card in dungeon.deck(ctx).cards(place)],
        "treasure": box.treasures(ctx),
        "curse": curses,
    }
    state.kinds = {card: kind for kind, cards in kinds.items() for card in sorted(cards)}
    state.order, state.xp = seats, dict.fromkeys(seats, 0)
    for seat in seats:
        village(ctx).add_player(seat, starting)
        draw_up(ctx, seat)


def _spelled(typed: str, known: list[str]) -> list[str]:
    """A setting's cards, so that "regular" is the Regular that the rules know."""
    names = dict.fromkeys(known)
    return [named(card, names) or card for card in read_cards(typed)]


def is_revealed(ctx: Ctx, seat: Seat) -> bool:
    return seat == ctx.state.seat and ctx.state.turn.place is not None


def hand_place(ctx: Ctx, seat: Seat) -> str:
    """A hand is face up while its owner is in the village or the dungeon."""
    return PLAY if is_revealed(ctx, seat) else hand(seat)


def held(ctx: Ctx, seat: Seat) -> list[str]:
    return own(ctx, seat).cards(hand_place(ctx, seat))


def owned(ctx: Ctx, seat: Seat) -> list[str]:
    deck = own(ctx, seat)
    return sorted(card for place in deck.places() for card in deck.cards(place))


def gain(ctx: Ctx, seat: Seat, card: str) -> None:
    village(ctx).move(card, SUPPLY, DISCARD, into=own(ctx, seat))


def destroy(ctx: Ctx, seat: Seat, card: str, source: str) -> None:
    own(ctx, seat).move(card, source, DESTROYED, into=village(ctx))


def discard_hand(ctx: Ctx, seat: Seat, keeping: list[str]) -> None:
    deck = own(ctx, seat)
    deck.move_all(PLAY, DISCARD)
    unwanted = deck.cards(hand(seat))
    for card in keeping:
        unwanted.remove(card)
    for card in unwanted:
        deck.move(card, hand(seat), DISCARD)


def draw_up(ctx: Ctx, seat: Seat) -> None:
    deck = own(ctx, seat)
    deck.draw(hand(seat), ctx.setting(HAND_SIZE) - deck.count(hand(seat)))


def stacks(ctx: Ctx) -> dict[str, int]:
    """The card on top of each village pile, with the copies of it that are left. Heroes lie lowest level first."""
    supply = village(ctx).supply
    for pile in map(levels, ctx.state.setup.of("hero")):
        top = next((card for card in pile if supply.get(card)), pile[-1])
        supply = {card: left for card, left in supply.items() if card == top or card not in pile}
    return supply


def for_sale(ctx: Ctx) -> list[str]:
    return [card for card, left in stacks(ctx).items() if left]
