"""Making an uploaded photo fit to keep: upright, small, and with nothing but its pixels."""

import io
import warnings
from typing import TYPE_CHECKING

from rollkeep.model.values import File
from rollkeep_tables.errors import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.JpegImagePlugin import JpegImageFile

MAX_JPEG_PIXELS, MAX_OTHER_PIXELS, MAX_SIDE = 65_000_000, 25_000_000, 65_535
MAX_DECODING_BYTES = 170 << 20
"""With the upload and the worker's own memory, this keeps a worker under 256 MiB."""
_BYTES_A_PIXEL = {"image/webp": 17, "image/apng": 12}
"""These decoders hold several copies of the picture. The others hold one, at four bytes a pixel."""
_STRIP_PIXELS = 500_000


def as_jpeg(file: File, longest_side: int) -> bytes:
    """A new JPEG, which has none of the upload's location, camera or time data."""
    from PIL import ExifTags, Image, ImageOps

    try:
        with warnings.catch_warnings(action="ignore"):
            image = _opened(file, longest_side)
            orientation = _orientation(image)
            image = _reduced(image, max(max(image.size) // longest_side, 1))
    except Image.DecompressionBombError:
        raise Refusal(
            f"{file.name} has too many pixels. The limit is {MAX_JPEG_PIXELS // 1_000_000} megapixels for a JPEG, "
            f"{MAX_OTHER_PIXELS // 1_000_000} for the others, and {MAX_SIDE:,} pixels on a side. Send a smaller copy."
        ) from None
    except (OSError, ValueError, SyntaxError):  # Pillow raises each of these for a damaged file.
        raise Refusal(
            f"{file.name} is damaged, or is not a JPEG, PNG, WebP or GIF. For a HEIC photo, send a screenshot of it."
        ) from None
    image.thumbnail((longest_side, longest_side))
    image.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(image, in_place=True)
    image.save(jpeg := io.BytesIO(), "JPEG", quality=80, optimize=True)
    return jpeg.getvalue()


def _opened(file: File, longest_side: int) -> "Image":
    """Decoded, unless that would take too much memory. A JPEG is decoded at a fraction of its size."""
    from PIL import Image
    from PIL.JpegImagePlugin import JpegImageFile

    image = Image.open(stream := io.BytesIO(file.data), formats=("JPEG", "PNG", "WEBP", "GIF"))
    pixels, is_jpeg = image.width * image.height, isinstance(image, JpegImageFile)
    if pixels > (MAX_JPEG_PIXELS if is_jpeg else MAX_OTHER_PIXELS) or max(image.size) > MAX_SIDE:
        raise Image.DecompressionBombError
    needed = _scan_bytes(image, file.data[: stream.tell()]) if isinstance(image, JpegImageFile) else 0
    scale = min(longest_side / max(image.size), 1)
    image.draft("RGB", (max(int(image.width * scale), 1), max(int(image.height * scale), 1)))
    needed += image.width * image.height * _BYTES_A_PIXEL.get(image.get_format_mimetype() or "", 4)
    if needed > MAX_DECODING_BYTES:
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
