"""The Build phase, which every faction plays at once."""

from collections.abc import Iterator

from rollkeep.api import Action, Card, Question, Reply, menu
from rollkeep_plugins.uprising.card_kinds import BUILDING, UNIT
from rollkeep_plugins.uprising.rules.basics import titans
from rollkeep_plugins.uprising.rules.basics.chapters import DONE_BUILDING, strike_off
from rollkeep_plugins.uprising.rules.basics.factions import RESOURCES, any_faction
from rollkeep_plugins.uprising.rules.on_map import effects, hiring, library
from rollkeep_plugins.uprising.rules.on_map.hexes import is_ice
from rollkeep_plugins.uprising.rules.on_map.pieces import (
    DEFENCES,
    HAVENS,
    cells_of,
    choose_hex,
    find,
    held_by_another,
    hero_of,
    put,
    room,
    sides_at,
)
from rollkeep_plugins.uprising.state import Ctx, Faction, Piece, PieceKind, State

MOST_SHIPS = 30
BUILDINGS: tuple[PieceKind, ...] = (*DEFENCES, "bladeship")


def question(faction: Faction) -> Question:
    stock = ", ".join(f"{getattr(faction, resource)} {resource.title()}" for resource in RESOURCES)
    prompt = f"What do you build for {faction}, with {stock}?"
    return Question(builds, prompt, by=faction.seat, arguments={"faction": faction.name})


@menu("build.choose")
def builds(ctx: Ctx, faction: str) -> Iterator[Action]:
    builder = any_faction(ctx, faction)
    yield from (titans.builds if builder.kind == "titans" else _pieces)(ctx, builder)
    yield from hiring.actions(ctx, builder)
    yield Action(DONE_BUILDING, _finish, builder, harmless=True)
    if _sites(ctx.state, builder, "unit"):
        yield Action("New kind of Unit", _build_new_unit, builder)
    yield effects.CARD_EFFECT


def _pieces(ctx: Ctx, faction: Faction) -> Iterator[Action]:
    offers: list[tuple[PieceKind, Card]] = [("unit", card) for card in library.units_of(ctx, faction)]
    offers += [(kind, ctx.cards.get(BUILDING, kind.title())) for kind in BUILDINGS]
    possible = {kind for kind in dict(offers) if _sites(ctx.state, faction, kind)}
    for kind, card in offers:
        if kind in possible:
            label, why_not = library.with_price(card.name, card), library.why_too_dear(faction, card)
            yield Action(label, _build, faction, kind, card.name, why_not=why_not)


def _sites(state: State, faction: Faction, kind: PieceKind) -> list[str]:
    havens = cells_of(find(state, *HAVENS, owner=faction))
    if kind == "unit":
        return [cell for cell in havens if room(state, faction, cell)]
    if kind in DEFENCES:
        return [cell for cell in cells_of(find(state, "haven", owner=faction)) if not find(state, kind, at=cell)]
    if faction.kind != "pirates" or faction.ships >= MOST_SHIPS:
        return []
    cells = sorted({*havens, hero_of(state, faction).at})
    return [c for c in cells if is_ice(state, c) and not (sides_at(state, c) or held_by_another(state, faction, c))]


def _build_new_unit(ctx: Ctx, faction: Faction) -> Reply:
    card = library.ask_with_dice(ctx, UNIT, library.ask_new_unit(ctx, faction), *RESOURCES)
    return _build(ctx, faction, "unit", ctx.cards.remember(UNIT, card.name, faction=faction.name).name)


def _build(ctx: Ctx, faction: Faction, kind: PieceKind, name: str) -> Reply:
    if kind == "bladeship":
        card = ctx.cards.ask(BUILDING, name, *RESOURCES)
    else:
        card = library.ask_with_dice(ctx, UNIT if kind == "unit" else BUILDING, name, *RESOURCES)
    if too_dear := library.why_too_dear(faction, card):
        return Reply(too_dear)
    cell = choose_hex(ctx, f"Where does the {card.name} go?", _sites(ctx.state, faction, kind))
    library.pay_for(ctx, faction, card)
    put(ctx, Piece(kind, cell, faction.name, card.name if kind == "unit" else ""))
    return Reply(f"{faction} built: {card.name}.")


def _finish(ctx: Ctx, faction: Faction) -> Reply:
    return strike_off(ctx, [faction.name], f"{faction} finished building.")
