"""Finding the cards in a picture.

No one threshold separates every card from every table. So many are tried, each shape with four straight and visible
sides is a candidate, and the cards are told from the boxes on them and the mats under them by how the shapes nest.
"""

from collections.abc import Iterator, Sequence
from itertools import product

import cv2
import numpy as np

from rollkeep.scanning.shapes import FAINTEST_EDGE, SQUARE, Array, Edges, Outline

WORKING_SIDE = 1_400
SMALLEST_SHARE = 0.0015
"""Of the picture's area, for a card or a box on one."""
LEVELS, LONGEST_SHAPE = 12, 2.3
LEAST_VISIBLE = 0.7
"""The share of each side that must lie on an edge."""
SMALLEST_BESIDE_OTHERS = 0.45
"""A mini card has 0.47 of a poker card's area, and the picture on a card seldom has as much."""


def find_cards(picture: Array) -> list[Outline]:
    """The cards in an RGB picture, row by row."""
    scale = WORKING_SIDE / max(picture.shape[:2])
    if min(picture.shape[:2]) * scale < 32:
        return []
    how = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    small = cv2.GaussianBlur(cv2.resize(picture, None, fx=scale, fy=scale, interpolation=how), (0, 0), 1.0)
    edges = Edges(small)
    shapes = _distinct([each for each in _candidates(small) if _is_square(each)], edges)
    cards = _of_one_size([card for card in _cards_among(shapes, edges) if edges.has_print(card)], shapes)
    cards = [_clearest(card, shapes, edges) for card in cards]
    if len(cards) < 3:
        cards = [part for card in cards for part in _at_its_seams(card, edges)]
    cards = _with_neighbours(cards, edges)
    cards = _or_whole_picture(cards, edges, *small.shape[:2])
    return [card.scaled(1 / scale) for card in _in_rows(cards)]


