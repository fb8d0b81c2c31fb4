"""Serving the pages: to this machine alone, until sharing is turned on."""

import asyncio
import socket
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from threading import Thread

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError

from affray.errors import Illegal, Malformed, Mistake
from affray.web import api, pages
from affray.web.desk import campaigns, discord, encounters, home, paper, setup
from affray.web.desk.routing import Desk
from affray.web.desk.trials import Trials
from affray.web.fight import player_routes, referee_routes
from affray.web.fights import Fights
from affray.web.guard import Guard
from affray.web.long_poll import LongPoll
from affray.web.public import read_public_url
from affray.web.replies import refusal
from affray.web.sharing import LOOPBACK, Sharing, config, listen

USUAL_PORTS = range(8642, 8662)


def run(
    folder: Path,
    port: int | None,
    *,
    open_browser: bool,
    lan: bool,
    address: str | None,
    new_key: bool,
    public_url: str | None,
) -> None:
    public = "" if public_url is None else read_public_url(public_url)
    fights = Fights(folder)
    # The proxy sends to one port, so the next that is free would not do.
    listener = _listen(USUAL_PORTS[0] if public and port is None else port)
    sharing = Sharing(folder, listener.getsockname()[1], address, new_key=new_key, public_url=public)
    if lan:
        sharing.bind()
    table = f"http://{LOOPBACK}:{sharing.port}" + f"/?key={sharing.key}" * bool(lan or public)

    def announce() -> None:
        sharing.serve()
        shared = f"Sharing is on at {sharing.base}. Open a fight, and press Players for the QR codes.\n" * lan
        if public:
            shared = f"Point the tunnel or proxy for {public} at {LOOPBACK}:{sharing.port}. Players has the links.\n"
        print(f"The table is at {table}\n{shared}Fights are saved in {folder}. Ctrl+C stops it.", flush=True)
        if open_browser:
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=(table,), daemon=True).start()

    site = make_site(fights, sharing, started=announce, closing=lambda: server.should_exit)
    sharing.outer = Guard(site, sharing, local=False)
    server: uvicorn.Server = uvicorn.Server(config(Guard(site, sharing, local=True)))
    # Windows' usual loop closes a listener for good after one failed accept, as when a phone drops off the Wi-Fi.
    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(server.serve([listener]))


def make_site(fights: Fights, sharing: Sharing, *, started: Callable[[], None], closing: Callable[[], bool]) -> FastAPI:
    """Every route, not yet guarded."""
    poll, desk, trials = LongPoll(fights, sharing, closing), Desk(fights.folder), Trials()

    @asynccontextmanager
    async def lifespan(site: FastAPI) -> AsyncIterator[None]:
        started()
        yield
        trials.stop()
        await sharing.stop()

    site = FastAPI(openapi_url=None, lifespan=lifespan)

    @site.exception_handler(Mistake)
    async def refuse(request: Request, mistake: Mistake) -> Response:
        return refusal(request, mistake)

    @site.exception_handler(RequestValidationError)
    async def refuse_address(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        field = first["loc"][-1]
        return refusal(request, Malformed(f"The address cannot be read: {field}: {first['msg']}.", field=field))

    pages.register(site)
    home.register(site, desk)
    setup.register(site, desk)
    trials.register(site, desk)
    campaigns.register(site, desk)
    discord.register(site, desk)
    paper.register(site, desk)
    encounters.register(site, desk)
    referee_routes.register(site, fights, poll)
    player_routes.register(site, fights, poll, sharing.keys)
    api.register(site, fights, poll, sharing)
    return site


def _listen(port: int | None) -> socket.socket:
    for candidate in USUAL_PORTS if port is None else (port,):
        try:
            return listen(LOOPBACK, candidate)
        except OSError as error:
            trouble = error
    raise Illegal(f"Port {candidate} cannot be used: {trouble.strerror}. Choose another with --port.")
