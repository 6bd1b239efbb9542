"""Bringing opponents into a fight, from typed numbers or from the card library."""

from collections.abc import Iterable, Mapping

from rollkeep.builtin.cards.lookup import every_card, find_cards
from rollkeep.builtin.fights.access import fight_data, hidden_numbers, with_verb
from rollkeep.builtin.fights.actions import MAX_NAME, roll_amount, roll_initiative
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.cards import Card
from rollkeep.model.fighters import FOES, HEALTH
from rollkeep.model.fights import Fight
from rollkeep.model.names import UnknownName, fold
from rollkeep.model.replies import Reply
from rollkeep.model.text import listed
from rollkeep_tables.errors import Refusal

MAX_COUNT = 20
HEALTH_COLUMNS = (HEALTH, "hp", "hit points", "hit_points")
INITIATIVE_COLUMNS = ("initiative", "init")


def add_opponents(
    ctx: CoreContext,
    fight: Fight,
    name: str,
    health: str | None,
    initiative: str | None,
    *,
    count: int,
    hidden: bool,
    side: str = FOES,
) -> Reply:
    """Each rolls its own Health, and all share one initiative."""
    if len(name) > MAX_NAME:
        raise Refusal(f"A name takes at most {MAX_NAME} characters, and that has {len(name)}. Shorten it.")
    runners = ctx.fight_runners(fight)
    if hidden and not set(runners) & set(ctx.viewers):
        raise Refusal(
            f"Only whoever runs this fight can hide an opponent's numbers: {listed(runners, 'or') or 'a GM'}."
        )
    if health is None:
        name, health, printed = _from_card(ctx, name)
        initiative = initiative or printed
    added = fight.add(name, {}, count=count, side=side, hidden=hidden)
    for fighter in added:
        fighter.set(HEALTH, roll_amount(ctx, health, f"Health for {fighter}", low=1, secretly=hidden))
    if initiative:
        roll_initiative(ctx, added[0], initiative)
    for fighter in added:
        fighter.initiative = added[0].initiative
    headline = f"{with_verb(added, 'joins', 'join')} the fight."
    return Reply(headline, fight.heading, *fight.lines, *hidden_numbers(ctx, fight, added), data=fight_data(fight))


def suggest_names(ctx: CoreContext, _: Mapping[str, str]) -> Iterable[str]:
    return [*map(str, ctx.party.heroes), *(found.name for found in every_card(ctx, None, None))]


def _from_card(ctx: CoreContext, name: str) -> tuple[str, str, str | None]:
    """The card's name, Health and initiative."""
    try:
        cards = [found.card for found in find_cards(ctx, name, None, None)]
    except UnknownName as unknown:
        message = f"Give the Health of “{name}”, since the library has no card of that name."
        likely = (found for found in every_card(ctx, None, None) if found.name in unknown.likely)
        fit = [found.name for found in likely if _first(found.card, HEALTH_COLUMNS)]
        raise UnknownName(message, name, fit) from unknown
    for card in cards:
        if health := _first(card, HEALTH_COLUMNS):
            return card.name, health, _first(card, INITIATIVE_COLUMNS)
    if varying := [card.varying[column] for card in cards for column in HEALTH_COLUMNS if column in card.varying]:
        raise Refusal(f"Give the Health of {cards[0].name}, since its card says “{varying[0]}”.")
    raise Refusal(f"Give the Health of {cards[0].name}, since its card has no health or hp. /cards set can add it.")


def _first(card: Card, columns: Iterable[str]) -> str | None:
    fields = {fold(column): str(value) for column, value in card.fields.items()}
    return next((fields[column] for column in columns if column in fields), None)
