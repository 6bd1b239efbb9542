"""Playing a Gallery: its summary, its procedure or fight, and its reward."""

from collections.abc import Callable

from rollkeep.api import Row
from rollkeep_plugins.shurax.pyramid.fights import fight
from rollkeep_plugins.shurax.pyramid.galleries.dream import fall_asleep
from rollkeep_plugins.shurax.pyramid.galleries.keystone import keystone
from rollkeep_plugins.shurax.pyramid.galleries.lairs import fight_pilenkiknay, well_of_sorrow
from rollkeep_plugins.shurax.pyramid.galleries.mirrors import mirrors
from rollkeep_plugins.shurax.pyramid.galleries.spirit import meet_spirit, spring
from rollkeep_plugins.shurax.pyramid.rewards import reward_gallery, reward_line
from rollkeep_plugins.shurax.pyramid.scene import Scene, step
from rollkeep_plugins.shurax.state import Ctx

KEYSTONE, LOST_SPIRIT, SPRING, MIRRORS, AAHOTEP, WELL, PILENKIKNAY = 5, 6, 7, 10, 11, 15, 16
_PROCEDURES: dict[int, Callable[[Scene], None]] = {
    KEYSTONE: keystone,
    LOST_SPIRIT: meet_spirit,
    SPRING: spring,
    MIRRORS: mirrors,
    AAHOTEP: fall_asleep,
    WELL: well_of_sorrow,
    PILENKIKNAY: fight_pilenkiknay,
}
_NEED_A_MAP = (LOST_SPIRIT, AAHOTEP, PILENKIKNAY)
_PAY_THEIR_OWN = (KEYSTONE, MIRRORS)


def gallery_names(ctx: Ctx) -> dict[str, str]:
    return {str(row.low): f"{row.low} {row.name}" for row in ctx.table("gallery").rows}


@step
def gallery(scene: Scene, number: int | None) -> None:
    ctx, route = scene.ctx, scene.pyramid.route
    if number is None and scene.is_new:
        scene.announce("Gallery")
    number = number or int(scene.choose("gallery", "Which Gallery does the Chamber Map show?", gallery_names(ctx)))
    row = ctx.table("gallery").rows[number - 1]
    scene.announce(f"Gallery {number}", row.name)
    scene.say(row.note)
    if route:
        route.chamber.gallery = number
        route.chamber.exit |= bool(row.data.get("exit"))
    if "foe" in row.data or (route is None and number in _NEED_A_MAP):
        scene.say(reward_line(ctx, number))
    if route is None and number in _NEED_A_MAP:
        scene.say("This one moves with the party, so I run it only in an expedition: /pyramid enter.")
        return
    if number in _PROCEDURES:
        scene.then(_PROCEDURES[number])
    else:
        _plan_fight(scene, row)
    if number not in _PAY_THEIR_OWN:
        scene.then(reward_gallery, number)


def _plan_fight(scene: Scene, row: Row) -> None:
    route, swarm = scene.pyramid.route, bool(row.data.get("swarm"))
    if "last" in row.data and route is None:
        scene.say(f"If this is the last Chamber: {row.data['last']}")
    elif "last" in row.data and route and route.position == route.last:
        scene.say(row.data["last"])
        swarm = bool(row.data.get("swarm_if_last"))
    scene.then(fight, row.data["foe"], bool(row.data.get("boss")), swarm)
