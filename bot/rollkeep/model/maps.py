"""A map: its shape, and the terrain, labels, tokens and fog on it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from rollkeep.model import geometry
from rollkeep.model.geometry import MAX_LINKS, MAX_SIDE, MAX_SPACES, SPACE_COLUMNS, SPACE_ROWS, CellGrid, Spaces
from rollkeep.model.names import look_up, named
from rollkeep.model.text import counted, listed
from rollkeep_tables.errors import Refusal

MAX_MAPS, MAX_TOKENS, MAX_COUNT, MAX_SIDES, MAX_TERRAINS, MAX_NAME = 10, 200, 999, 6, 15, 40


@dataclass(frozen=True)
class Token:
    """A piece on a map, or a stack of `count` pieces that are alike. Each `side` has its own shape and colour."""

    at: str
    count: int = 1
    side: str = ""


@dataclass
class Map:
    """A hex grid, a square grid or named spaces. Cells and tokens may be given as a player would type them.

    `tokens` is by name, and `terrain` and `labels` are by cell. `blocked` lists the terrain that bars the way.
    These hold what is under the `fog` too: take what a reply says from `seen()`.
    """

    shape: CellGrid | Spaces
    title: str = ""
    tokens: dict[str, Token] = field(default_factory=dict)
    terrain: dict[str, str] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)
    blocked: list[str] = field(default_factory=list)
    fog: list[str] = field(default_factory=list)
    focus: str = ""
    """The cell of the latest action in plain sight, which a large map's picture keeps to."""

    @classmethod
    def grid(
        cls,
        kind: Literal["hex", "square"],
        width: int,
        height: int,
        *,
        title: str = "",
        diagonals: bool = False,
        holes: Iterable[str] = (),
    ) -> "Map":
        """Cells from A1, less any `holes`. With `diagonals`, squares that share a corner are neighbours."""
        if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
            raise Refusal(f"A map is 1 to {MAX_SIDE} cells each way, and that is {width} by {height}.")
        whole = CellGrid(kind, width, height, diagonals)
        return cls(replace(whole, holes=tuple(map(whole.read, holes))), title)

    @classmethod
    def spaces(
        cls,
        names: Iterable[str] | Mapping[str, tuple[int, int]],
        links: Iterable[tuple[str, str]],
        *,
        title: str = "",
    ) -> "Map":
        """Linked spaces. They are laid out for you, unless `names` gives each its column (0 to 4) and row (0 to 9)."""
        known = [_checked(name) for name in dict.fromkeys(names)]
        pairs = tuple({frozenset(link): link for link in links if link[0] != link[1]}.values())
        if not 1 <= len(known) <= MAX_SPACES or len(pairs) > MAX_LINKS:
            given = f"{counted(len(known), 'space')} and {counted(len(pairs), 'link')}"
            raise Refusal(f"A map has 1 to {MAX_SPACES} spaces and at most {MAX_LINKS} links, and that has {given}.")
        if unknown := {name for pair in pairs for name in pair} - set(known):
            raise ValueError(f"a link leads to {min(unknown)}, which is not a space")
        positions = dict(names) if isinstance(names, Mapping) else geometry.arrange(known, pairs)
        if len({(x, y) for x, y in positions.values() if 0 <= x < SPACE_COLUMNS and 0 <= y < SPACE_ROWS}) < len(known):
            raise ValueError(f"each space needs its own position, within {SPACE_COLUMNS} columns and {SPACE_ROWS} rows")
        return cls(Spaces(positions, pairs), title)

    # Geometry

    @property
    def cells(self) -> list[str]:
        """Every cell's name."""
        return self.shape.cells

    def cell(self, typed: str) -> str:
        """The cell's own name. Refused if there is no such cell."""
        return self.shape.read(typed)

    def neighbours(self, cell: str) -> list[str]:
        """The cells next to this one, blocked or not."""
        return self.shape.neighbours(self.cell(cell))

    def distance(self, start: str, end: str) -> int | None:
        """The fewest steps from one to the other, whatever the terrain. None if nothing joins them."""
        return geometry.distances(self.cell(start), self.shape.neighbours).get(self.cell(end))

    def reach(self, start: str, steps: int = 1, *, avoiding: Iterable[str] = ()) -> list[str]:
        """The other cells within so many steps, the nearest first, going round blocked terrain and `avoiding`."""
        closed = {*map(self.cell, avoiding), *filter(self.is_blocked, self.terrain)}
        found = geometry.distances(
            self.cell(start), lambda at: [c for c in self.shape.neighbours(at) if c not in closed], steps
        )
        return list(found)[1:]

    def is_blocked(self, cell: str) -> bool:
        """Whether its terrain bars the way."""
        return self.terrain.get(self.cell(cell)) in self.blocked

    # Tokens

    def tokens_at(self, cell: str) -> list[str]:
        """The names of the tokens there."""
        cell = self.cell(cell)
        return [name for name, token in self.tokens.items() if token.at == cell]

    def place(self, name: str, at: str, *, count: int = 1, side: str = "") -> None:
        """Put a token on the map, in place of any of that name."""
        name = named(name, self.tokens) or _checked(name)
        side = _checked(side).lower()
        sides = {token.side for other, token in self.tokens.items() if other != name}
        if name not in self.tokens and len(self.tokens) >= MAX_TOKENS:
            raise Refusal(f"A map holds at most {MAX_TOKENS} tokens. Remove one, or stack those that are alike.")
        if not 1 <= count <= MAX_COUNT:
            raise Refusal(f"A stack has 1 to {MAX_COUNT} pieces, not {count:,}.")
        if len(sides | {side}) > MAX_SIDES:
            raise Refusal(f"A map has at most {MAX_SIDES} sides. Use one that is on it already.")
        self.tokens[name] = Token(self.cell(at), count, side)
        self._look_at(self.tokens[name].at)

    def move(self, name: str, to: str) -> None:
        """Move a token to any cell. Whether it may go there is for the game to say."""
        name = self._token(name)
        self.tokens[name] = replace(self.tokens[name], at=self.cell(to))
        self._look_at(self.tokens[name].at)

    def remove(self, name: str) -> None:
        """Take a token off the map."""
        del self.tokens[self._token(name)]

    # The ground

    def paint(self, cells: Iterable[str], terrain: str, *, blocked: bool | None = None) -> None:
        """Give cells a terrain, or none if it is empty. `blocked` holds for that terrain wherever it is."""
        terrain = _checked(terrain).lower()
        painted = {
            at: kind for at, kind in (self.terrain | dict.fromkeys(map(self.cell, cells), terrain)).items() if kind
        }
        if len(set(painted.values())) > MAX_TERRAINS:
            raise Refusal(f"A map has at most {MAX_TERRAINS} kinds of terrain. Use one that is on it already.")
        self.terrain = painted
        barring = (
            {*self.blocked, terrain} if blocked else set(self.blocked) - ({terrain} if blocked is False else set())
        )
        self.blocked = sorted(barring & set(painted.values()))

    def label(self, cell: str, text: str) -> None:
        """Write on a cell, or rub its label out if the text is empty."""
        self.labels = {at: label for at, label in (self.labels | {self.cell(cell): _checked(text)}).items() if label}

    def cover(self, cells: Iterable[str]) -> None:
        """Put fog over cells, which hides their terrain, labels and tokens from everyone."""
        self.fog = list(dict.fromkeys([*self.fog, *map(self.cell, cells)]))

    def reveal(self, cells: Iterable[str]) -> None:
        """Lift the fog from cells."""
        lifted = set(map(self.cell, cells))
        self.fog = [cell for cell in self.fog if cell not in lifted]

    def seen(self) -> "Map":
        """A copy without what the fog hides."""
        fog = set(self.fog)
        terrain = {cell: kind for cell, kind in self.terrain.items() if cell not in fog}
        return replace(
            self,
            tokens={name: token for name, token in self.tokens.items() if token.at not in fog},
            terrain=terrain,
            labels={cell: label for cell, label in self.labels.items() if cell not in fog},
            blocked=[kind for kind in self.blocked if kind in terrain.values()],
            fog=list(self.fog),
        )

    def _token(self, typed: str) -> str:
        """A refusal suggests only the tokens in sight."""
        return named(typed, self.tokens) or look_up(typed, self.seen().tokens, "a token on this map")

    def _look_at(self, cell: str) -> None:
        if cell not in self.fog:
            self.focus = cell


