"""A change to a set-up. `apply` returns a few words for the undo button."""

from msgspec import Struct

from affray.desk.setup import (
    Bench,
)
from affray.desk.shelf import Shelf

Who = int | str  # an entry by its place in the list, or a campaign's member by id


class Edit(Struct):
    def apply(self, bench: Bench) -> str:
        raise NotImplementedError


def edit(shelf: Shelf, version: int, change: Edit) -> str:
    """Make and save a change to that version of the set-up."""
    shelf.as_seen(version)
    bench = Bench(shelf)
    before = bench.setup.encoded()
    label = change.apply(bench)
    bench.bring(bench.setup.campaign)
    bench.setup.empty_fight()  # what cannot be shown is not saved
    if (after := bench.setup.encoded()) != before:
        shelf.advance(version, label, before, after)
    return label