def _masks(picture: Array) -> Iterator[Array]:
    """The picture in black and white, in many ways."""
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    _, redness, yellowness = cv2.split(cv2.cvtColor(picture, cv2.COLOR_RGB2LAB))
    for channel, count in ((grey, LEVELS), (redness, LEVELS // 2), (yellowness, LEVELS // 2)):
        some = channel[::4, ::4]
        darkest, lightest = np.percentile(some, [1, 99])
        even = np.linspace(darkest, lightest, count + 2)[1:-1]
        for level in np.unique(np.rint([*even, *np.percentile(some, np.linspace(0, 100, count // 2 + 2)[1:-1])])):
            yield cv2.threshold(channel, level, 255, cv2.THRESH_BINARY)[1]
    yield cv2.adaptiveThreshold(grey, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY, 11, 2)  # Thin seams.
    for faintest in (10, 25, 60):
        yield cv2.dilate(cv2.Canny(picture, faintest, 2.5 * faintest), np.ones((3, 3), np.uint8))


def _candidates(picture: Array) -> Iterator[Outline]:
    whole = picture.shape[0] * picture.shape[1]
    for mask in _masks(picture):
        for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
            if len(contour) < 3 * (SMALLEST_SHARE * whole) ** 0.5:
                continue
            hull = cv2.convexHull(contour)
            is_in_range = SMALLEST_SHARE * whole < cv2.contourArea(hull) < 0.98 * whole
            if is_in_range and (outline := _four_sides(hull)):
                yield outline


def _four_sides(hull: Array) -> Outline | None:
    """The four lines around a shape, if it nearly fills them."""
    if len(hull) < 4:
        return None
    outline = Outline(cv2.approxPolyN(hull.astype(np.float32), 4, ensure_convex=True).reshape(-1, 2))
    return outline if 0.95 * outline.area < cv2.contourArea(hull) <= 1.01 * outline.area else None


def _is_square(outline: Outline) -> bool:
    """Whether a rectangle could look like this, even from a low angle."""
    lengths = np.hypot(*outline.sides.T)
    if outline.shape > LONGEST_SHAPE or (lengths < 0.65 * np.roll(lengths, 2)).any():
        return False
    ways = outline.sides / lengths[:, None]
    return bool(np.abs((ways * np.roll(ways, 1, axis=0)).sum(axis=1)).max() < 0.55)


def _distinct(candidates: Sequence[Outline], edges: Edges) -> list[Outline]:
    """The clearest of each set of near twins, the largest first."""
    unlike = {np.rint(each.corners / 3).tobytes(): each for each in candidates}.values()
    kept: list[Outline] = []
    corners = np.empty((0, 4, 2))
    for visible, each in sorted(((edges.visible(each), each) for each in unlike), key=lambda pair: -pair[0]):
        if visible >= LEAST_VISIBLE and (np.abs(corners - each.corners).max(axis=(1, 2)) > 0.02 * max(each.size)).all():
            kept.append(each)
            corners = np.concatenate([corners, each.corners[None]])
    return sorted(kept, key=lambda each: -each.area)


def _outermost(shapes: Sequence[Outline]) -> list[Outline]:
    kept: list[Outline] = []
    for each in shapes:
        if all(each.shared(other) < 0.2 * each.area for other in kept):
            kept.append(each)
    return kept


def _cards_among(shapes: Sequence[Outline], edges: Edges) -> list[Outline]:
    """The outermost shapes, less those that are a mat, a sheet or several cards that touch."""
    shapes = list(shapes)
    while True:
        outer = _outermost(shapes)
        groups = [each for each in outer if _is_a_group(each, shapes, outer) or _is_a_smear(each, shapes, outer, edges)]
        if not groups:
            return outer
        shapes = [each for each in shapes if each not in groups]


def _has_a_box(whole: Outline, shapes: Sequence[Outline]) -> bool:
    """A frame that follows its own rim is none."""
    return any(0.1 < each.area / whole.area < 0.56 and whole.holds(each) for each in shapes)


def _is_a_group(whole: Outline, shapes: Sequence[Outline], outer: Sequence[Outline]) -> bool:
    """Whether it holds several shapes that are alike, and are cards rather than boxes on one."""
    inside = [each for each in shapes if each.area < 0.56 * whole.area and whole.holds(each)]
    peers = sum(_are_alike(each, whole) for each in outer if each is not whole)
    for model in inside[:: max(len(inside) // 12, 1)]:
        alike = _outermost([each for each in inside if _are_alike(each, model)])
        covered = sum(each.area for each in alike) / whole.area
        have_boxes = sum(_has_a_box(each, inside) for each in alike) > len(alike) / 2
        if len(alike) == 2:  # As a card's picture and text box are, which cover a half to three quarters of it.
            its_peers = sum(_are_alike(each, model) for each in outer)
            is_a_pair = have_boxes and peers < 2 and (covered > 0.75 or 0.15 < covered < 0.4)
            if is_a_pair or (covered > 0.7 and its_peers > peers):
                return True
        elif len(alike) > 2:
            is_a_sheet = len(alike) > 3 and covered > 0.3 and 1.2 < model.shape < 1.8
            if is_a_sheet or covered > (0.15 if have_boxes else 0.7):
                return True
    return False


def _is_a_smear(whole: Outline, shapes: Sequence[Outline], outer: Sequence[Outline], edges: Edges) -> bool:
    """Glare or grain can join a card to its neighbour or the table. The card within is more like the others."""
    own = sum(_are_alike(each, whole) for each in outer)
    return any(
        sum(_are_alike(each, part) for each in outer) >= max(own, 2)
        and (part.area < 0.2 * whole.area or edges.clarity(part) > 2 * edges.clarity(whole))
        for part in shapes
        if part.area < 0.75 * whole.area and whole.holds(part) and edges.has_print(part)
    )


def _are_alike(one: Outline, other: Outline, by: float = 1.33) -> bool:
    """In area, within this factor, and in shape."""
    return 1 / by < one.area / other.area < by and 1 / by < (one.shape / other.shape) ** 2 < by


def _of_one_size(cards: Sequence[Outline], shapes: Sequence[Outline]) -> list[Outline]:
    """Without dice, tokens, and the pattern on the cloth. A small or far card is known by the boxes on it."""
    if not cards:
        return []
    areas = np.sort([card.area for card in cards])
    usual = areas[np.searchsorted(np.cumsum(areas), areas.sum() / 2)]
    return [
        card for card in cards if card.area > SMALLEST_BESIDE_OTHERS * usual / (2 if _has_a_box(card, shapes) else 1)
    ]


def _clearest(card: Outline, shapes: Sequence[Outline], edges: Edges) -> Outline:
    """The outermost shape may have taken in a shadow or a strip of table. This is the largest clear one within it."""
    within = [card, *(each for each in shapes if each.area > 0.78 * card.area and card.holds(each))]
    snapped = [edges.snapped(each, 4) for each in within]
    inset = 0.04 * min(card.size) / np.array(card.size)
    snapped.insert(1, edges.snapped(card.part(inset, 1 - 2 * inset), round(0.04 * min(card.size)) + 2))
    if max(map(edges.clarity, snapped)) < 2 * FAINTEST_EDGE:
        snapped.append(edges.snapped(card, _reach(card)))
    clarities = [edges.clarity(each) for each in snapped]
    return next(each for each, its in zip(snapped, clarities, strict=True) if its >= 0.6 * max(clarities))


def _at_its_seams(whole: Outline, edges: Edges) -> list[Outline]:
    """Cards with no border that touch make one shape. Never in two, since many a card has a line across its middle."""
    for rows, columns in sorted(product(range(1, 6), repeat=2), key=lambda grid: -grid[0] * grid[1]):
        size = (1 / columns, 1 / rows)
        cells = [whole.part(np.array(place[::-1]) * size, size) for place in product(range(rows), range(columns))]
        if len(cells) > 2 and 1.15 < cells[len(cells) // 2].shape < 1.75 and min(cells[0].size) > 60:
            cells = [edges.snapped(cell, 4) for cell in cells]
            if np.median([edges.visible(cell) for cell in cells]) >= LEAST_VISIBLE:
                return [cell for cell in cells if edges.has_print(cell)]
    return [whole]


def _with_neighbours(cards: Sequence[Outline], edges: Edges) -> list[Outline]:
    """Cards lie in rows, so one that no threshold has parted from the table is sought beside those that are found."""
    found = sorted(cards, key=edges.clarity, reverse=True)
    for card in found:  # It grows meanwhile.
        for way, apart in product([(1, 0), (-1, 0), (0, 1), (0, -1)], (1.02, 1.09, 1.16)):
            guess = card.part(apart * np.array(way))
            if not (edges.contain(guess) and _are_alike(guess, card, 1.6)):
                continue
            if any(guess.shared(other) > 0.15 * guess.area for other in found):
                continue
            near = edges.snapped(guess, _reach(card))
            fits = _are_alike(near, guess) and all(near.shared(other) < 0.1 * near.area for other in found)
            if fits and edges.visible(near) >= 0.85 and edges.has_print(near):
                found.append(near)
    return found


def _reach(card: Outline) -> int:
    return min(round(0.12 * min(card.size)), 40)


def _or_whole_picture(cards: list[Outline], edges: Edges, height: int, width: int) -> list[Outline]:
    """A picture of one card with no table around it shows only that card's boxes, each nearly as wide as itself."""
    are_boxes = 0 < len(cards) < 4 and all(card.size[0] > max(0.7 * width, card.size[1]) for card in cards)
    whole = Outline(SQUARE * (width, height))
    if are_boxes and 1.36 < height / width < 1.65 and all(abs(card.sides[0, 1]) < 0.01 * width for card in cards):
        return [whole]
    is_poker_sized = 1.385 < height / width < 1.405  # No camera or paper has that shape.
    return [whole] if is_poker_sized and not cards and edges.has_print(whole) else cards


def _in_rows(cards: Sequence[Outline]) -> list[Outline]:
    rows: list[list[Outline]] = []
    for card in sorted(cards, key=lambda each: each.centre[1]):
        if rows and card.centre[1] - rows[-1][-1].centre[1] < 0.35 * card.size[1]:
            rows[-1].append(card)
        else:
            rows.append([card])
    return [card for row in rows for card in sorted(row, key=lambda each: each.centre[0])]
