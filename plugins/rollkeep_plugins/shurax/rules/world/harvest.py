"""Harvesting a Crystal Tower: Irradiation, Mutations and Ravager Crystals."""

from rollkeep.api import KEEPER, Field, Hero, Reply, listed, step
from rollkeep_plugins.shurax.rules.basics.dice import D10
from rollkeep_plugins.shurax.rules.basics.missing import ask_missing
from rollkeep_plugins.shurax.rules.basics.stat_tests import known
from rollkeep_plugins.shurax.rules.basics.vitals import drain, is_dead, living
from rollkeep_plugins.shurax.rules.basics.wording import APPLY_BY_HAND
from rollkeep_plugins.shurax.rules.heroes.mutations import mutate
from rollkeep_plugins.shurax.rules.world import land
from rollkeep_plugins.shurax.settings import IRRADIATION
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.counters import CRYSTALS, FOOD_RATING


@step("harvest.begin")
def harvest(ctx: Ctx, tower: str = "") -> Reply:
    """Each hero's player says whether they take part. `tower` is its hex, which is left a Remnant."""
    heroes = ctx.consenting(living(ctx), "harvest, and be Irradiated")
    if not heroes:
        return Reply("Nobody harvests.")
    ctx.then(irradiate, heroes=heroes, tower=tower)
    return Reply(ctx.recap(f"The Crystals are harvested by {listed(heroes)}."))


@step("harvest.irradiate")
def irradiate(ctx: Ctx, heroes: list[Hero], tower: str) -> Reply:
    ask_missing(ctx, heroes, FOOD_RATING)
    boxes = [Field("crystals", "Ravager Crystals gained", low=0, high=999, example="3")]
    if (strength := ctx.setting(IRRADIATION)) is None:
        boxes.append(Field("strength", "The Irradiated value. I ask only once", low=0, high=99, example="4"))
    given = ctx.fill_in("yield", "What does the harvest give, by the Core rules?", "The harvest", boxes, by=KEEPER)
    if strength is None:
        strength = given["strength"]
        ctx.configure(IRRADIATION, strength)
    ravager = ctx.state.ravager
    if boost := ravager.prowess // 3 if ravager.playing else 0:
        ctx.note(f"The Ravager's Prowess adds {boost} to the Irradiation.")
    for hero in heroes:
        _expose(ctx, hero, strength + boost)
    ctx.party.adjust(CRYSTALS, given["crystals"])
    if tower:
        land.mark(ctx, tower, land.REMNANT)
    news = f"The harvest is Irradiated ({strength + boost})."
    return Reply(news, f"It also brings a Power Up. {APPLY_BY_HAND}")


def _expose(ctx: Ctx, hero: Hero, strength: int) -> None:
    """The larger the hero, the less Drain and the better the odds."""
    size = known(hero, FOOD_RATING)
    drain(ctx, hero, max(strength - size, 0))
    if not is_dead(hero) and ctx.roll(D10, f"{hero} resists a Mutation on {2 * size} or less") > 2 * size:
        ctx.start(mutate, hero=hero)
