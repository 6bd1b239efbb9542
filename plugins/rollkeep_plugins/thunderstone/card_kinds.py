"""The kinds of card, with the names from the box's tables, and what the library knows of a card in play."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from rollkeep.api import Card, CardKind, Field, Needed, Placeholders, named, read_cards
from rollkeep_plugins.thunderstone import card_text
from rollkeep_plugins.thunderstone.settings import BASIC_PILES
from rollkeep_plugins.thunderstone.state import Ctx, Setup
from rollkeep_plugins.thunderstone.tables import box
from rollkeep_plugins.thunderstone.tables.names import REGULAR, key, levels


def _number(name: str, label: str, example: int, *, low: int = 0, high: int = 99, default: str = "") -> Field:
    return Field(name, label, default, low=low, high=high, example=str(example))


_if_any = partial(_number, example=0, default="0")
"""A number that many cards do not print, so its box opens with 0 in it."""


def _heroes(ctx: Ctx) -> list[str]:
    return [REGULAR, *(card for pile in box.known_piles(ctx, "hero") for card in levels(pile))]


def _village(ctx: Ctx) -> list[str]:
    return [*(card for card in box.basic_cards(ctx) if card != REGULAR), *box.known_piles(ctx, "village")]


def _monsters(ctx: Ctx) -> list[str]:
    cards = (card for group in box.piles(ctx, "monster") for card in box.listed_monsters(ctx, group))
    return [*cards, *box.piles(ctx, "bearer")]


def _is_placeholder(name: str) -> bool:
    return name.rpartition(" ")[2].isdecimal()


_COST, _VP = _number("cost", "Cost", 4), _number("vp", "Victory Points", 1, low=-9)
_GOLD, _LIGHT = _if_any("gold", "Gold", example=1), _if_any("light", "Light", example=1)
_ATTACK = _number("attack", "Attack (Physical plus Magic)", 2)
_MAGIC = Field("magic_attack", "Magic Attack (its part of the Attack)", required=False, low=0, high=99, example="0")
_WEIGHT = _if_any("weight", "Weight (0 if not a weapon)")
_STRENGTH, _LEVEL_COST = _number("strength", "Strength", 4), _number("level_cost", "XP to level up", 2)

IN_HAND = ("gold", "attack", "light", "strength", "weight")
IN_HALL = ("health", "darkness", "xp", "vp")
IN_HOARD = ("health", "darkness")
_APART: dict[str, tuple[str, Sequence[str]]] = {
    "monster": ("as a trophy", IN_HAND),
    "treasure": ("in a hoard", IN_HOARD),
}
_FIGURES = {name: f"{name.title()} {{}}" for name in ("cost", *IN_HOARD, *IN_HAND)}
_FIGURES |= {"level_cost": "{} XP to level up", "xp": "XP {}", "vp": "VP {}"}


def figures(card: Card, *names: str) -> list[str]:
    """These of a card's numbers, in words. One that is 0 or that nobody has entered is left out."""
    values = {**card.fields, **card.varying}
    return [_FIGURES[name].format(values[name]) for name in names if values.get(name)]


def _caption(card: Card) -> str:
    """What a monster gives in a hand, or a treasure to its monster, is set apart."""
    heading, apart = _APART.get(card.kind.name, ("", ()))
    own, other = figures(card, *(name for name in _FIGURES if name not in apart)), figures(card, *apart)
    return ", ".join(own) + (f" ({heading}: {', '.join(other)})" if other else "")


_kind = partial(CardKind, takes_others=False, caption=_caption, not_zero=("cost", "level_cost"))
HERO = _kind("hero", [_COST, _GOLD, _ATTACK, _LIGHT, _STRENGTH, _LEVEL_COST, _VP, _MAGIC], _heroes)
VILLAGE = _kind("village", [_COST, _GOLD, _ATTACK, _LIGHT, _WEIGHT, _VP, _MAGIC], _village)
MONSTER = _kind(
    "monster",
    [
        _number("health", "Health", 5, low=1),
        _if_any("darkness", "Darkness that it adds", low=-9, high=9),
        _number("xp", "XP", 1),
        _VP,
        _GOLD,
        _if_any("attack", "Attack as a trophy"),
        _if_any("light", "Light as a trophy"),
        _MAGIC,
        Field("group", "Its group, if from another box", required=False, example="Humanoid Ogre"),
        Field("copies", "Its copies in that group", required=False, low=1, high=box.GROUP_SIZE, example="2"),
    ],
    _monsters,
    takes_others=lambda card: "group" in card.fields or _is_placeholder(card.name),
    deck_field="group",
)
_IN_A_HOARD = [
    _if_any("health", "Health that it adds to its monster", low=-9),
    _if_any("darkness", "Darkness that it adds to its monster", low=-9, high=9),
]
TREASURE = _kind("treasure", [_GOLD, _ATTACK, _LIGHT, _WEIGHT, _VP, *_IN_A_HOARD, _MAGIC], box.treasures)
_PENALTY = _number("attack", "Attack (below 0 for a penalty)", -1, low=-9)
CURSE = _kind("curse", [_PENALTY, _VP, _MAGIC], box.curses)
KINDS = {kind.name: kind for kind in (HERO, VILLAGE, MONSTER, TREASURE, CURSE)}


