"""Treacherous Halls."""

from rollkeep.api import listed, step
from rollkeep_plugins.shurax.rules.basics.food import eat
from rollkeep_plugins.shurax.rules.basics.missing import ask_missing
from rollkeep_plugins.shurax.rules.basics.stat_tests import stat_test, stats_needed
from rollkeep_plugins.shurax.rules.basics.vitals import damage, living, raise_vital
from rollkeep_plugins.shurax.rules.pyramid.play import NO_HEROES, announce, ask_keeper, ask_party, recap_chamber
from rollkeep_plugins.shurax.rules.world.villain import owe_villain_phase
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.counters import SKILLS
from rollkeep_plugins.shurax.state.pyramid import Skill

THROUGH, CRITICAL, NOBODY = "Yes", "Yes, critically", "No"


@step("pyramid.hall")
def hall(ctx: Ctx, skill: Skill | None) -> None:
    prompt = "Which Skill does the Chamber Map show for this Hall?"
    skills = {str(name): name.title() for name in SKILLS}
    named: Skill = skill or ask_keeper(ctx, "skill", prompt, skills, says="This Hall tests {}.")
    if ctx.state.pyramid.route:
        ctx.state.pyramid.route.chamber.skill = named
    ctx.then(cross_hall, skill=named)


@step("pyramid.cross_hall")
def cross_hall(ctx: Ctx, skill: Skill) -> None:
    heroes = living(ctx)
    row = next(row for row in ctx.table("hall").rows if row.name.lower() == skill)
    ask_missing(ctx, heroes, *stats_needed(skill, "+"))
    announce(ctx, f"Treacherous Hall ({row.name})")
    if not heroes:
        ctx.tell(f"Every hero tests {row.name}, adding their Food Rating to the die. {row.note}")
        ctx.tell(NO_HEROES)
        ctx.then(cross_by_hand, skill=skill)
        return
    outcomes = [stat_test(ctx, hero, skill, size="+") for hero in heroes]
    fallen = [hero for hero, outcome in zip(heroes, outcomes, strict=True) if not outcome.success]
    vitals, is_through = listed(vital.title() for vital in row.data["vitals"]), len(fallen) < len(heroes)
    ctx.tell(recap_chamber(ctx, f"{'The party' if is_through else 'Nobody'} gets through the Hall."))
    if fallen:
        ctx.tell(f"Failing deals {row.data['damage']} Nonlethal {vitals} damage to {listed(fallen)}.")
    for hero in fallen:
        for vital in row.data["vitals"]:
            damage(ctx, hero, vital, row.data["damage"], nonlethal=True)
    if any(outcome.critical_success for outcome in outcomes):
        ctx.tell(f"A Critical Success Raises everyone's {vitals} by {row.data['raise']}.")
        for hero in heroes:
            for vital in row.data["vitals"]:
                raise_vital(ctx, hero, vital, row.data["raise"])
        if skill == "explore":
            _find_passage(ctx)
    if is_through:
        eat(ctx, heroes)
    else:
        _get_stuck(ctx)


@step("pyramid.cross_by_hand")
def cross_by_hand(ctx: Ctx, skill: Skill) -> None:
    endings = [THROUGH, *[CRITICAL] * (skill == "explore"), NOBODY]
    ending = ask_party(ctx, "crossing", "Did at least one hero succeed?", endings, fact=True)
    if ending == NOBODY:
        ctx.tell(recap_chamber(ctx, "Nobody gets through the Hall."))
        _get_stuck(ctx)
        return
    ctx.tell(recap_chamber(ctx, "The party gets through the Hall.") + " Every hero eats their Food Rating.")
    if ending == CRITICAL:
        _find_passage(ctx)


def _find_passage(ctx: Ctx) -> None:
    route = ctx.state.pyramid.route
    if route is None:
        ctx.tell("It also uncovers a Hidden Passage, if the Chamber Map marks one here.")
    elif route.chamber.passage != 0 and not route.backtracking and route.position < route.last:
        route.passage_found = True
        ctx.tell("It also uncovers a Hidden Passage.")


def _get_stuck(ctx: Ctx) -> None:
    if ctx.state.pyramid.route:
        ctx.state.pyramid.route.stuck = True
        owe_villain_phase(ctx)
    else:
        ctx.tell("The party stays here, and the Villain phase follows.")
