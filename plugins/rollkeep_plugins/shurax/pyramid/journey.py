"""Walking the map: one Chamber at a time towards the route's goal, playing those that must be played."""

from rollkeep.api import bold
from rollkeep_plugins.shurax.ladders import raise_difficulty
from rollkeep_plugins.shurax.pyramid.chambers import plan_chamber
from rollkeep_plugins.shurax.pyramid.crossroads import crossroads
from rollkeep_plugins.shurax.pyramid.exits import find_exit, leave
from rollkeep_plugins.shurax.pyramid.galleries.dream import is_over, stir
from rollkeep_plugins.shurax.pyramid.galleries.gallery import AAHOTEP, LOST_SPIRIT
from rollkeep_plugins.shurax.pyramid.galleries.spirit import drain_spirit
from rollkeep_plugins.shurax.pyramid.naming import name_chamber
from rollkeep_plugins.shurax.pyramid.rewards import reward_gallery
from rollkeep_plugins.shurax.pyramid.scene import Scene, Waiting, step
from rollkeep_plugins.shurax.pyramid.state import Route
from rollkeep_plugins.shurax.pyramid.villain import owe_villain_phase

HARDER_AFTER = (7, 13, 19)


@step
def travel(scene: Scene) -> None:
    """Take one step of the party's move, or try the present Chamber again."""
    route, expedition = scene.pyramid.route, scene.pyramid.expedition
    if not (route and expedition):
        return
    if not route.stuck:
        route.position += (route.goal > route.position) - (route.goal < route.position)
    if route.position == route.goal and route.backtracking:
        leave(scene, expedition)
        scene.then(go_on)
    elif route.position == route.goal <= route.reached and not route.stuck:
        scene.say(f"The party is back at Chamber {route.position}, as far as it had come.")
        scene.then(go_on)
    else:
        scene.then(arrive)


@step
def arrive(scene: Scene) -> None:
    route = scene.pyramid.route
    if route is None:
        return
    chamber, number = route.chamber, route.position
    if chamber.kind is None and not name_chamber(scene, chamber, f"What does the map show for Chamber {number}?"):
        raise Waiting
    is_replay = route.backtracking or number <= route.reached
    route.stuck = route.passage_found = False
    if not is_replay or chamber.kind == "hall" or (chamber.kind == "embalming" and route.backtracking):
        if is_replay:
            scene.ctx.note(bold(f"Chamber {number} again"))
        plan_chamber(scene, chamber)
        scene.then(finish_chamber, number, is_replay)
    elif scene.answers:
        scene.say(f"Chamber {number} is not of a type that is replayed, so the party walks through.")
    scene.then(go_on)


@step
def finish_chamber(scene: Scene, number: int, is_replay: bool) -> None:
    route = scene.pyramid.route
    if route is None:
        return
    chamber = route.chambers[number - 1]
    if not (route.stuck and route.position == number):
        if not is_replay:
            _clear(scene, route, number)
        if chamber.exit or number == route.last:
            find_exit(scene, number)
        if chamber.ends_turn:
            owe_villain_phase(scene)
    if scene.pyramid.dream:
        scene.then(stir)
    elif chamber.gallery != LOST_SPIRIT:
        scene.then(drain_spirit)


def _clear(scene: Scene, route: Route, number: int) -> None:
    if number in HARDER_AFTER and number not in route.cleared and not scene.pyramid.dream:
        raise_difficulty(scene.ctx)
    route.cleared, route.reached = sorted({*route.cleared, number}), max(route.reached, number)


@step
def go_on(scene: Scene) -> None:
    """After a Chamber: wake from the dream, walk on, or ask the party where to."""
    pyramid, route = scene.pyramid, scene.pyramid.route
    if pyramid.expedition and pyramid.dream and is_over(scene.ctx, pyramid.dream):
        pyramid.expedition.dream = None
        number = pyramid.expedition.route.position
        scene.say(f"The dream is over. The party stands in Chamber {number} of its own map.")
        scene.then(reward_gallery, AAHOTEP)
        scene.then(finish_chamber, number, is_replay=False)
        scene.then(go_on)
        return
    if not route or route.position == route.goal or route.stuck or route.passage_found or pyramid.villain_phases:
        scene.then(crossroads)
    scene.then(travel)
