"""One fight or campaign as a file, for another machine. The file is a store that holds nothing else."""

import re
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory

from affray.errors import Malformed, Mistake, within
from affray.formats.documents import check_size
from affray.names import fold
from affray.session.session import Session
from affray.session.store import CAMPAIGN, FILE_NAME, Store
from affray.session.view import log, view

LARGEST_EXPORT = 500_000_000  # bytes


def is_export(data: bytes) -> bool:
    """As far as its start can tell."""
    return data.startswith(b"SQLite format 3")


def exported(store: Store, fight: int) -> bytes:
    """With its whole history, so undo works there too."""
    with TemporaryDirectory() as folder:
        alone = Store(Path(folder))
        try:
            alone.copy_from(store, fight)
        finally:
            alone.close()
        return (Path(folder) / FILE_NAME).read_bytes()


def restore(store: Store, data: bytes, name: str) -> int:
    """Add an exported fight or campaign beside what is there, and return its number."""
    with within(name), TemporaryDirectory() as folder:
        check_size(data, LARGEST_EXPORT)
        if not is_export(data):
            raise Malformed("it is not a file from Affray's export.")
        (Path(folder) / FILE_NAME).write_bytes(data)
        source = Store(Path(folder), called="it")
        try:
            return _adopt(store, source)
        finally:
            source.close()


def _adopt(store: Store, source: Store) -> int:
    saved = [*source.fights(), *source.fights(CAMPAIGN)]
    if len(saved) != 1:
        raise Malformed("it is not a file from Affray's export.")
    try:
        session = Session(source, saved[0].id)
        shown = repr((view(session), log(session), saved))
    except Mistake:
        raise
    except Exception as error:  # whatever is wrong with a stranger's file, it must not reach the store
        raise Malformed(f"it is damaged ({error!r}).") from None
    if re.search(r"\\x(1b|9b)", shown):
        raise Malformed("it holds control characters, which Affray never writes.")
    # A campaign is found by its name, so a second copy takes a number.
    taken = {fold(other.title) for other in store.fights(CAMPAIGN)} if saved[0].kind == CAMPAIGN else set()
    titles = chain([saved[0].title], (f"{saved[0].title} {number}" for number in count(2)))
    return store.copy_from(source, saved[0].id, next(title for title in titles if fold(title) not in taken))
