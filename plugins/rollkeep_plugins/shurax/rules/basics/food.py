"""Meals, and Starving."""

from collections.abc import Collection, Sequence

from rollkeep.api import Hero, listed
from rollkeep_plugins.shurax.rules.basics.stat_tests import known
from rollkeep_plugins.shurax.rules.basics.vitals import damage
from rollkeep_plugins.shurax.settings import FATAL_STAGE
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.counters import FOOD, FOOD_RATING, STARVING

_NO_SURVIVAL_FROM = 2


def eat(ctx: Ctx, heroes: Sequence[Hero]) -> int:
    """Take these heroes' Food Ratings from the party's Food, and give the shortfall. Call `ask_missing` first."""
    needed = sum(known(hero, FOOD_RATING) for hero in heroes)
    short = max(needed - (ctx.party[FOOD] or 0), 0)
    if ctx.keeps_board:  # Starving is kept only where the bot plays every Skill phase.
        feed(ctx, heroes)
        return short
    ctx.party.adjust(FOOD, -needed)
    if short:
        ctx.note(f"The meal takes {needed} Food and the party is {short} short. See the Core rules on hunger.")
    return short


def feed(ctx: Ctx, heroes: Sequence[Hero], foragers: Collection[str] = ()) -> None:
    """Serve whole meals, to the hungriest first. Those who have foraged are fed for nothing."""
    meals, fed = {}, {}
    for hero in sorted(heroes, key=starving, reverse=True):
        meal = 0 if hero.name in foragers else known(hero, FOOD_RATING)
        fed[hero.name] = meal <= (ctx.party[FOOD] or 0)
        if fed[hero.name] and meal:
            meals[hero.name] = -ctx.party.adjust(FOOD, -meal)
    if meals:
        ctx.tell(f"{listed(meals)} {'eats' if len(meals) == 1 else 'eat'} {sum(meals.values())} Food.")
    for hero in heroes:
        _change_stage(ctx, hero, -1 if fed[hero.name] else 1)


def starving(hero: Hero) -> int:
    """The stage, which is 0 for a hero who is fed. From 1 they cannot spend Energy."""
    return max(hero[STARVING] or 0, 0)


def may_forage(hero: Hero) -> bool:
    return starving(hero) < _NO_SURVIVAL_FROM


def describe_hunger(hero: Hero) -> str:
    barred = "spend Energy" if may_forage(hero) else "spend Energy or roll Survival"
    return f"{hero} is Starving (stage {starving(hero)}), and cannot {barred}."


def _change_stage(ctx: Ctx, hero: Hero, by: int) -> None:
    """It moves once in a Game Turn, however many Treacherous Halls call for a meal."""
    stage = starving(hero) + by
    if stage < 0 or ctx.state.seen(hero).hunger_turn == ctx.state.turn:
        return
    ctx.state.of(hero).hunger_turn = ctx.state.turn
    is_fatal = by > 0 and stage >= ctx.setting(FATAL_STAGE)
    hero.set(STARVING, starving(hero) if is_fatal else stage)
    if is_fatal:
        ctx.tell(ctx.recap(f"{hero} has gone too long without Food."))
        damage(ctx, hero, "health", hero["health"] or 0)
    elif by > 0:
        ctx.tell(ctx.recap(describe_hunger(hero)))
