"""The referee's page of one fight. static/js/fight draws it."""

import asyncio
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import partial

from fastapi import FastAPI, Request, Response

from affray.desk.storage.keys import Seat
from affray.engine.questions import REFEREE
from affray.session.session import Session
from affray.session.views.pictures import picture
from affray.web.fight.referee_requests import Enter, RefereeRequest, Slow
from affray.web.fight.referee_state import State, state
from affray.web.fights import Fights
from affray.web.long_poll import LongPoll
from affray.web.replies import picture_reply, read, reply


def register(site: FastAPI, fights: Fights, poll: LongPoll) -> None:
    def look(session: Session, viewer: str) -> State:
        return state(session)

    @site.get("/fight/{number}/state")
    async def follow(number: int, request: Request, after: str = "") -> Response:
        return reply(await poll.next(lambda: Seat(number, REFEREE), look, request, after))

    @site.post("/fight/{number}/ask")
    async def ask(number: int, request: Request) -> Response:
        """The reply's `version` tells the page which state shows the result."""
        asked = await read(request, RefereeRequest)
        fight, serve = await fights.open(number), asked.serve
        if isinstance(asked, Enter):
            fight.stopped.clear()
            serve = partial(asked.serve, stopped=fight.stopped.is_set)
        result, version = await fight.change(lambda session: (serve(session), session.version))
        if isinstance(result, Slow):
            result = await _while_connected(request, result)
        return reply({"result": result, "version": version})

    @site.post("/fight/{number}/stop")
    async def stop(number: int) -> Response:
        (await fights.open(number)).stopped.set()
        return reply({})

    @site.get("/fight/{number}/picture/{name}")
    async def whole_picture(number: int, name: str) -> Response:
        fight = await fights.open(number)
        return picture_reply(await fight.read(lambda session: picture(session, name, REFEREE)))


async def _while_connected(request: Request, slow: Slow) -> object:
    """The page cancels slow work by aborting its request."""
    # The body has been read, so the only message left to come is the disconnection.
    disconnected = asyncio.ensure_future(request.receive())

    def check() -> None:
        if disconnected.done():
            raise CancelledError

    def work() -> object:
        with suppress(CancelledError):
            check()
            return slow.work(check)
        return None

    try:
        return await asyncio.to_thread(work)
    finally:
        disconnected.cancel()
