"""Turning a card upright and reading it, with the models that come in RapidOCR's own package."""

import os
from functools import cache
from importlib.resources import files
from typing import Any

import cv2
import numpy as np
from PIL import Image

from rollkeep.scanning.shapes import SQUARE, Array, Outline
from rollkeep.scanning.words import Line

FINDING_SIDE, MOST_LINES, LINES_TRIED = 640, 24, 3
CLEAR = 0.93
"""A line that is read with this confidence is the right way up."""
_MODELS = {
    "Det": "PP-OCRv6_det_small.onnx",
    "Cls": "ch_ppocr_mobile_v2.0_cls_mobile.onnx",
    "Rec": "PP-OCRv6_rec_small.onnx",
}


def read_card(card: Image.Image) -> tuple[Image.Image, list[Line]]:
    """The card the right way up, and its lines. One with no words stays as it lay."""
    picture = np.ascontiguousarray(np.asarray(card)[..., ::-1])
    boxes, turns = _find_lines(picture), 0
    if sum(width - height for width, height in (box.size for box in boxes)) < 0:
        turns, (picture, boxes) = 1, _turned(picture, boxes, 1)
    boxes = sorted(boxes, key=lambda box: -box.size[0])[:MOST_LINES]
    lines = [_read(picture, box) for box in boxes[:LINES_TRIED]]
    if lines and _weight(lines) < CLEAR * sum(len(line.text) + 1e-6 for line in lines):
        other, its_boxes = _turned(picture, boxes, 2)
        if _weight(flipped := [_read(other, box) for box in its_boxes[:LINES_TRIED]]) > 1.1 * _weight(lines):
            turns, picture, boxes, lines = turns + 2, other, its_boxes, flipped
    lines += [_read(picture, box) for box in boxes[LINES_TRIED:]]
    if not any(line.is_sure for line in lines):
        return card, []
    return card.rotate(90 * turns, expand=True), [line for line in lines if line.text]


@cache
def _engine() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # It is read when onnxruntime loads.
    from rapidocr import RapidOCR

    # Given a path, it never tries a download.
    models = {f"{part}.model_path": str(files("rapidocr") / "models" / name) for part, name in _MODELS.items()}
    threads = {f"EngineConfig.onnxruntime.{each}_op_num_threads": 1 for each in ("intra", "inter")}
    return RapidOCR(params={**models, **threads, "Global.log_level": "critical", "Det.limit_side_len": 32})


def _find_lines(picture: Array) -> list[Outline]:
    scale = FINDING_SIDE / max(picture.shape[:2])
    small = cv2.resize(
        picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    )
    boxes = _engine()(small, use_det=True, use_cls=False, use_rec=False).boxes
    return [] if boxes is None else [Outline(box / scale) for box in boxes]


def _turned(picture: Array, boxes: list[Outline], turns: int) -> tuple[Array, list[Outline]]:
    """By quarters, against the clock."""
    for _ in range(turns):
        boxes = [Outline(box.corners[:, ::-1] * (1, -1) + (0, picture.shape[1])) for box in boxes]
        picture = np.rot90(picture)
    return np.ascontiguousarray(picture), boxes


def _read(picture: Array, box: Outline) -> Line:
    width, height = (max(round(side), 4) for side in box.size)
    onto = cv2.getPerspectiveTransform(box.corners, (SQUARE * (width, height)).astype(np.float32))
    strip = cv2.warpPerspective(picture, onto, (width, height), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    read = _engine()(strip, use_det=False, use_cls=False, use_rec=True)
    text, confidence = (read.txts[0].strip(), float(read.scores[0])) if read.txts else ("", 0)
    (left, _), (_, middle) = box.corners.min(axis=0), box.centre
    whole = picture.shape[0]
    return Line(text, confidence, float(left / whole), float(middle / whole), width / whole, height / whole)


def _weight(lines: list[Line]) -> float:
    """About how many characters are right."""
    return sum(len(line.text) * line.confidence**3 for line in lines)
