"""Idryil the Undying Swarm, who grows likelier with each Swarm that the party beats."""

from collections.abc import Iterator
from fractions import Fraction

from rollkeep.api import Question, Reply, step
from rollkeep_plugins.shurax.rules.basics.dice import D10
from rollkeep_plugins.shurax.rules.bosses.record import DISARMED, IDRYIL, is_armed
from rollkeep_plugins.shurax.rules.combat.boss_fights import face
from rollkeep_plugins.shurax.state import Ctx

ROLL = "Roll for Idryil"


def swarm_beaten(ctx: Ctx) -> None:
    """Owe the roll that a beaten Swarm calls for."""
    ctx.state.bosses.idryil_rolls += is_armed(ctx, IDRYIL)


def questions(ctx: Ctx) -> Iterator[Question]:
    if ctx.state.bosses.idryil_rolls:
        chance = Fraction(min(_highest_trigger(ctx), D10.sides), D10.sides)
        yield Question(
            roll_for_idryil, "Beating a Swarm may draw Idryil, a Boss, to you.", [ROLL], chances={ROLL: chance}
        )


def next_chance(ctx: Ctx) -> str:
    highest = _highest_trigger(ctx)
    return "on any roll" if highest >= D10.sides else "on a hex" if highest == 1 else f"on a roll up to {highest}"


@step("boss.idryil")
def roll_for_idryil(ctx: Ctx, _: str) -> Reply:
    return roll(ctx)


def _highest_trigger(ctx: Ctx) -> int:
    return 2 * ctx.state.bosses.idryil_misses + 1


def roll(ctx: Ctx) -> Reply:
    bosses = ctx.state.bosses
    bosses.idryil_rolls = max(bosses.idryil_rolls - 1, 0)
    if not is_armed(ctx, IDRYIL):
        return Reply("Idryil is vanquished, so there is no roll.", DISARMED, data={"appears": False})
    if ctx.roll(D10, f"Swarm {bosses.idryil_misses + 1} (Idryil {next_chance(ctx)})") > _highest_trigger(ctx):
        bosses.idryil_misses += 1
        return Reply("Idryil stays away.", f"Next time she appears {next_chance(ctx)}.", data={"appears": False})
    bosses.idryil_misses = 0
    face(ctx, IDRYIL)
    return Reply(ctx.recap("Idryil appears!"), "Her chance goes back to its lowest.", data={"appears": True})
