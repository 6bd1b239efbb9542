"""Which actions the map allows, and what each does there."""

from collections.abc import Callable, Iterator

from rollkeep.api import Action, Reply, step
from rollkeep_plugins.uprising.card_kinds import ACTION, BUILDING
from rollkeep_plugins.uprising.rules.basics.factions import RESOURCES, Cost, any_faction, check_cost, pay, spend
from rollkeep_plugins.uprising.rules.on_map import building, exploring, fights, hands, library, pieces, view
from rollkeep_plugins.uprising.rules.on_map.hexes import adjacent, is_explored, is_ice, neighbours
from rollkeep_plugins.uprising.rules.on_map.pieces import choose_destination, choose_hex, choose_pieces, find, hero_of
from rollkeep_plugins.uprising.state import Ctx, Faction, Piece, State

NOT_CLEAR = "must be explored, allow a Haven, and have no Haven, Curse or enemy on it."
SAIL_MOVES = 3


def on_map(ctx: Ctx, faction: Faction, cost: dict[str, Cost]) -> Iterator[Action]:
    """Each asks what it must, and only then pays."""

    def paid(name: str, take: Callable[[Ctx, Faction, Cost], Reply | None], why_not: str = "") -> Action:
        return Action(name, take, faction, cost[name], why_not=why_not, check=check_cost)

    state, here = ctx.state, hero_of(ctx.state, faction).at
    yield paid("Move", _move, "" if _steps(ctx, faction) else f"No hex next to {here} can be entered.")
    if faction.kind == "titans":
        yield paid("Primal Lore", _explore, "" if _within_lore(ctx, faction) else "No unexplored hex is in reach.")
        yield paid("Devour", _devour, "" if pieces.is_clear(state, here) else f"{here} {NOT_CLEAR}")
    else:
        too_dear = library.why_too_dear(faction, ctx.cards.get(ACTION, "Command"))
        stuck = f"No Unit of {faction} is one step from an explored hex with room for it."
        yield paid("Command", _command, too_dear if any(_marches(state, faction)) else stuck)
        yield paid("Explore", _explore, f"{here} is explored already." if is_explored(state, here) else "")
    if faction.kind == "pirates":
        yield paid("Sail", _set_sail, "" if any(_courses(state, faction)) else "No Bladeship has anywhere to sail.")
        yield paid("Raid", _raid, "" if _raiders(state, faction) else "Nobody is next to a Bladeship.")
    if faction.kind == "standard":
        yield paid("Haven", _settle, _why_no_haven(ctx, faction))
    yield paid("Buy an Item", hands.choose_item)
    yield paid("Quest", hands.choose_quest)
    yield from building.hires(ctx, faction)


# Moving


def _steps(ctx: Ctx, faction: Faction) -> list[str]:
    state, here = ctx.state, hero_of(ctx.state, faction).at
    if faction.kind != "titans":
        return adjacent(state, here)
    cells = [cell for cell in neighbours(state, here) if is_explored(state, cell)]
    return [cell for cell in cells if not (faction.threat and pieces.held_by_another(state, faction, cell))]


def _move(ctx: Ctx, faction: Faction, cost: Cost) -> Reply:
    cell = choose_destination(ctx, "Move to which hex?", _steps(ctx, faction))
    hero_of(ctx.state, faction).at = cell
    return _arrived(ctx, faction, cost, cell)


def _arrived(ctx: Ctx, faction: Faction, cost: Cost, cell: str) -> Reply:
    ctx.then(fights.begin, at=cell)
    return spend(ctx, faction, cost, f" to {cell}", view.picture(ctx.state))


def _marches(state: State, faction: Faction) -> Iterator[str]:
    """Each hex with room that is one step from a Unit."""
    near = {cell for unit in find(state, *pieces.UNITS, owner=faction) for cell in adjacent(state, unit.at)}
    return (cell for cell in sorted(near) if pieces.room(state, faction, cell))


def _command(ctx: Ctx, faction: Faction, cost: Cost) -> Reply:
    state, price = ctx.state, ctx.cards.ask(ACTION, "Command", *RESOURCES)
    if too_dear := library.why_too_dear(faction, price):
        return Reply(too_dear)
    cell = choose_destination(ctx, "Command Units to which hex?", list(_marches(state, faction)))
    near = [unit for unit in find(state, *pieces.UNITS, owner=faction) if cell in adjacent(state, unit.at)]
    units = choose_pieces(ctx, f"Which Units go to {cell}?", near, pieces.room(state, faction, cell))
    hero = hero_of(state, faction)
    pay(ctx, faction, price.fields)
    pieces.move(ctx, [hero, *units] if any(unit.at == hero.at for unit in units) else units, cell)
    return _arrived(ctx, faction, cost, cell)


