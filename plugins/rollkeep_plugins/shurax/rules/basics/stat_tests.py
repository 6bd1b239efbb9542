"""Stat Tests: a d10 and its modifiers, at or under a rank. A bonus is negative."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from typing import Literal

from rollkeep.api import Hero, Refusal, named
from rollkeep_plugins.shurax.rules.basics.dice import D10
from rollkeep_plugins.shurax.settings import WOUNDED
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.counters import FOOD_RATING, VITALS

Size = Literal["+", "-"]
MONOCLE = "Monocle of Concentration"


@dataclass(frozen=True)
class Outcome:
    success: bool
    critical: bool = False
    die: int | None = None
    """None where a rank of 0 allowed no roll."""

    @property
    def critical_success(self) -> bool:
        return self.critical and self.success

    @property
    def critical_failure(self) -> bool:
        return self.critical and not self.success

    def __str__(self) -> str:
        word = "success" if self.success else "failure"
        return f"Critical {word.title()}" if self.critical else word


def judge(die: int, rank: int, modifier: int = 0) -> Outcome:
    """A natural hex or 10 is critical whatever the modifier. From rank 12, so is a total up to the rank less 10."""
    total = die if die in (1, D10.sides) else die + modifier
    if total >= D10.sides:
        return Outcome(success=False, critical=True, die=die)
    critical = total <= max(1, rank - 10)
    return Outcome(critical or total <= rank, critical, die)


def stats_needed(stat: str, size: Size | None = None) -> list[str]:
    """What a test reads from the sheet, for `ask_missing`."""
    return [stat, FOOD_RATING] if size else [stat]


def rank(ctx: Ctx, hero: Hero, stat: str) -> int:
    """A hero's rank with any Wielder or lasting bonus, less what Wounded takes. A Vital's is its full value."""
    full = hero.maximum(stat) if stat in VITALS else None
    bonuses = ctx.state.wielder_bonuses.items()
    wielded = sum(bonus.ranks for item, bonus in bonuses if bonus.stat == stat and hero.count(item))
    lasting = ctx.modifier(stat, hero)
    return max((known(hero, stat) if full is None else full) + wielded + lasting - _wounds(ctx, hero), 0)


def known(hero: Hero, stat: str) -> int:
    value = hero[stat]
    if value is None:
        raise Refusal(f"{hero} has no {stat.title()} yet. Give it with /hero ranks or /party set.")
    return value


def stat_test(ctx: Ctx, hero: Hero, stat: str, modifier: int = 0, size: Size | None = None) -> Outcome:
    """Roll one test and show it. `size` is the sign of Size Matters. Call `ask_missing` first."""
    target, label = rank(ctx, hero, stat), f"{_roller(ctx, hero)}, {stat.title()}"
    if not target:
        ctx.note(f"{label}: rank 0 cannot be used → failure")
        return Outcome(success=False)
    bulk, ravage = _bulk(hero, size), _ravage(ctx)
    remark = " (the Monocle ignores size)" if size and hero[FOOD_RATING] and not bulk else ""
    die = ctx.roll(D10)
    outcome = judge(die, target, modifier + bulk + ravage)
    terms = _term(modifier) + _term(bulk, " size") + _term(ravage, " Ravage")
    sum_ = f"{terms} = {die + modifier + bulk + ravage}" if terms else ""
    if terms and die in (1, D10.sides):
        remark += f" (a natural {D10.show(die)})"
    ctx.note(f"🎲 {label}, {D10}: {D10.show(die)}{sum_} against {target} → {outcome}{remark}")
    return outcome


def roll_together(ctx: Ctx, hero: Hero, stats: Sequence[str], modifier: int = 0) -> dict[str, Outcome]:
    """Several tests on one line, which keeps a whole party's Skill phase on a phone's screen."""
    outcomes, shown, modifier = {}, [], modifier + _ravage(ctx)
    for stat in stats:
        target = rank(ctx, hero, stat)
        outcome = outcomes[stat] = judge(ctx.roll(D10), target, modifier) if target else Outcome(success=False)
        roll = f"{D10.show(outcome.die)}{_term(modifier)} vs {target}" if outcome.die else "rank 0"
        shown.append(f"{stat.title()} {roll} {'✓' if outcome.success else '✗'}{' critical' * outcome.critical}")
    ctx.note(f"🎲 {_roller(ctx, hero)}, {D10}: {' · '.join(shown)}")
    return outcomes


def outcomes_by_face(ctx: Ctx, hero: Hero, stat: str, size: Size | None = None) -> list[Outcome]:
    target, modifier = rank(ctx, hero, stat), _bulk(hero, size) + _ravage(ctx)
    return [judge(die, target, modifier) if target else Outcome(success=False) for die in range(1, D10.sides + 1)]


def chances(ctx: Ctx, tests: Mapping[str, tuple[Sequence[Hero], str]], size: Size | None = None) -> dict[str, Fraction]:
    """For each option, the chance that at least one of its heroes passes a test of its stat, if the sheets tell."""
    return {
        option: 1 - prod((_chance_to_fail(ctx, hero, stat, size) for hero in heroes), start=Fraction(1))
        for option, (heroes, stat) in tests.items()
        if heroes and all(hero[needed] is not None for hero in heroes for needed in stats_needed(stat, size))
    }


def chance_of_passes(ctx: Ctx, heroes: Sequence[Hero], stat: str, needed: int, *, or_critical: bool) -> Fraction | None:
    """That so many of the heroes pass, `or_critical` that one rolls a Critical Success. None if a rank is unknown."""
    if any(hero[stat] is None for hero in heroes):
        return None
    ways = [1]  # By the number of successes: how many rolls give that many, and no critical that settles it.
    for hero in heroes:
        faces = outcomes_by_face(ctx, hero, stat)
        passed = sum(face.success and not (or_critical and face.critical) for face in faces)
        failed = sum(not face.success for face in faces)
        ways = [same * failed + fewer * passed for same, fewer in zip([*ways, 0], [0, *ways], strict=True)]
    return 1 - Fraction(sum(ways[:needed]), D10.sides ** len(heroes))


def _chance_to_fail(ctx: Ctx, hero: Hero, stat: str, size: Size | None) -> Fraction:
    return Fraction(sum(not outcome.success for outcome in outcomes_by_face(ctx, hero, stat, size)), D10.sides)


def _wounds(ctx: Ctx, hero: Hero) -> int:
    return ctx.setting(WOUNDED) if named("Wounded", hero.conditions) else 0


def _roller(ctx: Ctx, hero: Hero) -> str:
    """Says why their ranks are not those on the sheet."""
    return f"{hero} (Wounded, ranks −{lost})" if (lost := _wounds(ctx, hero)) else hero.name


def _ravage(ctx: Ctx) -> int:
    """The penalty while fighting the Ravager's player: 1 for every 5 ranks of Might."""
    return ctx.state.ravager.might // 5 if ctx.state.ravager.battle else 0


def _bulk(hero: Hero, size: Size | None) -> int:
    """What Size Matters adds to the die."""
    if size is None or (size == "+" and hero.count(MONOCLE)):
        return 0
    return known(hero, FOOD_RATING) * (1 if size == "+" else -1)


def _term(amount: int, cause: str = "") -> str:
    return f" {'+' if amount > 0 else '−'} {abs(amount)}{cause}" if amount else ""
