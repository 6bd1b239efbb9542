"""Playing a Gallery: its summary, its procedure or fight, and its reward."""

from collections.abc import Callable

from rollkeep.api import step
from rollkeep_plugins.shurax.rules.pyramid.galleries import battles
from rollkeep_plugins.shurax.rules.pyramid.galleries.battles import fight_in_gallery
from rollkeep_plugins.shurax.rules.pyramid.galleries.dream import fall_asleep
from rollkeep_plugins.shurax.rules.pyramid.galleries.keystone import keystone
from rollkeep_plugins.shurax.rules.pyramid.galleries.lairs import fight_pilenkiknay, well_of_sorrow
from rollkeep_plugins.shurax.rules.pyramid.galleries.mirrors import mirrors
from rollkeep_plugins.shurax.rules.pyramid.galleries.numbers import (
    AAHOTEP,
    ARENA,
    BONES,
    KEYSTONE,
    LOST_SPIRIT,
    MIRRORS,
    PILENKIKNAY,
    SPRING,
    TAR_PIT,
    WELL,
)
from rollkeep_plugins.shurax.rules.pyramid.galleries.spirit import meet_spirit, spring
from rollkeep_plugins.shurax.rules.pyramid.naming import gallery_names
from rollkeep_plugins.shurax.rules.pyramid.play import announce, ask_keeper
from rollkeep_plugins.shurax.rules.pyramid.rewards import announce_reward, gallery_reward, reward_gallery
from rollkeep_plugins.shurax.rules.world.land import has_map
from rollkeep_plugins.shurax.state import Ctx

_PROCEDURES: dict[int, Callable[[Ctx], None]] = {
    KEYSTONE: keystone,
    LOST_SPIRIT: meet_spirit,
    SPRING: spring,
    MIRRORS: mirrors,
    AAHOTEP: fall_asleep,
    WELL: well_of_sorrow,
    PILENKIKNAY: fight_pilenkiknay,
}
_TRACKED: dict[int, Callable[[Ctx], None]] = {
    TAR_PIT: battles.tar_pit,
    BONES: battles.chamber_of_bones,
    ARENA: battles.bleak_arena,
    WELL: battles.enter_well,
    PILENKIKNAY: battles.face_pilenkiknay,
}
"""Those whose fights have rules of their own in the tracker."""
_NEED_A_MAP = (LOST_SPIRIT, AAHOTEP, PILENKIKNAY)
_PAY_THEIR_OWN = (KEYSTONE, MIRRORS)


@step("pyramid.gallery")
def gallery(ctx: Ctx, number: int | None) -> None:
    route = ctx.state.pyramid.route
    number = number or int(ask_keeper(ctx, "gallery", "Which Gallery does the Chamber Map show?", gallery_names(ctx)))
    row = ctx.table("gallery").rows[number - 1]
    announce(ctx, f"Gallery {number}", row.name)
    ctx.say(row.note)
    if route:
        route.chamber.gallery = number
        route.chamber.exit |= bool(row.data.get("exit"))
    if "foe" in row.data and (route or number not in _NEED_A_MAP):
        announce_reward(ctx, number)
    if route is None and number in _NEED_A_MAP:
        ctx.say(f"Reward: {gallery_reward(ctx, number) or 'see the printed Galleries table'}.")
        ctx.say("This one moves with the party, so I run it only in an expedition: /pyramid enter.")
        return
    if has_map(ctx) and number in _TRACKED:
        ctx.then(_TRACKED[number])
    elif number in _PROCEDURES:
        ctx.then(_PROCEDURES[number])
    else:
        fight_in_gallery(ctx, number)
    if number not in _PAY_THEIR_OWN:
        ctx.then(reward_gallery, gallery=number)
