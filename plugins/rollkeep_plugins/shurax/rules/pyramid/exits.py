"""Secret Exits: finding one, and leaving by it."""

from rollkeep_plugins.shurax.rules.basics.valor import mark_valor
from rollkeep_plugins.shurax.rules.basics.vitals import living
from rollkeep_plugins.shurax.rules.world.villain import owe_villain_phase
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.pyramid import Expedition


def find_exit(ctx: Ctx, number: int) -> None:
    """A dream's exits lead nowhere."""
    route = ctx.state.pyramid.route
    if route and not ctx.state.pyramid.dream and number not in route.exits:
        route.exits = sorted([*route.exits, number])
        ctx.tell(ctx.recap(f"The party finds a Secret Exit in Chamber {number}."))


def leave(ctx: Ctx, expedition: Expedition) -> None:
    route = expedition.route
    route.move_to(route.position)
    find_exit(ctx, route.position)
    expedition.inside, expedition.dream = False, None
    ctx.tell(ctx.recap(f"The party leaves the Black Pyramid by the Secret Exit in Chamber {route.position}."))
    if expedition.spirit:
        expedition.spirit = None
        ctx.tell("The Lost Spirit cannot follow. Discard its card.")
    if route.last in route.cleared:
        ctx.tell(ctx.recap("The last Chamber is beaten, so the expedition is complete."))
        ctx.state.pyramid.expedition = None
        mark_valor(ctx, "pyramid")
    ctx.tell("After the Villain phase, the party moves on the map again.")
    owe_villain_phase(ctx)


def give_up(ctx: Ctx) -> None:
    """End an expedition that is lost. Any survivor is outside, and the Game Turn ends."""
    ctx.state.pyramid.expedition = None
    ctx.tell(ctx.recap("The expedition is lost.") + " If that was a slip, /undo takes it back.")
    if living(ctx):
        owe_villain_phase(ctx)
