"""Treacherous Halls."""

from rollkeep.api import Row, listed
from rollkeep_plugins.shurax.counters import SKILLS
from rollkeep_plugins.shurax.food import eat
from rollkeep_plugins.shurax.pyramid.scene import NO_HEROES, Scene, step
from rollkeep_plugins.shurax.pyramid.state import Skill
from rollkeep_plugins.shurax.pyramid.villain import owe_villain_phase
from rollkeep_plugins.shurax.stat_tests import stat_test, stats_needed
from rollkeep_plugins.shurax.vitals import damage, raise_vital

THROUGH, CRITICAL, NOBODY = "Yes", "Yes, critically", "No"


@step
def hall(scene: Scene, skill: Skill | None) -> None:
    if skill is None and scene.is_new:
        scene.announce("Treacherous Hall")
    prompt = "Which Skill does the Chamber Map show for this Hall?"
    named: Skill = skill or scene.choose("skill", prompt, {name: name.title() for name in SKILLS})
    if scene.pyramid.route:
        scene.pyramid.route.chamber.skill = named
    scene.then(cross_hall, named)


@step
def cross_hall(scene: Scene, skill: Skill) -> None:
    ctx, heroes = scene.ctx, scene.heroes()
    row = next(row for row in ctx.table("hall").rows if row.name.lower() == skill)
    if not heroes:
        _cross_by_hand(scene, row)
        return
    scene.need(heroes, *stats_needed(skill, "+"))
    outcomes = [stat_test(ctx, hero, skill, size="+") for hero in heroes]
    fallen = [hero for hero, outcome in zip(heroes, outcomes, strict=True) if not outcome.success]
    vitals, is_through = listed(vital.title() for vital in row.data["vitals"]), len(fallen) < len(heroes)
    scene.announce(f"Treacherous Hall ({row.name})", "the party gets through" if is_through else "nobody gets through")
    if fallen:
        scene.say(f"{row.data['damage']} Nonlethal {vitals} damage for {listed(fallen)}.")
    for hero in fallen:
        for vital in row.data["vitals"]:
            damage(ctx, hero, vital, row.data["damage"], nonlethal=True)
    if any(outcome.critical_success for outcome in outcomes):
        scene.say(f"A Critical Success Raises everyone's {vitals} by {row.data['raise']}.")
        for hero in heroes:
            for vital in row.data["vitals"]:
                raise_vital(ctx, hero, vital, row.data["raise"])
        if skill == "explore":
            _find_passage(scene)
    if is_through:
        eat(ctx, heroes)
    else:
        _get_stuck(scene)


def _cross_by_hand(scene: Scene, row: Row) -> None:
    if scene.is_new:
        scene.announce(f"Treacherous Hall ({row.name})")
        scene.say(f"Every hero tests {row.name}, adding their Food Rating to the die. {row.note}")
        scene.say(NO_HEROES)
    endings = [THROUGH, *[CRITICAL] * (row.name == "Explore"), NOBODY]
    ending = scene.choose("crossing", "Did at least one hero succeed?", endings)
    if ending == NOBODY:
        scene.say("Nobody gets through.")
        _get_stuck(scene)
        return
    scene.say("The party gets through, and every hero eats their Food Rating.")
    if ending == CRITICAL:
        _find_passage(scene)


def _find_passage(scene: Scene) -> None:
    route = scene.pyramid.route
    if route is None:
        scene.say("It also uncovers a Hidden Passage, if the Chamber Map marks one here.")
    elif route.chamber.passage != 0 and not route.backtracking and route.position < route.last:
        route.passage_found = True
        scene.say("It also uncovers a Hidden Passage.")


def _get_stuck(scene: Scene) -> None:
    if scene.pyramid.route:
        scene.pyramid.route.stuck = True
        owe_villain_phase(scene)
    else:
        scene.say("The party stays here, and the Villain phase follows.")
