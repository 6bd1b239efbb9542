"""What stands on the map, and the limits on it."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence

from rollkeep.api import Question, Seat, tally
from rollkeep_plugins.uprising.rules.basics.factions import any_faction, change
from rollkeep_plugins.uprising.rules.on_map.hexes import ground, is_explored
from rollkeep_plugins.uprising.state import LONGEST_BUTTON, SIDES, Ctx, Enemy, Faction, Piece, PieceKind, Side, State

UNIT_LIMIT = 5
UNITS: tuple[PieceKind, ...] = ("unit", "mercenary")
HAVENS: tuple[PieceKind, ...] = ("haven", "bladeship")
DEFENCES: tuple[PieceKind, ...] = ("wall", "tower")
ENEMY_PIECES: tuple[PieceKind, ...] = ("garrison", "skeleton", "curse")
TROOP_OF: dict[Side, PieceKind] = {"empire": "garrison", "chaos": "skeleton"}


def find(state: State, *kinds: PieceKind, at: str | None = None, owner: Faction | None = None) -> list[Piece]:
    """The pieces of these kinds, or of any."""
    return [
        piece
        for piece in state.pieces
        if at in (None, piece.at) and (not kinds or piece.kind in kinds) and (not owner or piece.owner == owner.name)
    ]


def cells_of(pieces: Iterable[Piece]) -> list[str]:
    return sorted({piece.at for piece in pieces})


def hero_of(state: State, faction: Faction) -> Piece:
    return find(state, "hero", owner=faction)[0]


def sides_at(state: State, cell: str) -> list[Side]:
    """The enemy sides that have anything there to fight with."""
    leaders = {enemy.side for enemy in state.enemies if enemy.at == cell}
    return [side for side in SIDES if side in leaders or find(state, TROOP_OF[side], at=cell)]


def defenders(state: State, cell: str) -> list[Faction]:
    """The factions with Units there. A Titan with Threat counts as Units."""
    return [
        faction
        for faction in state.factions
        if find(state, *UNITS, at=cell, owner=faction) or (faction.threat and hero_of(state, faction).at == cell)
    ]


def held_by_another(state: State, faction: Faction, cell: str) -> bool:
    owners = {piece.owner for piece in find(state, *HAVENS, at=cell)} | set(map(str, defenders(state, cell)))
    return bool(owners - {faction.name})


def is_uncontested(state: State, faction: Faction, cell: str) -> bool:
    return not (sides_at(state, cell) or held_by_another(state, faction, cell))


def room(state: State, faction: Faction, cell: str) -> int:
    """How many more of a faction's Units may stand there."""
    if not is_explored(state, cell) or held_by_another(state, faction, cell):
        return 0
    return max(0, UNIT_LIMIT - len(find(state, *UNITS, at=cell)))


def is_clear(state: State, cell: str) -> bool:
    """Whether a hex could take a Haven, or be devoured."""
    return state.hexes[cell].allows_haven and not (find(state, "curse", *HAVENS, at=cell) or sides_at(state, cell))


def put(ctx: Ctx, piece: Piece) -> None:
    ctx.state.pieces.append(piece)
    ctx.changed(f"{in_full(piece)}: placed at {piece.at}")
    if piece.kind == "bladeship":
        change(ctx, any_faction(ctx, piece.owner), ships=1)


def move(ctx: Ctx, pieces: Sequence[Piece], to: str) -> None:
    for cell in cells_of(pieces):
        ctx.changed(f"{tally(in_full(piece) for piece in pieces if piece.at == cell)}: {cell} → {to}")
    for piece in pieces:
        piece.at = to


def take_off(ctx: Ctx, piece: Piece) -> None:
    ctx.state.pieces.remove(piece)
    ctx.changed(f"{in_full(piece)}: gone from {piece.at}")
    if piece.kind == "bladeship":
        change(ctx, any_faction(ctx, piece.owner), ships=-1)


def in_full(piece: Piece) -> str:
    return f"{piece} of {piece.owner}" if piece.owner else str(piece)


def described(state: State, cells: Iterable[str], nearer: Container[str] = ()) -> dict[str, str]:
    """Hexes as options: "C4 Woods: Garrison ×2"."""
    there: dict[str, list[str]] = {}
    things: list[Enemy | Piece] = [*state.enemies, *state.pieces]
    for thing in things:
        there.setdefault(thing.at, []).append(str(thing))
    labels = {cell: f"{cell} {ground(state, cell)}: {tally(there.get(cell, ()))}".removesuffix(": ") for cell in cells}
    return {cell: fitted(label, " (nearer)" * (cell in nearer)) for cell, label in labels.items()}


def fitted(label: str, ending: str = "") -> str:
    """Cut to what a phone's button shows. The picture has the rest."""
    space = LONGEST_BUTTON - len(ending)
    return (label if len(label) <= space else f"{label[: space - 1]}…") + ending


def choose_hex(ctx: Ctx, prompt: str, cells: Iterable[str], by: Sequence[Seat] | None = None) -> str:
    """In a step, one of these hexes."""
    return str(ctx.choose(prompt, prompt, described(ctx.state, cells), by=by, fact=True, picture="map"))


def choose_destination(ctx: Ctx, prompt: str, cells: Iterable[str]) -> str:
    """The same, but even a lone hex is asked for, since going there may begin a fight."""
    question = Question(prompt, prompt, described(ctx.state, cells), by=ctx.seat, fact=True, picture="map")
    return str(ctx.ask_all(question)[prompt])


def choose_pieces(ctx: Ctx, prompt: str, pieces: Sequence[Piece], most: int) -> list[Piece]:
    """In a step, one or more of these pieces. A menu holds 25."""
    options, copies = {}, Counter[str]()
    for piece in pieces[:25]:
        copies[label := f"{piece} at {piece.at}"] += 1
        options[label if copies[label] == 1 else f"{label} ({copies[label]})"] = piece
    return [options[label] for label in ctx.choose(prompt, prompt, list(options), picks=(1, most))]
