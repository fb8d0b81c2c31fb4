"""A campaign's Discord webhook. Its address goes in, and never comes out."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

from fastapi import APIRouter, FastAPI, Request, Response
from msgspec import Meta, Struct

from affray.desk.campaigns.campaign import saved_at
from affray.desk.discord.outbox import Outbox
from affray.desk.discord.posting import connect, posting
from affray.desk.storage.desk_store import DeskStore
from affray.web.desk.routing import Desk


class Connect(Struct, tag="connect"):
    address: Annotated[str, Meta(max_length=1000)]


class Disconnect(Struct, tag="disconnect"):
    pass


def register(site: FastAPI, desk: Desk) -> None:
    outbox = Outbox(desk.folder)

    @asynccontextmanager
    async def while_serving(site: FastAPI) -> AsyncIterator[None]:
        with posting(desk.folder, lambda warning: print(f"affray: {warning}", file=sys.stderr)):
            yield

    site.include_router(APIRouter(lifespan=while_serving))

    def status(store: DeskStore, number: int) -> dict[str, object]:
        return outbox.status(saved_at(store, number).uid)._asdict()

    @site.get("/campaign/{number}/discord")
    async def look(number: int) -> Response:
        return await desk.state(lambda store: status(store, number))

    @site.post("/campaign/{number}/discord")
    async def change(number: int, request: Request) -> Response:
        def serve(store: DeskStore, asked: Connect | Disconnect) -> object:
            if isinstance(asked, Connect):
                connect(desk.folder, store, saved_at(store, number), asked.address)
            else:
                outbox.disconnect(saved_at(store, number).uid)
            return status(store, number)

        return await desk.answer(request, Connect | Disconnect, serve)
