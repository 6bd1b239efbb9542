"""Idryil the Undying Swarm, who grows likelier with each Swarm that the party beats."""

from rollkeep.api import ANYONE, Reply, command, continuation
from rollkeep_plugins.shurax.bosses.record import IDRYIL, is_armed
from rollkeep_plugins.shurax.dice import D10
from rollkeep_plugins.shurax.state import Ctx


def swarm_beaten(ctx: Ctx) -> None:
    """Offer the roll that a beaten Swarm calls for."""
    if is_armed(ctx, IDRYIL):
        ctx.ask(roll_for_idryil, "A Swarm is beaten, which may draw Idryil.", ["Roll for Idryil"], by=ANYONE)


@continuation
def roll_for_idryil(ctx: Ctx, _: str) -> Reply:
    return idryil(ctx)


@command("shurax idryil")
def idryil(ctx: Ctx) -> Reply:
    """Roll for Idryil after vanquishing a Swarm (not a Horde)."""
    bosses = ctx.state.bosses
    appears = ctx.roll(D10, "Idryil") <= 2 * bosses.idryil_misses + 1
    bosses.idryil_misses = 0 if appears else bosses.idryil_misses + 1
    return Reply("Idryil appears!" if appears else "Idryil stays away.", data={"appears": appears})
