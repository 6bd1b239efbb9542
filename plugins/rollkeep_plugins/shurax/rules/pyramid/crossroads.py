"""Between Chambers: the buttons that move the party. A choice sets the route's goal, and journey.py walks there."""

from collections.abc import Iterator
from fractions import Fraction

from rollkeep.api import Action, Question, counted, menu, step
from rollkeep_plugins.shurax.rules.basics.roster import box_seats, party_seats
from rollkeep_plugins.shurax.rules.basics.stat_tests import chances
from rollkeep_plugins.shurax.rules.basics.vitals import living, rest
from rollkeep_plugins.shurax.rules.basics.wording import sentence
from rollkeep_plugins.shurax.rules.pyramid.chambers import end_lone_chamber
from rollkeep_plugins.shurax.rules.pyramid.entry import doors, reenter
from rollkeep_plugins.shurax.rules.pyramid.exits import leave
from rollkeep_plugins.shurax.rules.pyramid.journey import travel, walk_on
from rollkeep_plugins.shurax.rules.pyramid.known_maps import remember_map
from rollkeep_plugins.shurax.rules.pyramid.naming import ask_passage, describe, read_name, which_chamber
from rollkeep_plugins.shurax.rules.pyramid.play import place, recap_chamber
from rollkeep_plugins.shurax.rules.world.land import has_map
from rollkeep_plugins.shurax.rules.world.villain import catch_up, is_held_up, owe_villain_phase
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.pyramid import Chamber, Route


def questions(ctx: Ctx) -> Iterator[Question]:
    """The ways on. Each carries the party's place, so that a button from an earlier Chamber moves nobody."""
    expedition, route = ctx.state.pyramid.expedition, ctx.state.pyramid.route
    if expedition is None or is_in_chamber(ctx):
        return
    if route and route.stage == "arriving":
        prompt = f"What does the Chamber Map show for Chamber {route.position}?"
        yield which_chamber(ctx, name_chamber, prompt, box_seats(ctx), number=route.position)
    elif is_held_up(ctx) or ctx.running(break_camp):
        return
    elif route:
        yield from _where_to(ctx, route)
    elif not has_map(ctx):
        prompt = "To come back, Camp on the Black Pyramid's hex, then pick a Secret Exit."
        yield Question(reenter, prompt, doors(expedition), by=party_seats(ctx), waits=False)


def is_in_chamber(ctx: Ctx) -> bool:
    return ctx.running(walk_on, take_passage, end_lone_chamber)


@menu("pyramid.move")
def ways_on(ctx: Ctx, **_: int) -> Iterator[Action]:
    """Where the next Chamber has no name yet, naming it is the way onward, which saves a tap."""
    pyramid, route = ctx.state.pyramid, ctx.state.pyramid.route
    if route is None:
        return
    onward, may_turn = _onward(ctx, route), not (route.camped or pyramid.dream)
    yield from onward[1:] if _awaits_name(route) else onward
    if may_turn and onward:
        yield Action("Camp", _camp)
    if not onward or (may_turn and route.position in (*route.exits, route.last)):
        yield Action("Exit", _exit)
    for number in reversed(route.exits) if may_turn else ():
        if number < route.position:
            yield Action(f"Backtrack to {number}", _backtrack, number)


def _onward(ctx: Ctx, route: Route) -> list[Action]:
    def odds(number: int | None) -> Fraction | None:
        skill = route.chambers[number - 1].skill if number else None
        return chances(ctx, {skill: (living(ctx), skill)}, size="+").get(skill) if skill else None

    ways, passage = [], route.chamber.passage
    if route.stuck:
        label = "Try again" if route.chamber.kind == "hall" else "Play this Chamber"
        ways.append(Action(label, _try_again, chance=odds(route.position)))
    if route.position < route.last and (route.backtracking or not route.stuck):
        ways.append(Action("Forward", _forward, chance=None if route.stuck else odds(_next_to_play(route))))
    if route.passage_found:
        label = f"Hidden Passage to {passage}" if passage else "Hidden Passage"
        ways.append(Action(label, _enter_passage, chance=odds(passage)))
    return ways


def _next_to_play(route: Route) -> int | None:
    """The Chamber that going on plays at once, if it does."""
    if route.stuck:
        return route.position
    return route.position + 1 if route.reached <= route.position < route.last else None


def _awaits_name(route: Route) -> bool:
    ahead = _next_to_play(route)
    return ahead is not None and ahead > route.reached and route.chambers[ahead - 1].kind is None


def _ready(ctx: Ctx) -> Route | None:
    """Moving says that the Villain phases are played. None if one of them ends in a fight."""
    return ctx.state.pyramid.route if catch_up(ctx) else None


