"""Gallery 5, the Trapped Keystone."""

from collections.abc import Mapping
from typing import Any

from rollkeep.api import Hero, counted
from rollkeep_plugins.shurax.dice import D10
from rollkeep_plugins.shurax.pyramid.scene import NO_HEROES, Scene, step
from rollkeep_plugins.shurax.stat_tests import stat_test
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.vitals import damage, drain, is_dead

TESTS, AID_BONUS = 3, -3
REWARD = "Reward: a Secret Exit."


def roll_target(ctx: Ctx, heroes: list[Hero]) -> Hero:
    """Target dice: the highest d10, with ties rolled again."""
    while len(heroes) > 1:
        rolls = [ctx.roll(D10, f"{hero}, target die") for hero in heroes]
        heroes = [hero for hero, roll in zip(heroes, rolls, strict=True) if roll == max(rolls)]
        if len(heroes) > 1:
            ctx.note("A tie, which is rolled again (our ruling).")
    return heroes[0]


@step
def keystone(scene: Scene) -> None:
    if not scene.heroes():
        (trap,) = scene.ctx.roll_table("keystone")
        scene.say(f"The trap: {trap.text}. {trap.row.note} The highest target die takes double.")
        scene.say(NO_HEROES)
        scene.say(REWARD)
        return
    target = roll_target(scene.ctx, scene.heroes())
    (trap,) = scene.ctx.roll_table("keystone")
    scene.say(f"{target} sets off the {trap.text}. {trap.row.note}")
    scene.then(spring_trap, trap.row.low, target.name)


@step
def spring_trap(scene: Scene, roll: int, target: str) -> None:
    table = scene.ctx.table("keystone")
    trap = table.rows[table.index(roll)].data
    scene.need(scene.heroes(), trap["skill"])
    for hero in scene.heroes():
        amount = trap["amount"] * (2 if hero.name == target else 1)
        failures = _endure(scene.ctx, hero, trap, amount)
        harm = "Energy Drain" if trap["harm"] == "drain" else f"{trap['harm'].title()} damage"
        toll = f"fails {counted(failures, 'test')}, for {failures * amount} {harm}" if failures else "gets clear"
        scene.say(f"{hero} {toll}.")
    scene.say(REWARD)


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
