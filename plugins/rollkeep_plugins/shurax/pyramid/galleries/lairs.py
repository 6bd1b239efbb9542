"""The two Bosses whose fights have dice of their own: Magnus Grim in Gallery 15, and Pilenkiknay in 16."""

from rollkeep.api import listed
from rollkeep_plugins.shurax.dice import D4, D10
from rollkeep_plugins.shurax.ladders import is_moderate_or_higher
from rollkeep_plugins.shurax.pyramid.fights import ENDINGS, FLED, LOST, WON, end_fight
from rollkeep_plugins.shurax.pyramid.scene import Scene, step

WELL, GRIM, PILENKIKNAY = 15, "Magnus Grim", "Pilenkiknay"
DICE, TOWER_REACH, RAISE_PER_TOWER = 3, 4, 6
NOT_MET, TELEPORT = "Grim never came", "Teleport"
_JUMPS = {"Jump to Spirit form": "Health", "Jump to Undead form": "Energy"}


@step
def well_of_sorrow(scene: Scene) -> None:
    options = {NOT_MET: NOT_MET, WON: "Beat Grim", FLED: FLED, LOST: LOST}
    ending, route = scene.choose("well", "How did the Well of Sorrow end?", options), scene.pyramid.route
    ally = scene.ctx.table("gallery").rows[WELL - 1].data["last"]
    if ending != NOT_MET:
        end_fight(scene, ending, GRIM, boss=True)
    elif route and route.position == route.last:
        scene.say(f"{GRIM} bars the way out. {ally}")
        scene.say("Grim Recovery replaces his Grim Possession, and works from Moderate Difficulty up.")
        scene.then(fight_grim)
    else:
        scene.say("The party leaves the Well behind.")
        if route is None:
            scene.say(f"If this is the last Chamber, fight {GRIM} now. {ally}")


@step
def fight_grim(scene: Scene) -> None:
    jumps = list(_JUMPS) if is_moderate_or_higher(scene.ctx) else []
    prompt = f"{'Tell me of each Realm Jump. ' if jumps else ''}How did the fight with {GRIM} end?"
    answer = scene.choose("ending", prompt, [*ENDINGS, *jumps])
    if answer in ENDINGS:
        end_fight(scene, answer, GRIM, boss=True)
        return
    total = sum(scene.ctx.roll(D4, "Grim Recovery") for _ in range(DICE))
    scene.say(f"{GRIM} Raises {total} {_JUMPS[answer]}.")
    scene.then(fight_grim)


@step
def fight_pilenkiknay(scene: Scene, lair: int | None = None) -> None:
    route = scene.pyramid.route
    if route is None:
        return
    lair = lair or route.position
    prompt = f"Teleport after each Opponent phase. How did the fight with {PILENKIKNAY} end?"
    answer = scene.choose("ending", prompt, [*ENDINGS, TELEPORT])
    if answer == TELEPORT:
        total = sum(scene.ctx.roll(D10, "Teleportation") for _ in range(DICE))
        if total > route.last:
            scene.say(f"There is no Chamber {total}, so the fight stays in {route.position} (our ruling).")
        else:
            route.move_to(total)
            scene.say(f"The fight Teleports to Chamber {total}.")
        scene.then(feed_chimera)
        scene.then(fight_pilenkiknay, lair)
        return
    end_fight(scene, answer, PILENKIKNAY, boss=True)
    if answer == WON and (route.position, lair) != (route.last, route.last):
        scene.say(f"The party is carried to Chamber {route.last}.")
        route.move_to(route.last)
        route.stuck, route.reached = lair != route.last, route.last - 1


@step
def feed_chimera(scene: Scene) -> None:
    """The Towers are counted from the map where it is known, and asked for where it is not."""
    route = scene.pyramid.route
    if route is None:
        return
    near = range(max(1, route.position - TOWER_REACH), min(route.last, route.position + TOWER_REACH) + 1)
    towers = [number for number in near if route.chambers[number - 1].kind == "crystal"]
    count, unnamed = len(towers), sum(route.chambers[number - 1].kind is None for number in near)
    if unnamed:
        prompt = f"How many Crystal Formations are in Chambers {near[0]} to {near[-1]}?"
        count = int(scene.choose("towers", prompt, map(str, range(count, count + unnamed + 1))))
    elif towers:
        scene.ctx.note(f"Crystal Formations within {TOWER_REACH} Chambers: {listed(towers)}")
    amount = RAISE_PER_TOWER * count
    scene.say(f"{PILENKIKNAY} Raises {amount} Health and {amount} Energy." if count else "No Crystal Tower feeds him.")
