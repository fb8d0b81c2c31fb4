"""What the desk's routes share: each request opens the desk's store, and works on it off the event loop."""

import asyncio
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Annotated, Any, TypeVar

from fastapi import Request, Response
from msgspec import Meta

from affray.desk.storage.desk_store import LARGEST_NUMBER, DeskStore
from affray.formats.characters import LARGEST_IMPORT
from affray.web.replies import read, reply

T = TypeVar("T")
Number = Annotated[int, Meta(ge=0, le=LARGEST_NUMBER)]

_LARGEST_REQUEST = 2 * LARGEST_IMPORT  # a file comes as base64


class Desk:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    async def run(self, work: Callable[[DeskStore], T]) -> T:
        def with_store() -> T:
            with closing(DeskStore(self.folder)) as store:
                return work(store)

        return await asyncio.to_thread(with_store)

    async def state(self, look: Callable[[DeskStore], object]) -> Response:
        return reply({"state": await self.run(look)})

    async def answer(self, request: Request, kind: Any, serve: Callable[[DeskStore, Any], object]) -> Response:
        """Serve a request once it is checked against the type `kind`."""
        asked = await read(request, kind, _LARGEST_REQUEST)
        return reply({"result": await self.run(lambda store: serve(store, asked))})
