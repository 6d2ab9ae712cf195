"""Makes an uploaded picture small and harmless."""

import hashlib
import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageOps

from controller.config.gamedata import limits
from controller.rules.errors import BadInput

FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
SIDE = 384
"""Pixels. A phone draws a monster some 130 points wide."""
BOARD_SIDE = 1600

Corner = tuple[float, float]


class CleanPicture(NamedTuple):
    content: bytes
    suffix: str

    @property
    def name(self) -> str:
        """Changes with the content, so a game under way keeps the pictures that it began with."""
        return hashlib.sha256(self.content).hexdigest()[:20] + self.suffix


def portrait(content: bytes, name: str) -> CleanPicture:
    """A square picture of `SIDE` pixels, with the whole of the original in its middle."""
    with _opened(content, name, SIDE) as image:
        if _is_already_portrait(image) and len(content) < SIDE * SIDE:
            image.load()
            return CleanPicture(content, ".webp")
        ImageOps.exif_transpose(image, in_place=True)
        width, height = (max(2, length * SIDE // max(image.size)) for length in image.size)
        fitted = image.convert("RGBA").resize((width, height), Image.Resampling.LANCZOS)
        # A photo with round corners sits better among drawings.
        card = Image.new("L", fitted.size)
        ImageDraw.Draw(card).rounded_rectangle((0, 0, *card.size), min(card.size) // 6, 255)
        square = Image.new("RGBA", (SIDE, SIDE))
        square.paste(fitted, ((SIDE - card.width) // 2, (SIDE - card.height) // 2), card)
        return CleanPicture(_encoded(square, "WEBP"), ".webp")


def _is_already_portrait(image: Image.Image) -> bool:
    """Whether `portrait` could have made it. Encoding it again would only lose quality."""
    has_more = image.info.keys() & {"exif", "xmp"} or getattr(image, "is_animated", False)
    return (image.format, image.size) == ("WEBP", (SIDE, SIDE)) and not has_more


def straightened(content: bytes, corners: Sequence[Corner]) -> bytes:
    """The board alone, as seen from straight above.

    `corners` are fractions of the photo, clockwise from the board's top left.
    """
    if not all(
        _cross_product(*(corners[(n + step) % 4] for step in range(3))) > 1e-3 for n in range(4)
    ):
        raise BadInput("The corners cross each other. Put one on each corner of the board.")
    with _opened(content, "The photo", BOARD_SIDE) as image:
        ImageOps.exif_transpose(image, in_place=True)
        mapping = _perspective([(x * image.width, y * image.height) for x, y in corners])
        size, smooth = (BOARD_SIDE, BOARD_SIDE), Image.Resampling.BILINEAR
        flat = image.convert("RGB").transform(size, Image.Transform.PERSPECTIVE, mapping, smooth)
        return _encoded(flat, "JPEG")


def _cross_product(a: Corner, b: Corner, c: Corner) -> float:
    return (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0])


def _perspective(corners: Sequence[Corner]) -> list[float]:
    """The projection that takes a square of `BOARD_SIDE` to these corners."""
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = corners
    skew_x, skew_y = x0 - x1 + x2 - x3, y0 - y1 + y2 - y3
    determinant = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2)
    g = (skew_x * (y3 - y2) - (x3 - x2) * skew_y) / determinant
    h = ((x1 - x2) * skew_y - skew_x * (y1 - y2)) / determinant
    a, b, d, e = x1 - x0 + g * x1, x3 - x0 + h * x3, y1 - y0 + g * y1, y3 - y0 + h * y3
    a, b, d, e, g, h = (each / BOARD_SIDE for each in (a, b, d, e, g, h))
    return [a, b, x0, d, e, y0, g, h]


@contextmanager
def _opened(content: bytes, name: str, side: int) -> Iterator[Image.Image]:
    too_large = BadInput(f"{name} has too many pixels. Scale it down to 3000 by 3000 or less.")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(content), formats=FORMATS)
        with image:
            pixels = image.width * image.height
            image.draft(None, (side, side))
            if pixels > limits.PHOTO_PIXELS or image.width * image.height > limits.PIXELS:
                raise too_large
            yield image
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise BadInput(f"{name} cannot be read as a picture. Save it as PNG or JPEG.") from None


def _encoded(image: Image.Image, kind: str) -> bytes:
    """Without the metadata, which may hold the GPS position of the family's home."""
    image.info.clear()
    file = io.BytesIO()
    image.save(file, kind, quality=82)
    return file.getvalue()
