"""Card effects on the map. A player may touch the enemies' pieces and their own, and the GM anyone's."""

from typing import cast

from rollkeep.api import REMOVED, Reply, counted, named, tally
from rollkeep_plugins.uprising.card_kinds import FEAT
from rollkeep_plugins.uprising.rules.basics import mercenaries
from rollkeep_plugins.uprising.rules.basics.factions import any_faction, choose_mine, my_factions
from rollkeep_plugins.uprising.rules.on_map import exploring, hands, library, pieces, view
from rollkeep_plugins.uprising.rules.on_map.battles import send_to_graveyard
from rollkeep_plugins.uprising.rules.on_map.hexes import UNDERNEST, capital, is_explored
from rollkeep_plugins.uprising.rules.on_map.pieces import HAVENS, UNITS, cells_of, choose_hex, choose_pieces, find
from rollkeep_plugins.uprising.rules.on_map.placing import MOST_TROOPS, add_enemy_piece
from rollkeep_plugins.uprising.state import SIDES, Ctx, Faction, Piece, PieceKind, State


def movable(ctx: Ctx) -> list[Piece]:
    owners = {"", *map(str, my_factions(ctx))}
    return [piece for piece in ctx.state.pieces if piece.owner in owners]


def removable(ctx: Ctx) -> list[Piece]:
    return [piece for piece in movable(ctx) if piece.kind != "hero"]


def _sites(state: State, faction: Faction, kind: PieceKind) -> list[str]:
    """Cards may break the rules of building, but not a hex's limits."""
    if kind == "unit":
        return [cell for cell in state.hexes if pieces.room(state, faction, cell)]
    if kind in HAVENS:
        fits = faction.kind == ("standard" if kind == "haven" else "pirates")
        taken = {piece.at for piece in find(state, *HAVENS) if "haven" in (kind, piece.kind)}
        return [cell for cell in state.hexes if fits and is_explored(state, cell) and cell not in taken]
    return [cell for cell in cells_of(find(state, "haven", owner=faction)) if not find(state, kind, at=cell)]


def place(ctx: Ctx) -> Reply:
    state = ctx.state
    own: tuple[PieceKind, ...] = ("unit", "haven", "bladeship", "wall", "tower")
    able = {kind: [f for f in my_factions(ctx) if f.kind != "titans" and _sites(state, f, kind)] for kind in own}
    kinds = [*pieces.ENEMY_PIECES, *(kind for kind in own if able[kind])]
    kind = cast(PieceKind, ctx.choose("piece", "What do you place?", {kind: kind.title() for kind in kinds}))
    if kind in pieces.ENEMY_PIECES:
        cell = choose_hex(ctx, f"Where does the {kind.title()} go?", state.hexes)
        count = 1 if kind == "curse" else int(ctx.choose("count", "How many?", ["1", "2", "3"]))
        for _ in range(count):
            add_enemy_piece(ctx, kind, cell)
    else:
        faction, count = choose_mine(ctx, able[kind]), 1
        name = _choose_unit(ctx, faction) if kind == "unit" else ""
        cell = choose_hex(ctx, f"Where does the {name or kind.title()} go?", _sites(state, faction, kind))
        pieces.put(ctx, Piece(kind, cell, faction.name, name))
    return Reply(f"{ctx.seat} places {counted(count, kind.title())} at {cell}.", view.picture(state))


def _choose_unit(ctx: Ctx, faction: Faction) -> str:
    known = {f"unit:{card.name}": card.name for card in library.units_of(ctx, faction)}
    answer = ctx.choose("unit", "Which Unit?", known | {library.ENTER: library.ENTER})
    return known.get(answer) or library.ask_new_unit(ctx, faction)


def _choose_on_one_hex(ctx: Ctx, verb: str, among: list[Piece]) -> list[Piece]:
    cell = choose_hex(ctx, f"{verb} from which hex?", cells_of(among))
    there = [piece for piece in among if piece.at == cell]
    return choose_pieces(ctx, f"{verb} which pieces?", there, len(there))


