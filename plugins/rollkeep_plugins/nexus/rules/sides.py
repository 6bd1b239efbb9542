"""The Blight Lord and the Heroes: who plays each, and their hands."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import get_args

from rollkeep.api import DISCARD, KEEPER, Deck, Hero, Question, Refusal, Seat, counted, hand, listed, look_up, named
from rollkeep_plugins.nexus.rules import decks
from rollkeep_plugins.nexus.settings import ETHER_HERO
from rollkeep_plugins.nexus.state import LORD, Adventurer, Ctx, Speed

HEALTH, AT_RANDOM = "health", "At random"
HERO_HAND_LIMIT, LORD_HAND_LIMIT = 6, 10
MAX_HAND = 20
"""Well above the limits at the end of a turn, and small enough for a Discord menu."""


@dataclass(frozen=True)
class Side:
    """One who holds a hand and takes turns."""

    name: str
    seat: Seat
    ctx: Ctx

    def __str__(self) -> str:
        return self.name

    @property
    def deck(self) -> Deck:
        return decks.of_side(self.name).deck(self.ctx)

    @property
    def is_lord(self) -> bool:
        return not isinstance(self, HeroSide)

    @property
    def hand(self) -> str:
        return hand(self.seat)

    @property
    def cards(self) -> list[str]:
        """The hand, which is for this seat's eyes alone."""
        return self.deck.cards(self.hand)

    @property
    def hand_line(self) -> str:
        return f"{self} holds: {', '.join(self.cards) or 'no cards'}"

    @property
    def hand_limit(self) -> int:
        return LORD_HAND_LIMIT if self.is_lord else HERO_HAND_LIMIT

    @property
    def room(self) -> int:
        """How many more cards the hand can take in mid-turn."""
        return max(0, MAX_HAND - len(self.cards))

    @property
    def excess(self) -> int:
        return max(0, len(self.cards) - self.hand_limit)


@dataclass(frozen=True)
class HeroSide(Side):
    sheet: Hero
    record: Adventurer


def lord(ctx: Ctx) -> Side:
    if ctx.state.lord is None:
        raise Refusal("Nobody is the Blight Lord yet. Take that side in /play, or with /nexus setup.")
    return Side(LORD, ctx.state.lord, ctx)


def heroes(ctx: Ctx) -> list[HeroSide]:
    """The Heroes who were dealt in and are still in the party."""
    sheets = {hero.name: hero for hero in ctx.party.heroes}
    return [
        HeroSide(record.name, sheet.seat, ctx, sheet, record)
        for record in ctx.state.heroes
        if (sheet := sheets.get(record.name))
    ]


def everyone(ctx: Ctx) -> list[Side]:
    """The Blight Lord and the Heroes, fallen or not."""
    return [lord(ctx), *heroes(ctx)]


def in_turn_order(ctx: Ctx) -> list[HeroSide]:
    return sorted(heroes(ctx), key=lambda hero: get_args(Speed).index(hero.record.speed))


def standing(ctx: Ctx) -> list[HeroSide]:
    return [hero for hero in heroes(ctx) if not hero.record.fallen]


def active(ctx: Ctx) -> list[Side]:
    """All who may still play."""
    return [lord(ctx), *standing(ctx)]


def mine(ctx: Ctx) -> list[Side]:
    return [side for side in active(ctx) if side.seat == ctx.seat]


def called(ctx: Ctx, name: str) -> Side:
    """The side that a question was put to. The core has checked who may answer it."""
    return look_up(name, active(ctx), "in the fight")


def own(ctx: Ctx, name: str) -> Side:
    """The side of this name, which the acting seat must play. Being the GM is not enough."""
    side = named(name, active(ctx))
    if side is None:
        raise Refusal(f"{name} has fallen." if named(name, heroes(ctx)) else f"{name} was not dealt into this game.")
    ctx.require(side.seat, "play the Blight Lord" if side.is_lord else f"play {side}")
    return side


