"""Holding a request until what its viewer sees has changed."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from hashlib import blake2s
from time import monotonic
from typing import Any

from msgspec import Raw, json

from affray.desk.keys import Seat
from affray.session.session import Session
from affray.session.transcript import ONLOOKER
from affray.web.fights import Fights, OpenFight
from affray.web.replies import Shut
from affray.web.sharing import Sharing

Look = Callable[[Session, str], object]

_LONGEST_WAIT = 25.0  # seconds
_LOOK_AGAIN = 1.0  # seconds between checks for a revoked key, and for what a terminal has done
_KEPT_OPEN = 8


def viewer_of(session: Session, who: str) -> str:
    """A character who stops being a PC takes their secrets with them."""
    c = session.fight.people.get(who)
    return who if not who or (c and c.role == "pc") else ONLOOKER


class Watching:
    def __init__(self, fights: Fights, sharing: Sharing) -> None:
        self._fights, self._sharing = fights, sharing
        self._recent: dict[int, OpenFight] = {}  # so that a fight is not read afresh between two requests
        self.closing: Callable[[], bool] = lambda: False

    def seat(self, key: str) -> Seat:
        if seat := self._sharing.keys.seat(key):
            return seat
        raise Shut("This link does not work any more. Ask the referee for a new one.")

    async def open(self, number: int) -> OpenFight:
        fight = await self._fights.open(min(abs(number), 2**62))
        self._recent.pop(number, None)
        self._recent[number] = fight
        if len(self._recent) > _KEPT_OPEN:
            del self._recent[next(iter(self._recent))]
        return fight

    async def next(self, seated: Callable[[], Seat], look: Look, after: str = "") -> dict[str, Any]:
        """The state and its tag, as soon as that is not `after`. A step that the viewer cannot see ends no wait."""
        seat, stirred = seated(), asyncio.Event()
        fight, deadline, shared = await self.open(seat.fight), monotonic() + _LONGEST_WAIT, self._sharing.on
        version, state = -1, b""

        def see(session: Session) -> None:
            nonlocal version, state
            session.refresh()
            if session.version != version:
                version, state = session.version, json.encode(look(session, viewer_of(session, seat.who)))

        async def stir() -> None:
            stirred.set()

        fight.windows.add(stir)
        try:
            while True:
                stirred.clear()
                await fight.change(see)
                seated()
                tag = blake2s(state, digest_size=8).hexdigest()
                left = deadline - monotonic()
                if tag != after or left <= 0 or self.closing() or shared != self._sharing.on:
                    return {"tag": tag, "state": Raw(state)}
                with suppress(TimeoutError):
                    await asyncio.wait_for(stirred.wait(), min(left, _LOOK_AGAIN))
        finally:
            fight.windows.discard(stir)
