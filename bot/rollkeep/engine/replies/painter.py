"""Drawing a response's pictures, once its command has committed."""

import hashlib
import logging
import threading
from collections import Counter, OrderedDict
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rollkeep.engine.responses import Response
from rollkeep.model.blocks import Picture, Visible
from rollkeep.model.plain import plain
from rollkeep.model.values import File
from rollkeep.pictures.canvas import Drawing, render
from rollkeep_tables.tables.text import shorten

log = logging.getLogger(__name__)
CACHE_BYTES, MAX_ALT = 16 << 20, 1_024


def undrawn(response: Response) -> bool:
    return any(isinstance(block, Picture) and not block.file for m in response.messages for block in m.blocks)


class Painter:
    """Remembers the latest PNGs by their drawing's content, so a secret one is found only by whoever knows it."""

    def __init__(self, offload: Callable[..., Any], *, raise_bugs: bool = False, limit: int = CACHE_BYTES) -> None:
        self._offload, self._raise_bugs, self._limit = offload, raise_bugs, limit
        self._cache: OrderedDict[bytes, bytes] = OrderedDict()
        self._size = 0
        self._lock = threading.Lock()

    def draw(self, response: Response, *, cached_only: bool = False) -> Response:
        """A copy in which each Picture has its `file`, and plain `alt` text. One that fails is left as it was."""
        names: Counter[str] = Counter()

        def drawn(block: Visible) -> Visible:
            if not isinstance(block, Picture):
                return block
            names[block.name] += 1
            png = None if block.file else self._png(block.drawing, cached_only)
            if png is None:
                return block
            name = block.name if names[block.name] == 1 else f"{block.name}-{names[block.name]}"
            ending = "jpg" if png.startswith(b"\xff\xd8") else "png"
            return replace(block, alt=shorten(plain(block.alt), MAX_ALT), file=File(f"{name}.{ending}", png))

        return replace(response, messages=[replace(m, blocks=list(map(drawn, m.blocks))) for m in response.messages])

    def _png(self, drawing: Drawing, cached_only: bool) -> bytes | None:
        key = hashlib.sha256(repr(drawing).encode()).digest()
        with self._lock:
            if key in self._cache:
                self._cache.move_to_end(key)
                return self._cache[key]
        if cached_only:
            return None
        try:
            png: bytes = self._offload(render, drawing)
        except Exception:
            if self._raise_bugs:
                raise
            log.exception("Could not draw a %s, so its text stands alone.", type(drawing).__name__)
            return None
        with self._lock:
            self._size += len(png) - len(self._cache.get(key, b""))
            self._cache[key] = png
            while self._size > self._limit:
                self._size -= len(self._cache.popitem(last=False)[1])
        return png
