"""Map files that were uploaded for a set-up.

They are in the store, so that a backup has them. Each is read from a copy, in a folder named by its digest.
"""

import re
import shutil
from collections.abc import Mapping
from functools import lru_cache
from hashlib import sha256
from math import ceil
from pathlib import Path, PureWindowsPath
from threading import Lock
from typing import Any

from msgspec import convert, json

from affray.desk.storage.desk_store import DeskStore
from affray.errors import Illegal, Stale, StorageTrouble, within
from affray.formats.maps import Beside, Upload, map_table, read_map
from affray.formats.pictures import read_picture
from affray.formats.uvtt import SUFFIXES
from affray.ground.grid import Grid
from affray.ground.layout import LONGEST_SIDE
from affray.names import printable

MOST_KEPT = 5  # of those that no encounter uses. A started fight has its own copy
_USUAL_PIXELS = 70
_KEPT, _FILE = "map files", "map file "  # kinds of record; the second takes a digest

_writing = Lock()


def _root(store: DeskStore) -> Path:
    return Path(store.place).resolve().with_name("maps")


def _folders(store: DeskStore) -> list[Path]:
    return [path for path in _root(store).glob("*") if re.fullmatch("[0-9a-f]{64}", path.name)]


def _digest(name: str, data: bytes) -> str:
    return sha256(name.encode() + data).hexdigest()


def _kept(store: DeskStore) -> list[str]:
    """Their digests, the oldest first."""
    return list(store.all_of(_KEPT).get("", ()))


def folder_of(store: DeskStore, digest: str) -> str:
    """The folder with a copy of that upload. It is written now if it is missing, as after going back to a backup."""
    if digest not in _kept(store):
        raise Stale("That map is no longer here. Choose its file again.")
    folder = _root(store) / digest
    with _writing:
        if not any(folder.glob("*")):
            ((name, data),) = store.all_of(_FILE + digest).items()
            try:
                folder.mkdir(parents=True, exist_ok=True)
                (draft := folder.with_suffix(".part")).write_bytes(convert(data, bytes))
                draft.replace(folder / Path(name).name)
            except OSError as error:
                raise StorageTrouble(f"The map cannot be saved in {folder.parent} ({error.strerror}).") from None
    return str(folder)


def present_folder(store: DeskStore, folder: str) -> str:
    """Where an upload is now, given where it was, which may have been on another machine."""
    digest = PureWindowsPath(folder).name
    return folder_of(store, digest) if digest in _kept(store) else folder


def digest_for(store: DeskStore, table: Mapping[str, Any]) -> str:
    """The upload that a scenario's `map` means. One that was not saved from a set-up names none, so it is asked for."""
    if (digest := str(table.get("upload"))) not in _kept(store):
        name = printable(PureWindowsPath(str(table["file"])).name)[:60]
        raise Illegal(f'its map is the file "{name}". Choose that file too.', code="needs-map")
    return digest


def upload_in(store: DeskStore, folder: str) -> Upload | None:
    """The file that a set-up's `map_folder` stands for."""
    for name, data in store.all_of(_FILE + PureWindowsPath(folder).name).items():
        return Upload(name, convert(data, bytes))
    return None


def keep(store: DeskStore, name: str, data: bytes) -> str:
    """Save a file if it is a map, and return its digest."""
    written = PureWindowsPath(name)
    stem, suffix = (re.sub(r"[^\w .()-]", "_", part) for part in (written.stem[:50], written.suffix[:10]))
    name = f"{stem.strip(' .') or 'map'}{suffix.rstrip()}"
    read_map(_guess(name, data) | {"file": Upload(name, data)})
    digest = _digest(name, data)
    with store.transaction():
        kept = [*(other for other in _kept(store) if other != digest), digest]
        store.put(_FILE + digest, name, data)
        setups = b"".join(store.every_setup())
        for old in [other for other in kept if other.encode() not in setups][:-MOST_KEPT]:
            store.discard(_FILE + old, *store.all_of(_FILE + old))
            kept.remove(old)
        store.put(_KEPT, "", kept)
    for folder in _folders(store):
        if folder.name not in kept:
            shutil.rmtree(folder, ignore_errors=True)
    return digest


def store_old_uploads(store: DeskStore) -> None:
    """The first release kept uploads in their folders alone."""
    if _kept(store) or not _folders(store):
        return
    with store.transaction():
        files = [file for folder in _folders(store) for file in folder.glob("*")]
        # A file manager may have left files of its own there.
        files = [file for file in files if _digest(file.name, file.read_bytes()) == file.parent.name]
        files.sort(key=lambda file: file.stat().st_mtime)
        for file in files:
            store.put(_FILE + file.parent.name, file.name, file.read_bytes())
        store.put(_KEPT, "", [file.parent.name for file in files])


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
    if folder and "file" in map_table(table):  # a restored encounter must not lead out of the folder
        table = {**map_table(table), "file": Path(str(map_table(table)["file"]).replace("\\", "/")).name}
    return read_map(Beside(Path(folder), table) if folder else table)
