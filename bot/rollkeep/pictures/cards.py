"""Cards as pictures: a tableau of rows, and a hand with each card's text."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rollkeep.model.blocks import Picture
from rollkeep.model.text import bold
from rollkeep.pictures.canvas import (
    INK,
    LEADING,
    MARGIN,
    MUTED,
    PALE,
    TYPE,
    WHITE,
    WIDTH,
    Canvas,
    Photo,
    fit,
    measure,
    wrap,
)

GAP, PAD, BACK, BAND = 8, 5, "#37466b", "#e4eaf6"
MOST_DRAWN, TALLEST = 80, 1_360
PHOTO_HEIGHTS = (280, 220, 150, 100, 60, 0)
SHORT_TEXT, LONGEST_TEXT = 7, 72
"""In lines. Cards with more than the first are drawn wider, and the second is all that a picture is tall enough for."""


@dataclass(frozen=True)
class CardFace:
    """A card in a picture, or with a `count` a stack. One that is `face_down` shows only its `caption` and count.

    `ctx.cards.photo(card)` gives its `photo`.
    """

    title: str = ""
    text: str = ""
    caption: str = ""
    count: int | None = None
    face_down: bool = False
    photo: Photo | None = None


class _Worded(NamedTuple):
    title: list[str]
    text: list[str]
    caption: list[str]
    photo: float
    """The height that its photo takes."""

    @property
    def height(self) -> float:
        lines = len(self.title) + len(self.text) + len(self.caption)
        return max(
            LEADING * TYPE * lines + PAD * (4 if self.text or self.caption or self.photo else 2) + self.photo, 46
        )


@dataclass(frozen=True)
class CardsDrawing:
    title: str
    rows: tuple[tuple[str, tuple[CardFace, ...]], ...]
    columns: int
    """The most cards side by side."""
    total: int

    def draw(self) -> Canvas:
        """Photos shrink, and at last give way, before any card is left out."""
        has_photos = any(card.photo for _, cards in self.rows for card in cards)
        for tallest in PHOTO_HEIGHTS if has_photos else [0]:
            canvas, drawn = self._with_photos(tallest)
            if drawn == self.total:
                break
        left_out = [f"and {self.total - drawn:,} more"] if drawn < self.total else []
        canvas.height = canvas.paragraph(MARGIN, canvas.height, left_out, 13, bold=True) + 4
        return canvas

    def _with_photos(self, tallest: float) -> tuple[Canvas, int]:
        canvas, drawn = Canvas(), 0
        canvas.heading(self.title)
        for heading, cards in self.rows:
            for start, (line, columns) in enumerate(_lines(cards, self.columns)):
                width = _card_width(columns)
                words = [_word(card, columns, tallest) for card in line]
                height = max((worded.height for worded in words), default=14)
                if canvas.height + height > TALLEST:
                    return canvas, drawn
                if heading and not start:
                    title = [fit(heading, WIDTH - 2 * MARGIN, 13, bold=True)]
                    canvas.height = canvas.paragraph(MARGIN, canvas.height, title, 13, MUTED, bold=True) + 2
                canvas.height += 6 * any(card.count is not None for card in line)
                if not line:
                    canvas.paragraph(MARGIN, canvas.height, ["No cards"], TYPE, MUTED)
                for index, (card, worded) in enumerate(zip(line, words, strict=True)):
                    _draw_card(canvas, card, worded, MARGIN + index * (width + GAP), width, height)
                canvas.height, drawn = canvas.height + height + GAP, drawn + len(line)
        return canvas, drawn


def tableau_picture(title: str, rows: Mapping[str, Iterable[CardFace | str]]) -> Picture:
    """Rows of cards and stacks under their headings, such as a market or a battlefield. A string is a card's title."""
    faces = {heading: _shown(cards) for heading, cards in rows.items()}
    lines = [f"{heading}{': ' * bool(heading)}{_listed(cards)}" for heading, cards in faces.items()]
    columns = min(max([*map(len, faces.values()), 3]), 4)
    return Picture(_drawing(title, faces, columns), _alt(title, lines), (*_heading(title), *lines), "tableau")


def hand_picture(title: str, cards: Iterable[CardFace | str]) -> Picture:
    """Cards with their text. Put it in a `Secret` or a private reply if the hand is not for all to see."""
    faces = _shown(cards)
    columns = 3 if not any(card.text or card.photo for card in faces) else min(len(faces), 2)
    lines = [_said(card) for card in faces] or ["No cards"]
    return Picture(_drawing(title, {"": faces}, columns), _alt(title, lines), (*_heading(title), *lines), "hand")


def _shown(cards: Iterable[CardFace | str]) -> list[CardFace]:
    faces = (CardFace(card) if isinstance(card, str) else card for card in cards)
    return [CardFace(caption=f.caption, count=f.count, face_down=True) if f.face_down else f for f in faces]