def _has_room(state: State, moved: list[Piece], cell: str) -> bool:
    limits: dict[tuple[PieceKind, ...], int] = {(kind,): most for kind, most in MOST_TROOPS.items()}
    limits |= {UNITS: pieces.UNIT_LIMIT, ("haven",): 1, ("wall",): 1, ("tower",): 1}
    coming = {kinds: sum(piece.kind in kinds for piece in moved) for kinds in limits}
    return all(count + len(find(state, *kinds, at=cell)) <= limits[kinds] for kinds, count in coming.items() if count)


def shift(ctx: Ctx) -> Reply:
    chosen = _choose_on_one_hex(ctx, "Move", movable(ctx))
    cells = [cell for cell in ctx.state.hexes if cell != chosen[0].at and _has_room(ctx.state, chosen, cell)]
    cell = choose_hex(ctx, "To which hex?", cells)
    pieces.move(ctx, chosen, cell)
    return Reply(f"{ctx.seat} moves {tally(map(str, chosen))} to {cell}.", view.picture(ctx.state))


def remove(ctx: Ctx) -> Reply:
    chosen = _choose_on_one_hex(ctx, "Remove", removable(ctx))
    graves = {side: f"{side.title()} Graveyard" for side in SIDES} | {"none": "No Graveyard"}
    has_units = any(piece.kind in UNITS for piece in chosen)
    grave = named(ctx.choose("grave", "Where do the Units go?", graves), SIDES) if has_units else None
    for piece in chosen:
        if piece.kind in UNITS and grave:
            send_to_graveyard(ctx, piece, any_faction(ctx, piece.owner), grave)
        elif piece.kind == "mercenary":
            mercenaries.move_card(ctx, piece.name, REMOVED)
        else:
            pieces.take_off(ctx, piece)
    return Reply(f"{ctx.seat} removes {tally(map(str, chosen))} from {chosen[0].at}.", view.picture(ctx.state))


def unexplored(ctx: Ctx) -> list[str]:
    return [cell for cell in ctx.state.hexes if not is_explored(ctx.state, cell)]


def explore(ctx: Ctx) -> Reply:
    exploring.explore(ctx, cell := choose_hex(ctx, "Explore which hex?", unexplored(ctx)))
    return Reply(f"{ctx.seat} explores {cell}.")


def removable_hexes(ctx: Ctx) -> list[str]:
    """Not the Capital, nor one that another player's Haven draws on."""
    state, mine = ctx.state, list(map(str, my_factions(ctx)))
    kept = {capital(state), *(piece.at for piece in find(state, *HAVENS) if piece.owner not in mine)}
    return [cell for cell, tile in state.hexes.items() if not tile.removed and cell not in kept]


def remove_hex(ctx: Ctx) -> Reply:
    cell = choose_hex(ctx, "Remove which hex?", removable_hexes(ctx))
    exploring.remove_hex(ctx, cell)
    return Reply(f"{cell} is bare ground now.", view.picture(ctx.state))


def may_open_undernest(ctx: Ctx) -> bool:
    return UNDERNEST not in ctx.state.hexes and any(faction.kind == "pirates" for faction in my_factions(ctx))


def open_undernest(ctx: Ctx) -> Reply | None:
    """It costs its Feat. The book does not name that, and the players may not have entered it."""
    pirates = choose_mine(ctx, [faction for faction in my_factions(ctx) if faction.kind == "pirates"])
    feats = {name: name for name in pirates.cards if ctx.cards.get(FEAT, name).fields}
    feat = ctx.choose("feat", "Which Feat is discarded to open it?", feats | {"": "One that is not listed"})
    reply = exploring.reveal(ctx, UNDERNEST, "The Undernest", "other")
    if feat:
        ctx.say(hands.discard(ctx, feat, pirates.name).headline)
    return reply
