"""One fight or campaign as a file, for another machine: a store that holds nothing else, then a checksum."""

from collections.abc import Mapping
from contextlib import closing, suppress
from hashlib import sha256
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from affray.desk.campaigns.campaign import Campaign
from affray.desk.campaigns.fights import own_fights
from affray.desk.encounters.saved import encounters_of
from affray.desk.storage import map_files
from affray.desk.storage.desk_store import DeskStore
from affray.desk.storage.export_checks import inspect
from affray.errors import Malformed, Mistake, within
from affray.formats.documents import check_size
from affray.names import fold
from affray.session.storage.store import CAMPAIGN, FILE_NAME

LARGEST_EXPORT = 500_000_000  # bytes
_CHECKSUM_HEADING = b"Affray SHA-256:"


def is_export(data: bytes) -> bool:
    """As far as its start can tell."""
    return data.startswith(b"SQLite format 3")


def _checksum(content: bytes) -> bytes:
    return _CHECKSUM_HEADING + sha256(content).digest()


def exported(store: DeskStore, fight: int) -> bytes:
    """With its whole history, so undo works there too. A campaign takes its rules, encounters and fights along."""
    with TemporaryDirectory() as folder:
        with closing(DeskStore(Path(folder))) as alone:
            _copy(store, alone, fight)
        content = (Path(folder) / FILE_NAME).read_bytes()
    return content + _checksum(content)


def restore(store: DeskStore, data: bytes, name: str) -> int:
    """Add an exported fight or campaign beside what is there, and return its number."""
    with within(name), TemporaryDirectory() as folder:
        check_size(data, LARGEST_EXPORT)
        content = _verified(data)
        (Path(folder) / FILE_NAME).write_bytes(content)
        with closing(DeskStore(Path(folder), called="it")) as source:
            inspect(source, every_step=len(content) == len(data))
            return _adopt(store, source)


def _verified(data: bytes) -> bytes:
    """The store without its checksum. Only the first release's exports have none."""
    if not is_export(data):
        raise Malformed("it is not a file from Affray's export.")
    # From SQLite's header: the size of a page, how many there are, and whether it kept a write-ahead log.
    length, first_release = int.from_bytes(data[16:18]) * int.from_bytes(data[28:32]), data[18:20] == b"\2\2"
    content, checksum = data[:length], data[length:]
    if len(content) == length and not checksum and not first_release:
        raise Malformed(
            "it has no checksum, so it is a backup or a part of an export."
            f" To go back to a backup, stop Affray and copy it over {FILE_NAME} in the data folder."
        )
    if len(content) < length or (checksum and checksum != _checksum(content)):
        raise Malformed("it is damaged or cut short. Copy or export it again.")
    return content


def _adopt(store: DeskStore, source: DeskStore) -> int:
    saved = [fight for fight in source.fights() if not fight.campaign] + source.fights(CAMPAIGN)
    if len(saved) != 1:
        raise Malformed("it is not a file from Affray's export.")
    # A campaign is found by its name, so a second copy takes a number.
    taken = {fold(other.title) for other in store.fights(CAMPAIGN)} if saved[0].kind == CAMPAIGN else set()
    titles = chain([saved[0].title], (f"{saved[0].title} {number}" for number in count(2)))
    return _copy(source, store, saved[0].id, next(title for title in titles if fold(title) not in taken))


def _copy(source: DeskStore, target: DeskStore, number: int, title: str | None = None) -> int:
    with source.transaction(), target.transaction():
        copy = target.copy_from(source, number, title)
        fights = [fight for fight in source.fights() if fight.campaign == number]
        with suppress(Mistake):  # it is a fight, or a campaign that is too damaged to say which it carried over
            fights = own_fights(Campaign.numbered(source, number))
        numbers = {number: copy}
        for fight in sorted(fights):
            numbers[fight.id] = target.copy_from(source, fight.id)
            target.assign(numbers[fight.id], copy, fight.mustered)
        if source.fight(number).kind == CAMPAIGN:
            _copy_encounters(source, target, number, numbers)
    return copy


def _copy_encounters(source: DeskStore, target: DeskStore, campaign: int, numbers: Mapping[int, int]) -> None:
    """As they stand, with their maps. `numbers` gives the number there of the campaign and each of its fights."""
    for saved, setup in encounters_of(source, campaign):
        upload = map_files.upload_in(source, setup.map_folder)
        digest = map_files.keep(target, *upload) if upload else ""
        moved = replace(setup, campaign=numbers[campaign], map_folder=digest, amendment=None)
        target.add_encounter(moved.encoded(), fight=numbers.get(saved.fight, 0))
