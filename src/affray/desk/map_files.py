"""Map files that were uploaded for a set-up. Each has a folder in the data folder, named by its digest."""

import re
import shutil
from functools import lru_cache
from hashlib import sha256
from math import ceil
from pathlib import Path, PureWindowsPath
from typing import Any

from msgspec import json

from affray.errors import Stale, StorageTrouble, within
from affray.formats.maps import Beside, Upload, read_map
from affray.formats.pictures import read_picture
from affray.formats.uvtt import SUFFIXES
from affray.ground.grid import Grid
from affray.ground.layout import LONGEST_SIDE
from affray.session.store import Store

MOST_KEPT = 5  # a started fight has its own copy, so these serve only the set-up and its undo
_USUAL_PIXELS = 70


def _root(store: Store) -> Path:
    return Path(store.place).resolve().with_name("maps")


def folder_of(store: Store, digest: str) -> str:
    if not re.fullmatch("[0-9a-f]{64}", digest) or not (_root(store) / digest).is_dir():
        raise Stale("That map is no longer here. Choose its file again.")
    return str(_root(store) / digest)


def keep(store: Store, name: str, data: bytes) -> str:
    """Save a file if it is a map, and return its digest."""
    written = PureWindowsPath(name)
    stem, suffix = (re.sub(r"[^\w .()-]", "_", part) for part in (written.stem[:50], written.suffix[:10]))
    name = f"{stem.strip(' .') or 'map'}{suffix.rstrip()}"
    read_map(_guess(name, data) | {"file": Upload(name, data)})
    folder = _root(store) / sha256(name.encode() + data).hexdigest()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
        folder.touch()
        ours = [path for path in folder.parent.iterdir() if re.fullmatch("[0-9a-f]{64}", path.name)]
        for old in sorted(ours, key=lambda path: path.stat().st_mtime)[:-MOST_KEPT]:
            shutil.rmtree(old)
    except OSError as error:
        raise StorageTrouble(f"The map cannot be saved in {folder.parent} ({error.strerror}).") from None
    return folder.name


def first_guess(folder: str) -> dict[str, Any]:
    """A scenario's `map` for the file in that folder."""
    file = next(Path(folder).iterdir())
    return _guess(file.name, file.read_bytes())


def _guess(name: str, data: bytes) -> dict[str, Any]:
    """A picture's grid is lined up afterwards, unless its name gives its size in squares, as many do."""
    if name.lower().endswith(SUFFIXES):
        return {"file": name}
    with within(name):
        picture = read_picture(data)
    for across, down in (map(int, size) for size in re.findall(r"(?i)(?<!\d)([1-9]\d?) ?x ?([1-9]\d?)(?!\d)", name)):
        if abs(picture.height * across / picture.width - down) < 0.25 and picture.width >= across:
            return {"file": name, "pixels": picture.width / across}
    least = ceil(max(picture.width, picture.height) / LONGEST_SIDE)
    return {"file": name, "pixels": max(least, min(_USUAL_PIXELS, picture.width, picture.height))}


def grid_of(written: object, folder: str) -> Grid:
    """A scenario's `map`. It may name a file only in an upload's folder."""
    return _read(json.encode(written), folder)


@lru_cache(maxsize=2)
def _read(written: bytes, folder: str) -> Grid:
    table = json.decode(written)
    return read_map(Beside(Path(folder), table) if folder else table)
