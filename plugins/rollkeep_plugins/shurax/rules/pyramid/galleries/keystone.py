"""Gallery 5, the Trapped Keystone."""

from collections.abc import Mapping
from typing import Any

from rollkeep.api import Hero, counted, step
from rollkeep_plugins.shurax.rules.basics.dice import D10
from rollkeep_plugins.shurax.rules.basics.missing import ask_missing
from rollkeep_plugins.shurax.rules.basics.stat_tests import stat_test
from rollkeep_plugins.shurax.rules.basics.vitals import damage, drain, is_dead, living
from rollkeep_plugins.shurax.rules.pyramid.play import NO_HEROES
from rollkeep_plugins.shurax.state import Ctx

TESTS, AID_BONUS = 3, -3
REWARD = "The Gallery's reward is a Secret Exit."


def roll_target(ctx: Ctx, heroes: list[Hero]) -> Hero:
    """Target dice: the highest d10, with ties rolled again."""
    while len(heroes) > 1:
        rolls = [ctx.roll(D10, f"{hero}, target die") for hero in heroes]
        heroes = [hero for hero, roll in zip(heroes, rolls, strict=True) if roll == max(rolls)]
        if len(heroes) > 1:
            ctx.note("The highest dice tie, so they are rolled again (our ruling).")
    return heroes[0]


@step("pyramid.keystone")
def keystone(ctx: Ctx) -> None:
    if not living(ctx):
        (trap,) = ctx.roll_table("keystone")
        ctx.tell(f"The trap is the {trap.text}. {trap.row.note} Whoever rolls the highest target die takes double.")
        ctx.tell(NO_HEROES)
        ctx.tell(REWARD)
        return
    target = roll_target(ctx, living(ctx))
    (trap,) = ctx.roll_table("keystone")
    ctx.tell(f"{target} sets off the {trap.text}. {trap.row.note}")
    ctx.then(spring_trap, roll=trap.row.low, target=target.name)


@step("pyramid.spring_trap")
def spring_trap(ctx: Ctx, roll: int, target: str) -> None:
    table = ctx.table("keystone")
    trap = table.rows[table.index(roll)].data
    ask_missing(ctx, living(ctx), trap["skill"])
    for hero in living(ctx):
        amount = trap["amount"] * (2 if hero.name == target else 1)
        failures = _endure(ctx, hero, trap, amount)
        harm = "Energy Drain" if trap["harm"] == "drain" else f"{trap['harm'].title()} damage"
        toll = f"fails {counted(failures, 'test')}, and takes {failures * amount} {harm}" if failures else "gets clear"
        ctx.tell(f"{hero} {toll}.")
    ctx.tell(REWARD)


def _endure(ctx: Ctx, hero: Hero, trap: Mapping[str, Any], amount: int) -> int:
    """Make a hero's tests, and give the number failed."""
    is_aided = ctx.party.holds(trap["aid"]) if trap.get("shared") else hero.count(trap["aid"])
    failures = 0
    for _ in range(TESTS):
        if is_dead(hero) or stat_test(ctx, hero, trap["skill"], AID_BONUS if is_aided else 0).success:
            continue
        failures += 1
        if trap["harm"] == "drain":
            drain(ctx, hero, amount)
        else:
            damage(ctx, hero, trap["harm"], amount)
    return failures
