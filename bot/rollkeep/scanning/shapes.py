"""Four-sided shapes in a picture, and how well its edges bear them out."""

from functools import cached_property
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

FAINTEST_EDGE = 6.0
"""In Sobel's units: a step of about three levels of grey."""
SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
_ALONG = np.linspace(0.08, 0.92, 32)
"""Where a side is looked at. Corners may be round."""


class Outline:
    """Four corners, clockwise from the top left."""

    def __init__(self, corners: Array) -> None:
        around = corners - corners.mean(axis=0)
        corners = corners[np.argsort(np.arctan2(around[:, 1], around[:, 0]))]
        sides = np.roll(corners, -1, axis=0) - corners
        top = int(np.argmax(sides[:, 0] / np.maximum(np.hypot(*sides.T), 1e-6)))
        self.corners: Array = np.roll(corners, -top, axis=0).astype(np.float32)
        self.centre: Array = self.corners.mean(axis=0)
        self.area = float(cv2.contourArea(self.corners))

    @cached_property
    def sides(self) -> Array:
        return np.roll(self.corners, -1, axis=0) - self.corners

    @cached_property
    def outwards(self) -> Array:
        along: Array = self.sides / np.hypot(*self.sides.T)[:, None]
        return np.stack([along[:, 1], -along[:, 0]], axis=1)

    @cached_property
    def size(self) -> tuple[float, float]:
        top, right, bottom, left = np.hypot(*self.sides.T)
        return float(top + bottom) / 2, float(left + right) / 2

    @property
    def shape(self) -> float:
        """Its length over its breadth."""
        return max(self.size) / max(min(self.size), 1)

    def shared(self, other: "Outline") -> float:
        """The area that both cover."""
        if abs(self.centre[0] - other.centre[0]) > max(self.size) + max(other.size):
            return 0
        return float(cv2.intersectConvexConvex(self.corners, other.corners)[0])

    def holds(self, other: "Outline") -> bool:
        return other.area < self.area and self.shared(other) > 0.9 * other.area

    def part(self, place: Array, size: Array | tuple[float, float] = (1, 1)) -> "Outline":
        """Another on the same table, measured in this one's widths and heights from its top left."""
        onto = cv2.getPerspectiveTransform(SQUARE, self.corners)
        return Outline(cv2.perspectiveTransform((SQUARE * size + place)[None], onto)[0])

    def scaled(self, factor: float) -> "Outline":
        return Outline(self.corners * factor)


class Edges:
    """Where a picture's colours change, and in which direction."""

    def __init__(self, picture: Array) -> None:
        self._across = cv2.Sobel(picture, cv2.CV_16S, 1, 0)
        self._down = cv2.Sobel(picture, cv2.CV_16S, 0, 1)
        self._grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)

    def visible(self, outline: Outline) -> float:
        """How much of its worst side lies on an edge that runs the same way. One side may be the picture's rim."""
        slopes, is_rim = self._slopes(outline, 2)
        if (is_rim.mean(axis=1) > 0.5).sum() > 1:
            return 0
        return float((((slopes > FAINTEST_EDGE).sum(axis=2) > 1) | is_rim).mean(axis=1).min())

    def clarity(self, outline: Outline) -> float:
        """How steep its edge is where it is nearly at its faintest. A shadow's is gentle, and a grain's is patchy."""
        slopes, is_rim = self._slopes(outline, 2)
        return float(np.percentile(np.where(is_rim, 2 * FAINTEST_EDGE, slopes.max(axis=2)), 8, axis=1).min())

    def snapped(self, outline: Outline, reach: int) -> Outline:
        """With each side moved onto the best straight edge within this many pixels."""
        slopes = np.sqrt(self._slopes(outline, reach)[0])
        first, last = (each.ravel() for each in np.mgrid[-reach : reach + 1, -reach : reach + 1])
        offsets = np.rint(first[:, None] + (last - first)[:, None] * _ALONG).astype(int) + reach
        fits = slopes[:, np.arange(len(_ALONG)), offsets].mean(axis=2) - 1e-3 * (np.abs(first) + np.abs(last))
        best = fits.argmax(axis=1)
        starts = outline.corners + outline.outwards * first[best, None]
        ends = outline.corners + outline.sides + outline.outwards * last[best, None]
        lines = np.cross(np.c_[starts, np.ones(4)], np.c_[ends, np.ones(4)])
        corners = np.cross(np.roll(lines, 1, axis=0), lines)
        return Outline(corners[:, :2] / corners[:, 2:])

    def has_print(self, outline: Outline) -> bool:
        """A bare patch of table between cards has four sides too. Its grain runs one way, and print runs both."""
        inner = outline.centre + 0.88 * (outline.corners - outline.centre)
        face = cv2.warpPerspective(self._grey, cv2.getPerspectiveTransform(inner, 160 * SQUARE), (160, 160))
        return all((np.abs(cv2.Sobel(face, cv2.CV_16S, *way)) > 60).mean() > 0.003 for way in ((1, 0), (0, 1)))

    def contain(self, outline: Outline) -> bool:
        return bool((outline.corners >= 0).all() and (outline.corners < self._grey.shape[::-1]).all())

    def _slopes(self, outline: Outline, reach: int) -> tuple[Array, Array]:
        """By side, place and distance, the slope across it in the colour that has most. And which places are rim."""
        out = outline.outwards
        points = outline.corners[:, None] + outline.sides[:, None] * _ALONG[None, :, None]
        near = np.rint(points[:, :, None] + out[:, None, None] * np.arange(-reach, reach + 1)[:, None]).astype(int)
        height, width = self._grey.shape
        x, y = near[..., 0].clip(0, width - 1), near[..., 1].clip(0, height - 1)
        across, down, (right, below) = self._across[y, x], self._down[y, x], out.T[..., None, None, None]
        over, along = np.abs(across * right + down * below), np.abs(down * right - across * below)
        from_rim = np.minimum(np.minimum(x, width - 1 - x), np.minimum(y, height - 1 - y))
        return np.where(over > 3 * along, over, 0).max(axis=3), from_rim.min(axis=2) < 2
