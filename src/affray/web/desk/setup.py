"""The page where a fight is set up. static/js/desk/setup.js draws it."""

from fastapi import FastAPI, Request, Response
from msgspec import Struct

from affray.desk import rulebooks
from affray.desk.setup import danger, newcomers
from affray.desk.setup.editor import SetupEditor
from affray.desk.setup.edits import AnyEdit, edit, retrace
from affray.desk.setup.maps import MapEdit, staging
from affray.desk.setup.view import as_file, setup_view
from affray.desk.storage import map_files
from affray.desk.storage.desk_store import DeskStore
from affray.errors import NotFound
from affray.formats.maps import LARGEST_MAP
from affray.formats.scenario import examples
from affray.ground.grid import Grid
from affray.session.views.pictures import Served
from affray.web.desk.odds import OddsRequest
from affray.web.desk.people import Find, Try
from affray.web.desk.routing import Desk
from affray.web.desk.trials import Trials
from affray.web.replies import body, picture_reply, reply


class Change(Struct, tag="edit"):
    version: int
    edit: AnyEdit | MapEdit


class Retrace(Struct, tag="retrace"):
    version: int
    back: bool


class Start(Struct, tag="start"):
    version: int


class IdentifyFile(Struct, tag="sniff"):
    data: bytes


class Save(Struct, tag="file"):
    pass


class Staging(Struct, tag="staging"):
    pass


class Examples(Struct, tag="examples"):
    pass


class Forget(Struct, tag="forget"):
    name: str


class Simulate(Struct, tag="simulate"):
    fights: int
    alternatives: list[danger.Alternative]


class ReadProgress(Struct, tag="progress"):
    trial: str
    stop: bool = False


SetupRequest = (
    Change | Retrace | Start | IdentifyFile | Save | Staging | Examples | Forget | Simulate | ReadProgress | Find | Try
)


def register(site: FastAPI, desk: Desk, trials: Trials) -> None:
    @site.get("/new/state")
    async def state() -> Response:
        return await desk.state(lambda store: setup_view(SetupEditor(store)))

    @site.post("/new/ask")
    async def ask(request: Request) -> Response:
        return await desk.answer(request, SetupRequest | OddsRequest, serve)

    @site.post("/new/map")
    async def upload(request: Request, name: str) -> Response:
        data = await body(request, LARGEST_MAP)
        return reply({"result": await desk.run(lambda store: map_files.keep(store, name, data))})

    @site.get("/new/picture/{digest}")
    async def staged_picture(digest: str) -> Response:
        ground = await desk.run(lambda store: SetupEditor(store).setup.empty_fight().ground)
        picture = ground.picture if isinstance(ground, Grid) else None
        if not picture or not picture.fresh or picture.digest != digest:
            raise NotFound("That is not the set-up's picture now.")
        return picture_reply(Served(picture.fresh, picture.media_type))

    def serve(store: DeskStore, request: SetupRequest | OddsRequest) -> object:
        if isinstance(request, OddsRequest):
            return request.serve(SetupEditor(store))
        match request:
            case Change(version, change):
                edit(store, version, change)
            case Retrace(version, back):
                retrace(store, version, back=back)
            case Forget(name):
                rulebooks.forget(store, name)
            case Start(version):
                store.as_seen(version)
                return f"/fight/{SetupEditor(store).start()}"
            case IdentifyFile(data):
                return newcomers.kind_of(data)
            case Save():
                return as_file(SetupEditor(store))
            case Staging():
                return staging(SetupEditor(store))
            case Examples():
                return [(name, found["title"], found["rules"]) for name, found in examples().items()]
            case Simulate(n, alternatives):
                return trials.start(danger.variants(SetupEditor(store), alternatives), n)
            case ReadProgress(trial, stop):
                return trials.progress(trial, stop)
            case Find():
                editor = SetupEditor(store)
                return request.serve(editor.setup.empty_fight(), editor.names, any_game=not editor.names)
            case Try():
                return request.serve(SetupEditor(store).setup.empty_fight())
        return setup_view(SetupEditor(store))
