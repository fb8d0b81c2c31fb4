"""What a user can get wrong. Every message is fit to show as it is."""

from collections.abc import Iterator
from contextlib import contextmanager


class Mistake(Exception):
    """Something the user can put right. Nothing was changed.

    Programs and pages go by its `code` and `field`, which docs/api.md lists, and never by its words.
    """

    code = "mistake"

    def __init__(self, message: str = "", *, code: str = "", field: str = "", instead: str = "") -> None:
        super().__init__(message)
        self.code = code or self.code
        self.field = field  # the key of an entry or a request that is at fault, if there is one
        self.instead = instead  # what would do in place of a field that is missing


class Malformed(Mistake):
    """The input could not be read."""

    code = "malformed"


class Missing(Malformed):
    """An entry lacks a field that it must have."""

    code = "missing"


class NotFound(Malformed):
    """No saved thing has that number."""

    code = "not-found"


class Illegal(Mistake):
    """The input was understood, and the rules forbid it."""

    code = "illegal"


class Inapplicable(Illegal):
    """The actor lacks what the action is done with, such as a gun with that mode. A page leaves the action out."""


class Incomplete(Illegal):
    """The action is legal once more is said, such as where. A page still offers it."""


class NeedsConsent(Illegal):
    """It could lose something, so it is done only if it is asked for again, anyway."""

    code = "needs-consent"


class Ambiguous(Mistake):
    """The input could mean several things."""

    code = "ambiguous"


class Stale(Mistake):
    """The question that was answered is no longer open."""

    code = "stale"


class StorageTrouble(Mistake):
    """The saved fights could not be read or written."""

    code = "storage"


@contextmanager
def within(place: str, *, is_field: bool = False) -> Iterator[None]:
    """Say where a mistake was made, keeping its kind. With `is_field`, `place` becomes its field."""
    try:
        yield
    except Mistake as mistake:
        code, field = ("", place) if is_field else (mistake.code, mistake.field)
        raise type(mistake)(f"{place}: {mistake}", code=code, field=field, instead=mistake.instead) from None
