"""Paying for pieces: the Build phase, which every faction plays at once, and hiring Mercenaries."""

from collections.abc import Iterator
from functools import partial

from rollkeep.api import APPLY_EFFECT, Action, Card, Question, Reply, menu, named
from rollkeep_plugins.uprising.card_kinds import BUILDING, MERCENARY, UNIT
from rollkeep_plugins.uprising.rules.basics import titans
from rollkeep_plugins.uprising.rules.basics.chapters import DONE_BUILDING, finish_building
from rollkeep_plugins.uprising.rules.basics.factions import RESOURCES, amounts, any_faction, figures_of, pay
from rollkeep_plugins.uprising.rules.basics.mercenaries import AT, HIRED, keeper_of, move_card, whereabouts
from rollkeep_plugins.uprising.rules.on_map import library, pieces
from rollkeep_plugins.uprising.rules.on_map.hexes import is_ice
from rollkeep_plugins.uprising.rules.on_map.pieces import cells_of, choose_hex, find, hero_of, put, room
from rollkeep_plugins.uprising.state import LONGEST_BUTTON, Ctx, Faction, Piece, PieceKind, State

MOST_SHIPS, MOST_PRICES = 30, 15
BUILDINGS: tuple[PieceKind, ...] = (*pieces.DEFENCES, "bladeship")


def question(ctx: Ctx, faction: Faction) -> Question:
    cards = {card.name: card for _, card in _offers(ctx, faction)} | for_hire(ctx, faction)
    prompt = f"What do you build for {faction}? You have {amounts(figures_of(faction))} to spend.{prices(cards)}"
    return Question(builds, prompt, by=faction.seat, arguments={"faction": faction.name})


@menu("build.choose")
def builds(ctx: Ctx, faction: str) -> Iterator[Action]:
    builder = any_faction(ctx, faction)
    yield from titans.builds(ctx, faction) if builder.kind == "titans" else _pieces(ctx, builder)
    yield from hires(ctx, builder)
    yield Action(DONE_BUILDING, finish_building, DONE_BUILDING, faction, harmless=True)
    if _sites(ctx.state, builder, "unit"):
        yield Action("New kind of Unit", _build_new_unit, builder)
    yield APPLY_EFFECT


def _offers(ctx: Ctx, faction: Faction) -> list[tuple[PieceKind, Card]]:
    offers: list[tuple[PieceKind, Card]] = [("unit", card) for card in library.units_of(ctx, faction)]
    offers += [(kind, ctx.cards.get(BUILDING, kind.title())) for kind in BUILDINGS]
    possible = {kind for kind in dict(offers) if _sites(ctx.state, faction, kind)}
    return [(kind, card) for kind, card in offers if kind in possible]


def _pieces(ctx: Ctx, faction: Faction) -> Iterator[Action]:
    for kind, card in _offers(ctx, faction):
        label, why_not = _priced(card.name, card), library.why_too_dear(faction, card)
        yield Action(label, _build, faction, kind, card.name, why_not=why_not)


def _priced(label: str, card: Card) -> str:
    """With its price, if that is known and fits on a button."""
    whole = f"{label} ({amounts(card.fields)})"
    return whole if _has_price(card) and len(whole) <= LONGEST_BUTTON else label


def prices(cards: dict[str, Card]) -> str:
    """For a prompt, those that did not fit. The cards are given by their buttons' labels."""
    left = [card for label, card in cards.items() if _has_price(card) and _priced(label, card) == label]
    return "".join(f" {card.name} costs {amounts(card.fields)}." for card in left[:MOST_PRICES])


def _has_price(card: Card) -> bool:
    return all(each in card.fields for each in RESOURCES)


def _sites(state: State, faction: Faction, kind: PieceKind) -> list[str]:
    havens = cells_of(find(state, *pieces.HAVENS, owner=faction))
    if kind == "unit":
        return [cell for cell in havens if room(state, faction, cell)]
    if kind in pieces.DEFENCES:
        return [cell for cell in cells_of(find(state, "haven", owner=faction)) if not find(state, kind, at=cell)]
    if faction.kind != "pirates" or faction.ships >= MOST_SHIPS:
        return []
    cells = sorted({*havens, hero_of(state, faction).at})
    return [cell for cell in cells if is_ice(state, cell) and pieces.is_uncontested(state, faction, cell)]


