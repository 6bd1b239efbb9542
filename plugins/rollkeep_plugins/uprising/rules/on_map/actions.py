"""Which actions the map allows, and what each does there."""

from collections.abc import Callable, Iterator

from rollkeep.api import Action, Reply
from rollkeep_plugins.uprising.card_kinds import ACTION, BUILDING
from rollkeep_plugins.uprising.rules.basics.action_points import Cost, check_cost, spend
from rollkeep_plugins.uprising.rules.basics.factions import RESOURCES
from rollkeep_plugins.uprising.rules.on_map import exploring, fights, hands, hiring, library, pirates, view
from rollkeep_plugins.uprising.rules.on_map.hexes import adjacent, is_explored, neighbours
from rollkeep_plugins.uprising.rules.on_map.pieces import (
    UNITS,
    choose_destination,
    choose_hex,
    choose_pieces,
    find,
    held_by_another,
    hero_of,
    is_clear,
    move,
    put,
    room,
)
from rollkeep_plugins.uprising.state import Ctx, Faction, Piece, State

NOT_CLEAR = "must be explored, allow a Haven, and have no Haven, Curse or enemy on it."


def on_map(ctx: Ctx, faction: Faction, cost: dict[str, Cost]) -> Iterator[Action]:
    """Each asks what it must, and only then pays."""

    def paid(name: str, take: Callable[[Ctx, Faction, Cost], Reply | None], why_not: str = "") -> Action:
        return Action(name, take, faction, cost[name], why_not=why_not, check=check_cost)

    state, here = ctx.state, _here(ctx, faction)
    yield paid("Move", _move, "" if _steps(ctx, faction) else f"No hex next to {here} can be entered.")
    if faction.kind == "titans":
        yield paid("Primal Lore", _primal_lore, "" if _within_lore(ctx, faction) else "No unexplored hex is in reach.")
        yield paid("Devour", _devour, "" if is_clear(state, here) else f"{here} {NOT_CLEAR}")
    else:
        yield paid("Command", _command, _why_no_command(ctx, faction))
        yield paid("Explore", _explore, f"{here} is explored already." if is_explored(state, here) else "")
    if faction.kind == "pirates":
        yield paid("Sail", _sail, "" if pirates.courses(state, faction) else "No Bladeship has anywhere to sail.")
        yield paid("Raid", _raid, "" if pirates.raiders(state, faction) else "Nobody is next to a Bladeship.")
    if faction.kind == "standard":
        yield paid("Haven", _settle, _why_no_haven(ctx, faction))
    yield paid("Buy an Item", hands.choose_item)
    yield paid("Quest", hands.choose_quest)
    yield from hiring.actions(ctx, faction)


def _here(ctx: Ctx, faction: Faction) -> str:
    return hero_of(ctx.state, faction).at


def _arrived(ctx: Ctx, faction: Faction, cost: Cost, cell: str) -> Reply:
    figures = spend(ctx, faction, cost).data
    ctx.then(fights.begin, at=cell)
    return Reply(f"{faction}: {cost.name} to {cell}.", view.picture(ctx.state), data=figures)


# Moving


def _steps(ctx: Ctx, faction: Faction) -> list[str]:
    state, here = ctx.state, _here(ctx, faction)
    if faction.kind != "titans":
        return adjacent(state, here)
    cells = [cell for cell in neighbours(state, here) if is_explored(state, cell)]
    return [cell for cell in cells if not (faction.threat and held_by_another(state, faction, cell))]


def _move(ctx: Ctx, faction: Faction, cost: Cost) -> Reply:
    cell = choose_destination(ctx, "Move to which hex?", _steps(ctx, faction))
    move(ctx, [hero_of(ctx.state, faction)], cell)
    return _arrived(ctx, faction, cost, cell)


def _marches(state: State, faction: Faction) -> dict[str, list[Piece]]:
    """For each hex with room, the Units that are one step from it."""
    found: dict[str, list[Piece]] = {}
    for unit in find(state, *UNITS, owner=faction):
        for cell in adjacent(state, unit.at):
            found.setdefault(cell, []).append(unit)
    return {cell: found[cell] for cell in sorted(found) if room(state, faction, cell)}


def _why_no_command(ctx: Ctx, faction: Faction) -> str:
    if not _marches(ctx.state, faction):
        return f"No Unit of {faction} is one step from an explored hex with room for it."
    return library.why_too_dear(faction, ctx.cards.get(ACTION, "Command"))


def _command(ctx: Ctx, faction: Faction, cost: Cost) -> Reply:
    state, price = ctx.state, ctx.cards.ask(ACTION, "Command", *RESOURCES)
    if too_dear := library.why_too_dear(faction, price):
        return Reply(too_dear)
    marches, hero = _marches(state, faction), hero_of(state, faction)
    cell = choose_destination(ctx, "Command Units to which hex?", marches)
    units = choose_pieces(ctx, f"Which Units go to {cell}?", marches[cell], room(state, faction, cell))
    library.pay_for(ctx, faction, price)
    move(ctx, [hero, *units] if any(unit.at == hero.at for unit in units) else units, cell)
    return _arrived(ctx, faction, cost, cell)


def _raid(ctx: Ctx, faction: Faction, cost: Cost) -> Reply:
    return _arrived(ctx, faction, cost, pirates.raid(ctx, faction))


def _sail(ctx: Ctx, faction: Faction, cost: Cost) -> Reply:
    ctx.then(pirates.sail, faction=faction.name)
    return spend(ctx, faction, cost)


# The land


def _explore(ctx: Ctx, faction: Faction, cost: Cost) -> Reply:
    exploring.explore(ctx, _here(ctx, faction))
    return spend(ctx, faction, cost)


def _within_lore(ctx: Ctx, faction: Faction) -> list[str]:
    return [cell for cell in adjacent(ctx.state, _here(ctx, faction)) if not is_explored(ctx.state, cell)]


def _primal_lore(ctx: Ctx, faction: Faction, cost: Cost) -> Reply:
    exploring.explore(ctx, choose_hex(ctx, "Explore which hex?", _within_lore(ctx, faction)))
    return spend(ctx, faction, cost)


def _devour(ctx: Ctx, faction: Faction, cost: Cost) -> Reply:
    exploring.remove_hex(ctx, _here(ctx, faction))
    return spend(ctx, faction, cost)


def _why_no_haven(ctx: Ctx, faction: Faction) -> str:
    state, here = ctx.state, _here(ctx, faction)
    if not is_clear(state, here):
        return f"{here} {NOT_CLEAR}"
    if held_by_another(state, faction, here):
        return f"Another faction holds {here}."
    return library.why_too_dear(faction, ctx.cards.get(BUILDING, "Haven"))


def _settle(ctx: Ctx, faction: Faction, cost: Cost) -> Reply:
    price = ctx.cards.ask(BUILDING, "Haven", *RESOURCES)
    if too_dear := library.why_too_dear(faction, price):
        return Reply(too_dear)
    library.pay_for(ctx, faction, price)
    put(ctx, Piece("haven", _here(ctx, faction), faction.name))
    return spend(ctx, faction, cost)
