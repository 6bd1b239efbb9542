"""Making an uploaded photo fit to keep: upright, small, and with nothing but its pixels."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING

from rollkeep.model.values import File
from rollkeep_tables.errors import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageFile import ImageFile
    from PIL.JpegImagePlugin import JpegImageFile

MAX_JPEG_PIXELS, MAX_OTHER_PIXELS, MAX_SIDE = 65_000_000, 25_000_000, 65_535
MAX_DECODING_BYTES = 170 << 20
"""With the upload and the worker's own memory, this keeps a worker under 256 MiB."""
_BYTES_A_PIXEL = {"image/webp": 17, "image/apng": 12, "image/heic": 11, "image/heif": 11}
"""These decoders hold several copies of the picture. The others hold one, at four bytes a pixel."""
_STRIP_PIXELS = 500_000


def as_jpeg(file: File, longest_side: int) -> bytes:
    """A new JPEG, which has none of the upload's location, camera or time data."""
    return encoded(upright(file, longest_side, MAX_DECODING_BYTES))


def encoded(image: "Image", quality: int = 80) -> bytes:
    image.save(jpeg := io.BytesIO(), "JPEG", quality=quality, optimize=True)
    return jpeg.getvalue()


def upright(file: File, longest_side: int, most_bytes: int) -> "Image":
    """Its pixels in RGB, unless decoding them would take more than this much memory."""
    from PIL import ExifTags, ImageOps

    with _explained(file):
        image = _decoded(file, longest_side, most_bytes)
        orientation = _orientation(image)
        image = _reduced(image, max(max(image.size) // longest_side, 1))
    image.thumbnail((longest_side, longest_side))
    image.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(image, in_place=True)
    return image


def check(file: File) -> None:
    """Refuse what its header shows to be no photo, or too large."""
    with _explained(file):
        _opened(io.BytesIO(file.data))


@contextmanager
def _explained(file: File) -> Iterator[None]:
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Image.DecompressionBombError:
        raise Refusal(
            f"{file.name} has too many pixels. The limit is {MAX_JPEG_PIXELS // 1_000_000} megapixels for a JPEG, "
            f"{MAX_OTHER_PIXELS // 1_000_000} for the others, and {MAX_SIDE:,} pixels on a side. Send a smaller copy."
        ) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):  # Each is raised for some damaged file.
        if find_spec("pi_heif"):
            raise Refusal(f"{file.name} is damaged, or is not a JPEG, PNG, WebP, GIF or HEIC.") from None
        raise Refusal(
            f"{file.name} is damaged, or is not a JPEG, PNG, WebP or GIF. "
            "For a HEIC photo, send a screenshot of it, or ask the bot's host to install rollkeep[scan]."
        ) from None


def _opened(stream: io.BytesIO) -> "ImageFile":
    from PIL import Image
    from PIL.JpegImagePlugin import JpegImageFile

    formats = ["JPEG", "PNG", "WEBP", "GIF"]
    if stream.getvalue()[4:8] == b"ftyp" and find_spec("pi_heif"):
        import pi_heif

        pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False, decode_threads=1)
        formats.append("HEIF")
    image = Image.open(stream, formats=formats)
    most = MAX_JPEG_PIXELS if isinstance(image, JpegImageFile) else MAX_OTHER_PIXELS
    if image.width * image.height > most or max(image.size) > MAX_SIDE:
        raise Image.DecompressionBombError
    return image


def _decoded(file: File, longest_side: int, most_bytes: int) -> "Image":
    """A JPEG is decoded at a fraction of its size."""
    from PIL.JpegImagePlugin import JpegImageFile

    image = _opened(stream := io.BytesIO(file.data))
    pixels = image.width * image.height
    needed = _scan_bytes(image, file.data[: stream.tell()]) if isinstance(image, JpegImageFile) else 0
    scale = min(longest_side / max(image.size), 1)
    image.draft("RGB", (max(int(image.width * scale), 1), max(int(image.height * scale), 1)))
    needed += image.width * image.height * _BYTES_A_PIXEL.get(image.get_format_mimetype() or "", 4)
    if needed > most_bytes:
        raise Refusal(
            f"{file.name} would take too much memory to shrink: it has {pixels / 1e6:.0f} megapixels, in a format "
            "that must be unpacked whole. Send a smaller copy, or a screenshot of it."
        )
    image.load()
    return image


def _scan_bytes(image: "JpegImageFile", header: bytes) -> int:
    """A JPEG that comes in several scans, as a progressive one does, is held whole, at two bytes a sample."""
    colours = image.layers
    scan_of_all_colours = b"\xff\xda" + (6 + 2 * colours).to_bytes(2) + bytes([colours])
    if header[-8 - 2 * colours :].startswith(scan_of_all_colours) and not image.info.get("progressive"):
        return 0
    samples = [across * down for _, across, down, _ in image.layer]
    return 2 * image.width * image.height * sum(samples) // max([*samples, 1])


def _orientation(image: "Image") -> int:
    from PIL import ExifTags

    try:
        return int(image.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # Pillow raises nearly anything for a bad tag, and the pixels are sound without it.
        return 1


def _reduced(image: "Image", factor: int) -> "Image":
    """In RGB on white. It goes a strip at a time, since each conversion makes a copy."""
    from PIL import Image

    small = Image.new("RGB", (-(-image.width // factor), -(-image.height // factor)), "white")
    rows = factor * max(_STRIP_PIXELS // (image.width * factor), 1)
    for top in range(0, image.height, rows):
        strip = _as_rgba(image.crop((0, top, image.width, min(top + rows, image.height)))).reduce(factor)
        small.paste(strip, (0, top // factor), mask=strip)
    return small


def _as_rgba(image: "Image") -> "Image":
    if not image.mode.startswith("I"):
        return image.convert("RGBA")
    # Pillow would clip 16-bit greys to 255, where they need scaling.
    grey = image.point(lambda level: level / 257 + 0.5).convert("L")
    clear = grey.info.pop("transparency", None)
    if clear is not None:
        grey.info["transparency"] = round(clear / 257)
    return grey.convert("RGBA")