def stack(name: str, token: Token) -> str:
    return name if token.count == 1 else f"{name} ×{token.count}"


def some_cells(cells: list[str]) -> str:
    return listed(cells) if len(cells) <= 8 else counted(len(cells), "cell")


def changes(before: Mapping[str, Map], after: Mapping[str, Map]) -> Iterator[str]:
    """How tokens have moved and fog has lifted, as far as everyone can see."""
    for name, board in after.items():
        if name not in before or before[name].shape != board.shape:
            if tokens := board.seen().tokens:
                yield "On the map: " + ", ".join(
                    f"{stack(name, token)} at {token.at}" for name, token in tokens.items()
                )
            continue
        if cells := lifted(before[name], board):
            yield f"The fog lifts from {some_cells(cells)}."
        yield from token_changes(before[name].seen().tokens, board.seen().tokens)


def lifted(before: Map, after: Map) -> list[str]:
    fog = set(after.fog)
    return [cell for cell in before.fog if cell not in fog]


def token_changes(before: Mapping[str, Token], after: Mapping[str, Token]) -> Iterator[str]:
    for name, token in after.items():
        was = before.get(name)
        if was and was.at != token.at:
            yield f"{stack(name, token)} moves from {was.at} to {token.at}."
        elif was != token:
            yield f"{stack(name, token)} is at {token.at}."
    yield from (f"{stack(name, token)} is gone from {token.at}." for name, token in before.items() if name not in after)


def _checked(name: str) -> str:
    if len(name) > MAX_NAME:
        raise Refusal(f"A name on a map has at most {MAX_NAME} characters, and “{name[:20]}…” has {len(name):,}.")
    return name
