"""Moving the Mutants on the map, at the start of the Ravager's phase."""

from rollkeep.api import Refusal, Reply, counted
from rollkeep_plugins.shurax.rules.ravager import sheet, tokens
from rollkeep_plugins.shurax.rules.world import land
from rollkeep_plugins.shurax.state import Ctx

SPEED = 2


def check_march(ctx: Ctx) -> dict[str, str]:
    """Gives the Mutants that have yet to move."""
    phase = sheet.own_phase(ctx)
    rested = {name: cell for name, cell in tokens.mutants(ctx).items() if name not in phase.moved}
    if phase.step != "mutants" or not rested:
        raise Refusal("Each Mutant on the map moves once, before the Ravager's action.")
    return rested


def move_one(ctx: Ctx) -> Reply:
    name, seat = tokens.choose_mutant(ctx, "Which Mutant moves?", check_march(ctx)), sheet.seat(ctx)
    start = tokens.mutants(ctx)[name]
    options = {cell: _label(ctx, start, cell) for cell in _reach(ctx, name)}
    cell = ctx.choose(f"{name} to", f"Where does {name} go?", options, by=seat, picture=land.MAP)
    if cell != start and land.place_at(ctx, cell) == land.CARAVANSARY:
        inns = [inn for inn, place in land.known_places(ctx).items() if place == land.CARAVANSARY]
        jumps = land.headings(ctx, (inn for inn in inns if inn != cell and inn not in tokens.mutants(ctx).values()))
        cell = ctx.choose("teleport", "Does it Teleport to another Caravansary?", {cell: "Stay here"} | jumps, by=seat)
    _move(ctx, name, cell)
    return Reply(ctx.recap(f"{name} {'stays at' if cell == start else 'moves to'} {land.describe(ctx, cell)}."))


def close_in(ctx: Ctx) -> Reply:
    """Each goes as near to the party as it can, the nearest first."""
    rested = check_march(ctx)
    for name in sorted(rested, key=lambda name: tokens.distance(ctx, rested[name])):
        _move(ctx, name, _reach(ctx, name)[0])
    return Reply(ctx.recap(f"The {'Mutants close' if len(rested) > 1 else 'Mutant closes'} in on the party."))


def _reach(ctx: Ctx, name: str) -> list[str]:
    """The hexes that it may end on, by their distance from the party. No terrain stops a Mutant."""
    board, others = ctx.map(land.MAP), tokens.mutants(ctx)
    start = others.pop(name)
    near = [start, *board.neighbours(start)]
    for _ in range(SPEED - 1):
        near = list(dict.fromkeys([*near, *(far for cell in near for far in board.neighbours(cell))]))
    return sorted((cell for cell in near if cell not in others.values()), key=lambda cell: tokens.distance(ctx, cell))


def _label(ctx: Ctx, start: str, cell: str) -> str:
    away = tokens.distance(ctx, cell)
    gap = f"{counted(away, 'hex', 'hexes')} from the party" if away else "the party's hex"
    return f"{'Stay' if cell == start else land.heading(start, cell)}: {land.describe(ctx, cell)}, {gap}"


def _move(ctx: Ctx, name: str, cell: str) -> None:
    ctx.map(land.MAP).move(name, cell)
    sheet.own_phase(ctx).moved.append(name)
