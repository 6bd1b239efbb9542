"""Whether two cards in photos are copies. A card that is folded by mistake is lost, so any doubt keeps them apart."""

from difflib import SequenceMatcher

import cv2
import numpy as np
from PIL import Image

from rollkeep.model.names import fold
from rollkeep.scanning.shapes import Array
from rollkeep.scanning.words import Words

SIZE = (120, 168)
WITH_ONE_NAME, BY_PICTURE = 0.3, 0.6


def likeness(card: Image.Image) -> Array:
    """Its detail, without the light that fell on it."""
    grey = np.asarray(card.convert("L").resize(SIZE, Image.Resampling.BOX), np.float32)
    detail: Array = cv2.GaussianBlur(grey, (0, 0), 1) - cv2.GaussianBlur(grey, (0, 0), 6)
    return detail


def are_copies(one: tuple[Array, Words], other: tuple[Array, Words]) -> bool:
    (picture, words), (its_picture, its_words) = one, other
    if words.numbers - its_words.numbers and its_words.numbers - words.numbers:
        return False
    if words.name and fold(words.name) == fold(its_words.name):
        return _match(picture, its_picture) > WITH_ONE_NAME
    if (
        (words.is_clear and its_words.is_clear)
        or _differ(words.name, its_words.name)
        or _differ(words.text, its_words.text)
    ):
        return False
    return _match(picture, its_picture) > BY_PICTURE


def _differ(one: str, other: str) -> bool:
    return bool(one and other) and SequenceMatcher(None, one, other, autojunk=False).quick_ratio() < 0.7


def _match(one: Array, other: Array) -> float:
    """How well the part that fits worst is found in the other. Each may move a little, as no cut is exact."""
    worst, reach = 1.0, 7
    for top in range(reach, SIZE[1] - 28, 21):
        for left in range(reach, SIZE[0] - 32, 26):
            for mine, theirs in ((one, other), (other, one)):
                part = mine[top : top + 21, left : left + 26]
                if part.std() > 4:
                    around = theirs[top - reach : top + 21 + reach, left - reach : left + 26 + reach]
                    worst = min(worst, float(cv2.matchTemplate(around, part, cv2.TM_CCOEFF_NORMED).max()))
        if worst < 0.2:
            break
    return worst
