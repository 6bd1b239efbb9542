"""The end of a Game Turn."""

from rollkeep.api import bold
from rollkeep_plugins.shurax.rules.basics.vitals import drop_raises, living
from rollkeep_plugins.shurax.rules.basics.words import END_OF_TURN, START_OF_TURN
from rollkeep_plugins.shurax.rules.bosses.record import BANNEKI
from rollkeep_plugins.shurax.rules.combat.boss_fights import face
from rollkeep_plugins.shurax.rules.heroes import abilities
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.overland import Turn


def end_turn(ctx: Ctx) -> None:
    """Begin the next turn. Banneki's ambush belongs to this one, so its Spice and Raises last through his fight."""
    state = ctx.state
    state.turn, state.overland.turn = state.turn + 1, Turn()
    ctx.changed(f"Game Turn {state.turn} begins")
    if state.bosses.ambush:
        state.ambushed = True
        ctx.note(bold(ctx.recap("Banneki springs his ambush!")))
        face(ctx, BANNEKI)
    else:
        _wear_off(ctx)


def advance(ctx: Ctx) -> None:
    if ctx.state.ambushed and BANNEKI not in ctx.state.bosses.facing:
        _wear_off(ctx)


def _wear_off(ctx: Ctx) -> None:
    ctx.state.ambushed = False
    for hero in ctx.party.heroes:
        drop_raises(hero)
    present = {hero.name for hero in ctx.party.heroes}
    ctx.state.heroes = {name: record for name, record in ctx.state.heroes.items() if name in present}
    for record in ctx.state.heroes.values():
        record.spiced = False
        if record.trait:
            record.trait.points_this_turn = 0
    ctx.expire(END_OF_TURN)
    ctx.trigger(START_OF_TURN)
    for hero in living(ctx):
        abilities.start_turn(ctx, hero)
