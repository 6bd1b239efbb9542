"""Playing a Gallery: its summary, its procedure or fight, and its reward."""

from collections.abc import Callable

from rollkeep.api import step
from rollkeep_plugins.shurax.rules.pyramid.galleries import battles, numbers
from rollkeep_plugins.shurax.rules.pyramid.galleries.dream import fall_asleep
from rollkeep_plugins.shurax.rules.pyramid.galleries.keystone import keystone
from rollkeep_plugins.shurax.rules.pyramid.galleries.lairs import fight_pilenkiknay, well_of_sorrow
from rollkeep_plugins.shurax.rules.pyramid.galleries.mirrors import mirrors
from rollkeep_plugins.shurax.rules.pyramid.galleries.spirit import meet_spirit, spring
from rollkeep_plugins.shurax.rules.pyramid.naming import gallery_names
from rollkeep_plugins.shurax.rules.pyramid.play import announce, ask_keeper, recap_chamber
from rollkeep_plugins.shurax.rules.pyramid.rewards import gallery_reward, reward_gallery
from rollkeep_plugins.shurax.rules.world.land import has_map
from rollkeep_plugins.shurax.state import Ctx

_PROCEDURES: dict[int, Callable[[Ctx], None]] = {
    numbers.KEYSTONE: keystone,
    numbers.LOST_SPIRIT: meet_spirit,
    numbers.SPRING: spring,
    numbers.MIRRORS: mirrors,
    numbers.AAHOTEP: fall_asleep,
    numbers.WELL: well_of_sorrow,
    numbers.PILENKIKNAY: fight_pilenkiknay,
}
_TRACKED: dict[int, Callable[[Ctx], None]] = {
    numbers.TAR_PIT: battles.tar_pit,
    numbers.BONES: battles.chamber_of_bones,
    numbers.ARENA: battles.bleak_arena,
    numbers.WELL: battles.enter_well,
    numbers.PILENKIKNAY: battles.face_pilenkiknay,
}
"""Those whose fights have rules of their own in the tracker."""
_NEED_A_MAP = (numbers.LOST_SPIRIT, numbers.AAHOTEP, numbers.PILENKIKNAY)
_PAY_THEIR_OWN = (numbers.KEYSTONE, numbers.MIRRORS)


@step("pyramid.gallery")
def gallery(ctx: Ctx, number: int | None) -> None:
    route = ctx.state.pyramid.route
    number = number or int(ask_keeper(ctx, "gallery", "Which Gallery does the Chamber Map show?", gallery_names(ctx)))
    row = ctx.table("gallery").rows[number - 1]
    announce(ctx, f"Gallery {number}: {row.name}")
    recap_chamber(ctx, f"The party comes to Gallery {number} ({row.name}).")
    ctx.tell(row.note)
    if route:
        route.chamber.gallery = number
        route.chamber.exit |= bool(row.data.get("exit"))
    reward = gallery_reward(ctx, number)
    if route is None and number in _NEED_A_MAP:
        ctx.tell(f"Its reward is {reward or 'in the Galleries table of the rulebook'}.")
        ctx.tell("This Gallery depends on the Chamber Map, so I play it only in an expedition (/pyramid enter).")
        return
    if reward and "foe" in row.data:
        ctx.tell(f"Winning earns {reward}.")
    if has_map(ctx) and number in _TRACKED:
        ctx.then(_TRACKED[number])
    elif number in _PROCEDURES:
        ctx.then(_PROCEDURES[number])
    else:
        battles.fight_in_gallery(ctx, number)
    if number not in _PAY_THEIR_OWN:
        ctx.then(reward_gallery, gallery=number)
