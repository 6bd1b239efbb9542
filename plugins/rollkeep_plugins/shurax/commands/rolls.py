"""/hero: Stat Tests, Skill rolls, meals and battle plans."""

from typing import Annotated

from rollkeep.api import Option, Refusal, Reply, command
from rollkeep_plugins.shurax.commands.options import Everyone, Mine, targets
from rollkeep_plugins.shurax.rules.basics.missing import start_once
from rollkeep_plugins.shurax.rules.basics.stat_tests import Size
from rollkeep_plugins.shurax.rules.combat import plans
from rollkeep_plugins.shurax.rules.heroes.rolls import roll_skills, roll_tests, serve_meal
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.combat import Planned
from rollkeep_plugins.shurax.state.counters import MASTERIES, MOST_VITAL, Stat

Modifier = Annotated[int, Option("Added to the die: a bonus is negative, a penalty positive.", low=-20, high=20)]


@command("hero test", kind="roll")
def roll_test(
    ctx: Ctx,
    stat: Annotated[Stat, "What to test."],
    hero: Mine = None,
    everyone: Everyone = False,
    modifier: Modifier = 0,
    size: Annotated[Size | None, "Size Matters: add or subtract the Food Rating."] = None,
) -> Reply:
    """Roll a Stat Test: a d10 at or under the rank."""
    return start_once(ctx, roll_tests, heroes=targets(ctx, hero, everyone), stat=stat, modifier=modifier, size=size)


@command("hero skills", kind="roll")
def skills(ctx: Ctx, hero: Mine = None, everyone: Everyone = False, modifier: Modifier = 0) -> Reply:
    """Roll Navigate, Explore and Survival for the Skill phase. The first three hexes earn the Rage Shard."""
    if ctx.state.pyramid.route:
        raise Refusal("There is no Skill phase inside the Black Pyramid. For one roll, use /hero test.")
    return start_once(ctx, roll_skills, heroes=targets(ctx, hero, everyone), modifier=modifier)


@command("hero eat", kind="correction")
def meal(ctx: Ctx, hero: Mine = None, everyone: Everyone = False) -> Reply:
    """Consume Food equal to the Food Rating."""
    return start_once(ctx, serve_meal, heroes=targets(ctx, hero, everyone))


@command("hero plan", kind="setup")
def plan_command(
    ctx: Ctx,
    action: Annotated[Planned | None, "What to do each round. Left out, buttons ask, or drop the plan."] = None,
    stop_at: Annotated[int | None, Option("Ask me at this Health or less.", low=0, high=MOST_VITAL)] = None,
    energy: Annotated[int | None, Option("The most to spend in a fight.", low=0, high=MOST_VITAL)] = None,
    items: Annotated[str, "Items that it may use, with commas."] = "",
    bosses: Annotated[bool, "Follow it against Bosses too."] = False,
    hero: Mine = None,
) -> Reply:
    """Say once how a hero fights."""
    hero = hero or ctx.my_hero()
    if action is None:
        if items or bosses or (stop_at, energy) != (None, None):
            raise Refusal("Give action: too, or leave everything out and tap the buttons.")
        return ctx.start(plans.ask, hero=hero)
    if stop_at is None or (energy is None and action in MASTERIES):
        raise Refusal("A plan needs stop_at:, and for a Mastery energy: too.")
    return ctx.start(
        plans.keep, hero=hero, action=action, stop_at=stop_at, energy=energy or 0, packed=items, bosses=bosses
    )
