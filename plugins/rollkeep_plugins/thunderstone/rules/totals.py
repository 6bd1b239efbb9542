"""Adding up a hand: its gold, its Light, and its Attack with the weapons that its heroes can carry."""

from dataclasses import dataclass, replace

from rollkeep.api import Card
from rollkeep_plugins.thunderstone import card_kinds
from rollkeep_plugins.thunderstone.card_kinds import HERO, IN_HAND
from rollkeep_plugins.thunderstone.rules import decks
from rollkeep_plugins.thunderstone.state import Ctx


@dataclass(frozen=True)
class Totals:
    gold: int
    attack: int
    light: int
    unequipped: list[str]


def add_up(cards: list[Card]) -> Totals | None:
    """None while a card's numbers are unknown."""
    if any(card_kinds.missing(card, IN_HAND) for card in cards):
        return None
    equipped, unequipped = _equip(cards)
    in_use = [*(card for card in cards if not _is_weapon(card)), *equipped]
    return Totals(of("gold", cards), of("attack", in_use), of("light", in_use), [c.name for c in unequipped])


def this_turn(ctx: Ctx) -> Totals | None:
    """The revealed hand, with what effects and purchases have changed."""
    turn, cards = ctx.state.turn, card_kinds.in_play(ctx, decks.held(ctx, ctx.state.seat))
    if turn.place == "village":  # Only gold counts there, so nobody is asked about any other number that varies.
        cards = [replace(c, fields=dict.fromkeys(c.varying.keys() - {"gold"}, 0) | dict(c.fields)) for c in cards]
    hand = add_up(cards)
    if hand is None:
        return None
    gold = max(hand.gold + turn.gold, 0)  # A card may leave the hand after its gold is spent.
    return Totals(gold, hand.attack + turn.attack, hand.light + turn.light, hand.unequipped)


def _equip(cards: list[Card]) -> tuple[list[Card], list[Card]]:
    """The best weapon first, each to the weakest hero who can carry it, gives the most Attack."""
    strengths = sorted(card.number("strength") for card in cards if card.kind is HERO)
    weapons = sorted(filter(_is_weapon, cards), key=lambda card: (-card.number("attack"), -card.number("light")))
    equipped, unequipped = [], []
    for weapon in weapons:
        if able := [strength for strength in strengths if strength >= weapon.number("weight")]:
            strengths.remove(able[0])
            equipped.append(weapon)
        else:
            unequipped.append(weapon)
    return equipped, unequipped


def _is_weapon(card: Card) -> bool:
    return bool(of("weight", [card]))


def of(field: str, cards: list[Card]) -> int:
    """A sheet may give a card columns that its kind lacks, and those hold any text."""
    return sum(card.number(field) for card in cards if any(field == each.name for each in card.kind.fields))
