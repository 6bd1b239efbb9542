"""Rolling the combat dice, and paying to roll them again."""

from fractions import Fraction
from math import prod

from rollkeep.api import Refusal, Reply
from rollkeep_plugins.hoplomachus.rules import events
from rollkeep_plugins.hoplomachus.state import Ctx, Roll

HITS = {"hit", "hits"}


def roll(ctx: Ctx, pool: str, who: str, target: str = "") -> Reply:
    """In a step, roll once the keeper has given the faces of each die."""
    ctx.ask_pool(pool)
    rolled = ctx.roll_pool(pool)
    if target and chance_to_hit(ctx, pool) is None:
        ctx.note("No face of these dice is written as “hit”, so enter any damage with Change HP.")
    if ctx.state.combat:
        ctx.state.combat.last_roll = Roll(pool, who, target, sum(rolled.totals.get(symbol, 0) for symbol in HITS))
        ctx.show_questions()
    news = f"{who}, and the roll" if target else f"The roll {'of' if who == pool else 'for'} {who}"
    return Reply(f"{news} comes up {rolled}.", data={"symbols": dict(rolled.totals)})


def reroll(ctx: Ctx, card: str) -> Reply:
    last = ctx.state.combat and ctx.state.combat.last_roll
    assert last
    ctx.ask_pool(last.dice)  # Before anything is spent.
    events.spend_opportunity(ctx, card)
    ctx.note("Every die is rolled again, and the old roll has no effect.")
    return roll(ctx, last.dice, last.who, last.target)


def settle(ctx: Ctx) -> None:
    """The last roll can then be neither dealt nor redone."""
    if ctx.state.combat:
        ctx.state.combat.last_roll = None


def chance_to_hit(ctx: Ctx, pool: str) -> Fraction | None:
    """Of one hit or more. None while a die's faces are unknown, or if no face is written as a hit."""
    try:
        dice = ctx.pool(pool)
    except Refusal:
        return None
    miss = prod(Fraction(sum(map(HITS.isdisjoint, die.faces)), len(die.faces)) for die in dice)
    return 1 - Fraction(miss) or None
