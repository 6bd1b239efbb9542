"""The forms that copy a new hero's card to the sheet."""

from collections.abc import Mapping
from itertools import chain
from typing import Any

from rollkeep.api import Field, Hero, Question, Reply, Seat, named, step
from rollkeep_plugins.shurax.card_kinds import RACE, ROLE
from rollkeep_plugins.shurax.rules.basics.wording import short_name
from rollkeep_plugins.shurax.rules.combat.reading import clauses
from rollkeep_plugins.shurax.rules.heroes.traits import take_trait
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.counters import FOOD_RATING, MAX_RANK, MOST_VITAL, RANKS, VITALS

PAGES = {
    "Vitals, Attack and Defend": (*VITALS, FOOD_RATING, *RANKS[:2]),
    "Masteries and Skills": RANKS[2:],
}
"""A form holds five boxes."""
_EXAMPLES = {"health": 10, "energy": 6, FOOD_RATING: 1}
_NAMES = ("Kira", "Tam", "Oro", "Sefa", "Juno", "Bek", "Ilo", "Nuri", "Vash", "Yara", "Dov", "Pell", "Zan")


def name_question(ctx: Ctx, seat: Seat) -> Question:
    """Role and Race are asked only where the library can make use of them."""
    example = next(name for name in _NAMES if not named(name, ctx.party.heroes))
    boxes = [Field("name", "Hero's name", example=example)]
    for kind in (ROLE, RACE):
        if known := next((name for name in ctx.cards.names(kind) if ctx.cards.get(kind, name).fields), None):
            boxes.append(Field(kind.name, kind.name.title(), required=False, example=known))
    boxes.append(Field("trait", "Trait, if any", required=False, example="Headstrong"))
    boxes.append(Field("favored", "Favored Opponent, or none", required=False, example="none"))
    return Question("hero", "Who is your hero?", ["Enter my hero"], by=seat, fields=boxes, fact=True)


def create(ctx: Ctx, seat: Seat, card: Mapping[str, Any]) -> Reply:
    """Take the answer to `name_question`, and plan the forms that follow it."""
    hero = ctx.party.add_hero(short_name(card["name"]), seat)
    if favored := card.get("favored"):  # Left empty, it is asked in the first fight where it matters.
        ctx.state.combat.of(hero.name).favored = ", ".join(clauses(favored))
    totals = _totals(ctx, card.get("role"), card.get("race"))
    for page in PAGES:
        ctx.then(enter_page, hero=hero, page=page, totals=totals, has_trait=bool(card["trait"]))
    if card["trait"]:
        ctx.then(take_trait, hero=hero, name=card["trait"])
    return Reply(ctx.recap(f"{hero} joins the party, played by {seat}."))


@step("hero.card")
def enter_page(ctx: Ctx, hero: Hero, page: str, totals: dict[str, int], has_trait: bool) -> Reply:
    prompt = f"Copy {hero}'s {page} from the card."
    prompt += " Leave out the Trait's modifiers: I add them." if has_trait else ""
    copy_page(ctx, hero, page, totals, prompt)
    if page != list(PAGES)[-1]:
        return Reply(f"{hero}'s {page} are noted.", private=ctx.in_lobby)
    return Reply(f"{hero}'s sheet is filled in.")


def copy_page(ctx: Ctx, hero: Hero, page: str, defaults: Mapping[str, int], prompt: str) -> None:
    """In a step, ask for five of a hero's figures. A Vital whose full value changes is put at full."""
    values = ctx.fill_in("card", prompt, page, [_box(stat, defaults.get(stat)) for stat in PAGES[page]], by=hero.seat)
    for stat in PAGES[page]:
        value = values[_column(stat)]
        if stat not in VITALS:
            hero.set(stat, value)
        elif value != hero.maximum(stat):
            hero.set(stat, value, maximum=value)


def _box(stat: str, default: int | None) -> Field:
    label, low, high = (f"Full {stat.title()}", 1, MOST_VITAL) if stat in VITALS else (stat.title(), 0, MAX_RANK)
    if default is None:
        return Field(_column(stat), label, low=low, high=high, example=str(_EXAMPLES.get(stat, 4)))
    return Field(_column(stat), label, low=low, high=high, default=str(max(low, min(default, high))))


def _totals(ctx: Ctx, role: str | None, race: str | None) -> dict[str, int]:
    """The Role's and the Race's figures added up, to fill the forms in with. The player still confirms them."""
    if not (role and race):
        return {}
    cards = ctx.cards.get(ROLE, role), ctx.cards.get(RACE, race)
    if not all(card.fields for card in cards):
        return {}
    stats = (stat for stat in chain(*PAGES.values()) if not any(_column(stat) in card.varying for card in cards))
    figures = {stat: [card.number(key) for card in cards if (key := _column(stat)) in card.fields] for stat in stats}
    return {stat: sum(parts) for stat, parts in figures.items() if parts}


def _column(stat: str) -> str:
    return stat.replace(" ", "_")
