"""The Skill phase: everyone's three rolls at once, and the Wandering, Gold and meals that follow from them."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from fractions import Fraction
from typing import Any

from rollkeep.api import Hero, Question, counted, listed, step
from rollkeep_plugins.shurax.rules.basics.food import feed, may_forage
from rollkeep_plugins.shurax.rules.basics.missing import ask_missing
from rollkeep_plugins.shurax.rules.basics.stat_tests import Outcome, chance_of_passes, chances, roll_together
from rollkeep_plugins.shurax.rules.basics.vitals import living
from rollkeep_plugins.shurax.rules.heroes.rolls import RAGE_SHARD, earn_rage_shard
from rollkeep_plugins.shurax.rules.world import land
from rollkeep_plugins.shurax.settings import CAMP_BONUS, CAMP_STACKS, CRITICAL_GOLD, EXPLORE_GOLD
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.counters import FOOD_RATING, GOLD, REROLLS, SKILLS

NAVIGATE, EXPLORE, SURVIVAL = SKILLS
KEEP = "Keep my rolls"
Rolls = dict[str, dict[str, dict[str, Any]]]
"""The fields of each Outcome, by hero and skill, as a step stores them."""


@step("overland.skills")
def skill_phase(ctx: Ctx) -> None:
    heroes, pace = living(ctx), ctx.state.overland.turn.pace
    ask_missing(ctx, heroes, *SKILLS, FOOD_RATING)
    picked = _pick_one_skill(ctx, heroes) if pace == "reckless" else {}
    if picked:
        ctx.tell(f"{listed(f'{name} rolls {skill.title()}' for name, skill in picked.items())}.")
    bonus, rolls = _camp_bonus(ctx), {}
    for hero in heroes:
        skills: list[str] = [NAVIGATE] if pace != "cautious" else []
        skills += [picked[hero.name]] if hero.name in picked else [EXPLORE, SURVIVAL]
        rolled = roll_together(ctx, hero, [skill for skill in skills if skill != SURVIVAL or may_forage(hero)], -bonus)
        rolls[hero.name] = {skill: asdict(outcome) for skill, outcome in rolled.items()}
    ctx.then(offer_rerolls, rolls=rolls, bonus=bonus, asked=list(rolls))


@step("overland.rerolls")
def offer_rerolls(ctx: Ctx, rolls: Rolls, bonus: int, asked: list[str]) -> None:
    """Nothing follows from the rolls until each hero who holds a reroll and has failed is content."""
    offers = (_reroll_question(hero, rolls[hero.name]) for hero in living(ctx, asked))
    answers = ctx.ask_all(*filter(None, offers))
    picked = {name: skill for name, skill in answers.items() if skill != KEEP}
    if not picked:
        ctx.say("The rolls stand." if answers else "")
        _apply(ctx, {name: {skill: Outcome(**roll) for skill, roll in own.items()} for name, own in rolls.items()})
        return
    for hero in living(ctx, picked):
        skill = picked[hero.name]
        hero.adjust(REROLLS, -1)
        ctx.say(f"{hero} rerolls {skill.title()}.")
        outcome = roll_together(ctx, hero, [skill], -bonus)[skill]
        rolls = rolls | {hero.name: rolls[hero.name] | {skill: asdict(outcome)}}
    ctx.then(offer_rerolls, rolls=rolls, bonus=bonus, asked=list(picked))


def _reroll_question(hero: Hero, rolled: Mapping[str, Mapping[str, Any]]) -> Question | None:
    """A rank of 0 allowed no roll, and so allows no reroll."""
    failed = [skill for skill in SKILLS if skill in rolled and rolled[skill]["die"] and not rolled[skill]["success"]]
    if not failed or (held := hero[REROLLS] or 0) < 1:
        return None
    prompt = f"{hero} fails at {listed(skill.title() for skill in failed)}, and holds {counted(held, 'reroll')}."
    options: dict[str, str] = {skill: f"Reroll {skill.title()}" for skill in failed}
    return Question(hero.name, prompt, options | {KEEP: KEEP}, by=hero.seat, harmless=KEEP)


def _apply(ctx: Ctx, rolls: Mapping[str, Mapping[str, Outcome]]) -> None:
    heroes = living(ctx, rolls)
    for hero in heroes:
        if earn_rage_shard(ctx, hero, rolls[hero.name].values()):
            ctx.tell(ctx.recap(f"Three hexes earn {hero} {RAGE_SHARD}!"), gained=[RAGE_SHARD])
    courses = [rolled[NAVIGATE] for rolled in rolls.values() if NAVIGATE in rolled]
    if (pace := ctx.state.overland.turn.pace) in ("normal", "reckless") and not keeps_course(courses):
        ctx.tell("Too few heroes succeed at Navigate.")
        ctx.tell(land.stray(ctx))
    elif pace != "camp":
        ctx.recap(f"The party moves to {land.describe(ctx, land.party_hex(ctx))}.")
    _find_gold(ctx, [rolled[EXPLORE] for rolled in rolls.values() if EXPLORE in rolled])
    foragers = [name for name, rolled in rolls.items() if SURVIVAL in rolled and rolled[SURVIVAL].success]
    feed(ctx, heroes, foragers)


def keeps_course(outcomes: Sequence[Outcome]) -> bool:
    """Half the heroes, rounded up, or one critical."""
    passed = sum(outcome.success for outcome in outcomes)
    return 2 * passed >= len(outcomes) or any(outcome.critical_success for outcome in outcomes)


def chance_to_keep_course(ctx: Ctx) -> Fraction | None:
    heroes = living(ctx)
    return chance_of_passes(ctx, heroes, NAVIGATE, (len(heroes) + 1) // 2, or_critical=True)


def _pick_one_skill(ctx: Ctx, heroes: Sequence[Hero]) -> Mapping[str, str]:
    """A Reckless hero rolls only one of Explore and Survival."""
    options = {skill: skill.title() for skill in (EXPLORE, SURVIVAL)}
    asked = [
        Question(
            hero.name,
            f"After a Reckless move, {hero} rolls only one of these. Which one?",
            options,
            by=hero.seat,
            harmless=SURVIVAL,
            says=f"{hero} will roll {{}}.",
            chances=chances(ctx, {skill: ([hero], skill) for skill in options}),
        )
        for hero in heroes
        if may_forage(hero)
    ]
    return ctx.ask_all(*asked)


def _camp_bonus(ctx: Ctx) -> int:
    overland = ctx.state.overland
    if overland.turn.pace != "camp" or land.here(ctx) == land.BLACK_PYRAMID:
        return 0
    bonus = ctx.setting(CAMP_BONUS) * (overland.camps if ctx.setting(CAMP_STACKS) else 1)
    if bonus:
        ctx.note(f"Camping takes {bonus} off each roll.")
    return bonus


def _find_gold(ctx: Ctx, outcomes: Sequence[Outcome]) -> None:
    found = [
        ctx.setting(CRITICAL_GOLD if outcome.critical else EXPLORE_GOLD) for outcome in outcomes if outcome.success
    ]
    if gold := ctx.party.adjust(GOLD, sum(found)):
        ctx.tell(f"Exploring finds {gold} Gold.")
