"""The end of a Game Turn."""

from rollkeep.api import bold
from rollkeep_plugins.shurax.bosses.fights import face
from rollkeep_plugins.shurax.bosses.record import BANNEKI
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.vitals import drop_raises


def end_turn(ctx: Ctx) -> None:
    """Drop what lasted only for the turn, spring Banneki's ambush, and begin the next turn."""
    for hero in ctx.party.heroes:
        drop_raises(hero)
    present = {hero.name for hero in ctx.party.heroes}
    ctx.state.heroes = {name: record for name, record in ctx.state.heroes.items() if name in present}
    for record in ctx.state.heroes.values():
        record.spiced = False
        if record.trait:
            record.trait.points_this_turn = 0
    ctx.state.turn += 1
    ctx.changed(f"Game Turn {ctx.state.turn} begins")
    if ctx.state.bosses.ambush:
        ctx.note(bold("Banneki springs his ambush!"))
        face(ctx, BANNEKI)
