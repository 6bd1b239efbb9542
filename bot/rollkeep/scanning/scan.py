"""One scan, from its files to the different cards that they show."""

import io
import os
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from rollkeep.model.text import counted
from rollkeep.model.values import File
from rollkeep.pictures.photos import encoded
from rollkeep.scanning import extra
from rollkeep.scanning.pages import MAX_PAGES, count_pages, pages_of
from rollkeep.scanning.words import Words, words_of
from rollkeep_tables.errors import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_CARDS, READING_SECONDS = 200, 200
READ_SIDE, KEPT_SIDE, SMALL_SIDE = 1_024, 800, 350
"""A card's longer side in pixels: as it is read, as it is stored, and below which its text is seldom legible."""
Grid = tuple[int, int]


@dataclass
class ScannedCard:
    photo: bytes
    words: Words
    file: int
    """The place of the first file that shows it."""
    copies: int = 1


@dataclass
class Scan:
    cards: list[ScannedCard] = field(default_factory=list)
    advice: list[str] = field(default_factory=list)


class _Cut(NamedTuple):
    file: int
    jpeg: bytes
    """Packed, since a box of cards in pixels would take more memory than the models."""


def scan(files: Sequence[File], grid: Grid | None) -> Scan:
    """A file that cannot be opened is passed over, with the reason. Without the extra it needs a `grid`."""
    stop_at, result, usable = time.monotonic() + READING_SECONDS, Scan(), {}
    for place, file in enumerate(files):
        try:
            usable[place] = count_pages(file)
        except Refusal as fault:
            result.advice.append(str(fault))
    if (pages := sum(usable.values())) > MAX_PAGES:
        raise Refusal(f"One scan takes up to {MAX_PAGES} photos and pages, and that has {pages:,}. Send it in parts.")
    if usable and extra.is_installed():
        _use_one_thread()
    cuts: list[_Cut] = []
    for place in usable:
        try:
            for jpeg in _cut_file(files[place], grid, MAX_CARDS - len(cuts), result.advice):
                cuts.append(_Cut(place, jpeg))  # Those before a damaged page are kept.
        except Refusal as fault:
            result.advice.append(str(fault))
    _read_and_fold(cuts, result, stop_at)
    return result


def turned(photo: bytes) -> bytes:
    """By a quarter, with the clock."""
    return encoded(_opened(photo).rotate(-90, expand=True), quality=88)


def _use_one_thread() -> None:
    """The other cores are for play."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    import cv2

    cv2.setNumThreads(1)


def _cut_file(file: File, grid: Grid | None, room: int, advice: list[str]) -> Iterator[bytes]:
    faults, count = Counter[str](), 0
    for number, page in enumerate(pages_of(file), 1):
        for card in _cards_on(page, grid):
            if count == room:
                where = f"{file.name}, from page {number} on," if number > 1 else file.name
                raise Refusal(f"One scan takes up to {MAX_CARDS} cards, so not all of {where} is here. Send it again.")
            count += 1
            faults[_fault_of(card)] += 1
            card.thumbnail((READ_SIDE, READ_SIDE))
            yield encoded(card, quality=95)
    if not count:
        advice.append(
            f"I found no cards in {file.name}. Lay them a finger apart on a plain surface of another colour, and "
            "take a sharp photo from above. For a sheet or a single card with no margin, add rows: and columns:."
        )
    if faults["small"]:
        advice.append(
            f"{file.name} is too small to read {_some(faults['small'], count)} well. "
            "Take it closer with about nine cards, and send it at full size."
        )
    if faults["blurred"]:
        advice.append(
            f"{file.name} is too blurred to read {_some(faults['blurred'], count)} well. "
            "Take it again in more light: hold the phone level and still, and tap a card to focus."
        )


def _some(some: int, count: int) -> str:
    return "its card" if count == 1 else "its cards" if some == count else f"{some} of its {count} cards"


def _cards_on(page: "Image", grid: Grid | None) -> Iterator["Image"]:
    if grid:
        from rollkeep.scanning.grid import cut_grid

        return cut_grid(page, *grid)
    from rollkeep.scanning.straightening import cut_cards

    return cut_cards(page)


def _fault_of(card: "Image") -> str:
    if max(card.size) < SMALL_SIDE:
        return "small"
    if not extra.is_installed():
        return ""
    from rollkeep.scanning.straightening import is_blurred

    return "blurred" if is_blurred(card) else ""


def _read_and_fold(cuts: Sequence[_Cut], result: Scan, stop_at: float) -> None:
    if not cuts:
        return
    if can_read := extra.is_installed():
        from rollkeep.scanning import copies, reading
    from rollkeep.scanning import grid

    seen: list[tuple[ScannedCard, Any]] = []
    unread = 0
    for file, jpeg in cuts:
        card, words = _opened(jpeg), Words()
        if can_read and time.monotonic() < stop_at:
            card, lines = reading.read_card(card)
            words = words_of(lines)
            look: Any = copies.likeness(card), words
            twin = next((other for other, its_look in seen if copies.are_copies(look, its_look)), None)
        elif can_read:
            look, twin, unread = None, None, unread + 1
        else:
            look = grid.likeness(card)
            twin = next((other for other, its_look in seen if grid.are_identical(look, its_look)), None)
        card.thumbnail((KEPT_SIDE, KEPT_SIDE))
        if twin is None:
            seen.append((ScannedCard(encoded(card), words, file), look))
            continue
        twin.copies += 1
        if words.confidence > twin.words.confidence:
            twin.photo, twin.words = encoded(card), words
    result.cards = [card for card, _ in seen]
    if unread:
        result.advice.append(f"I ran out of time to read the last {counted(unread, 'card')}. Send fewer at once.")


def _opened(jpeg: bytes) -> "Image":
    from PIL import Image

    return Image.open(io.BytesIO(jpeg))
