"""The JSON API of docs/api.md. The guard keeps all but a view and an answer for the referee."""

import asyncio
from typing import Annotated

import segno
from fastapi import FastAPI, Request, Response
from msgspec import Meta, Raw, Struct, json

from affray.desk.storage.keys import Seat
from affray.engine.characters.roster import give_orders
from affray.engine.questions import REFEREE
from affray.engine.ruleset import AnyFight
from affray.errors import Illegal, Malformed, Stale
from affray.formats.characters import LARGEST_IMPORT
from affray.formats.documents import check_size
from affray.formats.scenario import example_texts, pasted_scenario, set_up
from affray.names import lookup
from affray.session.commands import players
from affray.session.commands.entries import enter
from affray.session.session import Session
from affray.session.story.passages import story
from affray.session.views.transcript import ONLOOKER
from affray.session.views.view import Line, View, log, log_length, view
from affray.web.fight.aliases import swapped
from affray.web.fight.shared import PASSAGES, Text
from affray.web.fights import Fights
from affray.web.guard import bearer, is_proxied, remember
from affray.web.long_poll import LongPoll
from affray.web.replies import Forbidden, read, reply
from affray.web.sharing import LOOPBACK, Sharing

LOG_LINES = 80  # the end of the log that comes with each reply
TABLE = "table"  # in place of a character's id, for the table screen


class Start(Struct, forbid_unknown_fields=True):
    example: str = ""
    scenario: str = ""  # TOML, which can name no file
    rules: str = ""
    seed: Annotated[int, Meta(ge=0, le=2**62)] | None = None
    main_dice: bool = False  # for each PC whose dice would all be typed

    def fight(self) -> AnyFight:
        if bool(self.example) == bool(self.scenario):
            raise Malformed('Give either "example", a name, or "scenario", the text of a scenario file.')
        check_size(self.scenario.encode())
        scenario = pasted_scenario(self.scenario or lookup(self.example, example_texts(), "example"))
        fight = set_up(scenario | {"rules": self.rules} if self.rules else scenario)
        for c in fight.roster():
            if self.main_dice and c.role == "pc" and c.orders.dice == "typed":
                give_orders(c, {"dice": "main"})
        return fight


class Answers(Struct, forbid_unknown_fields=True):
    answers: dict[str, Text]


class Retrace(Struct, forbid_unknown_fields=True):
    version: int | None = None

    def check(self, session: Session) -> None:
        session.refresh()
        if self.version not in (None, session.version):
            raise Stale("The fight has moved on since that version. Look again first.")


class Typed(Retrace, kw_only=True):
    line: Text


class Switch(Struct, forbid_unknown_fields=True):
    on: bool
    address: str = ""


class Seen(Struct, omit_defaults=True):
    view: View
    log_start: int
    log: list[Line]
    story: list[str]
    version: int | None = None  # the referee's only


class Link(Struct):
    who: str
    name: str
    key: str | None
    url: str | None
    qr: str | None
    elsewhere: str | None = None  # the title of the fight that their link is in, if it could be brought here


def seen(session: Session, viewer: str, start: int | None = None) -> Seen:
    session = session.seen_by(viewer)
    passages = story(session, viewer, last=None if start == 0 else PASSAGES)
    told = [str(line) for passage in passages for line in passage.lines]
    start = max(0, log_length(session, viewer) - LOG_LINES if start is None else start)
    return Seen(view(session, viewer), start, log(session, viewer, start), told, None if viewer else session.version)


def _as_sent(session: Session, viewer: str, start: int | None = None) -> Seen | Raw:
    state = seen(session, viewer, start)
    return swapped(session.fight, state) if viewer else state


def _link(who: str, name: str, key: str | None, url: str) -> Link:
    if not key:
        return Link(who, name, None, None, None)
    return Link(who, name, key, url, segno.make(url, error="m").svg_data_uri(omitsize=True, light="#fff"))


