"""The list of campaigns, the page of one, and moving either a campaign or a fight to another machine."""

from typing import Annotated

from fastapi import FastAPI, Request, Response
from fastapi.responses import RedirectResponse
from msgspec import Meta, Struct

from affray.desk import rulebooks
from affray.desk.campaigns import fights as campaign_fights
from affray.desk.campaigns.amending import amend
from affray.desk.campaigns.campaign import Campaign, saved_at
from affray.desk.campaigns.view import campaign_view, enroll, nobody_in
from affray.desk.encounters.saved import notes_on
from affray.desk.setup.state import Entry
from affray.desk.storage import exports
from affray.desk.storage.desk_store import DeskStore, in_range
from affray.desk.storage.keys import delete_with_keys
from affray.desk.table_rules import TableRules
from affray.errors import Stale
from affray.names import printable
from affray.session.storage.store import CAMPAIGN
from affray.web.desk.people import Find, Try
from affray.web.desk.routing import Desk, Number
from affray.web.replies import body, download, reply

Text = Annotated[str, Meta(max_length=2000)]


class Found(Struct, tag="found"):
    name: str
    rules: str = ""
    fight: Number = 0


class AddHouseRules(Struct, tag="house rules"):
    name: str
    data: bytes


class CarryTo(Struct, tag="carry"):
    campaign: Number
    fight: Number
    anyway: bool = False


class Line(Struct, tag="line"):
    line: Text


class Remove(Struct, tag="remove"):
    who: str


class Heal(Struct, tag="heal"):
    who: str


class Pass(Struct, tag="pass"):
    time: Text
    medic: int
    settling: campaign_fights.Settling = "ask"


class Carry(Struct, tag="carry"):
    fight: Number
    anyway: bool = False


class Add(Struct, tag="add"):
    entries: list[Entry]


class Amend(Struct, tag="amend"):
    who: str
    fields: Entry


class Rename(Struct, tag="rename"):
    name: Text


class Change(Struct, tag="edit"):
    version: int
    edit: Line | Remove | Heal | Pass | Carry | Add | Amend | Rename


class Delete(Struct, tag="delete"):
    campaign: Number


OverviewRequest = Found | AddHouseRules | CarryTo | Delete
CampaignRequest = Change | Delete | Find | Try


def register(site: FastAPI, desk: Desk) -> None:
    @site.get("/campaigns/state")
    async def overview(fight: int = 0) -> Response:
        return await desk.state(lambda store: _overview(store, in_range(fight)))

    @site.post("/campaigns/ask")
    async def ask_all(request: Request) -> Response:
        return await desk.answer(request, OverviewRequest, _serve_all)

    @site.get("/campaign/{number}/state")
    async def campaign(number: int) -> Response:
        return await desk.state(lambda store: campaign_view(store, Campaign.numbered(store, number)))

    @site.post("/campaign/{number}/ask")
    async def ask_one(number: int, request: Request) -> Response:
        return await desk.answer(request, CampaignRequest, lambda store, asked: _serve_one(store, number, asked))

    @site.get("/carry/{number}")
    async def carry(number: int) -> Response:
        """Where a fight's characters go next."""
        own = await desk.run(lambda store: store.fight(in_range(number)).campaign)
        return RedirectResponse(f"/campaign/{own}" if own else f"/campaigns?fight={number}")

    @site.get("/carry/{number}/state")
    async def carried(number: int) -> Response:
        return await desk.state(lambda store: _belonging(store, in_range(number)))

    @site.get("/export/{number}")
    async def export(number: int) -> Response:
        def work(store: DeskStore) -> Response:
            saved = store.fight(in_range(number))
            return download(f"{saved.title}.affray", exports.exported(store, saved.id))

        return await desk.run(work)

    @site.post("/restore")
    async def restore(request: Request, name: str) -> Response:
        data = await body(request, exports.LARGEST_EXPORT)
        saved = await desk.run(lambda store: store.fight(exports.restore(store, data, printable(name))))
        return reply({"result": f"/{saved.kind}/{saved.id}"})


def _belonging(store: DeskStore, fight: int) -> dict[str, object]:
    campaign = store.fight(fight).campaign
    return {
        "fight": fight,
        "campaign": campaign,
        "title": campaign and store.fight(campaign).title,
        "changed": campaign_fights.changed_since_carried(store, fight),
        "notes": notes_on(store, fight),
    }


def _overview(store: DeskStore, fight: int) -> dict[str, object]:
    """`fight` is the one that the referee came from, if any, and `takers` the campaigns that it could be carried to."""
    campaigns, carrying = store.fights(CAMPAIGN), store.fight(fight) if fight else None
    return {
        "campaigns": [saved._asdict() for saved in store.listing(CAMPAIGN)],
        "fights": [saved._asdict() for saved in store.listing()],
        "rulebooks": rulebooks.listing(store),
        "carrying": carrying and carrying._asdict(),
        "takers": [campaign.id for campaign in campaigns if carrying and campaign_fights.same_game(campaign, carrying)],
    }


def _serve_all(store: DeskStore, request: OverviewRequest) -> object:
    if isinstance(request, Delete):
        delete_with_keys(store, saved_at(store, request.campaign).id)
        return "/campaigns"
    if isinstance(request, AddHouseRules):
        return rulebooks.keep_upload(store, request.data, request.name).name, rulebooks.listing(store)
    if isinstance(request, CarryTo):
        campaign = Campaign.numbered(store, request.campaign)
        campaign_fights.carry(store, campaign, request.fight, anyway=request.anyway)
    elif request.fight:
        campaign = campaign_fights.found_from(store, request.name, request.fight)
    else:
        book = rulebooks.rulebook(store, request.rules)
        campaign = Campaign.found(store, request.name, book.read().rule_set(), (), TableRules(book))
    return f"/campaign/{campaign.session.id}"


def _serve_one(store: DeskStore, number: int, request: CampaignRequest) -> object:
    campaign = Campaign.numbered(store, number)
    match request:
        case Find():
            return request.serve(store, nobody_in(campaign), [c.name for c in campaign.party])
        case Try():
            return request.serve(nobody_in(campaign))
        case Delete():
            return _serve_all(store, request)
        case Change(version, _) if version != campaign.session.version:
            raise Stale("This was changed in another window. Look again first.")
        case Change(_, Line(line)):
            campaign.edit(line)
        case Change(_, Remove(who)):
            campaign.edit(f"remove @{campaign.member(who).id}")
        case Change(_, Heal(who)):
            campaign.edit(f"heal @{campaign.member(who).id} full")
        case Change(_, Pass(time, medic, settling)):
            campaign_fights.pass_time(campaign, time, medic, settling)
        case Change(_, Carry(fight, anyway)):
            campaign_fights.carry(store, campaign, fight, anyway=anyway)
        case Change(_, Add(entries)):
            enroll(campaign, entries)
        case Change(_, Amend(who, fields)):
            amend(campaign, who, fields)
        case Change(_, Rename(name)):
            campaign.rename(name)
    return campaign_view(store, campaign)
