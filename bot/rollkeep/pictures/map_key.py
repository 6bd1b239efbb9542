"""How terrain and tokens look, and the key that says so. Each differs by its sign or shape as well as its colour."""

import re
from collections.abc import Iterable
from math import cos, pi, sin
from typing import NamedTuple

from rollkeep.model.maps import Map, stack
from rollkeep.pictures.canvas import INK, MARGIN, MUTED, WHITE, WIDTH, Canvas, Point, fit, measure

KEY_ROWS, KEY_PITCH, KEY_TYPE = 10, 20, 12
LABEL_SIGN, LINK_SIGN, GOLD = "★", "↔", "#ffd75e"


class Ground(NamedTuple):
    fill: str
    sign: str
    ink: str = MUTED


PLAIN, FOG = Ground(WHITE, ""), Ground("#454c5a", "?", "#c9ced8")
_GROUNDS = {
    "waste|barren": Ground("#e3dcd3", "~", "#5d5348"),
    "impassable|chasm": Ground("#c9a9a9", "×", "#5c1f1f"),
    "city|town": Ground("#f5c9e0", "#", "#85275a"),
    "oasis|spring": Ground("#a8e6cf", "o", "#1b6147"),
    "crystal|magic": Ground("#c3c8f7", "+", "#343c94"),
    "water|sea|river|lake|ocean": Ground("#b5d9f5", "≈", "#1f5c8f"),
    "forest|wood|tree|jungle": Ground("#b4dba6", "♣", "#2c6630"),
    "mountain|hill|rock|highland": Ground("#d8c6ae", "▲", "#6b5132"),
    "wall|pillar|building": Ground("#a9adb5", "■", "#343944"),
    "sand|desert|badland": Ground("#f6e7a8", "…", "#76600e"),
    "lava|fire|trap": Ground("#f7b9a5", "!", "#94301a"),
    "swamp|marsh|mud": Ground("#cdd3a0", "‡", "#555c1c"),
    "road|path|bridge|door": Ground("#fbdcb4", "=", "#81501a"),
    "ice|snow": Ground("#d9f4f2", "◆", "#2a6f6b"),
    "ruin|cave|pit": Ground("#dccbf0", "●", "#5b3d87"),
}
"""Fifteen looks, and the words that each suits. Other terrain takes one that is left."""


class _Side(NamedTuple):
    colour: str
    corners: int
    turn: float
    """Where the first corner points, in parts of a circle."""
    size: float


_SIDES = (
    _Side("#1f55c4", 32, 0, 1),
    _Side("#b3261e", 4, 1 / 8, 1.25),
    _Side("#1c6e3d", 4, 0, 1.3),
    _Side("#7239a8", 5, -1 / 4, 1.15),
    _Side("#8a4b00", 6, 0, 1.12),
    _Side("#20242c", 3, 1 / 4, 1.45),
)


