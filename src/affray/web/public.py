"""Serving players who are far away, through a tunnel or reverse proxy: its address, and what each key may ask."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import NamedTuple
from urllib.parse import urlsplit

from affray.errors import Malformed
from affray.names import printable
from affray.web.replies import TooMany


def read_public_url(text: str) -> str:
    """As a browser writes it in `Origin`."""
    try:
        url = urlsplit(text.strip() if "//" in text else f"https://{text.strip()}")
        host, port = (url.hostname or "").encode("idna").decode(), url.port
    except ValueError:
        host, port = "", None
    if not host or port == 0 or not all(letter.isalnum() or letter in ".-_:" for letter in host):
        raise Malformed(f'"{printable(text)}" is not an address such as https://table.example.org.')
    if url.scheme != "https":
        raise Malformed("The public address must start with https://, or anyone on the way could read the keys.")
    if url.path.strip("/") or url.query or url.fragment or url.username:
        raise Malformed("The public address is a host alone, such as https://table.example.org, with no path.")
    return f"https://{f'[{host}]' if ':' in host else host}" + (f":{port}" if port not in (None, 443) else "")


class Allowance(NamedTuple):
    waiting: int  # requests at once
    burst: int  # requests in quick succession
    rate: int  # requests a second, after those


# A page is about 80 files, and a held key makes some ten requests a step.
PLAYERS, REFEREES = Allowance(16, 500, 50), Allowance(64, 2000, 200)


class Limits:
    """Only real keys are counted, so a stranger takes up no memory and uses nobody's allowance."""

    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._clock = clock
        self._waiting = Counter[str]()
        self._paid_until: dict[str, float] = {}  # when each key's requests so far would be over, at its steady rate

    @contextmanager
    def admit(self, key: str, allowance: Allowance, *, may_wait: bool) -> Iterator[None]:
        now = self._clock()
        paid_until = max(now, self._paid_until.get(key, now))
        if (paid_until - now) * allowance.rate > allowance.burst - 0.5:
            raise TooMany("This link is asking too often. Wait a moment.")
        if may_wait and self._waiting[key] >= allowance.waiting:
            raise TooMany("This link is open in too many places. Close some of them.")
        self._paid_until[key] = paid_until + 1 / allowance.rate
        self._waiting[key] += may_wait
        try:
            yield
        finally:
            self._waiting[key] -= may_wait
