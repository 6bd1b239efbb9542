"""The map at the start, as the group's rulebook lays it out."""

import re

from rollkeep.api import KEEPER, Field, Question, Refusal, Reply, listed, step
from rollkeep_plugins.uprising.card_kinds import HEX
from rollkeep_plugins.uprising.rules.basics import core_rules
from rollkeep_plugins.uprising.rules.basics.factions import any_faction
from rollkeep_plugins.uprising.rules.on_map import view
from rollkeep_plugins.uprising.rules.on_map.hexes import capital, square
from rollkeep_plugins.uprising.rules.on_map.library import HOME, HOME_FIELDS
from rollkeep_plugins.uprising.rules.on_map.pieces import described
from rollkeep_plugins.uprising.rules.on_map.placing import MOST_TROOPS
from rollkeep_plugins.uprising.state import MAX_FACTIONS, MAX_NAME, Ctx, Faction, Hex, Piece, PieceKind, State

MOST_TOWERS = 12
MOST_A_HEX: dict[PieceKind, int] = {**MOST_TROOPS, "curse": 1}
FIRST_HAVEN: dict[str, PieceKind] = {"standard": "haven", "pirates": "bladeship"}


def home_question(state: State, faction: Faction) -> Question:
    options, whose = described(state, _possible_homes(state)), {"faction": faction.name}
    prompt = f"Which is the Home Hex of {faction}?"
    return Question(choose_home, prompt, options, arguments=whose, fact=True, picture="map")


def new_map(ctx: Ctx) -> None:
    """The bare rings and the Capital. Later steps ask for the rest."""
    state, centre = ctx.state, capital(ctx.state)
    state.hexes = {cell: Hex() for cell in sorted([centre, *square(state.rings).reach(centre, state.rings)])}
    rows = [row for row in ctx.table("capital").rows if row.data["key"] == state.rules.capital]
    state.hexes[centre] = Hex(rows[0].name, rows[0].data["terrain"]) if rows else Hex("The Capital")
    ctx.then(core_rules.ask)
    ctx.then(lay_out)


@step("lobby.lay_out")
def lay_out(ctx: Ctx) -> Reply | None:
    state = ctx.state
    if not state.hexes:
        return None
    centre, cells = capital(state), list(state.hexes)
    boxes = [
        Field("towers", "Hexes with Sea Towers", required=False, example=f"{cells[1]}, {cells[-2]}"),
        Field("garrison", "Garrisons (repeat a hex for several)", required=False, example=f"{centre}, {centre}"),
        Field("curse", "Hexes with Curses", required=False, example=cells[0]),
        Field("skeleton", "Skeletons (repeat a hex for several)", required=False, example=cells[0]),
        Field("gaps", "Hexes that your map lacks", required=False, example=cells[-1]),
    ]
    prompt = f"Copy the set-up from your core rulebook. The Capital is at {centre}."
    form = ctx.fill_in("layout", prompt, "Lay out the map", boxes, by=KEEPER)
    given = {name: _read_cells(state, text or "") for name, text in form.items()}
    if clash := set(given["gaps"]) & {centre, *(c for name in given if name != "gaps" for c in given[name])}:
        raise Refusal(f"Something stands on {listed(sorted(clash))}, so the map cannot lack it.")
    if centre in given["towers"] or len(given["towers"]) > MOST_TOWERS:
        raise Refusal(f"A map has up to {MOST_TOWERS} Sea Towers, and none on the Capital at {centre}.")
    state.hexes = {cell: tile for cell, tile in state.hexes.items() if cell not in given["gaps"]}
    for cell in given["towers"]:
        state.hexes[cell].sea_tower = True
    for kind, most in MOST_A_HEX.items():
        if crowded := next((cell for cell in given[kind] if given[kind].count(cell) > most), None):
            raise Refusal(f"{crowded} is listed too often under {kind.title()}s: a hex holds at most {most}.")
        state.pieces += [Piece(kind, cell) for cell in given[kind]]
    if len(_possible_homes(state)) < MAX_FACTIONS:
        raise Refusal(f"Leave at least {MAX_FACTIONS} empty hexes, from which to choose the Home Hexes.")
    return Reply("The map is laid out.", view.picture(state))


def _read_cells(state: State, text: str) -> list[str]:
    cells = [square(state.rings).cell(word) for word in re.findall(r"[^\s,;]+", text)]
    if outside := [cell for cell in cells if cell not in state.hexes]:
        raise Refusal(f"{outside[0]} lies outside the {state.rings} rings around the Capital.")
    return cells


def _possible_homes(state: State) -> list[str]:
    taken = {capital(state), *(faction.home for faction in state.factions), *(piece.at for piece in state.pieces)}
    return [cell for cell, tile in state.hexes.items() if cell not in taken and not tile.sea_tower]


@step("lobby.home")
def choose_home(ctx: Ctx, cell: str, faction: str) -> Reply:
    any_faction(ctx, faction).home = cell
    return Reply(f"The Home Hex of {faction} is {cell}.")


def move_in(ctx: Ctx) -> None:
    """In a step, as the game begins: each faction's Home Hex and first pieces."""
    state = ctx.state
    homes = [ctx.cards.ask(HEX, f"{faction}{HOME}", *HOME_FIELDS, now=()) for faction in state.factions]
    for faction, home in zip(state.factions, homes, strict=True):
        card = ctx.cards.remember(HEX, home.name, use="home", haven="yes")
        terrain = str(card.fields["terrain"])[:MAX_NAME]
        state.hexes[faction.home] = Hex(card.name, terrain, card.fields.get("haven") != "no")
        state.pieces.append(Piece("hero", faction.home, faction.name))
        if haven := FIRST_HAVEN.get(faction.kind):
            state.pieces.append(Piece(haven, faction.home, faction.name))
    ctx.note("Each faction starts with its Hero and a Haven at home (our default). Apply an effect places more.")
