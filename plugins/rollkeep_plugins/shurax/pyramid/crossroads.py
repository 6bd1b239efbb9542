"""Between Chambers: the buttons that move the party. A choice sets the route's goal, and journey.py walks there."""

from rollkeep.api import counted
from rollkeep_plugins.shurax.pyramid.exits import leave
from rollkeep_plugins.shurax.pyramid.naming import name_chamber
from rollkeep_plugins.shurax.pyramid.scene import Scene, Waiting, step
from rollkeep_plugins.shurax.pyramid.state import Expedition, Route
from rollkeep_plugins.shurax.pyramid.villain import catch_up, owe_villain_phase

FORWARD, AGAIN, PASSAGE, CAMP, EXIT, BACK = "forward", "again", "passage", "camp", "exit", "back"
NO_PASSAGE = "0"


@step
def crossroads(scene: Scene, camped: bool = False) -> None:
    """Having camped, the party can only go on."""
    expedition, route = scene.pyramid.expedition, scene.pyramid.route
    if expedition is None:
        return
    if route is None:
        _reenter(scene, expedition)
        return
    move, _, number = _ask_move(scene, route, camped).partition(" ")
    catch_up(scene.ctx)
    if move == FORWARD:
        _set_out(route, max(route.reached, route.position + 1))
    elif move == BACK:
        scene.say(f"The party Backtracks towards the Secret Exit in Chamber {number}.")
        _set_out(route, int(number))
    elif move == PASSAGE:
        scene.then(take_passage, camped)
    elif move == CAMP:
        scene.say("The party camps.")
        scene.say("After the Villain phase, regain Vitals by the Camping rules (/hero heal), with no Skill bonus.")
        owe_villain_phase(scene)
        scene.then(crossroads, camped=True)
    elif move == EXIT:
        leave(scene, expedition)
        scene.then(crossroads)


def _ask_move(scene: Scene, route: Route, camped: bool) -> str:
    """Where the next Chamber has no name yet, naming it is the way forward, which saves a click."""
    moves = _moves(route, may_turn=not (camped or scene.pyramid.dream))
    onward, ahead = (AGAIN, route.position) if route.stuck else (FORWARD, route.position + 1)
    is_unnamed = onward in moves and ahead > route.reached and route.chambers[ahead - 1].kind is None
    if is_unnamed:
        del moves[onward]
    owed = scene.pyramid.villain_phases
    first = f"Play {'the Villain phase' if owed == 1 else counted(owed, 'Villain phase')} first. " if owed else ""
    if is_unnamed:
        if name_chamber(scene, route.chambers[ahead - 1], f"{first}To go forward, what is Chamber {ahead}?"):
            return onward
        prompt = "Or else:"
    else:
        place = "Dream Chamber" if scene.pyramid.dream else "Chamber"
        prompt = f"{first}Where to from {place} {route.position} of {route.last}?"
    if not moves:
        raise Waiting
    return str(scene.choose("move", prompt, moves))


def _moves(route: Route, may_turn: bool) -> dict[str, str]:
    moves = {}
    if route.stuck:
        moves[AGAIN] = "Try again" if route.chamber.kind == "hall" else "Play this Chamber"
    if route.position < route.last and (route.backtracking or not route.stuck):
        moves[FORWARD] = "Forward"
    if route.passage_found:
        moves[PASSAGE] = f"Hidden Passage to {route.chamber.passage}" if route.chamber.passage else "Hidden Passage"
    if may_turn and moves:
        moves[CAMP] = "Camp"
    if may_turn and (route.position in route.exits or route.position == route.last):
        moves[EXIT] = "Exit"
    if may_turn:
        moves |= {f"{BACK} {n}": f"Backtrack to {n}" for n in reversed(route.exits) if n < route.position}
    return moves or {EXIT: "Exit"}


def _set_out(route: Route, goal: int) -> None:
    route.move_to(route.position)
    route.goal, route.backtracking = goal, goal < route.position


@step
def take_passage(scene: Scene, camped: bool) -> None:
    route = scene.pyramid.route
    if route is None:
        return
    if route.chamber.passage is None:
        ends = {str(number): f"Chamber {number}" for number in range(route.position + 1, route.last + 1)}
        ends[NO_PASSAGE] = "The map shows no H"
        route.chamber.passage = int(scene.choose("end", "Where does the map's arrow lead?", ends))
    end = route.chamber.passage
    if end <= route.position:
        route.passage_found = False
        scene.say("With no H on the map, this Hall has no Hidden Passage.")
        scene.then(crossroads, camped)
        return
    scene.say(f"The party takes the Hidden Passage to Chamber {end}.")
    route.move_to(end - 1)
    _set_out(route, max(end, route.reached))


def _reenter(scene: Scene, expedition: Expedition) -> None:
    route = expedition.route
    doors = {str(number): f"Re-enter at {number}" for number in reversed(route.exits or [1])}
    door = int(scene.choose("door", "To come back, Camp on the Black Pyramid's hex, then pick a Secret Exit.", doors))
    catch_up(scene.ctx)
    expedition.inside = True
    route.move_to(door)
    route.stuck = door > route.reached
    scene.say(f"The party is back in the Black Pyramid, in Chamber {door}.")
    if door < route.reached:
        scene.say(f"Forward leads on to Chamber {route.reached}, replaying the Treacherous Halls in between.")
    scene.then(crossroads)
