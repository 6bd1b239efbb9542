"""Reading the card library: which card came up, what it costs, and what it rolls."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from rollkeep.api import KEEPER, Card, CardKind, Field, Refusal, Seat, fold, listed, named
from rollkeep_plugins.uprising.card_kinds import UNIT
from rollkeep_plugins.uprising.rules.basics.dice import DICE, ask_faces
from rollkeep_plugins.uprising.rules.basics.factions import RESOURCES, amounts
from rollkeep_plugins.uprising.state import MAX_NAME, Ctx, Faction

DRAW, ENTER = "Draw at random", "Enter its name"
HOME, HOME_FIELDS = " Home Hex", ("terrain", *RESOURCES, "vp")
"""What follows a faction's name in that of its Home Hex, and what is asked of one."""
ROUNDS = ("archery", "clash")
COLOURS = (*(die.name for die in DICE), "bronze", "silver", "gold")
MAX_DICE, MOST_OFFERED = 50, 70
TEXT = Field("text", "Its text, for the others to read", required=False, multiline=True, example="What it says")
_DIE = r"(?:([0-9]{1,2})\s*)?([^\W\d]+)\b"
Dice = Counter[str]


# Which card


def ask_name(
    ctx: Ctx, what: str, example: str, *more: Field, which: str = "", by: Sequence[Seat] = KEEPER
) -> tuple[str, dict[str, Any]]:
    """In a step, a name that is typed, and what the form's other boxes hold. `which` is like " at C4"."""
    boxes = [Field("name", f"Name of the {what}", example=example), *more]
    prompt, says = f"What is the {what}{which} called?", f"The {what}{which} has its name now."
    form = ctx.fill_in(f"{what} name", prompt, f"Name the {what}", boxes, by=by, says=says)
    if len(name := form.pop("name")) > MAX_NAME:
        raise Refusal(f"A name has at most {MAX_NAME} characters, and that has {len(name)}. Shorten it.")
    return name, form


def choose_card(
    ctx: Ctx,
    kind: CardKind,
    fits: Callable[[Card], bool] = lambda _: True,
    *,
    which: str = "",
    asks: Sequence[str] = (),
    use_up: bool = True,
) -> str:
    """In a step, the card that came up: one from the real box, or else a random one of the library's.

    The form that names a new one has the fields that it `asks` for too.
    It may roll, so whatever else is asked about the card belongs in a later step.
    """
    state, what, names = ctx.state, kind.name.title(), ctx.cards.names(kind)
    taken = set(map(fold, (*state.drawn, *state.names)))
    cards = (ctx.cards.get(kind, name) for name in names if fold(name) not in taken and len(name) <= MAX_NAME)
    left = list(filter(fits, cards))
    entered = [card.name for card in left if card.entered]
    options = {DRAW: f"{DRAW} from {len(entered)}"} if entered else {}
    options |= {ENTER: ENTER} | {f"card:{card.name}": card.name for card in left[:MOST_OFFERED]}
    answer = ctx.choose(f"which {what}", f"Which {what} is drawn{which}?", options, by=None if entered else KEEPER)
    if answer == ENTER:
        example = next(name for n in count(1) if not named(name := f"{what} {n}", [*taken, *names]))
        boxes = [replace(box, varies=True) for box in kind.fields if box.name in asks]
        typed, form = ask_name(ctx, what, example, *boxes, TEXT, which=which)
        ctx.cards.fill_in(card := ctx.cards.get(kind, named(typed, names) or typed), form)
        name = card.name
    else:
        name = ctx.pick(entered, what) if answer == DRAW else options[answer]
    if use_up and name not in state.drawn:
        state.drawn.append(name)
    return name


def rule_text(card: Card) -> str:
    """All its text, on one line, to go with a question."""
    return f"{card.name}: {' '.join(card.text.split())}" if card.text else ""


def belongs_to(card: Card, faction: Faction) -> bool:
    """One that names no faction is everyone's."""
    return fold(str(card.fields.get("faction", faction))) == fold(faction.name)


def units_of(ctx: Ctx, faction: Faction) -> list[Card]:
    cards = (ctx.cards.get(UNIT, name) for name in ctx.cards.names(UNIT) if len(name) <= MAX_NAME)
    return [card for card in cards if belongs_to(card, faction)][:MOST_OFFERED]


def ask_new_unit(ctx: Ctx, faction: Faction) -> str:
    """In a step, the name of one of a faction's Units."""
    name, _ = ask_name(ctx, "Unit", f"{faction.name[: MAX_NAME - 5]} Unit", which=f" for {faction}")
    card = ctx.cards.get(UNIT, name)
    if not belongs_to(card, faction):
        raise Refusal(f"{card.name} is a Unit of {card.fields['faction']}. Give yours a name of its own.")
    return card.name


# Prices


def why_too_dear(faction: Faction, card: Card) -> str:
    """As far as its price is known. After a form it is a Reply, since a Refusal would throw the price away."""
    can_pay = all(getattr(faction, resource) >= int(card.fields.get(resource, 0)) for resource in RESOURCES)
    return "" if can_pay else f"{faction} cannot pay {amounts(card.fields)} for {card.name}."


# Dice


def read_dice(ctx: Ctx, text: str) -> Dice:
    """A pool such as "2 red 1 white", or "none". Bronze, silver and gold pass before their faces are known."""
    text = text.strip().lower()
    if text in ("", "none", "-", "0"):
        return Dice()
    if re.sub(rf"{_DIE}|[\s,+]", "", text):
        raise Refusal(f"“{text}” is not a pool of dice. Write it as “2 red 1 white”, or “none”.")
    dice = Dice()
    for number, colour in re.findall(_DIE, text):
        try:
            dice[colour if colour in COLOURS else ctx.pool(colour)[0].name] += int(number or 1)
        except Refusal:
            raise Refusal(f"There is no {colour} die. The dice are {listed(COLOURS)}.") from None
    if dice.total() > MAX_DICE:
        raise Refusal(f"A pool has at most {MAX_DICE} dice, and “{text}” has {dice.total()}.")
    return +dice


def written(dice: Dice) -> str:
    """As a pool, cut to the most that can be rolled."""
    return " ".join(f"{number} {colour}" for colour, number in Counter(list(dice.elements())[:MAX_DICE]).items())


def dice_by_strength(ctx: Ctx, card: Card, round_: str) -> list[Dice]:
    """A card's dice at strength 1, 2, 3 and so on. A Unit has one entry."""
    try:
        return [read_dice(ctx, part) for part in re.split(r"[;\n]", str(card.fields[round_]).strip("; \n"))]
    except Refusal as refusal:
        raise Refusal(f"The {round_} dice of {card.name} cannot be read. {refusal} /cards set corrects them.") from None


def ask_with_dice(ctx: Ctx, kind: CardKind, name: str, *fields: str) -> Card:
    """In a step, a card with these fields and with dice that can be rolled. VP that vary wait until they are won."""
    card = ctx.cards.ask(kind, name, *fields, *ROUNDS, now=set(fields) - {"vp"})
    for colour in {c: None for round_ in ROUNDS for dice in dice_by_strength(ctx, card, round_) for c in dice}:
        ask_faces(ctx, colour)
    return card
