"""The first page: saved fights, examples, and the backup. static/js/home.js draws it."""

import asyncio
from datetime import datetime

from fastapi import FastAPI, Request, Response
from msgspec import Struct

from affray.desk.encounters.saved import encounters_of
from affray.desk.encounters.view import encounter_rows
from affray.desk.storage import folder_backups
from affray.desk.storage.desk_store import DeskStore, in_range
from affray.desk.storage.keys import delete_with_keys
from affray.formats.scenario import examples
from affray.names import counted
from affray.rules import RULE_SETS, game_of
from affray.session.storage.store import CAMPAIGN
from affray.web.desk.routing import Desk
from affray.web.replies import download


class Delete(Struct, tag="delete"):
    fight: int


def _fights(store: DeskStore) -> list[dict[str, object]]:
    campaigns = {saved.id: saved.title for saved in store.fights(CAMPAIGN)}
    return [saved._asdict() | {"of": campaigns.get(saved.campaign)} for saved in store.listing()]


def _prepared(store: DeskStore) -> list[dict[str, str]]:
    """Each campaign that has any, then each that is outside a campaign."""
    found = []
    for campaign in store.listing(CAMPAIGN):
        if waiting := sum(not saved.fight for saved, _ in encounters_of(store, campaign.id)):
            found.append((f"/campaign/{campaign.id}", campaign.title, campaign.rules, counted(waiting, "encounter")))
    rows = encounter_rows(store, None)
    found += [(f"/encounter/{row.id}", row.title, row.rules, row.opposition) for row in rows if not row.fight]
    return [dict(zip(("address", "title", "rules", "summary"), row, strict=True)) for row in found]


def register(site: FastAPI, desk: Desk) -> None:
    bundled = [
        {"name": name, "game": game_of(rules)} | {key: scenario.get(key, "") for key in ("title", "rules", "about")}
        for rules in RULE_SETS
        for name, scenario in examples().items()
        if scenario["rules"] == rules
    ]

    @site.get("/state")
    async def state() -> Response:
        return await desk.state(
            lambda store: {"fights": _fights(store), "prepared": _prepared(store), "examples": bundled}
        )

    @site.post("/ask")
    async def ask(request: Request) -> Response:
        return await desk.answer(request, Delete, lambda store, asked: delete_with_keys(store, in_range(asked.fight)))

    @site.get("/backup")
    async def backup() -> Response:
        content = await asyncio.to_thread(folder_backups.backup, desk.folder)
        return download(f"affray-{datetime.now():%Y-%m-%d-%H%M}.sqlite3", content)
