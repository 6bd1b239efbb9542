"""Made-up cards, and photos of them with perspective, glare and noise. The same seed draws the same picture."""

import io
import random
import textwrap
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

import rollkeep.pictures

WIDTH, HEIGHT = 500, 700
FIRST = ["Amber", "Bitter", "Cave", "Dusk", "Ember", "Frost", "Gilded", "Hollow", "Iron", "Jade", "Marsh", "Quiet"]
SECOND = ["Rat", "Warden", "Lantern", "Oath", "Viper", "Pilgrim", "Banner", "Harpy", "Relic", "Juggler", "Tide"]
TEXTS = [
    "Deal {} damage to the nearest foe.",
    "Draw a card, then discard a card.",
    "Heal {} wounds. If you are in a town, rest until the next round begins.",
    "Bites the slowest hero.",
    "Gain {} gold for each relic that you hold at the end of your turn.",
]
STYLES = ("black border", "white border", "full art", "name in the middle", "words only")
TABLES = {"wood": (170, 125, 75), "white": (228, 226, 222), "dark": (38, 38, 42), "cloth": (60, 120, 110)}


@dataclass(frozen=True)
class Face:
    name: str
    text: str = ""
    style: str = STYLES[0]
    cost: int | None = None
    art: str = ""
    """Cards with the same word here have the same picture."""


def faces(count, seed=0, style=STYLES[0]):
    chance = random.Random(seed)
    names = chance.sample([f"{first} {second}" for first in FIRST for second in SECOND], count)
    return [Face(n, chance.choice(TEXTS).format(chance.randint(2, 12)), style, chance.randint(1, 12)) for n in names]


@cache
def font(size, bold=False):
    name = f"DejaVuSansCondensed{'-Bold' * bold}.ttf"
    return ImageFont.truetype(Path(rollkeep.pictures.__file__).with_name("fonts") / name, size)


@cache
def card(face):
    chance = random.Random(face.art or face.name)
    tint = tuple(chance.randint(150, 225) for _ in range(3))
    border = {"black border": "#141414", "words only": "#f6f3ea"}.get(face.style, "#f4f2ec")
    image = Image.new("RGB", (WIDTH, HEIGHT), border)
    pen, is_full = ImageDraw.Draw(image), face.style == "full art"
    if is_full:
        image.paste(_art(chance, WIDTH, HEIGHT))
    elif face.style != "words only":
        pen.rectangle((22, 22, WIDTH - 22, HEIGHT - 22), tint)
        top = 40 if face.style == "name in the middle" else 100
        image.paste(_art(chance, WIDTH - 84, 290), (42, top))
        pen.rectangle((42, 425, WIDTH - 42, HEIGHT - 50), "#f1ead8", "#333", 2)
    ink = {"fill": "white", "stroke_width": 3, "stroke_fill": "black"} if is_full else {"fill": "#181818"}
    pen.text(
        (44, 378 if face.style == "name in the middle" else 62), face.name, font=font(38, True), anchor="lm", **ink
    )
    pen.multiline_text((58, 445), textwrap.fill(face.text, 28), font=font(27), spacing=8, **ink)
    if face.cost is not None:
        pen.text((WIDTH - 58, HEIGHT - 76), f"Cost {face.cost}", font=font(26, True), anchor="rm", **ink)
    return image


def _art(chance, width, height):
    def colour():
        return tuple(chance.randint(20, 220) for _ in range(3))

    image = Image.new("RGB", (width, height), colour())
    pen = ImageDraw.Draw(image)
    for _ in range(14):
        x, y, size = chance.randrange(width), chance.randrange(height), chance.randint(20, 110)
        pen.ellipse((x - size, y - size * 0.7, x + size, y + size * 0.7), colour())
        pen.polygon([(x + chance.randint(-90, 90), y + chance.randint(-90, 90)) for _ in range(3)], colour())
    return image


