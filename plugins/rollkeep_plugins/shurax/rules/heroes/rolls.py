"""Stat Tests, Skill rolls and meals, for one hero or all."""

from collections.abc import Iterable

from rollkeep.api import Hero, Reply, listed, step
from rollkeep_plugins.shurax.rules.basics.cards import award
from rollkeep_plugins.shurax.rules.basics.dice import D10, is_hex
from rollkeep_plugins.shurax.rules.basics.food import eat
from rollkeep_plugins.shurax.rules.basics.missing import ask_missing
from rollkeep_plugins.shurax.rules.basics.stat_tests import Outcome, Size, stat_test, stats_needed
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.counters import FOOD_RATING, SKILLS

RAGE_SHARD = "The Rage Shard"


@step("hero.test")
def roll_tests(ctx: Ctx, heroes: list[Hero], stat: str, modifier: int, size: Size | None) -> Reply:
    ask_missing(ctx, heroes, *stats_needed(stat, size))
    outcomes = {hero.name: stat_test(ctx, hero, stat, modifier, size) for hero in heroes}
    data = {"tests": [_test_data(name, stat, outcome) for name, outcome in outcomes.items()]}
    if len(heroes) == 1:
        return Reply(f"{heroes[0]} tests {stat.title()}: {outcomes[heroes[0].name]}.", data=data)
    passed = sum(outcome.success for outcome in outcomes.values())
    return Reply(f"{passed} of {len(heroes)} heroes pass the {stat.title()} test.", data=data)


@step("hero.skills")
def roll_skills(ctx: Ctx, heroes: list[Hero], modifier: int) -> Reply:
    ask_missing(ctx, heroes, *SKILLS)
    tests, gained, passed = [], [], dict.fromkeys(SKILLS, 0)
    for hero in heroes:
        outcomes = {skill: stat_test(ctx, hero, skill, modifier) for skill in SKILLS}
        for skill, outcome in outcomes.items():
            tests.append(_test_data(hero.name, skill, outcome))
            passed[skill] += outcome.success
        gained += earn_rage_shard(ctx, hero, outcomes.values())
    score = ", ".join(f"{skill.title()} {count}/{len(heroes)}" for skill, count in passed.items())
    shard = f"Three hexes earn {RAGE_SHARD}!" if gained else ""
    return Reply(f"Successes: {score}.", shard, data={"tests": tests, "gained": gained})


def earn_rage_shard(ctx: Ctx, hero: Hero, outcomes: Iterable[Outcome]) -> list[str]:
    """Award it for the game's first three hexes in a Skill phase, and give what was gained."""
    if ctx.state.rage_shard_rolled or sum(is_hex(D10, outcome.die or 0) for outcome in outcomes) < len(SKILLS):
        return []
    ctx.state.rage_shard_rolled = True
    return award(ctx, RAGE_SHARD, hero)


@step("hero.eat")
def serve_meal(ctx: Ctx, heroes: list[Hero]) -> Reply:
    ask_missing(ctx, heroes, FOOD_RATING)
    short = eat(ctx, heroes)
    return Reply(f"There is {'too little Food' if short else 'a meal'} for {listed(heroes)}.", data={"short": short})


def _test_data(name: str, stat: str, outcome: Outcome) -> dict[str, object]:
    return {"hero": name, "stat": stat, "success": outcome.success, "critical": outcome.critical}
