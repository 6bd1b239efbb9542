"""The kinds of card, with the names from the box's tables, and what the library knows of a card in play."""

from collections.abc import Iterable
from dataclasses import replace

from rollkeep.api import Card, CardKind, Field
from rollkeep_plugins.thunderstone.state import Ctx, player_or_anyone
from rollkeep_plugins.thunderstone.tables import box
from rollkeep_plugins.thunderstone.tables.names import REGULAR, levels


def _number(name: str, label: str, example: int, *, low: int = 0, high: int = 99) -> Field:
    return Field(name, label, low=low, high=high, example=str(example))


def _if_any(name: str, label: str, example: int = 0, *, low: int = 0, high: int = 99) -> Field:
    """A number that many cards do not print, so its box opens with 0 in it."""
    return replace(_number(name, label, example, low=low, high=high), default="0")


def _heroes(ctx: Ctx) -> list[str]:
    return [REGULAR, *(card for pile in box.known_piles(ctx, "hero") for card in levels(pile))]


def _village(ctx: Ctx) -> list[str]:
    return [*(card for card in box.basic_cards(ctx) if card != REGULAR), *box.known_piles(ctx, "village")]


def _monsters(ctx: Ctx) -> list[str]:
    cards = (card for group in box.piles(ctx, "monster") for card in box.listed_monsters(ctx, group))
    return [*cards, *box.piles(ctx, "bearer")]


_COST, _VP = _number("cost", "Cost", 4), _number("vp", "Victory Points", 1, low=-9)
_GOLD, _LIGHT = _if_any("gold", "Gold", 1), _if_any("light", "Light", 1)
_ATTACK = _number("attack", "Attack (Physical plus Magic)", 2)
_WEIGHT = _if_any("weight", "Weight (0 if not a weapon)")

HERO = CardKind(
    "hero",
    [
        _COST,
        _GOLD,
        _ATTACK,
        _LIGHT,
        _number("strength", "Strength", 4),
        _number("level_cost", "XP to level up", 2),
        _VP,
    ],
    _heroes,
)
VILLAGE = CardKind("village", [_COST, _GOLD, _ATTACK, _LIGHT, _WEIGHT, _VP], _village)
MONSTER = CardKind(
    "monster",
    [
        _number("health", "Health", 5, low=1),
        _if_any("darkness", "Darkness that it adds", low=-9, high=9),
        _number("xp", "XP", 1),
        _VP,
        _GOLD,
        _if_any("attack", "Attack as a trophy"),
        _if_any("light", "Light as a trophy"),
    ],
    _monsters,
)
_IN_A_HOARD = [
    _if_any("health", "Health that it adds to its monster", low=-9),
    _if_any("darkness", "Darkness that it adds to its monster", low=-9, high=9),
]
TREASURE = CardKind("treasure", [_GOLD, _ATTACK, _LIGHT, _WEIGHT, _VP, *_IN_A_HOARD], box.treasures)
CURSE = CardKind("curse", [_number("attack", "Attack (below 0 for a penalty)", -1, low=-9), _VP], box.curses)
KINDS = {kind.name: kind for kind in (HERO, VILLAGE, MONSTER, TREASURE, CURSE)}

IN_HAND = ("gold", "attack", "light", "strength", "weight")
IN_HALL = ("health", "darkness", "xp", "vp")
IN_HOARD = ("health", "darkness")


def card(ctx: Ctx, name: str) -> Card:
    """A card of the game in progress."""
    return ctx.cards.get(KINDS[ctx.state.kinds.get(name, VILLAGE.name)], name)


def cards(ctx: Ctx, names: Iterable[str]) -> list[Card]:
    names = list(names)
    distinct = {name: card(ctx, name) for name in dict.fromkeys(names)}
    return [distinct[name] for name in names]


def missing(card: Card, fields: Iterable[str]) -> list[str]:
    """Those of these fields that its kind has, and nobody has entered."""
    printed = [field.name for field in card.kind.fields]
    return [name for name in fields if name in printed and name not in card.fields]


def ask(ctx: Ctx, name: str, *fields: str) -> Card:
    """In a step, the card with these fields. The player whose turn it is enters any that are missing."""
    known = card(ctx, name)
    needed = missing(known, fields)
    return ctx.cards.ask(known.kind, name, *needed, by=player_or_anyone(ctx, ctx.state.seat)) if needed else known