def register(site: FastAPI, fights: Fights, poll: LongPoll, sharing: Sharing) -> None:
    def seat_of(request: Request, number: int) -> Seat:
        if request.state.referee:
            return Seat(number, REFEREE)
        if (seat := sharing.keys.seat(bearer(request))) and seat.fight == number:
            return seat
        raise Forbidden("Send a key to this fight, as: Authorization: Bearer KEY.")

    @site.post("/api/fights")
    async def start(request: Request) -> Response:
        asked = await read(request, Start, LARGEST_IMPORT)
        number = await fights.start(await asyncio.to_thread(asked.fight), asked.seed)
        return reply({"fight": number}, 201)

    @site.get("/api/fights/{number}")
    async def look(request: Request, number: int, after: str = "", log_start: int | None = None) -> Response:
        def see(session: Session, viewer: str) -> Seen | Raw:
            return _as_sent(session, viewer, log_start)

        return reply(await poll.next(lambda: seat_of(request, number), see, request, after))

    @site.post("/api/fights/{number}/answer")
    async def answer(request: Request, number: int) -> Response:
        asked = await read(request, Answers)

        def give(session: Session, viewer: str) -> Seen | Raw:
            meant = json.decode(swapped(session.fight, asked), type=Answers) if viewer else asked
            players.answer(session, viewer, meant.answers)
            return _as_sent(session, viewer)

        return reply({"state": await poll.act(lambda: seat_of(request, number), give, request)})

    async def enter_line(number: int, asked: Retrace, line: str) -> Response:
        def act(session: Session) -> dict[str, object]:
            asked.check(session)
            return {"remark": enter(session, line), "state": seen(session, REFEREE)}

        return reply(await (await fights.open(number)).change(act))

    @site.post("/api/fights/{number}/undo")
    async def undo(request: Request, number: int) -> Response:
        return await enter_line(number, await read(request, Retrace), "undo")

    @site.post("/api/fights/{number}/enter")
    async def typed(request: Request, number: int) -> Response:
        asked = await read(request, Typed)
        return await enter_line(number, asked, asked.line)

    _register_links(site, fights, sharing)


def _register_links(site: FastAPI, fights: Fights, sharing: Sharing) -> None:
    async def seats(number: int) -> dict[str, str]:
        def names(session: Session) -> dict[str, str]:
            session.refresh()
            return {c.id: c.name for c in session.fight.roster() if c.role == "pc"}

        return await (await fights.open(number)).change(names) | {TABLE: "Table screen"}

    def seat(number: int, who: str) -> Seat:
        return Seat(number, ONLOOKER if who == TABLE else who)

    def link(who: str, name: str, key: str | None) -> Link:
        return _link(who, name, key, f"{sharing.base}/p/{key}")

    @site.get("/api/fights/{number}/links")
    async def links(number: int) -> Response:
        names, given = await seats(number), sharing.keys.given(number)
        found = {
            seat(number, who).who: link(who, name, given.get(seat(number, who).who)) for who, name in names.items()
        }
        for who, source in sharing.keys.elsewhere(number, found).items():
            found[who].elsewhere = source.title
        return reply({"links": list(found.values())})

    @site.post("/api/fights/{number}/links")
    async def bring(number: int) -> Response:
        people = [seat(number, who).who for who in await seats(number)]
        await sharing.with_keys(lambda keys: keys.bring(number, people))
        return await links(number)

    @site.post("/api/fights/{number}/links/{who}")
    async def give(number: int, who: str) -> Response:
        if who not in (names := await seats(number)):
            raise Illegal(f'Only a PC can have a link. Give the id of one, or "{TABLE}".')
        return reply(link(who, names[who], await sharing.with_keys(lambda keys: keys.give(seat(number, who)))))

    @site.delete("/api/fights/{number}/links/{who}")
    async def revoke(number: int, who: str) -> Response:
        await sharing.with_keys(lambda keys: keys.revoke(seat(number, who)))
        return reply({})

    @site.get("/api/sharing")
    async def status() -> Response:
        own = _link(REFEREE, "Referee", sharing.key, f"{sharing.base}/?key={sharing.key}")
        network = {"on": sharing.on, "address": sharing.address, "addresses": sharing.choices()}
        return reply(network | {"public_url": sharing.public_url, "referee": own})

    switching = asyncio.Lock()

    @site.post("/api/sharing")
    async def switch(request: Request) -> Response:
        asked = await read(request, Switch)
        if request.scope["server"][0] != LOOPBACK or is_proxied(request, sharing):
            raise Illegal("Sharing is turned on and off at the machine that runs Affray.")
        async with switching:
            await sharing.stop()
            if asked.on:
                sharing.bind(asked.address)
                sharing.serve()
                print(f"Sharing is on. The referee's link is {sharing.base}/?key={sharing.key}", flush=True)
        return remember(await status(), request, sharing)