class MapKey:
    def __init__(self, board: Map) -> None:
        self._board = board
        self._grounds = _grounds(dict.fromkeys(board.terrain.values()))
        sides = sorted(dict.fromkeys(token.side for token in board.tokens.values()), key=bool)
        self._sides = dict(zip(sides, _SIDES, strict=False))
        self._initials = initials(board.tokens)
        self._fog = set(board.fog)

    def ground(self, cell: str) -> Ground:
        return FOG if cell in self._fog else self._grounds.get(self._board.terrain.get(cell, ""), PLAIN)

    def draw_token(self, canvas: Canvas, name: str, x: float, y: float, radius: float) -> None:
        side, letters = self._sides.get(self._board.tokens[name].side, _SIDES[0]), self._initials[name]
        for colour, size in ((WHITE, radius + 1), (side.colour, radius)):
            canvas.polygon(outline(x, y, size * side.size, side.corners, side.turn), colour)
        size = min(1.15 * radius, 17.5 * radius / max(measure(letters, 10, bold=True), 1))
        canvas.text(x, y, letters, size, WHITE, bold=True, align="m")

    def draw_tokens(self, canvas: Canvas, names: list[str], x: float, y: float, radius: float, room: int) -> None:
        """A row of up to `room` tokens. A badge counts a stack's pieces, or the tokens that there is no room for."""
        shown, pitch = names[-room:], 2.2 * radius
        for index, name in enumerate(shown):
            at, count = x + (index - (len(shown) - 1) / 2) * pitch, self._board.tokens[name].count
            self.draw_token(canvas, name, at, y, radius)
            more = len(names) - len(shown) if name == shown[-1] else 0
            if badge := f"+{more}" if more else f"×{count}" if count > 1 else "":
                size = min(max(0.7 * radius, 8), 11)
                width, left, top = measure(badge, size, bold=True) + 3, at + 0.1 * radius, y - 0.55 * radius - size
                canvas.box(left, top, width, size + 1, GOLD, edge=INK, thickness=0.4, radius=3)
                canvas.text(left + width / 2, top + size / 2 + 0.5, badge, size, bold=True, align="m")

    def draw(self, canvas: Canvas, cells: Iterable[str], notes: list[tuple[str, str, str]]) -> None:
        """List the terrain of the cells drawn, every token, and notes: each a sign, its words and a cell."""
        board, drawn = self._board, set(cells)
        kinds = {kind for cell, kind in board.terrain.items() if cell in drawn}
        grounds = {k + " (blocked)" * (k in board.blocked): g for k, g in self._grounds.items() if k in kinds}
        self._draw_grounds(canvas, grounds | ({"fog": FOG} if drawn & self._fog else {}))
        names = sorted(board.tokens, key=lambda name: board.tokens[name].at not in drawn)
        entries = [(name, stack(name, board.tokens[name]), board.tokens[name].at) for name in names]
        entries += notes
        half = WIDTH / 2 - MARGIN
        is_wide = any(measure(f"{text} {cell}", KEY_TYPE, bold=True) > half - 28 for _, text, cell in entries)
        columns = 1 if is_wide and len(entries) <= KEY_ROWS else 2
        shown = entries if len(entries) <= columns * KEY_ROWS else entries[: columns * KEY_ROWS - 1]
        more = [("", f"and {len(entries) - len(shown)} more", "")] if len(shown) < len(entries) else []
        for index, (name, text, cell) in enumerate([*shown, *more]):
            canvas.height += KEY_PITCH * (index % columns == 0)
            x, y, room = MARGIN + index % columns * half, canvas.height - KEY_PITCH / 2, 2 * half / columns - 28
            if index < min(len(names), len(shown)):
                self.draw_token(canvas, name, x + 9, y, 7.5)
            else:
                canvas.text(x + 9, y, name, 13, align="m")
            where = fit(cell, room / 2, KEY_TYPE, bold=True)
            said = fit(text, room - measure(where, KEY_TYPE, bold=True) - 4, KEY_TYPE)
            canvas.text(x + 23, y, said, KEY_TYPE)
            canvas.text(x + 27 + measure(said, KEY_TYPE), y, where, KEY_TYPE, bold=True)
        canvas.height += MARGIN / 2

    def _draw_grounds(self, canvas: Canvas, grounds: dict[str, Ground]) -> None:
        x: float = WIDTH
        for text, ground in grounds.items():
            if x + (width := 20 + measure(text, KEY_TYPE)) > WIDTH - MARGIN:
                x, canvas.height = MARGIN, canvas.height + KEY_PITCH
            y = canvas.height - KEY_PITCH / 2
            canvas.box(x + 1, y - 8, 16, 16, ground.fill, edge=MUTED, thickness=0.4, radius=2)
            canvas.text(x + 9, y, ground.sign, 11, ground.ink, bold=True, align="m")
            canvas.text(x + 21, y, text, KEY_TYPE)
            x += width + 12


def outline(x: float, y: float, radius: float, corners: int, turn: float = 0) -> list[Point]:
    """The corners of a regular polygon."""
    angles = (2 * pi * (turn + n / corners) for n in range(corners))
    return [(x + radius * cos(angle), y + radius * sin(angle)) for angle in angles]


def initials(names: Iterable[str]) -> dict[str, str]:
    """A few letters for each name, no two the same: Ke for Kel, and O2 for Orc 2."""
    chosen: dict[str, str] = {}
    for name in names:
        words = re.findall(r"[0-9]+|[^\W0-9_]+", name) or ["#"]
        first, taken = words[0][0].upper(), set(chosen.values())
        last = [first + (words[-1][-2:] if words[-1].isdecimal() else words[-1][0].upper())] if words[1:] else []
        later = [first + letter for letter in "".join(words)[1:]] or [first]
        numbered = (f"{first}{number}" for number in range(2, len(taken) + 3))
        chosen[name] = next(letters for letters in (*last, *later, *numbered) if letters not in taken)
    return chosen


def _grounds(kinds: Iterable[str]) -> dict[str, Ground]:
    left, chosen = dict(_GROUNDS), dict.fromkeys(kinds, PLAIN)
    for kind in chosen:
        if words := next((words for words in left if re.search(rf"\b({words})", kind)), None):
            chosen[kind] = left.pop(words)
    return {kind: left.popitem()[1] if ground is PLAIN and left else ground for kind, ground in chosen.items()}