def photo(laid, *, seed=0, columns=3, table="wood", side=2400, tilt=20, gap=70, turns=(), blur=0.8, glare=70):
    """An RGB array, and each card's corners in it. `tilt` is in degrees, and `turns` are each card's quarters."""
    chance = np.random.default_rng(seed)
    rows, across = -(-len(laid) // columns), (HEIGHT if any(turn % 2 for turn in turns) else WIDTH) + gap
    wide, high = columns * across + 300, rows * (HEIGHT + gap) + 300
    scale = side / max(wide, high)
    width, height = round(wide * scale), round(high * scale)
    camera = _camera((wide, high), (width, height), (-np.radians(tilt), *chance.uniform(-0.08, 0.08, 2)))
    picture, corners = _table(table, width, height, chance), []
    mask = Image.new("L", (WIDTH, HEIGHT))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, WIDTH - 1, HEIGHT - 1), 24, 255)
    for index, face in enumerate(laid):
        angle = chance.uniform(-1, 1) * min(gap / 18, 4) + 90 * (turns[index] if turns else 0)
        place = np.vstack([cv2.getRotationMatrix2D((WIDTH / 2, HEIGHT / 2), angle, 1), [0, 0, 1]])
        place[0, 2] += 150 + (index % columns + 0.5) * across - WIDTH / 2
        place[1, 2] += 150 + (index // columns + 0.5) * (HEIGHT + gap) - HEIGHT / 2
        corners.append(_lay(picture, np.asarray(card(face)), np.asarray(mask), camera @ place))
    y, x = np.mgrid[0:1:48j, 0:1:48j].astype(np.float32)
    at = chance.uniform(0.25, 0.75, 2)
    shine = glare * np.exp(-((x - at[0]) ** 2 + (y - at[1]) ** 2) / 0.02)
    shade, shine = (
        cv2.resize(np.dstack([each] * 3).astype(np.uint8), (width, height)) for each in (255 - 60 * x * y, shine)
    )
    picture = cv2.add(cv2.multiply(picture, shade, scale=1 / 255), shine)
    noise = np.tile(chance.normal(0, 5, (251, 251, 3)).astype(np.int16), (height // 251 + 1, width // 251 + 1, 1))
    return cv2.add(cv2.GaussianBlur(picture, (0, 0), blur), noise[:height, :width], dtype=cv2.CV_8U), corners


def _camera(table, picture, angles):
    """Through a pinhole, from as near as shows the whole table."""
    corners = np.float32([[0, 0], [1, 0], [1, 1], [0, 1]]) * np.float32(table)
    points = np.c_[corners - np.divide(table, 2), np.zeros(4)] @ cv2.Rodrigues(np.array(angles))[0].T
    for distance in max(table) * np.arange(0.7, 3, 0.02):
        seen = 0.8 * max(picture) * points[:, :2] / (points[:, 2:] + distance)
        if (np.abs(seen) < 0.52 * np.array(picture)).all():
            break
    return cv2.getPerspectiveTransform(corners, np.float32(seen + np.divide(picture, 2)))


def _lay(picture, face, mask, onto):
    corners = cv2.perspectiveTransform(np.float32([[[0, 0], [WIDTH, 0], [WIDTH, HEIGHT], [0, HEIGHT]]]), onto)[0]
    x, y, width, height = cv2.boundingRect(corners)
    under = picture[y : y + height + 8, x : x + width + 8]
    onto, size = np.array([[1, 0, -x], [0, 1, -y], [0, 0, 1]]) @ onto, under.shape[1::-1]
    cover = cv2.warpPerspective(mask, onto, size).astype(np.float32) / 255
    shadow = cv2.blur(np.roll(cover, (2, 2), (0, 1)), (5, 5))
    shaded = (under * (1 - 0.3 * shadow[..., None])).astype(np.uint8)
    under[:] = cv2.blendLinear(
        cv2.warpPerspective(face, onto, size, borderMode=cv2.BORDER_REPLICATE), shaded, cover, 1 - cover
    )
    return corners


def _table(kind, width, height, chance):
    grain = chance.normal(0, 11 if kind == "wood" else 2, (160, 6, 1))
    table = cv2.resize((TABLES[kind] + grain).clip(0, 255).astype(np.uint8), (width, height))
    for _ in range(40 if kind == "cloth" else 0):
        box = (chance.uniform(0, width), chance.uniform(0, height)), (width / 14, width / 10), chance.uniform(0, 180)
        cv2.fillConvexPoly(table, cv2.boxPoints(box).astype(int), chance.integers(90, 230, 3).tolist())
    return table


def sheet(laid, columns=3, gap=0, margin=90):
    """A print-and-play page of three rows, with hairlines to cut along."""
    across, down = WIDTH + gap, HEIGHT + gap
    page = Image.new("RGB", (columns * across - gap + 2 * margin, 3 * down - gap + 2 * margin), "white")
    for index, face in enumerate(laid):
        x, y = margin + index % columns * across, margin + index // columns * down
        page.paste(card(face), (x, y))
        ImageDraw.Draw(page).rectangle((x, y, x + WIDTH - 1, y + HEIGHT - 1), outline="#555")
    return page


def saved(picture, kind="JPEG", **options):
    image = picture if isinstance(picture, Image.Image) else Image.fromarray(picture)
    image.save(file := io.BytesIO(), kind, **({"quality": 85} if kind == "JPEG" else {}), **options)
    return file.getvalue()


def matched(found, corners):
    """How many of the true outlines were found, and how many of the found ones are no card.

    A find counts if it shares 70% of the area that the two cover together, which the frame within a border does.
    """

    def overlap(one, other):
        shared = cv2.intersectConvexConvex(np.float32(one), np.float32(other))[0]
        return shared / (cv2.contourArea(np.float32(one)) + cv2.contourArea(np.float32(other)) - shared)

    right = sum(any(overlap(each, true) >= 0.7 for each in found) for true in corners)
    return right, len(found) - right
