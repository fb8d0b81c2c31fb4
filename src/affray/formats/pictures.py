"""A map's picture."""

import warnings
from io import BytesIO

from affray.errors import Illegal, Malformed
from affray.ground.layout import PICTURE_FORMATS, Picture

MOST_PIXELS = 175_000_000

_ORIENTATION, _ON_ITS_SIDE = 0x0112, (5, 6, 7, 8)


def read_picture(data: bytes) -> Picture:
    from PIL import Image

    too_large = Illegal(f"the picture has more than the limit of {MOST_PIXELS:,} pixels.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data), formats=PICTURE_FORMATS) as image:
            kind, (width, height) = "JPEG" if image.format == "MPO" else str(image.format), image.size
            if kind == "JPEG" and image.getexif().get(_ORIENTATION) in _ON_ITS_SIDE:
                width, height = height, width
            image.verify()
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):
        raise Malformed("the picture is damaged, or is not a PNG, JPEG, WebP or GIF.") from None
    if width * height > MOST_PIXELS:
        raise too_large
    return Picture.holding(data, f"image/{kind.lower()}", width, height)
