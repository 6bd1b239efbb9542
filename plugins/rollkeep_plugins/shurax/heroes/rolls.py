"""Stat Tests, Skill rolls and meals, for one hero or all."""

from typing import Annotated

from rollkeep.api import Hero, Option, Reply, command, listed
from rollkeep_plugins.shurax.cards import award
from rollkeep_plugins.shurax.counters import FOOD_RATING, SKILLS, Stat
from rollkeep_plugins.shurax.dice import D10, is_hex
from rollkeep_plugins.shurax.food import eat
from rollkeep_plugins.shurax.missing import ask_missing
from rollkeep_plugins.shurax.options import Everyone, Mine, targets
from rollkeep_plugins.shurax.resuming import later, named, resumable
from rollkeep_plugins.shurax.stat_tests import Outcome, Size, stat_test, stats_needed
from rollkeep_plugins.shurax.state import Ctx

RAGE_SHARD = "The Rage Shard"
Modifier = Annotated[int, Option("Added to the die: a bonus is negative, a penalty positive.", low=-20, high=20)]


@command("hero test")
def roll_test(
    ctx: Ctx,
    stat: Annotated[Stat, "What to test."],
    hero: Mine = None,
    everyone: Everyone = False,
    modifier: Modifier = 0,
    size: Annotated[Size | None, "Size Matters: add or subtract the Food Rating."] = None,
) -> Reply:
    """Roll a Stat Test: a d10 at or under the rank."""
    return roll_tests(ctx, _names(ctx, hero, everyone), stat, modifier, size)


@resumable
def roll_tests(ctx: Ctx, names: list[str], stat: str, modifier: int, size: Size | None) -> Reply:
    heroes, again = named(ctx, names), later(roll_tests, names=names, stat=stat, modifier=modifier, size=size)
    if waiting := ask_missing(ctx, heroes, stats_needed(stat, size), again):
        return waiting
    outcomes = {hero.name: stat_test(ctx, hero, stat, modifier, size) for hero in heroes}
    data = {"tests": [_test_data(name, stat, outcome) for name, outcome in outcomes.items()]}
    if len(heroes) == 1:
        return Reply(f"{heroes[0]} tests {stat.title()}: {outcomes[heroes[0].name]}.", data=data)
    passed = sum(outcome.success for outcome in outcomes.values())
    return Reply(f"{stat.title()}: {passed} of {len(heroes)} succeed.", data=data)


@command("hero skills")
def skills(ctx: Ctx, hero: Mine = None, everyone: Everyone = False, modifier: Modifier = 0) -> Reply:
    """Roll Navigate, Explore and Survival for the Skill phase. The first three hexes earn the Rage Shard."""
    return roll_skills(ctx, _names(ctx, hero, everyone), modifier)


@resumable
def roll_skills(ctx: Ctx, names: list[str], modifier: int) -> Reply:
    heroes = named(ctx, names)
    if waiting := ask_missing(ctx, heroes, SKILLS, later(roll_skills, names=names, modifier=modifier)):
        return waiting
    tests, gained, passed = [], [], dict.fromkeys(SKILLS, 0)
    for hero in heroes:
        outcomes = {skill: stat_test(ctx, hero, skill, modifier) for skill in SKILLS}
        for skill, outcome in outcomes.items():
            tests.append(_test_data(hero.name, skill, outcome))
            passed[skill] += outcome.success
        if not ctx.state.rage_shard_rolled and all(is_hex(D10, outcome.die or 0) for outcome in outcomes.values()):
            ctx.state.rage_shard_rolled = True
            gained += award(ctx, RAGE_SHARD, hero)
    tally = ", ".join(f"{skill.title()} {count}/{len(heroes)}" for skill, count in passed.items())
    shard = f"Three hexes earn {RAGE_SHARD}!" if gained else ""
    return Reply(f"Successes: {tally}.", shard, data={"tests": tests, "gained": gained})


@command("hero eat")
def meal(ctx: Ctx, hero: Mine = None, everyone: Everyone = False) -> Reply:
    """Consume Food equal to the Food Rating."""
    return serve_meal(ctx, _names(ctx, hero, everyone))


@resumable
def serve_meal(ctx: Ctx, names: list[str]) -> Reply:
    heroes = named(ctx, names)
    if waiting := ask_missing(ctx, heroes, [FOOD_RATING], later(serve_meal, names=names)):
        return waiting
    short = eat(ctx, heroes)
    return Reply(f"{'Too little Food' if short else 'A meal'} for {listed(heroes)}.", data={"short": short})


def _names(ctx: Ctx, hero: Hero | None, everyone: bool) -> list[str]:
    return [target.name for target in targets(ctx, hero, everyone)]


def _test_data(name: str, stat: str, outcome: Outcome) -> dict[str, object]:
    return {"hero": name, "stat": stat, "success": outcome.success, "critical": outcome.critical}
