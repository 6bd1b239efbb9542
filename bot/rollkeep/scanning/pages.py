"""An uploaded file as pictures: one for a photo, and one for each page of a PDF."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from rollkeep.model.values import File
from rollkeep.pictures import photos
from rollkeep.scanning import extra
from rollkeep_tables.errors import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PAGES = 20
PHOTO_SIDE, PAGE_SIDE = 4_096, 3_000
DECODING_BYTES = 320 << 20
"""Enough for an iPhone's HEIC of 24 megapixels. The models that read are not loaded until later."""


def is_pdf(file: File) -> bool:
    return b"%PDF-" in file.data[:1_024]


def count_pages(file: File) -> int:
    """It reads only the file's header, and refuses one that is over a limit."""
    if not is_pdf(file):
        photos.check(file)
        return 1
    with _document(file) as document:
        return len(document)


def pages_of(file: File) -> Iterator["Image"]:
    if not is_pdf(file):
        yield photos.upright(file, PHOTO_SIDE, DECODING_BYTES)
        return
    with _document(file) as document:
        for page in document:
            yield page.render(scale=PAGE_SIDE / max(*page.get_size(), 1)).to_pil().convert("RGB")
            page.close()


@contextmanager
def _document(file: File) -> Iterator[Any]:
    if not extra.is_installed():
        raise Refusal(f"{file.name} is a PDF, which I cannot open yet. {extra.HOW_TO_INSTALL} Or send screenshots.")
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(file.data) as document:
            yield document
    except (pypdfium2.PdfiumError, ValueError):
        raise Refusal(f"{file.name} is a damaged PDF, or needs a password.") from None
