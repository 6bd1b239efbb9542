"""Cutting a regular sheet by its rows and columns, which needs nothing but Pillow."""

from collections.abc import Iterator
from itertools import product

from PIL import Image, ImageChops, ImageFilter

MARGIN_CONTRAST, PRINT_CONTRAST, COPY_CONTRAST = 32, 40, 20
"""In levels of grey: what differs from the margin, from a blank cell, and from a copy."""
CROP_MARK = 0.2
"""A line of the margin with no more than this share of the fullest line's ink holds only crop marks or a footer."""


def cut_grid(page: Image.Image, rows: int, columns: int) -> Iterator[Image.Image]:
    """Its cells within any plain margin, row by row, less the blank ones."""
    left, top, right, bottom = _printed_part(page)
    width, height = (right - left) / columns, (bottom - top) / rows
    for row, column in product(range(rows), range(columns)):
        x, y = left + column * width, top + row * height
        if min(width, height) >= 16 and _has_print(cell := page.crop((x, y, x + width, y + height))):
            yield cell


def likeness(card: Image.Image) -> Image.Image:
    return card.resize((150, 210), Image.Resampling.BOX).filter(ImageFilter.BoxBlur(1)).crop((6, 6, 144, 204))


def are_identical(one: Image.Image, other: Image.Image) -> bool:
    """Of two `likeness`es. One figure that differs is enough to keep them apart."""
    return not any(ImageChops.difference(one, other).convert("L").histogram()[COPY_CONTRAST:])


def _printed_part(page: Image.Image) -> tuple[int, int, int, int]:
    grey, (width, height) = page.convert("L"), page.size
    rim = [(0, 0, width, 1), (0, height - 1, width, height), (0, 0, 1, height), (width - 1, 0, width, height)]
    levels = sorted(b"".join(grey.crop(side).tobytes() for side in rim))
    paper = levels[len(levels) // 2]
    ink = grey.point(lambda level: 255 * (abs(level - paper) > MARGIN_CONTRAST))
    is_bordered = paper < 128  # A dark rim is the cards' own borders.
    if (
        is_bordered
        or not ink.getbbox()
        or sum(abs(each - paper) > MARGIN_CONTRAST for each in levels) > len(levels) / 10
    ):
        return 0, 0, width, height
    (left, right), (top, bottom) = (
        _span(ink.resize(size, Image.Resampling.BOX).tobytes()) for size in ((width, 1), (1, height))
    )
    return left, top, right, bottom


def _span(ink: bytes) -> tuple[int, int]:
    least = CROP_MARK * max(ink)
    inked = [place for place, amount in enumerate(ink) if amount >= least]
    return inked[0], inked[-1] + 1


def _has_print(cell: Image.Image) -> bool:
    levels = cell.convert("L").resize((100, 100), Image.Resampling.BOX).crop((8, 8, 92, 92)).tobytes()
    return max(levels) - min(levels) > PRINT_CONTRAST
