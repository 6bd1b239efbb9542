"""Playing a Chamber of any type, and the two types that are short enough to live here."""

from rollkeep.api import Refusal
from rollkeep_plugins.shurax.counters import VITALS
from rollkeep_plugins.shurax.dice import PYRAMID, is_hex
from rollkeep_plugins.shurax.pyramid.exits import find_exit
from rollkeep_plugins.shurax.pyramid.fights import GUARDS, fight, meet_guards
from rollkeep_plugins.shurax.pyramid.galleries.gallery import gallery
from rollkeep_plugins.shurax.pyramid.hall import hall
from rollkeep_plugins.shurax.pyramid.scene import Scene, step
from rollkeep_plugins.shurax.pyramid.state import Chamber
from rollkeep_plugins.shurax.pyramid.temple import temple
from rollkeep_plugins.shurax.pyramid.vault import vault
from rollkeep_plugins.shurax.vitals import drain, heal

HARVEST, PASS = "Harvest", "Pass by"
GIVE_UP, GO_ON = "End the expedition", "A hero is back"


def plan_chamber(scene: Scene, chamber: Chamber) -> None:
    scene.then(muster)
    match chamber.kind:
        case "temple":
            scene.then(temple)
        case "hall":
            scene.then(hall, chamber.skill)
        case "crystal":
            scene.then(crystal)
        case "embalming":
            scene.then(embalming)
        case "vault":
            scene.then(vault)
        case "gallery":
            scene.then(gallery, chamber.gallery)


@step
def muster(scene: Scene) -> None:
    """The dead play no Chamber. A party with no heroes here does, and marks its own cards."""
    if scene.heroes() or not scene.ctx.party.heroes:
        return
    if scene.pyramid.route is None:
        raise Refusal("No hero is alive. Bring one back with /hero revive, or add one with /party join.")
    if scene.answers.get("fate") == GO_ON:
        scene.answers.clear()
    if "fate" not in scene.answers:
        scene.say("No hero is alive. /hero revive brings one back.")
    scene.choose("fate", "Is this the end?", [GIVE_UP, GO_ON])
    scene.cut_short()
    scene.pyramid.expedition = None
    scene.say("The expedition is over. If that was a slip, /undo takes it back.")


@step
def crystal(scene: Scene) -> None:
    if scene.is_new:
        scene.announce("Crystal Formation")
        scene.say("It counts as a Crystal Tower in the Wastes. A harvest may wake the Monstrosity.")
    if scene.choose("harvest", "Does the party harvest it?", [HARVEST, PASS]) == PASS:
        scene.say("The party leaves the crystals alone.")
        return
    is_awake = is_hex(PYRAMID, scene.ctx.roll(PYRAMID, "The Pyramid (the Monstrosity on a hex)"))
    scene.say("The harvest wakes the Monstrosity!" if is_awake else "The harvest wakes nothing.")
    scene.say("Take its Crystals, Mutations and Power Up by the core rules. /party adjust counts the Crystals.")
    if is_awake:
        scene.say("Draw 2 Encounters that are neither Swarms nor Hordes, and fight them as one on its placard.")
        scene.then(fight, "the Monstrosity", boss=True)


@step
def embalming(scene: Scene) -> None:
    (result,) = scene.ctx.roll_table("embalming")
    row, route = result.row.data, scene.pyramid.route
    scene.announce("Embalming Room", result.text[0].lower() + result.text[1:])
    if row.get("guards"):
        meet_guards(scene)
        scene.then(fight, GUARDS)
        return
    scene.say("It leads nowhere in a dream." if row.get("exit") and scene.pyramid.dream else result.row.note)
    for hero in scene.heroes():
        drain(scene.ctx, hero, row.get("drain", 0))
        for vital in VITALS:
            heal(scene.ctx, hero, vital, row.get("heal", 0))
    if row.get("exit") and route:
        find_exit(scene, route.position)
        route.move_to(route.position)  # A party that is Backtracking may prefer this way out.
