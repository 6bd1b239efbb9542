"""Numbered photos of cards, for their owner to look over."""

from dataclasses import dataclass
from typing import NamedTuple

from rollkeep.pictures.canvas import INK, MARGIN, MUTED, STRONG, TYPE, WHITE, WIDTH, Canvas, Photo, measure, wrap

GAP, BADGE = 6, 18


class Thumbnail(NamedTuple):
    number: int
    photo: Photo
    name: str
    copies: int
    is_waiting: bool


@dataclass(frozen=True)
class ThumbnailsDrawing:
    cards: tuple[Thumbnail, ...]

    def draw(self) -> Canvas:
        canvas, columns = Canvas(), 2 if len(self.cards) <= 4 else 3
        width = (WIDTH - 2 * MARGIN + GAP) / columns - GAP
        canvas.height = MARGIN
        for start in range(0, len(self.cards), columns):
            row = self.cards[start : start + columns]
            height = max(card.photo.height_at(width) for card in row)
            ends = [_draw(canvas, card, MARGIN + n * (width + GAP), width, height) for n, card in enumerate(row)]
            canvas.height = max(ends) + 2 * GAP
        return canvas


def _draw(canvas: Canvas, card: Thumbnail, x: float, width: float, height: float) -> float:
    """Its number and name stand under it, so that nothing on the card is covered."""
    canvas.photo(x, canvas.height, width, height, card.photo)
    top, badge = canvas.height + height + 3, max(measure(str(card.number), 13, bold=True) + 6, BADGE)
    canvas.box(x, top, badge, BADGE, STRONG if card.is_waiting else MUTED, radius=4)
    canvas.text(x + badge / 2, top + BADGE / 2, str(card.number), 13, WHITE, bold=True, align="m")
    words = wrap(f"{card.copies}× " * (card.copies > 1) + card.name, width - badge - 3, TYPE, 2, bold=True)
    end = canvas.paragraph(x + badge + 3, top + 1.5, words, TYPE, INK if card.is_waiting else MUTED, bold=True)
    return max(end, top + BADGE)
