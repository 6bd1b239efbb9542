"""A map: its grid or spaces, what lies on it, and what its places do."""

import re
from dataclasses import replace
from typing import Literal

from rollkeep.data_expansions.reading import schema
from rollkeep.data_expansions.reading.entries import Entry, Keys
from rollkeep.data_expansions.rules.game import MapRule
from rollkeep.model.cell_lists import joined, read_cells, read_chains
from rollkeep.model.geometry import MAX_LINKS, MAX_SIDE, MAX_SPACES, SPACE_COLUMNS, CellGrid, Link
from rollkeep.model.maps import MAX_COUNT, MAX_NAME, MAX_TERRAINS, MAX_TOKENS, Map
from rollkeep.model.names import fold, look_up
from rollkeep_tables.tables.text import quote
from rollkeep_tables.tables.yaml_nodes import Node

MOST_CELLS, MOST_BLOCKS = MAX_SIDE**2, 30
_BLOCK = re.compile(r"[-–—:]|\.\.|\bto\b|\ball\b", re.IGNORECASE)
_GRID = re.compile(r"(hex|square)(?:e?s)?,? ?([0-9]{1,3}) ?(?:x|×|by) ?([0-9]{1,3})")


def read_map(entry: Entry) -> MapRule:
    keys = entry.keys(schema.MAP, "a map")
    if bool(keys["grid"]) == bool(keys["spaces"]):
        raise entry.fault("a map needs one of `grid: hex 7x5` and `spaces: Gate - Hall - Vault`.")
    board = keys["grid"].read(lambda _: _grid(keys), None) or keys["spaces"].read(_spaces, None)
    if board is None:
        return MapRule(Map.grid("hex", 1, 1))
    board.title = keys["title"].read(lambda each: each.text(MAX_NAME), "")
    keys["terrain"].each(lambda each: board.paint(_cells(each, board), each.key), MAX_TERRAINS, MAX_NAME)
    keys["blocked"].read(lambda each: _block(each, board), None)
    keys["labels"].each(lambda each: board.label(each.key, each.text(MAX_NAME)), MOST_CELLS, MAX_NAME)
    keys["tokens"].each(lambda each: _place(each, board), MAX_TOKENS - 12, MAX_NAME)
    board.cover(keys["fog"].read(lambda each: _cells(each, board), []))
    start = keys["start"].read(lambda each: board.cell(each.text()), "")
    for key in ("enter", "explore"):
        if keys[key] and not keys["start"]:
            raise keys[key].fault(f"nobody moves on this map. Say where they begin, as in `start: {board.cells[0]}`.")
    links: tuple[Link, ...] = getattr(board.shape, "links", ())
    spaces = tuple(board.cells) if keys["spaces"] else ()
    return MapRule(board, spaces, links, start, _effects(keys["enter"], board), _effects(keys["explore"], board))


def _grid(keys: Keys) -> Map:
    if not (found := _GRID.fullmatch(fold(keys["grid"].text()))):
        raise keys["grid"].fault(f"{quote(keys['grid'].text())} is not a grid. Write it as hex 7x5, or square 8x8.")
    diagonals = keys["diagonals"].read(Entry.flag, False)
    kind: Literal["hex", "square"] = "hex" if found[1] == "hex" else "square"
    board = Map.grid(*(shape := (kind, int(found[2]), int(found[3]))))
    holes: list[str] = keys["holes"].read(lambda each: _cells(each, board), [])
    if len(holes) == len(board.cells):
        raise keys["holes"].fault("that leaves no cell. List fewer.")
    return Map.grid(*shape, diagonals=diagonals, holes=holes)


def _spaces(entry: Entry) -> Map:
    """They stand in rows for now, since finding a good layout takes a while. A chain may be a list of names."""
    chains: list[list[str]] = []
    for each in entry.items(MAX_LINKS + MAX_SPACES):
        is_listed = isinstance(each.node.value, list)
        chains += [[name.text() for name in each.items(MAX_LINKS)]] if is_listed else read_chains(each.text(4_000))
    names, links = joined(chains)
    return Map.spaces({name: (at % SPACE_COLUMNS, at // SPACE_COLUMNS) for at, name in enumerate(names)}, links)


def _cells(entry: Entry, board: Map) -> list[str]:
    texts, known = dict.fromkeys(each.text(4_000) for each in entry.items(MOST_CELLS)), set(board.cells)
    if isinstance(board.shape, CellGrid) and len(_BLOCK.findall(" ".join(texts))) > MOST_BLOCKS:
        raise entry.fault(f"that lists more than {MOST_BLOCKS} blocks of cells. Use fewer.")
    return list(dict.fromkeys(c for text in texts for c in ([text] if text in known else read_cells(board, text))))


def _block(entry: Entry, board: Map) -> None:
    for name in entry.names(MAX_TERRAINS, MAX_NAME):
        board.paint((), look_up(name, dict.fromkeys(board.terrain.values()), "a terrain of this map"), blocked=True)


def _place(entry: Entry, board: Map) -> None:
    if entry.is_text:
        board.place(entry.key, entry.text())
        return
    keys = entry.keys(schema.TOKEN, "a token")
    count, side = keys["count"].read(lambda each: each.number(1, MAX_COUNT), 1), keys["side"].read(Entry.text, "")
    board.place(entry.key, keys["at"].text(), count=count, side=side)


def _effects(entry: Entry, board: Map) -> dict[str, str]:
    """A cell's own comes before its terrain's."""

    def cells(each: Entry) -> tuple[bool, list[str], str]:
        painted = [cell for cell, terrain in board.terrain.items() if terrain == each.key.lower()]
        return not painted, painted or _cells(replace(each, node=Node(each.key, each.node.line)), board), each.effect()

    found = sorted(entry.each(cells, 100, 200).values(), key=lambda each: each[0])
    return {cell: words for _, some, words in found for cell in some}
