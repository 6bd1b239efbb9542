"""Playing a Chamber of any type, and the two types that are short enough to live here."""

from fractions import Fraction

from rollkeep.api import Button, Refusal, step
from rollkeep_plugins.shurax.rules.basics.dice import PYRAMID, is_hex
from rollkeep_plugins.shurax.rules.basics.vitals import drain, heal, living
from rollkeep_plugins.shurax.rules.bosses.record import MONSTROSITY
from rollkeep_plugins.shurax.rules.combat.start import Step
from rollkeep_plugins.shurax.rules.pyramid.exits import find_exit, give_up
from rollkeep_plugins.shurax.rules.pyramid.fights import fight_guards, plan_fight
from rollkeep_plugins.shurax.rules.pyramid.galleries.gallery import gallery
from rollkeep_plugins.shurax.rules.pyramid.hall import hall
from rollkeep_plugins.shurax.rules.pyramid.play import announce, ask_party, cut_short, recap_chamber
from rollkeep_plugins.shurax.rules.pyramid.temple import temple
from rollkeep_plugins.shurax.rules.pyramid.vault import vault
from rollkeep_plugins.shurax.rules.world.harvest import harvest as gather
from rollkeep_plugins.shurax.rules.world.land import has_map
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.combat import Opponent
from rollkeep_plugins.shurax.state.counters import VITALS
from rollkeep_plugins.shurax.state.pyramid import Chamber

HARVEST, PASS = "Harvest", "Pass by"
GIVE_UP, GO_ON = "End the expedition", "A hero is back"


def plan_chamber(ctx: Ctx, chamber: Chamber) -> None:
    ctx.then(muster)
    if chamber.kind in ("hall", "gallery") and not (chamber.skill or chamber.gallery):  # It is about to be asked for.
        ctx.then(announce, title="Treacherous Hall" if chamber.kind == "hall" else "Gallery")
    if chamber.kind == "hall":
        ctx.then(hall, skill=chamber.skill)
    elif chamber.kind == "gallery":
        ctx.then(gallery, number=chamber.gallery)
    elif chamber.kind:
        steps: dict[str, Step] = {"temple": temple, "crystal": crystal, "embalming": embalming, "vault": vault}
        ctx.then(steps[chamber.kind])


@step("pyramid.muster")
def muster(ctx: Ctx) -> None:
    """The dead play no Chamber. A party with no heroes here does, and marks its own cards."""
    if living(ctx) or not ctx.party.heroes:
        return
    ctx.wait_while(has_map(ctx))  # The game asks whether that is its end.
    if ctx.state.pyramid.route is None:
        raise Refusal("No hero is alive. Bring one back with /hero revive, or add one with /party join.")
    prompt = "No hero is alive. Does the expedition end here, or have you brought one back with /hero revive?"
    if ask_party(ctx, "fate", prompt, [GIVE_UP, GO_ON], says="You say “{}”, but none is alive yet.") == GO_ON:
        ctx.then(muster)
        return
    cut_short(ctx)
    give_up(ctx)


@step("pyramid.crystal")
def crystal(ctx: Ctx) -> None:
    announce(ctx, "Crystal Formation")
    ctx.tell("It counts as a Crystal Tower in the Wastes. A harvest may wake the Monstrosity.")
    ctx.then(harvest)


@step("pyramid.harvest")
def harvest(ctx: Ctx) -> None:
    prompt = "Does the party harvest the crystals? The button shows the chance that the Monstrosity sleeps on."
    sleeps = 1 - Fraction(1, PYRAMID.sides)
    says = "The party stops to harvest the crystals."
    if ask_party(ctx, "harvest", prompt, [HARVEST, PASS], chances={HARVEST: sleeps}, harmless=PASS, says=says) == PASS:
        ctx.tell(recap_chamber(ctx, "The party leaves the crystals alone."))
        return
    if has_map(ctx):
        ctx.then(gather)
    else:
        ctx.tell("The party harvests. Take Crystals (/party adjust), Mutations and a Power Up by the Core rules.")
    ctx.then(disturb)


@step("pyramid.disturb")
def disturb(ctx: Ctx) -> None:
    is_awake = is_hex(PYRAMID, ctx.roll(PYRAMID, "Pyramid die (a hex wakes the Monstrosity)"))
    ctx.tell(recap_chamber(ctx, "The harvest wakes the Monstrosity!" if is_awake else "The harvest wakes nothing."))
    if is_awake:
        ctx.tell("Draw 2 Encounters that are neither Swarms nor Hordes, and fight them as one on its placard.")
        plan_fight(ctx, "the Monstrosity", [Opponent(MONSTROSITY, "Boss")])


@step("pyramid.embalming")
def embalming(ctx: Ctx) -> None:
    announce(ctx, "Embalming Room")
    (result,) = ctx.roll_table("embalming")
    row, route = result.row.data, ctx.state.pyramid.route
    recap_chamber(ctx, f"In an Embalming Room, the party finds {result.text[0].lower()}{result.text[1:]}.")
    if row.get("guards"):
        ctx.then(fight_guards)
        return
    ctx.tell("It leads nowhere in a dream." if row.get("exit") and ctx.state.pyramid.dream else result.row.note)
    for hero in living(ctx):
        drain(ctx, hero, row.get("drain", 0))
        for vital in VITALS:
            heal(ctx, hero, vital, row.get("heal", 0))
    if row.get("exit") and route:
        find_exit(ctx, route.position)
        route.move_to(route.position)  # A party that is Backtracking may prefer this way out.


@step("pyramid.end_lone_chamber")
def end_lone_chamber(ctx: Ctx, ends_turn: bool) -> None:
    if ends_turn:
        ctx.tell("A Villain phase follows this Chamber.")


@step("pyramid.roll_again")
def offer_to_roll_again(ctx: Ctx, options: dict[str, int | str]) -> None:
    ctx.button(Button("Roll again", "shurax chamber", options))
