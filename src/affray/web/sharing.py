"""Letting phones on the same network in, and shutting them out again."""

import asyncio
import re
import socket
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from ipaddress import ip_address
from pathlib import Path
from typing import Any, TypeVar

import ifaddr
import uvicorn
from starlette.types import ASGIApp

from affray.desk.storage.keys import Keys
from affray.errors import Illegal
from affray.web.public import Limits

T = TypeVar("T")

LOOPBACK = "127.0.0.1"


def config(app: ASGIApp, **settings: Any) -> uvicorn.Config:
    # A proxy keeps an idle connection for up to two minutes, and a request is lost if we close it as that is sent.
    settings["timeout_keep_alive"] = 130
    return uvicorn.Config(
        app, log_level="warning", ws="none", timeout_graceful_shutdown=2, proxy_headers=False, **settings
    )


def listen(address: str, port: int) -> socket.socket:
    listener = socket.create_server((address, port))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def own_addresses() -> list[str]:
    """Those on private networks, as the system lists them. A home router's kind comes first."""
    found = {ip_address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)}
    private = [str(ip) for ip in found if ip.is_private and not ip.is_loopback and not ip.is_link_local]
    return sorted(private, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10."), ip))


class _NetworkServer(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # Ctrl+C is the main server's


class Sharing:
    outer: ASGIApp  # what the network is served

    def __init__(self, folder: Path, port: int, address: str | None, *, new_key: bool, public_url: str = "") -> None:
        self.public_url, self.limits = public_url, Limits()
        self.folder, self.port, self._wanted = folder, port, address
        self.keys = Keys(folder)  # for reading, which never waits
        self.key = self.keys.referees(renew=new_key)
        self.address = ""  # while it is on
        self._listener: socket.socket | None = None
        self._network: tuple[_NetworkServer, asyncio.Task[None]] | None = None

    @property
    def on(self) -> bool:
        return bool(self.address)

    @property
    def hosts(self) -> set[str]:
        own = {f"{name}:{self.port}".removesuffix(":80") for name in (LOOPBACK, "localhost", self.address) if name}
        return own | self.public_hosts

    @property
    def public_hosts(self) -> set[str]:
        """A proxy may add the usual port to the name, or drop another."""
        host = self.public_url.removeprefix("https://")
        return {host, f"{host}:443", re.sub(r":\d+$", "", host)} if host else set()

    @property
    def base(self) -> str:
        return self.public_url or f"http://{self.address or LOOPBACK}:{self.port}"

    def choices(self) -> list[str]:
        return [self._wanted] if self._wanted else own_addresses()

    def bind(self, address: str = "") -> None:
        choices = self.choices()
        if not choices:
            raise Illegal("This machine is on no private network. Join the players' Wi-Fi, or give --address.")
        if (address := address or choices[0]) not in choices:
            raise Illegal(f"{address} is not one of this machine's addresses.")
        try:
            self._listener = None if address == LOOPBACK else listen(address, self.port)
        except OSError as error:
            raise Illegal(f"Phones cannot be served at {address}:{self.port}: {error.strerror}.") from None
        self.address = address

    def serve(self) -> None:
        """Once it is bound, from inside the event loop."""
        if self._listener:
            server = _NetworkServer(config(self.outer, lifespan="off"))
            self._network = server, asyncio.create_task(server.serve([self._listener]))

    async def stop(self) -> None:
        running, self._network, self._listener, self.address = self._network, None, None, ""
        if running:
            running[0].should_exit = True
            await running[1]

    async def with_keys(self, work: Callable[[Keys], T]) -> T:
        """For writing: off the event loop, with a connection of its own."""

        def run() -> T:
            with closing(Keys(self.folder)) as keys:
                return work(keys)

        return await asyncio.to_thread(run)
