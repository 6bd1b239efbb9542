"""Drawing grids and named spaces. The maps here hold only what may be seen."""

from dataclasses import dataclass
from itertools import accumulate
from math import cos, pi, sin, sqrt

from rollkeep.model.geometry import CellGrid, Spaces, cell_name
from rollkeep.model.maps import Map
from rollkeep.pictures.canvas import INK, MUTED, PALE, TYPE, WHITE, WIDTH, Canvas, Point, measure, wrap
from rollkeep.pictures.looks import FOG, PLAIN
from rollkeep.pictures.map_key import LABEL_SIGN, LINE, LINK_SIGN, MARK, MARK_FILL, TOKEN, MapKey

EDGE, WIDEST_CELL, TALLEST_GRID = 6, 56, 420
NARROWEST_HEX, NARROWEST_SQUARE = 26, 30
"""The least that holds a coordinate above a token. A grid with no room for these is drawn small, for zooming."""


@dataclass(frozen=True)
class GridDrawing:
    board: Map
    grid: CellGrid
    title: str
    columns: range
    rows: range
    marked: tuple[str, ...]
    badges: dict[str, str]

    def draw(self) -> Canvas:
        canvas, is_hex = Canvas(), self.grid.kind == "hex"
        key = MapKey(canvas, self.board, self.badges)
        canvas.heading(self.title)
        # A hex is 4/3 of a column wide, and low columns stand half a row down.
        tall, extra, narrowest = (2 / sqrt(3), 1 / 3, NARROWEST_HEX) if is_hex else (1, 0, NARROWEST_SQUARE)
        names = ((cell_name(c, row), c, row + is_hex * (c % 2) / 2) for row in self.rows for c in self.columns)
        places = {cell: (column, level) for cell, column, level in names if cell not in self.grid.holes}
        levels = [level for _, level in places.values()] or [0]
        highest, across, down = min(levels), extra + len(self.columns), (max(levels) - min(levels) + 1) * tall
        drawn = min((WIDTH - 2 * EDGE) / across, max(TALLEST_GRID / down, narrowest), WIDEST_CELL)
        step = max(drawn, narrowest)
        canvas.zoom = drawn / step
        left, top = (WIDTH / canvas.zoom - step * (len(self.columns) - 1)) / 2, canvas.height / canvas.zoom
        centres = {
            cell: (left + step * (column - self.columns[0]), top + step * tall * (level - highest + 0.5))
            for cell, (column, level) in places.items()
        }
        for cell, centre in centres.items():
            self._draw_ground(canvas, key, cell, centre, step)
        unwritten = [cell for cell, at in centres.items() if not self._draw_contents(canvas, key, cell, at, step)]
        canvas.zoom, canvas.height = 1, canvas.height + drawn * down + EDGE
        key.draw(centres, unwritten, marks=bool(self.marked))
        return canvas

    def _draw_ground(self, canvas: Canvas, key: MapKey, cell: str, centre: Point, step: float) -> None:
        ground, is_marked = key.ground(cell), cell in self.marked
        corners = self._outline(centre, step)
        canvas.polygon(corners, MARK_FILL if is_marked and ground is PLAIN else ground.fill)
        canvas.line([*corners, corners[0]], PALE if ground is FOG else "#8d96a5", 0.6)
        if is_marked:
            inner = self._outline(centre, step - 1.1)
            canvas.line([*inner, *inner[:2]], MARK, 1.1)

    def _draw_contents(self, canvas: Canvas, key: MapKey, cell: str, centre: Point, step: float) -> bool:
        """Its coordinate on top, then its tokens, then its label or sign. Gives False if the label had no room."""
        (x, y), ground, label = centre, key.ground(cell), self.board.labels.get(cell, "")
        width, height = (step * 4 / 3, step * 2 / sqrt(3)) if self.grid.kind == "hex" else (step, step)
        names, top, free = self.board.tokens_at(cell), y - height / 2 + 1, height - LINE - 1
        if names:
            free = key.draw_tokens(names, x, top + LINE, width, free)
        room, most = step + 4 if names else width - 6, int(min(free // LINE, 1 if names else 2))
        lines = wrap(label, room, TYPE, most, bold=True) if most else []
        is_written = " ".join(lines) == " ".join(label.split())
        sign = LABEL_SIGN if label else ground.sign
        below = lines if label and is_written else [sign] if sign and most else []
        if not names:
            top = y - LINE * (1 + len(below)) / 2
        canvas.text(x, top + LINE / 2, cell, TYPE, INK if cell in self.marked else ground.ink, align="m")
        for n, line in enumerate(below, 1):
            level = y + (height - free) / 2 - 1 if names else top + LINE * (n + 0.5)
            canvas.text(x, level, line, TYPE, INK if label else ground.ink, bold=bool(label), align="m")
        return is_written

    def _outline(self, centre: Point, step: float) -> list[Point]:
        corners, turn, radius = (6, 0.0, step * 2 / 3) if self.grid.kind == "hex" else (4, 1 / 8, step / sqrt(2))
        angles = (2 * pi * (turn + n / corners) for n in range(corners))
        return [(centre[0] + radius * cos(angle), centre[1] + radius * sin(angle)) for angle in angles]


@dataclass(frozen=True)
class SpacesDrawing:
    board: Map
    spaces: Spaces
    title: str
    marked: tuple[str, ...]
    badges: dict[str, str]

    def draw(self) -> Canvas:
        canvas, positions = Canvas(), self.spaces.positions
        key = MapKey(canvas, self.board, self.badges)
        canvas.heading(self.title)
        columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*positions.values(), strict=True))
        step = min((WIDTH + 2) / len(columns), 130)
        width, left = step - 12, (WIDTH - step * len(columns)) / 2
        is_bold = all(measure(word, TYPE, bold=True) <= width - 4 for name in positions for word in name.split())
        names = {name: wrap(name, width - 4, TYPE, 3, bold=is_bold) for name in positions}
        labels = {cell: wrap(label, width - 4, TYPE, 2) for cell, label in self.board.labels.items()}
        heights = dict.fromkeys(rows, 2.0 * LINE)
        for name, (_, row) in positions.items():
            lines = len(names[name]) + len(labels.get(name, ()))
            heights[row] = max(heights[row], 8 + LINE * lines + (TOKEN + 4) * bool(self.board.tokens_at(name)))
        tops = list(accumulate((height + 16 for height in heights.values()), initial=canvas.height + 6))
        boxes = {
            name: (left + step * (column - columns[0] + 0.5), tops[row - rows[0]] + heights[row] / 2, heights[row])
            for name, (column, row) in positions.items()
        }
        listed = []
        for link in self.spaces.links:
            ends = [boxes[name][:2] for name in link]
            if any(_crosses(ends, *box, width) for name, box in boxes.items() if name not in link):
                listed.append(link)
            else:
                canvas.line(ends, MUTED, 2)
        for name, (x, y, height) in boxes.items():
            ground, top, is_marked = key.ground(name), y - height / 2, name in self.marked
            fill, edge = MARK_FILL if is_marked and ground is PLAIN else ground.fill, MARK if is_marked else MUTED
            canvas.box(x - width / 2, top, width, height, fill, edge=edge, thickness=1 + is_marked, radius=6)
            for n, line in enumerate([*names[name], *labels.get(name, ())]):
                ink, is_name = WHITE if ground is FOG else INK, n < len(names[name])
                canvas.text(x, top + 4 + LINE * (n + 0.5), line, TYPE, ink, bold=is_bold and is_name, align="m")
            for corner, sign in ((-1, ground.sign), (1, LINK_SIGN * any(name in link for link in listed))):
                if sign:
                    canvas.disc(x + corner * (width / 2 - 4), top, 8, ground.fill, edge=MUTED)
                    canvas.text(x + corner * (width / 2 - 4), top, sign, TYPE, ground.ink, align="m")
            if tokens := self.board.tokens_at(name):
                key.draw_tokens(tokens, x, top + height - TOKEN - 7, width + 6, TOKEN + 4)
        canvas.height = tops[-1] - 10
        cut = [cell for cell in labels if "".join(labels[cell]).endswith("…")]
        key.draw(positions, cut, [f"{start} is linked to {end}" for start, end in listed], marks=bool(self.marked))
        return canvas


def _crosses(ends: list[Point], x: float, y: float, height: float, width: float) -> bool:
    """Whether a link would run behind another space, and so seem to end there. The key lists those instead."""
    (x1, y1), (x2, y2) = ends
    along = ((x1 + (x2 - x1) * n / 60, y1 + (y2 - y1) * n / 60) for n in range(60))
    return any(abs(across - x) < width / 2 + 1 and abs(down - y) < height / 2 + 1 for across, down in along)
