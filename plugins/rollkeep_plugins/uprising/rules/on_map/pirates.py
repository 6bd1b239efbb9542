"""How Bladeships sail, and ferry their crews."""

from rollkeep.api import Action, Reply, step
from rollkeep_plugins.uprising.rules.basics.factions import any_faction
from rollkeep_plugins.uprising.rules.on_map import pieces, view
from rollkeep_plugins.uprising.rules.on_map.hexes import adjacent, is_explored, is_ice
from rollkeep_plugins.uprising.rules.on_map.pieces import cells_of, choose_destination, choose_pieces, find, move, room
from rollkeep_plugins.uprising.state import Ctx, Faction, Piece, State

SAIL_MOVES = 3


def courses(state: State, faction: Faction) -> list[tuple[str, str]]:
    """Each move that a Bladeship could make, from one hex to another."""
    return [
        (start, end)
        for start in cells_of(find(state, "bladeship", owner=faction))
        for end in adjacent(state, start)
        if (is_ice(state, end) or (state.hexes[end].sea_tower and is_explored(state, end)))
        and not (pieces.sides_at(state, end) or pieces.held_by_another(state, faction, end))
    ]


@step("pirates.sail")
def sail(ctx: Ctx, faction: str, made: int = 0) -> Reply | None:
    pirates = any_faction(ctx, faction)
    ways = [Action(f"{a} to {b}", _sail_one, pirates, a, b, made + 1) for a, b in courses(ctx.state, pirates)]
    ways.append(Action("Stop sailing", _stop, pirates, harmless=True))
    return ctx.choose_action("course", f"Where do you sail? This is move {made + 1} of {SAIL_MOVES}.", ways)


def _sail_one(ctx: Ctx, pirates: Faction, start: str, end: str, made: int) -> Reply | None:
    move(ctx, find(ctx.state, "bladeship", at=start, owner=pirates)[:1], end)
    ctx.say(ctx.recap(f"A Bladeship sailed from {start} to {end}."))
    if made == SAIL_MOVES:
        return _stop(ctx, pirates)
    ctx.then(sail, faction=pirates.name, made=made)
    return None


def _stop(ctx: Ctx, pirates: Faction) -> Reply:
    return Reply(f"{pirates} finished sailing.", view.picture(ctx.state))


def raiders(state: State, faction: Faction) -> dict[str, list[Piece]]:
    """For each hex with Bladeships, those who could step onto it."""
    found = {}
    for cell in cells_of(find(state, "bladeship", owner=faction)):
        crew = [
            pieces.hero_of(state, faction),
            *(find(state, *pieces.UNITS, owner=faction) if room(state, faction, cell) else ()),
        ]
        if near := [piece for piece in crew if cell in adjacent(state, piece.at)]:
            found[cell] = near
    return found


def raid(ctx: Ctx, faction: Faction) -> str:
    """In a step, ferry some of them. Gives the hex."""
    state, possible = ctx.state, raiders(ctx.state, faction)
    cell = choose_destination(ctx, "Onto which Bladeship?", possible)
    space = room(state, faction, cell)
    chosen = choose_pieces(ctx, f"Who goes to {cell}?", possible[cell], space + (possible[cell][0].kind == "hero"))
    units = [piece for piece in chosen if piece.kind != "hero"]
    if len(units) > space:
        ctx.note(f"{cell} has room for {space} more, so {units[-1]} stays behind.")
    move(ctx, [*(piece for piece in chosen if piece.kind == "hero"), *units[:space]], cell)
    return cell
