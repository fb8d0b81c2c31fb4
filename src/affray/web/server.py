"""Serving the pages, to this machine alone."""

import socket
import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread

import uvicorn
from fastapi import FastAPI
from nicegui import app, ui

from affray.errors import Illegal
from affray.web import campaign_pages, fight_page, home, maps, setup_page
from affray.web.fights import Fights
from affray.web.guard import Guard
from affray.web.shell import STATIC

LOOPBACK = "127.0.0.1"
USUAL_PORTS = range(8642, 8662)


def run(folder: Path, port: int | None, open_browser: bool) -> None:
    fights = Fights(folder)
    listener = _listen(port)
    port = listener.getsockname()[1]
    address = f"http://{LOOPBACK}:{port}"

    def announce() -> None:
        print(f"The table is at {address}\nFights are saved in {folder}. Ctrl+C stops it.", flush=True)
        if open_browser:
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    app.on_startup(announce)
    hosts = {f"{name}:{port}".removesuffix(":80") for name in (LOOPBACK, "localhost")}
    config = uvicorn.Config(Guard(_site(fights), hosts), log_level="warning", ws="wsproto", timeout_graceful_shutdown=2)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def _site(fights: Fights) -> FastAPI:
    home.register(fights)
    fight_page.register(fights)
    maps.register(fights)
    setup_page.register(fights.folder)
    campaign_pages.register(fights.folder)
    app.add_static_files("/static", STATIC, max_cache_age=0)
    site = FastAPI(openapi_url=None)
    ui.run_with(
        site,
        title="Affray",
        favicon=STATIC / "icon.svg",
        dark=None,
        tailwind=False,  # it would restyle the page after every change
        reconnect_timeout=30,
        message_history_length=0,  # a window that missed something reloads
        binding_refresh_interval=None,
        gzip_middleware_factory=None,
        show_welcome_message=False,
    )
    return site


def _listen(port: int | None) -> socket.socket:
    for candidate in USUAL_PORTS if port is None else (port,):
        try:
            listener = socket.create_server((LOOPBACK, candidate))
        except OSError as error:
            trouble = error
        else:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise Illegal(f"Port {candidate} cannot be used: {trouble.strerror}. Choose another with --port.")
