"""Pages to print, at the address of a fight or an encounter with /paper/sheet or /paper/cards after it."""

from fastapi import FastAPI, Response
from fastapi.responses import HTMLResponse

from affray.desk.paper.printing import Kind, of_encounter, of_saved
from affray.desk.storage.desk_store import in_range
from affray.web.desk.routing import Desk


def register(site: FastAPI, desk: Desk) -> None:
    @site.get("/fight/{number}/paper/{kind}")
    async def of_fight(number: int, kind: Kind) -> Response:
        return _reply(await desk.run(lambda store: of_saved(kind, store, in_range(number), linked=True)))

    @site.get("/encounter/{number}/paper/{kind}")
    async def of_set_up(number: int, kind: Kind) -> Response:
        return _reply(await desk.run(lambda store: of_encounter(kind, store, in_range(number))))


def _reply(html: str) -> Response:
    return HTMLResponse(html, headers={"cache-control": "no-store"})