def _build_new_unit(ctx: Ctx, faction: Faction) -> Reply:
    card = library.ask_with_dice(ctx, UNIT, library.ask_new_unit(ctx, faction), *RESOURCES)
    return _build(ctx, faction, "unit", ctx.cards.remember(UNIT, card.name, faction=faction.name).name)


def _build(ctx: Ctx, faction: Faction, kind: PieceKind, name: str) -> Reply:
    ask = ctx.cards.ask if kind == "bladeship" else partial(library.ask_with_dice, ctx)
    card = ask(UNIT if kind == "unit" else BUILDING, name, *RESOURCES)
    if too_dear := library.why_too_dear(faction, card):
        return Reply(too_dear)
    cell = choose_hex(ctx, f"Where does the {card.name} go?", _sites(ctx.state, faction, kind))
    pay(ctx, faction, card.fields)
    put(ctx, Piece(kind, cell, faction.name, card.name if kind == "unit" else ""))
    return Reply(ctx.recap(f"{faction} built 1 {card.name} at {cell}."))


def for_hire(ctx: Ctx, faction: Faction) -> dict[str, Card]:
    """Those where its Hero stands and, in the Build phase, those that the Pirates have lost."""
    here, is_build = f"{AT}{hero_of(ctx.state, faction).at}", ctx.state.phase == "build"
    names = (
        name for name, at in whereabouts(ctx).items() if at == here or (is_build and keeper_of(at) == faction.name)
    )
    return {f"Hire {name}": ctx.cards.get(MERCENARY, name) for name in names}


def hires(ctx: Ctx, faction: Faction) -> Iterator[Action]:
    for label, card in for_hire(ctx, faction).items():
        name = label.removeprefix("Hire ")
        has_room = _employers(ctx.state, faction, whereabouts(ctx)[name])
        why_not = library.why_too_dear(faction, card) if has_room else f"No hex has room for {name}."
        yield Action(_priced(label, card), _hire, faction, name, why_not=why_not)


def _employers(state: State, payer: Faction, place: str) -> list[str]:
    factions = [payer] if keeper_of(place) else state.factions
    return [faction.name for faction in factions if faction.kind != "titans" and _camps(state, faction)]


def _camps(state: State, faction: Faction) -> list[str]:
    return [cell for cell in state.hexes if room(state, faction, cell) and not pieces.sides_at(state, cell)]


def _hire(ctx: Ctx, payer: Faction, name: str) -> Reply:
    card = library.ask_with_dice(ctx, MERCENARY, name, *RESOURCES)
    if too_dear := library.why_too_dear(payer, card):
        return Reply(too_dear)
    employers = _employers(ctx.state, payer, whereabouts(ctx)[name])
    employer = any_faction(ctx, ctx.choose("employer", f"Who gets {name}?", employers))
    cell = choose_hex(ctx, f"Where does {name} stand?", _camps(ctx.state, employer))
    pay(ctx, payer, card.fields)
    move_card(ctx, name, f"{HIRED}{employer}")
    put(ctx, Piece("mercenary", cell, employer.name, name))
    return Reply(ctx.recap(f"{name} joins {employer}."))


def follow_cards(ctx: Ctx) -> None:
    """Follow cards that moved some other way. A new standee goes to its faction's Home Hex."""
    state = ctx.state
    hired = {name: place.removeprefix(HIRED) for name, place in whereabouts(ctx).items() if place.startswith(HIRED)}
    for piece in find(state, "mercenary"):
        if hired.get(piece.name) == piece.owner:
            del hired[piece.name]
        else:
            pieces.take_off(ctx, piece)
    for name, owner in hired.items():
        if faction := named(owner, state.factions):
            put(ctx, Piece("mercenary", faction.home, faction.name, name))


def follow_ships(ctx: Ctx) -> None:
    """Follow /uprising adjust ships:. New ones come to the Home Hex, and the newest go first."""
    state = ctx.state
    for faction in state.factions:
        ships = find(state, "bladeship", owner=faction)
        state.pieces += [Piece("bladeship", faction.home, faction.name) for _ in range(faction.ships - len(ships))]
        for ship in ships[faction.ships :]:
            state.pieces.remove(ship)
