"""A list of encounters, a campaign's or those outside any. static/js/desk/encounters.js draws it."""

from fastapi import FastAPI, Request, Response
from fastapi.responses import RedirectResponse
from msgspec import Struct

from affray.desk.campaigns.campaign import Campaign
from affray.desk.campaigns.fights import Settling
from affray.desk.encounters.saved import copy_encounter, move_encounter, new_encounter
from affray.desk.encounters.starting import start_encounter
from affray.desk.encounters.view import EncounterRow, encounter_rows
from affray.desk.storage.desk_store import DeskStore
from affray.web.desk.routing import Desk, Number


class Prepare(Struct, tag="prepare"):
    campaign: Number


class Copy(Struct, tag="copy"):
    encounter: Number


class Move(Struct, tag="move"):
    encounter: Number
    to: Number


class Delete(Struct, tag="delete"):
    encounter: Number


class Start(Struct, tag="start"):
    encounter: Number
    version: int
    settling: Settling = "ask"


EncounterRequest = Prepare | Copy | Move | Delete | Start


def register(site: FastAPI, desk: Desk) -> None:
    @site.get("/new")
    async def new() -> Response:
        return RedirectResponse(f"/encounter/{await desk.run(new_encounter)}")

    @site.get("/encounters/state")
    async def state(campaign: int = 0) -> Response:
        def rows(store: DeskStore) -> list[EncounterRow]:
            return encounter_rows(store, Campaign.numbered(store, campaign) if campaign else None)

        return await desk.state(rows)

    @site.post("/encounters/ask")
    async def ask(request: Request) -> Response:
        return await desk.answer(request, EncounterRequest, _serve)


def _serve(store: DeskStore, request: EncounterRequest) -> object:
    """Returns the address to go to next, if there is one."""
    match request:
        case Prepare(campaign):
            return f"/encounter/{new_encounter(store, campaign)}"
        case Start(encounter, version, settling):
            store.as_seen(encounter, version)
            return f"/fight/{start_encounter(store, encounter, settling)}"
        case Copy(encounter):
            copy_encounter(store, encounter)
        case Move(encounter, to):
            move_encounter(store, encounter, to)
        case Delete(encounter):
            store.delete_encounter(encounter)
    return None
