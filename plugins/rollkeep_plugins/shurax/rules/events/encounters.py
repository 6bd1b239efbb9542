"""Fights that happen out on the map, and what fleeing or losing one leads to."""

from collections.abc import Sequence

from rollkeep.api import Seat, step
from rollkeep_plugins.shurax.card_kinds import BOSS
from rollkeep_plugins.shurax.rules.basics.wording import MAX_NAME, short_name
from rollkeep_plugins.shurax.rules.bosses.record import boss_named
from rollkeep_plugins.shurax.rules.combat.start import begin_fight
from rollkeep_plugins.shurax.rules.pyramid.crossroads import is_in_chamber
from rollkeep_plugins.shurax.rules.pyramid.fights import flee
from rollkeep_plugins.shurax.rules.world import land
from rollkeep_plugins.shurax.rules.world.ending import ask_if_lost
from rollkeep_plugins.shurax.rules.world.picking import pick_name
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.combat import Opponent


def meet(ctx: Ctx, name: str = "") -> None:
    """Fight an Encounter. Without a name, the players are asked which they drew."""
    begin_fight(ctx, name or "an Encounter", [Opponent(name)], then=after_fight)


def pick_boss(ctx: Ctx, by: Sequence[Seat] | None = None) -> str:
    """In a step, a Boss's name."""
    known = (name for name in ctx.cards.names(BOSS) if len(name) <= MAX_NAME)
    return boss_named(
        ctx, short_name(pick_name(ctx, "boss", "Which Boss is it?", known, "Another Boss", "Phoenix", by))
    )


@step("overland.after_fight", was="ravager.after_attack")
def after_fight(ctx: Ctx, outcome: str) -> None:
    turn = ctx.state.overland.turn
    if outcome == "lost":
        ctx.then(ask_if_lost)
    elif outcome == "fled" and ctx.state.pyramid.route:
        ctx.then(fall_back)
    elif outcome == "fled" and land.has_map(ctx) and not turn.caravan:
        turn.visiting = False
        ctx.tell(land.stray(ctx))


@step("overland.fall_back")
def fall_back(ctx: Ctx) -> None:
    """After fleeing a fight in the Black Pyramid that is no Chamber's, such as Idryil's."""
    ctx.wait_while(is_in_chamber(ctx))
    if ctx.state.pyramid.route:
        flee(ctx)


def advance(ctx: Ctx) -> None:
    bosses = ctx.state.bosses
    if bosses.setback:
        ctx.start(after_fight, outcome=bosses.setback)
        bosses.setback = ""
