"""A sheet to draw on, measured in the points of a phone's screen. Pillow is loaded only when one is used."""

import io
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from rollkeep.model.blocks import map_text
from rollkeep.model.plain import plain

if TYPE_CHECKING:
    from PIL.ImageDraw import ImageDraw
    from PIL.ImageFont import FreeTypeFont

WIDTH, MAX_HEIGHT, MARGIN = 360, 1_400, 10
PIXELS = 2.5
"""To a point, in the PNG. It is drawn at twice that and then halved, because Pillow does not smooth edges."""
PAPER, WHITE, INK, MUTED, RULE, PALE, STRONG = "#f5f2ea", "#fff", "#1d2433", "#566070", "#d5d8de", "#a9b8d0", "#2757c4"
LEADING = 1.25
TYPE = 12
"""The smallest type on a map or a card. A phone 390 pixels wide shows a picture 302 wide, which makes it 10 pixels."""

Point = tuple[float, float]
_SCALE = 2 * PIXELS


@dataclass(frozen=True)
class Photo:
    """A stored JPEG, to be part of a drawing. Its `id` is all that tells it from another."""

    id: int
    data: bytes = field(repr=False, compare=False)

    def height_at(self, width: float) -> float:
        """A very tall one is drawn narrower instead."""
        from PIL import Image

        across, down = Image.open(io.BytesIO(self.data)).size
        return width * min(down / across, 1.75)


class Drawing(Protocol):
    """A frozen dataclass of plain values, so that it can be sent to a worker and known again by its content."""

    def draw(self) -> "Canvas": ...


def render(drawing: Drawing) -> bytes:
    return map_text(drawing, plain).draw().encoded()


class Canvas:
    """Keeps its strokes to the end, so a drawing may find its height as it goes. It is opaque, to suit any theme."""

    def __init__(self) -> None:
        self.height = 0.0
        self.zoom = 1.0
        """What the places and sizes of the next strokes are multiplied by."""
        self._strokes: list[Callable[[ImageDraw], None]] = []
        self._photos: list[tuple[Photo, list[Point]]] = []

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        fill: str | None,
        *,
        edge: str | None = None,
        thickness: float = 1,
        radius: float = 0,
    ) -> None:
        corners, weight = self._pixels([(x, y), (x + width, y + height)]), round(thickness * _SCALE)
        self._strokes.append(lambda pen: pen.rounded_rectangle(corners, radius * _SCALE, fill, edge, weight))

    def photo(self, x: float, y: float, width: float, height: float, photo: Photo) -> None:
        """As large as fits this box, in its middle and over any stroke."""
        self._photos.append((photo, self._pixels([(x, y), (width, height)])))

    def disc(self, x: float, y: float, radius: float, fill: str | None, *, edge: str | None = None) -> None:
        corners = self._pixels([(x - radius, y - radius), (x + radius, y + radius)])
        self._strokes.append(lambda pen: pen.ellipse(corners, fill, edge, round(_SCALE)))

    def polygon(self, points: Iterable[Point], fill: str) -> None:
        corners = self._pixels(points)
        self._strokes.append(lambda pen: pen.polygon(corners, fill))

    def line(self, points: Iterable[Point], colour: str, thickness: float = 1) -> None:
        path, weight = self._pixels(points), round(thickness * self.zoom * _SCALE)
        self._strokes.append(lambda pen: pen.line(path, colour, weight))

    def text(
        self, x: float, y: float, text: str, size: float, colour: str = INK, *, bold: bool = False, align: str = "l"
    ) -> None:
        """One line, with `y` at its middle. `align` is l, m or r."""
        (place,), font = self._pixels([(x, y)]), _font(round(size * self.zoom * _SCALE), bold)
        self._strokes.append(lambda pen: pen.text(place, text, colour, font, f"{align}m"))

    def paragraph(
        self, x: float, top: float, lines: Iterable[str], size: float, colour: str = INK, *, bold: bool = False
    ) -> float:
        """Write lines downwards, and give the height at which they end."""
        for line in lines:
            self.text(x, top + size * LEADING / 2, line, size, colour, bold=bold)
            top += size * LEADING
        return top

    def heading(self, title: str) -> None:
        """Begin the picture, under its title if it has one."""
        lines = wrap(title, WIDTH - 2 * MARGIN, 16, 2, bold=True)
        self.height = self.paragraph(MARGIN, MARGIN, lines, 16, bold=True) + (4 if lines else 0)

    def encoded(self) -> bytes:
        """A PNG, or a JPEG if it has photos."""
        from PIL import Image, ImageDraw, ImageOps

        size = (round(WIDTH * _SCALE), 2 * round(min(self.height, MAX_HEIGHT) * PIXELS))
        image, file = Image.new("RGB", size, PAPER), io.BytesIO()
        pen = ImageDraw.Draw(image)
        for stroke in self._strokes:
            stroke(pen)
        image = image.reduce(2)
        for photo, ((x, y), (width, height)) in self._photos:
            room, source = (int(width // 2), int(height // 2)), Image.open(io.BytesIO(photo.data))
            source.draft("RGB", room)
            small = ImageOps.contain(source, room, Image.Resampling.LANCZOS)
            image.paste(small, (int(x + width / 2 - small.width) // 2, int(y + height / 2 - small.height) // 2))
        if self._photos:
            image.save(file, "JPEG", quality=85, subsampling=0)
        else:  # A palette makes the file far smaller. It merges near colours, so PAPER must stay clear of WHITE.
            image.quantize(method=Image.Quantize.FASTOCTREE).save(file, "PNG")
        return file.getvalue()

    def _pixels(self, points: Iterable[Point]) -> list[Point]:
        return [(round(x * self.zoom * _SCALE), round(y * self.zoom * _SCALE)) for x, y in points]


def measure(text: str, size: float, *, bold: bool = False) -> float:
    return _font(round(size * _SCALE), bold).getlength(text) / _SCALE


def fit(text: str, width: float, size: float, *, bold: bool = False) -> str:
    """The text on one line, cut short if it is wider than this."""
    text = " ".join(text.split())
    if measure(text, size, bold=bold) <= width:
        return text
    return text[: _fitting(text, width - measure("…", size, bold=bold), size, bold)].rstrip() + "…"


def wrap(text: str, width: float, size: float, most: int, *, bold: bool = False) -> list[str]:
    """The text in lines of this width. The last is cut short if there would be more than `most`."""
    lines: list[str] = []
    for line in _lines(text, width, size, bold):
        if len(lines) == most:
            return [*lines[:-1], fit(f"{lines[-1]} {line}…", width, size, bold=bold)]
        lines.append(line)
    return lines


def _lines(text: str, width: float, size: float, bold: bool) -> Iterator[str]:
    for paragraph in text.splitlines():
        rest = " ".join(paragraph.split())
        while rest:
            end = _fitting(rest, width, size, bold)
            if end < len(rest) and " " in rest[: end + 1]:
                end = rest.rindex(" ", 0, end + 1)
            yield rest[:end]
            rest = rest[end:].lstrip()


def _fitting(text: str, width: float, size: float, bold: bool) -> int:
    """How many characters fit, but at least one."""
    for count, character in enumerate(text):
        width -= measure(character, size, bold=bold)
        if width < 0:
            return max(count, 1)
    return len(text)


@cache
def _font(pixels: int, bold: bool) -> "FreeTypeFont":
    from PIL import ImageFont

    path = Path(__file__).with_name("fonts") / f"DejaVuSansCondensed{'-Bold' if bold else ''}.ttf"
    return ImageFont.truetype(path, pixels, layout_engine=ImageFont.Layout.BASIC)
