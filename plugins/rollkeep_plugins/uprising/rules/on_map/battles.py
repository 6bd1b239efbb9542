"""Where fights break out, and when they are over. Every figure of one is read off the map."""

from rollkeep.api import tally
from rollkeep_plugins.uprising.rules.basics import core_rules
from rollkeep_plugins.uprising.rules.on_map import pieces
from rollkeep_plugins.uprising.rules.on_map.forces import forces, points
from rollkeep_plugins.uprising.rules.on_map.hexes import ground
from rollkeep_plugins.uprising.rules.on_map.pieces import TROOP_OF, cells_of, defenders, find, sides_at
from rollkeep_plugins.uprising.state import Battle, Ctx, State


def brewing(state: State) -> list[Battle]:
    """A fight for each hex that opponents share."""
    battles = []
    for cell in sorted({*cells_of(find(state, *TROOP_OF.values())), *(e.at for e in state.enemies if e.at)}):
        sides, factions = sides_at(state, cell), defenders(state, cell)
        if factions or len(sides) > 1:
            battles.append(Battle(cell, factions[0].name, sides[0]) if factions else Battle(cell, "", "chaos"))
    return battles


def summary(state: State, battle: Battle) -> str:
    terrain = state.hexes[battle.at].terrain or ground(state, battle.at)
    return f"⚔ {battle.name}, {terrain}: {strengths(state, battle)}"


def strengths(state: State, battle: Battle) -> str:
    return " against ".join(tally(stack.name for stack in points(force)) for force in forces(state, battle) if force)


def end_if_decided(ctx: Ctx) -> None:
    """The fight ends when a force is gone, however that came about."""
    state, battle = ctx.state, ctx.state.battle
    if battle is None:
        return
    ours, theirs = forces(state, battle)
    if not (ours and theirs):
        state.battle = None
        result = f"{battle.us if ours else battle.them} won" if ours or theirs else "Both fell"
        ctx.say(f"The fight at {battle.at} is over. {result}.")


def raze_havens(ctx: Ctx) -> None:
    state = ctx.state
    for cell in cells_of(find(state, *pieces.HAVENS)) if core_rules.holds(ctx, "havens_fall") else ():
        if sides_at(state, cell) and not defenders(state, cell):
            ctx.note(f"No Unit defends {cell}, so it falls.")
            for piece in find(state, *pieces.HAVENS, *pieces.DEFENCES, at=cell):
                pieces.take_off(ctx, piece)