def card(ctx: Ctx, name: str) -> Card:
    """A card of the game in progress."""
    return ctx.cards.get(KINDS[ctx.state.kinds.get(name, VILLAGE.name)], name)


def cards(ctx: Ctx, names: Sequence[str]) -> list[Card]:
    distinct = {name: card(ctx, name) for name in dict.fromkeys(names)}
    return [distinct[name] for name in names]


def in_play(ctx: Ctx, names: Sequence[str]) -> list[Card]:
    """With what their numbers that vary come to in this turn."""
    known = ctx.state.turn.worked_out
    return [replace(c, fields={**known[c.name], **c.fields}) if c.name in known else c for c in cards(ctx, names)]


def work_out(ctx: Ctx, names: Sequence[str], *fields: str) -> None:
    """In a step, have the player whose turn it is say what these numbers come to, where they vary."""
    cards = [ctx.cards.this_time(each, *missing(each, fields), by=ctx.state.seat) for each in in_play(ctx, names)]
    for each in cards:
        if numbers := {name: each.number(name) for name in fields if name in each.typed and name in each.fields}:
            ctx.state.turn.worked_out.setdefault(each.name, {}).update(numbers)


def missing(card: Card, fields: Iterable[str]) -> list[str]:
    """Those of these fields that its kind has, and whose numbers are not known. Its wielder may settle an Attack."""
    printed = [field.name for field in card.kind.fields]
    unknown = [name for name in fields if name in printed and name not in card.fields]
    return [name for name in unknown if not (name == "attack" and card_text.by_strength(card))]


def ask(ctx: Ctx, name: str, *fields: str, now: Sequence[str] = ()) -> Card:
    """In a step, the card with these fields, which the keeper enters. One that varies is asked if used `now`."""
    known = card(ctx, name)
    needed = missing(known, fields)
    return ctx.cards.ask(known.kind, name, *needed, now=now) if needed else known


def monsters(ctx: Ctx, group: str) -> list[str]:
    """A group's cards. If nobody has listed it, the library's are made up to a whole group with placeholders."""
    if listed := box.listed_monsters(ctx, group):
        return listed
    known = _in_library(ctx, group)
    return [*known, *(f"{group} {number}" for number in range(1, box.GROUP_SIZE - len(known) + 1))]


def _in_library(ctx: Ctx, group: str) -> list[str]:
    every = (ctx.cards.get(MONSTER, name) for name in ctx.cards.names(MONSTER) if not _is_placeholder(name))
    own = (card for card in every if key(str(card.fields.get("group", ""))) == key(group))
    return [card.name for card in own for _ in range(int(card.fields.get("copies", 1)))]


def placeholders(ctx: Ctx) -> Iterator[Placeholders]:
    for group in ctx.state.setup.of("monster") if ctx.state.phase in ("dungeon", "scoring") else ():
        if group not in box.rows(ctx, "monsters"):
            yield Placeholders(MONSTER, group, box.listed_monsters(ctx, group) or _in_library(ctx, group))


def needs(ctx: Ctx) -> Iterator[Needed]:
    """Only the basic cards are certain while players gather."""
    if not (ctx.keeps_board and (ctx.in_lobby or ctx.state.phase in ("setup", "dungeon"))):
        return
    setup = Setup() if ctx.in_lobby else ctx.state.setup
    ladders, curses = [levels(pile) for pile in setup.of("hero")], box.curses(ctx)
    heroes = [REGULAR, *(card for ladder in ladders for card in ladder)]
    goods = [name for name in (*box.basic_cards(ctx), *setup.of("village")) if not named(name, [*heroes, *curses])]
    for_sale = [*read_cards(ctx.setting(BASIC_PILES)), *setup.of("village")]
    foes = [card for group in setup.of("monster") for card in monsters(ctx, group) if not _is_placeholder(card)]
    yield Needed(HERO, heroes, ["cost", "gold", "attack", "light", "strength", "vp"])
    yield Needed(HERO, [REGULAR, *(card for ladder in ladders for card in ladder[:-1])], ["level_cost"])
    yield Needed(VILLAGE, [name for name in goods if named(name, for_sale)])
    yield Needed(VILLAGE, goods, ["gold", "attack", "light", "weight", "vp"])
    yield Needed(MONSTER, [*foes, *setup.of("bearer")])
    yield Needed(TREASURE, box.treasures(ctx) if setup.treasures else [])
    yield Needed(CURSE, curses)
