"""A map's picture, by a name that changes whenever its bytes would, so that a browser may keep it for good."""

from hashlib import sha256
from io import BytesIO
from threading import Lock
from typing import NamedTuple

from affray.engine.questions import REFEREE
from affray.errors import Malformed, Stale
from affray.ground.grid import Grid
from affray.session.session import Session

_LONGEST_VEILED = 4096  # pixels; enough for a phone, and quick to make again
_MOST_KEPT = 8

_kept: dict[str, bytes] = {}  # blacked-out pictures by name, since every phone asks for the same one
_veiling = Lock()


class Served(NamedTuple):
    data: bytes
    media_type: str


def _veiled(grid: Grid, viewer: str) -> bool:
    shown = sum(length for _, _, length in grid.revealed.runs)
    return bool(viewer) and shown < grid.layout.width * grid.layout.height


def picture_name(grid: Grid, viewer: str = REFEREE) -> str:
    """The picture's digest; for a player who may see only a part, a digest of that part."""
    if not grid.picture:
        return ""
    if not _veiled(grid, viewer):
        return grid.picture.digest
    return sha256(repr((grid.picture.digest, grid.alignment, grid.revealed)).encode()).hexdigest()


def picture(session: Session, name: str, viewer: str = REFEREE) -> Served:
    """A player's has the unrevealed squares blacked out, and may be smaller. Stretch it to `picture_size`."""
    grid = session.fight.ground
    if not isinstance(grid, Grid) or not grid.picture or name != picture_name(grid, viewer):
        raise Stale("That is not this fight's picture now.")
    if not _veiled(grid, viewer):
        return Served(session.store.part(session.id, grid.picture.digest), grid.picture.media_type)
    with _veiling:
        if name not in _kept:
            _kept[name] = _veil(session.store.part(session.id, grid.picture.digest), grid)
            if len(_kept) > _MOST_KEPT:
                del _kept[next(iter(_kept))]
        return Served(_kept[name], "image/jpeg")


def _veil(data: bytes, grid: Grid) -> bytes:
    from PIL import Image, ImageDraw, ImageOps

    assert grid.picture
    assert grid.alignment
    try:
        with Image.open(BytesIO(data)) as whole:
            whole.thumbnail((_LONGEST_VEILED, _LONGEST_VEILED))
            image = (ImageOps.exif_transpose(whole) if whole.format in ("JPEG", "MPO") else whole).convert("RGB")
    except OSError:
        raise Malformed("The map's picture is damaged.") from None
    shrink = image.width / grid.picture.width
    side, left, top = (shrink * value for value in (grid.alignment.pixels, grid.alignment.left, grid.alignment.top))
    mask = Image.new("1", image.size)
    pen = ImageDraw.Draw(mask)
    for x, y, length in grid.revealed.runs:
        pen.rectangle((left + x * side, top + y * side, left + (x + length) * side, top + (y + 1) * side), fill=1)
    out = BytesIO()
    Image.composite(image, Image.new("RGB", image.size), mask).save(out, "JPEG", quality=88)
    return out.getvalue()
