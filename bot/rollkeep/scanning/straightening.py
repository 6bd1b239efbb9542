"""Cutting the cards out of a photo, each as if it were seen from straight above."""

from collections.abc import Iterator

import cv2
import numpy as np
from PIL import Image

from rollkeep.scanning.outlines import find_cards
from rollkeep.scanning.shapes import SQUARE, Array, Outline

SPARE = 0.012
"""Taken in around each outline, which may be the frame inside a border."""
BLURRED = 0.72


def cut_cards(page: Image.Image) -> Iterator[Image.Image]:
    """Each at about the size that it has in the photo."""
    picture = np.asarray(page)
    outlines = find_cards(picture)
    shapes = np.array([_true_shape(outline, page.size) for outline in outlines])
    for outline, own in zip(outlines, shapes, strict=True):
        shape = np.median(shapes[np.abs(np.log(shapes / own)) < 0.2])  # One card's corners are too rough a measure.
        width, height = round((outline.area * shape) ** 0.5), round((outline.area / shape) ** 0.5)
        frame = SQUARE * (1 - 2 * SPARE) + SPARE
        onto = cv2.getPerspectiveTransform(outline.corners, (frame * (width, height)).astype(np.float32))
        yield Image.fromarray(
            cv2.warpPerspective(picture, onto, (width, height), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
        )


def is_blurred(card: Image.Image) -> bool:
    """It is if its steepest edges lose little when it is blurred once more.

    That depends neither on its contrast nor on how much is printed on it.
    """
    scale = 600 / max(card.size)
    grey = np.asarray(card.convert("L").resize([max(round(side * scale), 1) for side in card.size]), np.float32)
    sharp, soft = (cv2.GaussianBlur(grey, (0, 0), sigma) for sigma in (0.6, 2.5))
    return any(_steepest(soft, *way) > BLURRED * _steepest(sharp, *way) for way in ((1, 0), (0, 1)))


def _steepest(grey: Array, across: int, down: int) -> float:
    return float(np.percentile(np.abs(cv2.Sobel(grey, cv2.CV_32F, across, down)), 99.5))


def _true_shape(outline: Outline, photo: tuple[int, int]) -> float:
    """Its width over its height as it would be from straight above, given a lens like a phone's."""
    seen = ((outline.corners - np.array(photo) / 2) / (0.8 * max(photo))).astype(np.float32)
    across, down, _ = np.linalg.norm(cv2.getPerspectiveTransform(SQUARE, seen), axis=0)
    width, height = outline.size
    return float(np.clip(across / down, width / height / 1.6, width / height * 1.6))
