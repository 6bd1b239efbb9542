"""Playing a Chamber of any type, and the two types that are short enough to live here."""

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
    """Wait until there is a living hero."""
    if scene.heroes():
        return
    scene.answers.clear()
    if scene.ctx.party.heroes:
        scene.say("No hero is alive. Bring one back with /hero revive, or give up with /pyramid abandon.")
    else:
        scene.say("The party has no heroes yet. Each player adds theirs with /party join.")
    scene.choose("ready", "Is the party ready?", ["Ready"])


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
    if "drain" in row:
        scene.then(drain_party, row["drain"])
    if "heal" in row:
        for hero in scene.heroes():
            for vital in VITALS:
                heal(scene.ctx, hero, vital, row["heal"])
    if row.get("exit") and route:
        find_exit(scene, route.position)
        route.move_to(route.position)  # A party that is Backtracking may prefer this way out.


@step
def drain_party(scene: Scene, amount: int) -> None:
    scene.need(scene.heroes(), "energy")
    for hero in scene.heroes():
        drain(scene.ctx, hero, amount)