def _drawing(title: str, rows: Mapping[str, Sequence[CardFace]], columns: int) -> CardsDrawing:
    kept = tuple((heading, tuple(cards[:MOST_DRAWN])) for heading, cards in rows.items())
    return CardsDrawing(title, kept, columns, sum(map(len, rows.values())))


def _heading(title: str) -> list[str]:
    return [bold(title)] if title else []


def _listed(cards: Iterable[CardFace]) -> str:
    return " · ".join(map(_said, cards)) or "no cards"


def _said(card: CardFace) -> str:
    name = "face down" if card.face_down else card.title
    count, caption = "" if card.count is None else f" ×{card.count:,}", f" ({card.caption})" if card.caption else ""
    return f"{name}{count}{caption}" + (f": {' '.join(card.text.split())}" if card.text else "")


def _alt(title: str, lines: Iterable[str]) -> str:
    return " ".join(f"{line.removesuffix('.')}." for line in (title, *lines) if line)


def _lines(cards: Sequence[CardFace], most: int) -> Iterator[tuple[Sequence[CardFace], int]]:
    """A row's cards line by line, each with its columns. A card with very much text has a line to itself."""
    most = min(most, len(cards), 3) if any(card.text or card.photo for card in cards) else most
    columns = next((n for n in range(most, 2, -1) if all(_suits(card, n) for card in cards)), min(most, 2))
    if not cards:
        yield cards, columns
    while cards:
        across = columns if all(_suits(card, columns) for card in cards[:columns]) else 1
        yield cards[:across], across
        cards = cards[across:]


def _suits(card: CardFace, columns: int) -> bool:
    """Whether, with so many side by side, its text is short and no word or figure is broken."""
    room = _card_width(columns) - 2 * PAD
    whole = [*card.title.split(), *_figures(card.caption)]
    is_short = len(wrap(card.text, room, TYPE, 2 * SHORT_TEXT + 1)) <= SHORT_TEXT * (2 if columns == 2 else 1)
    return is_short and all(measure(part, TYPE, bold=True) <= room for part in whole)


def _word(card: CardFace, columns: int, tallest: float) -> _Worded:
    room, caption = _card_width(columns) - 2 * PAD, list[str]()
    for figure in _figures(card.caption):
        if caption and measure(both := f"{caption[-1]} {figure}", TYPE, bold=True) <= room:
            caption[-1] = both
        else:
            caption += wrap(figure, room, TYPE, 3, bold=True)
    title, text = wrap(card.title, room, TYPE, 4, bold=True), wrap(card.text, room, TYPE, LONGEST_TEXT)
    photo = min(card.photo.height_at(room + PAD), tallest) if card.photo else 0
    return _Worded(title, text, caption[: LONGEST_TEXT + SHORT_TEXT - len(text)], photo)


def _figures(caption: str) -> list[str]:
    """A line may break only between these, so that "Cost 3" stays together."""
    return re.split(r"(?<=[,·;]) ", " ".join(caption.split())) if caption else []


def _card_width(columns: int) -> float:
    return (WIDTH - 2 * MARGIN + GAP) / columns - GAP


def _draw_card(canvas: Canvas, card: CardFace, words: _Worded, x: float, width: float, height: float) -> None:
    top, is_empty = canvas.height, card.count == 0
    is_back = card.face_down and not is_empty
    edge = PALE if is_empty else MUTED
    if (card.count or 0) > 1:
        canvas.box(x + 2.5, top + 2.5, width, height, WHITE, edge=edge, radius=6)
    canvas.box(x, top, width, height, None if is_empty else BACK if is_back else WHITE, edge=edge, radius=6)
    if is_back:
        canvas.box(x + 3, top + 3, width - 6, height - 6, None, edge=PALE, thickness=0.6, radius=4)
        canvas.text(x + width / 2, top + (height - 14 * len(words.caption)) / 2, "◆", 16, PALE, align="m")
    elif (words.text or words.photo) and words.title and not is_empty:
        canvas.box(x + 1, top + 1, width - 2, LEADING * TYPE * len(words.title) + PAD * 1.6, BAND, radius=5)
    ink = WHITE if is_back else MUTED if is_empty else INK
    below = canvas.paragraph(x + PAD, top + PAD, words.title, TYPE, ink, bold=True)
    if card.photo and words.photo:
        canvas.photo(x + PAD / 2, below + PAD, width - PAD, words.photo, card.photo)
    canvas.paragraph(x + PAD, below + 1.4 * PAD + words.photo, words.text, TYPE, ink)
    above = top + height - PAD - LEADING * TYPE * len(words.caption)
    canvas.paragraph(x + PAD + is_back, above, words.caption, TYPE, WHITE if is_back else MUTED, bold=True)
    if card.count is not None:
        count = fit(f"×{card.count:,}", width - 8, TYPE, bold=True)
        size = measure(count, TYPE, bold=True) + 8
        canvas.box(x + width + 2 - size, top - 8.5, size, 15, MUTED if is_empty else INK, edge=WHITE, radius=7)
        canvas.text(x + width + 2 - size / 2, top - 1, count, TYPE, WHITE, bold=True, align="m")