def owner_of(ctx: Ctx, name: str) -> Side | None:
    """The side of this name, or the one whose piece it is."""
    piece = named(name, ctx.state.pieces)
    return named(piece.owner if piece else name, everyone(ctx))


def keeper(ctx: Ctx) -> Seat | Sequence[Seat]:
    """Who is asked about the Blight Lord's cards. A game has no keeper if it is not its channel's chosen one."""
    return KEEPER if ctx.keeper else lord(ctx).seat


def speaks_for_lord(ctx: Ctx) -> bool:
    """An empty GM's seat lets anyone correct values, but not decide for the other side."""
    return ctx.seat in (ctx.state.lord, *ctx.gms)


def acting(ctx: Ctx, hero: Hero | None, *, card: str | None = None, among: Sequence[Side] = ()) -> Side:
    """The side that a command is for: the hero named, or else the caller's that is `among` these or holds `card`."""
    if hero:
        return own(ctx, hero.name)
    options = mine(ctx)
    if not options:
        raise Refusal("You have no standing Hero in this game, and you are not its Blight Lord.")
    options = [side for side in options if named(side.name, among)] or options
    options = [side for side in options if card and named(card, side.cards)] or options
    if len(options) > 1 and not options[0].is_lord:
        raise Refusal(f"Say which of your Heroes, with hero: {listed(options, 'or')}.")
    return options[0]


def has_ether(ctx: Ctx, side: Side) -> bool:
    return bool(named(ctx.setting(ETHER_HERO), [side]))


def draw(ctx: Ctx, side: Side, count: int) -> None:
    """The channel learns how many cards were drawn, and their owner which."""
    if drawn := decks.draw(ctx, side.deck, side.hand, count):
        ctx.changed(f"{side} draws {counted(len(drawn), 'card')} ({len(side.cards)} in hand)")
        if len(drawn) < len(side.cards):
            ctx.whisper(side.seat, f"{side} draws {listed(drawn)}.")
        ctx.whisper(side.seat, side.hand_line)
        ctx.cards.show(*drawn, kind=decks.of_side(side.name).card_kind, to=side.seat)


def refill_spells(ctx: Ctx) -> None:
    """Draw up to 2 Spells and one for each Hero, fallen or not. A larger hand is kept."""
    side = lord(ctx)
    draw(ctx, side, max(0, 2 + len(ctx.state.heroes) - len(side.cards)))


def ask_party(
    party: Sequence[Side], step: Callable[..., object], prompt: str, options: Iterable[object], **arguments: str
) -> Question:
    """A choice that any of these Heroes may make. With all of them absent, the first option will do."""
    labels, seats = list(map(str, options)), [hero.seat for hero in party]
    return Question(step, prompt, labels, by=seats, arguments=arguments, harmless=next(iter(labels), ""))


def ask_discards(side: Side, step: Callable[..., object], count: int) -> Question:
    """An absent player discards at random, which tells nothing of the rest of their hand."""
    cards, who, picks = each_copy(side) | {AT_RANDOM: AT_RANDOM}, {"who": side.name}, (count, count)
    prompt = f"{side} must discard {counted(count, 'card')}."
    return Question(step, prompt, cards, by=side.seat, arguments=who, secret=True, picks=picks, harmless=AT_RANDOM)


def each_copy(side: Side) -> dict[str, str]:
    """A hand as a menu from which several copies of one card can be picked."""
    return {f"{number} {card}": card for number, card in enumerate(side.cards)}


def discard_picked(side: Side, picks: list[str], count: int) -> str:
    """Discard what was picked from that menu and any more that are due at random, face up, and say so."""
    menu = each_copy(side)
    lost = [side.deck.move(menu[pick], side.hand, DISCARD) for pick in picks if pick != AT_RANDOM]
    if AT_RANDOM in picks:
        lost += side.deck.draw(DISCARD, count - len(lost), source=side.hand)
    return f"{side} discards {listed(lost)}."
