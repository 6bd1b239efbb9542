"""Walking the map: one Chamber at a time towards the route's goal, playing those that must be played."""

from rollkeep.api import step
from rollkeep_plugins.shurax.rules.basics.ladders import raise_difficulty
from rollkeep_plugins.shurax.rules.combat.start import is_fight_owed
from rollkeep_plugins.shurax.rules.pyramid.chambers import plan_chamber
from rollkeep_plugins.shurax.rules.pyramid.exits import find_exit, leave
from rollkeep_plugins.shurax.rules.pyramid.galleries.dream import dead_sleepers, is_over, stir, wake_the_dead
from rollkeep_plugins.shurax.rules.pyramid.galleries.numbers import AAHOTEP, LOST_SPIRIT
from rollkeep_plugins.shurax.rules.pyramid.galleries.spirit import drain_spirit
from rollkeep_plugins.shurax.rules.pyramid.play import chamber_over
from rollkeep_plugins.shurax.rules.pyramid.rewards import reward_gallery
from rollkeep_plugins.shurax.rules.world.villain import owe_villain_phase
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.pyramid import Route

HARDER_AFTER = (7, 13, 19)


@step("pyramid.travel")
def travel(ctx: Ctx) -> None:
    """Take one step of the party's move, or try the present Chamber again."""
    route, expedition = ctx.state.pyramid.route, ctx.state.pyramid.expedition
    if not (route and expedition):
        return
    if not route.stuck:
        route.position += (route.goal > route.position) - (route.goal < route.position)
    if route.position == route.goal and route.backtracking:
        leave(ctx, expedition)
    elif route.position == route.goal <= route.reached and not route.stuck:
        ctx.tell(f"The party is back at Chamber {route.position}, as far as it had come.")
    else:
        arrive(ctx, route)


def arrive(ctx: Ctx, route: Route) -> None:
    """Plan the Chamber that the party has reached, unless it has yet to be named."""
    chamber, number, was_unnamed = route.chamber, route.position, route.stage == "arriving"
    route.stage = "playing" if chamber.kind else "arriving"
    if chamber.kind is None:
        return
    is_replay = route.backtracking or number <= route.reached
    route.stuck = route.passage_found = route.camped = False
    if not is_replay or chamber.kind == "hall" or (chamber.kind == "embalming" and route.backtracking):
        if is_replay:
            ctx.tell(f"The party must get through Chamber {number} again.")
        plan_chamber(ctx, chamber)
        ctx.then(finish_chamber, number=number, is_replay=is_replay)
    elif was_unnamed:
        ctx.tell(f"The party walks through Chamber {number}, since its type is not played a second time.")
    _lead_on(ctx)


def _lead_on(ctx: Ctx) -> None:
    ctx.then(chamber_over)
    ctx.then(walk_on)


@step("pyramid.finish_chamber")
def finish_chamber(ctx: Ctx, number: int, is_replay: bool) -> None:
    route = ctx.state.pyramid.route
    if route is None:
        return
    chamber, route.stage = route.chambers[number - 1], ""
    if not (route.stuck and route.position == number):
        if not is_replay:
            _clear(ctx, route, number)
        if chamber.exit or number == route.last:
            find_exit(ctx, number)
        if chamber.ends_turn:
            owe_villain_phase(ctx)
    if ctx.state.pyramid.dream:
        ctx.then(stir)
    elif chamber.gallery != LOST_SPIRIT:
        ctx.then(drain_spirit)


def _clear(ctx: Ctx, route: Route, number: int) -> None:
    if number in HARDER_AFTER and number not in route.cleared and not ctx.state.pyramid.dream:
        raise_difficulty(ctx)
    route.cleared, route.reached = sorted({*route.cleared, number}), max(route.reached, number)


@step("pyramid.walk_on")
def walk_on(ctx: Ctx) -> None:
    """After a Chamber: wake from the dream, and go on with a move that nothing has stopped."""
    pyramid, route = ctx.state.pyramid, ctx.state.pyramid.route
    if pyramid.expedition and pyramid.dream and is_over(ctx, pyramid.dream):
        pyramid.expedition.dream = None
        number = pyramid.expedition.route.position
        ctx.tell(ctx.recap(f"The dream is over. The party stands in Chamber {number} of its own map."))
        ctx.then(reward_gallery, gallery=AAHOTEP)
        ctx.then(finish_chamber, number=number, is_replay=False)
        _lead_on(ctx)
    elif route:
        route.stage = ""
        is_stopped = route.stuck or route.passage_found or pyramid.villain_phases or is_fight_owed(ctx)
        if route.position != route.goal and not is_stopped:
            ctx.then(travel)


def advance(ctx: Ctx) -> None:
    """Play a Chamber once it has a name. One whose procedure was dismissed has still to be got through."""
    route = ctx.state.pyramid.route
    if route and route.stage == "arriving" and route.chamber.kind:
        arrive(ctx, route)
    elif route and route.stage == "playing" and not ctx.running(walk_on):
        route.stage, route.stuck = "", True
    elif dead_sleepers(ctx) and not (is_fight_owed(ctx) or ctx.running(walk_on)):
        ctx.then(wake_the_dead)  # As after a fight with Idryil, which is no Chamber's.
        _lead_on(ctx)
