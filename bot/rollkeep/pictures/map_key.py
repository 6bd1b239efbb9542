"""Drawing a map's tokens, and the key that names them and the terrain."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import partial
from math import ceil, sqrt

from rollkeep.model.maps import Map
from rollkeep.pictures import looks
from rollkeep.pictures.canvas import INK, MARGIN, MAX_HEIGHT, MUTED, TYPE, WHITE, WIDTH, Canvas, fit, measure
from rollkeep.pictures.looks import FOG, PLAIN, Ground

KEY_ROWS, KEY_PITCH = 16, 20
LINE, TOKEN, LARGEST_TOKEN = 13, 16, 22
"""Heights: of a line in a cell, and of a token that bears its letters."""
LABEL_SIGN, LINK_SIGN, GOLD, MARK, MARK_FILL = "★", "↔", "#ffd75e", "#e07b1a", "#fff6d6"

_Entry = tuple[Callable[[float, float], None], float, str, str]
"""What draws its sign around a point, that sign's width, its words, and its cells."""


class MapKey:
    def __init__(self, canvas: Canvas, board: Map, badges: Mapping[str, str]) -> None:
        self._canvas, self._board, self._fog = canvas, board, set(board.fog)
        self._grounds = looks.grounds(board.terrain.values())
        self._sides = looks.sides(token.side for token in board.tokens.values())
        self._letters = looks.initials(map(looks.without_copy, board.tokens))
        self._badges = {name: f"×{token.count}" for name, token in board.tokens.items() if token.count > 1} | {**badges}

    def ground(self, cell: str) -> Ground:
        return FOG if cell in self._fog else self._grounds.get(self._board.terrain.get(cell, ""), PLAIN)

    def draw_tokens(self, names: list[str], x: float, top: float, width: float, height: float) -> float:
        """Every one of them within a box, as fully as it has room for. Gives the height that is left below."""
        tall = max(min(height - LINE, LARGEST_TOKEN), min(height, TOKEN + 4))
        # A large token beside its badge would stick out at the corners of a hex.
        ways = (tall, 0.8, "beside"), (tall, 1, "below"), (TOKEN, 1, "beside"), (TOKEN, 1, "below"), (TOKEN, 1, "")
        for size, share, badges in ways:
            used = size + LINE * (badges == "below" and any(name in self._badges for name in names))
            if used <= height and self._draw_row(names, x, top, share * width, size, badges):
                return height - used
        upper, lower = names[: ceil(len(names) / 2)], names[ceil(len(names) / 2) :]
        if height >= 2 * TOKEN and all(sum(map(self._width, row)) <= width for row in (upper, lower)):
            self._draw_row(upper, x, top, width, TOKEN)
            self._draw_row(lower, x, top + TOKEN + 1, width, TOKEN)
            return 0
        across = min(ceil(sqrt(len(names) * 0.8 * width / height)), len(names))
        pitch = min(0.8 * width / across, height / ceil(len(names) / across), TOKEN)
        for index, name in enumerate(names):  # Too many for letters. The key says who they are.
            row, column = divmod(index, across)
            centre = x + (column - (across - 1) / 2) * pitch, top + (row + 0.5) * pitch
            self._draw_shape(name, *centre, 0.85 * pitch, 0.85 * pitch)
        return 0

    def draw(self, cells: Collection[str], labels: Iterable[str], notes: Iterable[str] = (), *, marks: bool) -> None:
        """List the terrain of the cells drawn, every token, the `labels` of cells that had no room, and links."""
        canvas, entries = self._canvas, self._entries(cells, labels, notes, marks)
        x, last = float(WIDTH), min(canvas.height + KEY_ROWS * KEY_PITCH, MAX_HEIGHT - 2 * KEY_PITCH)
        for index, (draw_sign, indent, text, where) in enumerate(entries):
            room = WIDTH - 2 * MARGIN - indent - 8
            where = fit(where, room - min(measure(text, TYPE), room / 2), TYPE, bold=True)
            text = fit(text, room - measure(where, TYPE, bold=True), TYPE)
            before = indent + 8 + measure(text, TYPE)
            if x + (width := before + measure(where, TYPE, bold=True)) > WIDTH - MARGIN:
                x, canvas.height = MARGIN, canvas.height + KEY_PITCH
            y = canvas.height - KEY_PITCH / 2
            if canvas.height > last:
                canvas.text(x, y, f"and {len(entries) - index} more", TYPE, bold=True)
                break
            draw_sign(x + indent / 2, y)
            canvas.text(x + indent + 4, y, text, TYPE)
            canvas.text(x + before, y, where, TYPE, bold=True)
            x += width + 9
        canvas.height += MARGIN / 2

    def _entries(
        self, cells: Collection[str], labels: Iterable[str], notes: Iterable[str], marks: bool
    ) -> list[_Entry]:
        board, labelled = self._board, defaultdict(list)
        label, link = partial(self._draw_sign, LABEL_SIGN), partial(self._draw_sign, LINK_SIGN)
        for cell in labels:
            labelled[board.labels[cell]].append(cell)
        kinds = dict.fromkeys(kind for cell, kind in board.terrain.items() if cell in cells)
        grounds = {kind + " (blocked)" * (kind in board.blocked): self._grounds[kind] for kind in kinds}
        grounds |= {"fog": FOG} if self._fog.intersection(cells) else {}
        entries: list[_Entry] = [(self._draw_mark, 16, "in reach", "")] if marks else []
        entries += [(partial(self._draw_ground, ground), 16, text, "") for text, ground in grounds.items()]
        entries += self._token_entries(cells)
        entries += [(label, 12, text, ", ".join(places)) for text, places in labelled.items()]
        return entries + [(link, 12, note, "") for note in notes]

    def _token_entries(self, cells: Collection[str]) -> Iterator[_Entry]:
        tokens, alike = self._board.tokens, defaultdict(list)
        for name in sorted(tokens, key=lambda name: tokens[name].at not in cells):
            alike[looks.without_copy(name), tokens[name].side].append(name)
        for (kind, _), names in alike.items():
            places = (tokens[name].at + (f" ({self._badges[name]})" if name in self._badges else "") for name in names)
            yield partial(self._draw_token, names[0]), self._width(names[0]), kind, ", ".join(places)

    def _draw_row(self, names: list[str], x: float, top: float, room: float, size: float, badges: str = "") -> bool:
        """Side by side if they fit, with their badges "beside" or "below" them, or without."""
        said = [self._badges.get(name, "") if badges else "" for name in names]
        parts = [(self._width(n, size), _badge_width(badge)) for n, badge in zip(names, said, strict=True)]
        widths = [sum(pair) if badges == "beside" else max(pair) for pair in parts]
        if sum(widths) > room:
            return False
        x -= sum(widths) / 2
        for name, badge, (own, its), width in zip(names, said, parts, widths, strict=True):
            is_beside = badges == "beside"
            self._draw_token(name, x + (own if is_beside else width) / 2, top + size / 2, size)
            left, y = (x + own, top + size / 2) if is_beside else (x + (width - its) / 2, top + size + LINE / 2)
            if badge:
                self._canvas.box(left, y - LINE / 2, its, LINE, GOLD, edge=INK, thickness=0.4, radius=3)
                self._canvas.text(left + its / 2, y, badge, TYPE, bold=True, align="m")
            x += width
        return True

    def _width(self, name: str, size: float = TOKEN) -> float:
        return max(measure(self._letters[looks.without_copy(name)], _type_for(size), bold=True) + 0.35 * size, size)

    def _draw_token(self, name: str, x: float, y: float, size: float = TOKEN) -> None:
        self._draw_shape(name, x, y, self._width(name, size) - 1, size - 1)
        self._canvas.text(x, y, self._letters[looks.without_copy(name)], _type_for(size), WHITE, bold=True, align="m")

    def _draw_shape(self, name: str, x: float, y: float, width: float, height: float) -> None:
        side = self._sides[self._board.tokens[name].side]
        right = [(width / 2 + out * height / 2, y + down * height / 2) for out, down in side.edge]
        left = [(x - out, down) for out, down in reversed(right)]
        self._canvas.polygon([*((x + out, down) for out, down in right), *left], side.colour)

    def _draw_ground(self, ground: Ground, x: float, y: float) -> None:
        self._canvas.box(x - 9, y - 8, 18, 16, ground.fill, edge=MUTED, thickness=0.4, radius=2)
        self._canvas.text(x, y, ground.sign, TYPE, ground.ink, align="m")

    def _draw_mark(self, x: float, y: float) -> None:
        self._canvas.box(x - 8, y - 8, 16, 16, MARK_FILL, edge=MARK, thickness=2, radius=2)

    def _draw_sign(self, sign: str, x: float, y: float) -> None:
        self._canvas.text(x, y, sign, TYPE, align="m")


def _type_for(token: float) -> float:
    return max(round(0.6 * token), TYPE)


def _badge_width(badge: str) -> float:
    return measure(badge, TYPE, bold=True) + 3 if badge else 0
