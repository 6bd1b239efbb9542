"""The map as a picture, and the lines that say what a picture has no room for."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from string import ascii_lowercase

from rollkeep.api import Map, Picture, fold, listed, map_picture, named, tally
from rollkeep_plugins.uprising.rules.on_map.hexes import capital, ground, is_explored, square
from rollkeep_plugins.uprising.rules.on_map.pieces import ENEMY_PIECES, HAVENS, TROOP_OF, UNITS, cells_of, find
from rollkeep_plugins.uprising.state import MAX_NAME, Faction, Piece, State

MOST_TERRAINS, MOST_TOKENS, MOST_COLOURS = 15, 200, 4
"""What the core's maps hold. The enemies take two of the six colours."""
FITS_KEY = 10
_LETTERS = [first + second for first in ("", "a", "b") for second in ascii_lowercase]


def picture(state: State, marked: Iterable[str] = ()) -> Picture:
    """Its alt text has every token. The board's own lines serve as its text form."""
    return replace(map_picture(as_map(state), marked=marked), lines=())


def pictures(state: State) -> list[Picture]:
    """None where the map is on the group's table."""
    return [picture(state)] if state.hexes else []


def as_map(state: State) -> Map:
    size = 2 * state.rings + 1
    holes = [cell for cell in square(state.rings).cells if cell not in state.hexes]
    board = Map.grid("hex", size, size, title="Azuhl (a blank hex is unexplored)", holes=holes)
    terrains: dict[str, list[str]] = {}
    for cell, tile in state.hexes.items():
        if is_explored(state, cell):
            terrains.setdefault((tile.terrain or ground(state, cell)).lower(), []).append(cell)
        if label := _label(state, cell):
            board.label(cell, label)
    for terrain, cells in islice(terrains.items(), MOST_TERRAINS):
        board.paint(cells, terrain)
    for name, at, count, side in islice(_tokens(state), MOST_TOKENS):
        unique = f"{name[: MAX_NAME - 6]} {len(board.tokens)}" if named(name, board.tokens) else name
        board.place(unique, at, count=count, side=side)
    return board


def _label(state: State, cell: str) -> str:
    if find(state, "curse", at=cell):
        return "Curse"
    if havens := find(state, *HAVENS, at=cell):
        return "Haven" if havens[0].kind == "haven" else "Ship"
    if state.phase == "setup" and any(faction.home == cell for faction in state.factions):
        return "Home"
    return "Capital" if cell == capital(state) else "Sea Tower" if state.hexes[cell].sea_tower else ""


def _tokens(state: State) -> Iterator[tuple[str, str, int, str]]:
    """Each one's name, hex, count and side."""
    colours = {faction.name: f"faction {n % MOST_COLOURS}" for n, faction in enumerate(state.factions)}
    for faction in state.factions:
        for hero in find(state, "hero", owner=faction):
            yield f"{_short(state, faction)} Hero", hero.at, faction.threat or 1, colours[faction.name]
        units = find(state, *UNITS, owner=faction)
        yield from _stacks(f"{_short(state, faction)} Units", units, colours[faction.name])
    for side, kind in TROOP_OF.items():
        yield from ((e.name, e.at, e.threat or 1, side) for e in state.enemies if e.at and e.side == side)
        yield from _stacks(kind.title(), find(state, kind), side)
    for faction in state.factions:
        # A hex has little room, so a Haven has one only where nothing else shows whose it is.
        manned = cells_of(find(state, "hero", *UNITS, owner=faction))
        empty = [haven for haven in find(state, *HAVENS, owner=faction) if haven.at not in manned]
        what = "Ship" if faction.kind == "pirates" else "Haven"
        yield from _stacks(f"{_short(state, faction)} {what}", empty, colours[faction.name])


def _short(state: State, faction: Faction) -> str:
    """The key has little room, so a long name gives way to a word that tells it from the other factions."""
    others = {fold(word) for other in state.factions if other is not faction for word in other.name.split()}
    words = [word for word in faction.name.split() if len(word) > 3 and word.isalpha() and fold(word) not in others]
    return (words[-1] if words and len(faction.name) > FITS_KEY else faction.name)[: MAX_NAME - len(" Haven (aa)")]


def _stacks(name: str, pieces: list[Piece], side: str) -> Iterator[tuple[str, str, int, str]]:
    """Several are lettered, which makes the picture draw them alike."""
    cells = cells_of(pieces)
    for cell, letters in zip(cells, _LETTERS, strict=False):
        yield f"{name} ({letters})" if cells[1:] else name, cell, sum(piece.at == cell for piece in pieces), side


def faction_line(state: State, faction: Faction) -> str:
    pieces = find(state, owner=faction)
    parts = [f"{cell}: {tally(str(piece) for piece in pieces if piece.at == cell)}" for cell in cells_of(pieces)]
    return " · ".join([*parts, *([f"Cards: {tally(faction.cards)}"] if faction.cards else [])])


def enemy_lines(state: State) -> Iterator[str]:
    places = {kind: sorted(piece.at for piece in find(state, kind)) for kind in ENEMY_PIECES}
    if found := [f"{kind.title()}s: {tally(cells)}" for kind, cells in places.items() if cells]:
        yield " · ".join(found)
    for side, factions in state.graveyards.items():
        yield f"In the {side.title()} Graveyard: {listed(factions)}"