def _forward(ctx: Ctx) -> None:
    if route := _ready(ctx):
        _set_out(ctx, route, max(route.reached, route.position + 1))


def _try_again(ctx: Ctx) -> None:
    if _ready(ctx):
        ctx.then(travel)


def _enter_passage(ctx: Ctx) -> None:
    if _ready(ctx):
        ctx.then(take_passage)


def _backtrack(ctx: Ctx, number: int) -> None:
    if route := _ready(ctx):
        ctx.tell(f"The party Backtracks towards the Secret Exit in Chamber {number}.")
        _set_out(ctx, route, number)


def _exit(ctx: Ctx) -> None:
    if _ready(ctx) and (expedition := ctx.state.pyramid.expedition):
        leave(ctx, expedition)


def _camp(ctx: Ctx) -> None:
    if not (route := _ready(ctx)):
        return
    ctx.tell(recap_chamber(ctx, "The party Camps."))
    owe_villain_phase(ctx)
    route.camped = True
    if has_map(ctx):
        ctx.then(break_camp)
    else:
        ctx.tell("After the Villain phase, regain Vitals by the Camping rules (/hero heal), with no Skill bonus.")
        ctx.show_questions()


@step("pyramid.break_camp")
def break_camp(ctx: Ctx) -> None:
    """Camping Heals after the Villain phase. Then the party must go on, so it is asked only if it has a choice."""
    route = ctx.state.pyramid.route
    ctx.wait_while(route and is_held_up(ctx))
    if route is None:
        return
    rest(ctx)
    way, *others = _onward(ctx, route) or [Action("Exit", _exit)]
    if not others:
        way.take(ctx)


@step("pyramid.name")
def name_chamber(ctx: Ctx, picked: list[str], number: int) -> None:
    enter_named(ctx, number, read_name(ctx, picked))


def enter_named(ctx: Ctx, number: int, named: Chamber) -> None:
    """Put a Chamber on the map, and go into it unless the party is there already."""
    if route := ctx.state.pyramid.route:
        chamber = route.chambers[number - 1]
        chamber.kind, chamber.skill, chamber.gallery = named.kind, named.skill, named.gallery
        chamber.exit |= named.exit
        chamber.villain |= named.villain
        remember_map(ctx, route)
        if route.stage != "arriving":
            (_try_again if route.stuck else _forward)(ctx)


def _where_to(ctx: Ctx, route: Route) -> Iterator[Question]:
    pyramid, ahead = ctx.state.pyramid, _next_to_play(route)
    owed = pyramid.villain_phases
    first = f"Play {'the Villain phase' if owed == 1 else counted(owed, 'Villain phase')} first. " if owed else ""
    prompt = f"{first}Where does the party go from {place(ctx, route.position)} of {route.last}?"
    if ahead and _awaits_name(route):
        prompt = f"{first}To go forward, pick what the map shows for Chamber {ahead}."
        yield which_chamber(ctx, name_chamber, prompt, party_seats(ctx), number=ahead)
        prompt = "Or does the party do something else?"
    elif ahead and (chamber := route.chambers[ahead - 1]).kind:
        prompt += sentence(f" {'Still to be played here' if route.stuck else 'Next'}: {describe(ctx, chamber)}")
        prompt += " A button shows the chance that anyone gets through." if chamber.skill and living(ctx) else ""
    says = {"Try again": "The party tries again.", "": "The party goes on."}
    yield Question(ways_on, prompt, by=party_seats(ctx), arguments={"place": route.position}, says=says)


def _set_out(ctx: Ctx, route: Route, goal: int) -> None:
    route.move_to(route.position)
    route.goal, route.backtracking = goal, goal < route.position
    ctx.then(travel)


@step("pyramid.take_passage")
def take_passage(ctx: Ctx) -> None:
    route = ctx.state.pyramid.route
    if route is None:
        return
    if route.chamber.passage is None:
        route.chamber.passage = ask_passage(ctx, route.position, route.last)
        remember_map(ctx, route)
    end = route.chamber.passage
    if end <= route.position:
        route.passage_found = False
        ctx.tell("The Chamber Map marks no Hidden Passage here, so the party stays in this Hall.")
        return
    ctx.tell(ctx.recap(f"The party takes the Hidden Passage to Chamber {end}."))
    route.move_to(end - 1)
    _set_out(ctx, route, max(end, route.reached))


def drop_unfinished(ctx: Ctx) -> None:
    if ctx.running(end_lone_chamber):
        ctx.changed("The Chamber before this one was unfinished, and is dropped. /undo brings it back.")
    stop_chamber(ctx)


def stop_chamber(ctx: Ctx) -> None:
    ctx.stop(walk_on, take_passage, end_lone_chamber)
