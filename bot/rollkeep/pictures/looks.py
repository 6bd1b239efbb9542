"""How terrain and tokens look. Each differs by its sign, shape or letters as well as its colour."""

import re
from collections.abc import Collection, Iterable
from colorsys import hls_to_rgb
from itertools import chain, product
from math import cos, pi, sin
from os.path import commonprefix
from string import ascii_lowercase
from typing import NamedTuple
from zlib import crc32

from rollkeep.pictures.canvas import INK, MUTED, WHITE, Point


class Ground(NamedTuple):
    fill: str
    sign: str
    ink: str = INK


PLAIN, FOG = Ground(WHITE, "", MUTED), Ground("#454c5a", "?", "#dfe3ea")
_GROUNDS = {
    "waste|barren|bare": Ground("#e3dcd3", "~"),
    "impassable|chasm": Ground("#c9a9a9", "×"),
    "city|town|capital": Ground("#f5c9e0", "#"),
    "oasis|spring|cleared": Ground("#a8e6cf", "o"),
    "crystal|magic|gallery": Ground("#c3c8f7", "+"),
    "water|sea|river|lake|ocean": Ground("#b5d9f5", "≈"),
    "forest|wood|tree|jungle": Ground("#b4dba6", "♣"),
    "mountain|hill|rock|highland": Ground("#d8c6ae", "▲"),
    "wall|pillar|building|obstacle": Ground("#a9adb5", "■"),
    "sand|desert|badland": Ground("#f6e7a8", "…"),
    "lava|fire|trap|boss|lair": Ground("#f7b9a5", "!"),
    "swamp|marsh|mud|silt": Ground("#cdd3a0", "‡"),
    "road|path|bridge|door|hall": Ground("#fbdcb4", "="),
    "ice|snow": Ground("#d9f4f2", "◆"),
    "ruin|cave|pit": Ground("#dccbf0", "●"),
    "camp|caravan|market": Ground("#ffc46b", "$"),
    "pyramid|temple|tomb": Ground("#b79ad6", "Δ"),
    "remnant|poison|blight": Ground("#d3f56e", "*"),
    "place|site|landmark": Ground("#8fd3d6", "§"),
}
"""The looks, by how the words that suit them begin."""


class Side(NamedTuple):
    colour: str
    edge: tuple[Point, ...]
    """A token's right edge, downwards, in half heights from where a plain box would end. The left is its mirror."""


_ROUND = tuple((sin(pi * n / 12) - 1, -cos(pi * n / 12)) for n in range(13))
_FRIENDS, _FOES = Side("#1f55c4", _ROUND), Side("#b3261e", ((0, -1), (0, 1)))
_OTHERS = (
    Side("#1c6e3d", ((-0.6, -1), (0.2, 0), (-0.6, 1))),
    Side("#7239a8", ((-0.3, -1), (0.15, 1))),
    Side("#8a4b00", ((0.15, -1), (-0.3, 1))),
    Side("#20242c", ((0.15, -1), (-0.12, 0), (0.15, 1))),
)
_FRIENDLY, _HOSTILE = re.compile("$|yours|hero|party|friend"), re.compile("foe|enem|rival|villain|monster")
_CELL = re.compile(r".[0-9]+$")
_COPY = re.compile(r" \([a-z]{1,2}\)$")


def grounds(kinds: Iterable[str]) -> dict[str, Ground]:
    """A kind's colour follows from its name alone, so it is the same on every map and at every turn."""
    chosen: dict[str, Ground] = {}
    for kind, letters in initials(sorted(set(kinds))).items():
        suited = (look for word in kind.split() for starts, look in _GROUNDS.items() if re.match(starts, word))
        look = next(suited, None) or Ground(_tint(kind), letters)
        chosen[kind] = look._replace(sign=letters) if look in chosen.values() else look
    return chosen


def sides(names: Iterable[str]) -> dict[str, Side]:
    """Friends are blue and foes are red. Any other side has a look that follows from its name, unless that is taken."""
    chosen: dict[str, Side] = {}
    for name in sorted(dict.fromkeys(names), key=lambda name: not (_FRIENDLY.match(name) or _HOSTILE.match(name))):
        own, start = [_FRIENDS] if _FRIENDLY.match(name) else [_FOES] * bool(_HOSTILE.match(name)), crc32(name.encode())
        liked = (*own, *(_OTHERS[(start + n) % len(_OTHERS)] for n in range(len(_OTHERS))), _FOES, _FRIENDS)
        chosen[name] = next((side for side in liked if side not in chosen.values()), _FRIENDS)
    return chosen


def without_copy(name: str) -> str:
    """Guards (a) and Guards (b) are one kind of piece in two places, and are drawn alike."""
    return _COPY.sub("", name)


def initials(names: Iterable[str]) -> dict[str, str]:
    """Letters that tell each name from the others, and never read as a cell: Ke for Kel, and Or2 for Orc 2."""
    words = {name: re.findall(r"[0-9]+|[^\W0-9_]+", name) or ["#"] for name in names}
    stems = {name: " ".join(each[:-1] or each) for name, each in words.items()}
    kinds = {name: (each[0][0].lower(), len(each) > 1, each[-1].isdecimal()) for name, each in words.items()}
    chosen: dict[str, str] = {}
    for name, (*before, last) in words.items():
        alike = {stems[other] for other in words if kinds[other] == kinds[name]} - {stems[name]}
        telling = _telling(stems[name], alike)
        if not before:
            liked = [telling]
        elif last.isdecimal():
            liked = [f"{telling.ljust(2, '#')}{last[-2:]}"]
        else:
            liked = [(telling if alike else telling[0]) + last[:size].title() for size in (1, 2)]
        spare = (telling[0] + "".join(more) for size in (1, 2) for more in product(ascii_lowercase, repeat=size))
        taken = set(chosen.values())
        chosen[name] = next(each for each in chain(liked, spare) if each not in taken and not _CELL.match(each))
    return chosen


def _telling(stem: str, alike: Collection[str]) -> str:
    """Its first letter, and the first at which it parts from the likest of the others."""
    shared = max((len(commonprefix([stem.lower(), other.lower()])) for other in alike), default=1)  # noqa: RUF071
    return stem[0].upper() + (stem[shared:].strip() or stem[1:].strip())[:1]


def _tint(kind: str) -> str:
    channels = hls_to_rgb(crc32(kind.encode()) % 24 / 24, 0.83, 0.6)
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in channels)