# The land


def _explore(ctx: Ctx, faction: Faction, cost: Cost) -> Reply:
    cells = _within_lore(ctx, faction) if faction.kind == "titans" else [hero_of(ctx.state, faction).at]
    cell = choose_hex(ctx, "Explore which hex?", cells)
    exploring.explore(ctx, cell, faction.name)
    return spend(ctx, faction, cost, f" at {cell}")


def _within_lore(ctx: Ctx, faction: Faction) -> list[str]:
    return [cell for cell in adjacent(ctx.state, hero_of(ctx.state, faction).at) if not is_explored(ctx.state, cell)]


def _devour(ctx: Ctx, faction: Faction, cost: Cost) -> Reply:
    exploring.remove_hex(ctx, here := hero_of(ctx.state, faction).at)
    return spend(ctx, faction, cost, f" at {here}")


def _why_no_haven(ctx: Ctx, faction: Faction) -> str:
    state, here = ctx.state, hero_of(ctx.state, faction).at
    if not pieces.is_clear(state, here):
        return f"{here} {NOT_CLEAR}"
    if pieces.held_by_another(state, faction, here):
        return f"Another faction holds {here}."
    return library.why_too_dear(faction, ctx.cards.get(BUILDING, "Haven"))


def _settle(ctx: Ctx, faction: Faction, cost: Cost) -> Reply:
    price = ctx.cards.ask(BUILDING, "Haven", *RESOURCES)
    if too_dear := library.why_too_dear(faction, price):
        return Reply(too_dear)
    pay(ctx, faction, price.fields)
    ctx.state.pieces.append(Piece("haven", here := hero_of(ctx.state, faction).at, faction.name))
    return spend(ctx, faction, cost, f" at {here}")


# The Pirates


def _courses(state: State, faction: Faction) -> Iterator[tuple[str, str]]:
    """Each move that a Bladeship could make, from one hex to another."""
    for start in pieces.cells_of(find(state, "bladeship", owner=faction)):
        for end in adjacent(state, start):
            is_sea = is_ice(state, end) or (state.hexes[end].sea_tower and is_explored(state, end))
            if is_sea and pieces.is_uncontested(state, faction, end):
                yield start, end


def _set_sail(ctx: Ctx, faction: Faction, cost: Cost) -> Reply:
    ctx.then(sail, faction=faction.name)
    return spend(ctx, faction, cost)


@step("pirates.sail")
def sail(ctx: Ctx, faction: str, made: int = 0) -> Reply | None:
    pirates = any_faction(ctx, faction)
    courses = _courses(ctx.state, pirates) if made < SAIL_MOVES else ()
    ways = [Action(f"{start} to {end}", _sail_one, pirates, start, end, made + 1) for start, end in courses]
    ways.append(Action("Stop sailing", _stop, pirates, harmless=True))
    return ctx.choose_action("course", f"Where do you sail? This is move {made + 1} of {SAIL_MOVES}.", ways)


def _sail_one(ctx: Ctx, pirates: Faction, start: str, end: str, made: int) -> Reply:
    find(ctx.state, "bladeship", at=start, owner=pirates)[0].at = end
    ctx.then(sail, faction=pirates.name, made=made)
    return Reply(ctx.recap(f"A Bladeship sailed from {start} to {end}."))


def _stop(ctx: Ctx, pirates: Faction) -> Reply:
    return Reply(f"{pirates} finished sailing.", view.picture(ctx.state))


def _raiders(state: State, faction: Faction) -> dict[str, list[Piece]]:
    """For each hex with Bladeships, those who could step onto it."""
    found = {}
    for cell in pieces.cells_of(find(state, "bladeship", owner=faction)):
        units = find(state, *pieces.UNITS, owner=faction) if pieces.room(state, faction, cell) else []
        if near := [piece for piece in (hero_of(state, faction), *units) if cell in adjacent(state, piece.at)]:
            found[cell] = near
    return found


def _raid(ctx: Ctx, faction: Faction, cost: Cost) -> Reply:
    state, possible = ctx.state, _raiders(ctx.state, faction)
    cell = choose_destination(ctx, "Onto which Bladeship do you Raid?", possible)
    space = pieces.room(state, faction, cell)
    chosen = choose_pieces(ctx, f"Who goes to {cell}?", possible[cell], space + (possible[cell][0].kind == "hero"))
    units = [piece for piece in chosen if piece.kind != "hero"]
    if len(units) > space:
        ctx.note(f"{cell} has room for {space} more, so {units[-1]} stays behind.")
    pieces.move(ctx, [*(piece for piece in chosen if piece.kind == "hero"), *units[:space]], cell)
    return _arrived(ctx, faction, cost, cell)
