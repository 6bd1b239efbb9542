"""How Bladeships sail, and ferry their crews."""

from rollkeep.api import Action, Reply, step
from rollkeep_plugins.uprising.rules.basics.factions import any_faction
from rollkeep_plugins.uprising.rules.on_map import view
from rollkeep_plugins.uprising.rules.on_map.hexes import adjacent, is_explored, is_ice
from rollkeep_plugins.uprising.rules.on_map.pieces import (
    UNITS,
    cells_of,
    choose_destination,
    choose_pieces,
    find,
    held_by_another,
    hero_of,
    move,
    room,
    sides_at,
)
from rollkeep_plugins.uprising.state import Ctx, Faction, Piece, State

SAIL_MOVES = 3


def courses(state: State, faction: Faction) -> list[tuple[str, str]]:
    """Each move that a Bladeship could make, from one hex to another."""
    return [
        (start, end)
        for start in cells_of(find(state, "bladeship", owner=faction))
        for end in adjacent(state, start)
        if (is_ice(state, end) or (state.hexes[end].sea_tower and is_explored(state, end)))
        and not (sides_at(state, end) or held_by_another(state, faction, end))
    ]


@step("pirates.sail")
def sail(ctx: Ctx, faction: str, made: int = 0) -> Reply | None:
    pirates = any_faction(ctx, faction)
    ways = [Action(f"{a} to {b}", _sail_one, pirates, a, b, made + 1) for a, b in courses(ctx.state, pirates)]
    ways.append(Action("Stop sailing", _stop, pirates, harmless=True))
    return ctx.choose_action("course", f"Bladeship move {made + 1} of {SAIL_MOVES}?", ways)


def _sail_one(ctx: Ctx, pirates: Faction, start: str, end: str, made: int) -> Reply:
    move(ctx, find(ctx.state, "bladeship", at=start, owner=pirates)[:1], end)
    if made == SAIL_MOVES:
        return _stop(ctx, pirates)
    ctx.then(sail, faction=pirates.name, made=made)
    return Reply(f"{pirates}: a Bladeship sails.")


def _stop(ctx: Ctx, pirates: Faction) -> Reply:
    return Reply(f"{pirates} finished sailing.", view.picture(ctx.state))


def raiders(state: State, faction: Faction) -> dict[str, list[Piece]]:
    """For each hex with Bladeships, those who could step onto it."""
    found = {}
    for cell in cells_of(find(state, "bladeship", owner=faction)):
        crew = [hero_of(state, faction), *(find(state, *UNITS, owner=faction) if room(state, faction, cell) else ())]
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


def catch_up(ctx: Ctx) -> None:
    """Follow /uprising adjust ships:. New ones come to the Home Hex, and the newest go first."""
    state = ctx.state
    for faction in state.factions:
        ships = find(state, "bladeship", owner=faction)
        if len(ships) != faction.ships:
            state.pieces += [Piece("bladeship", faction.home, faction.name) for _ in range(faction.ships - len(ships))]
            for ship in ships[faction.ships :]:
                state.pieces.remove(ship)
