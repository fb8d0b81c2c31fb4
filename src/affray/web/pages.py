"""The pages and their files. A page at PATH holds no data: it gets PATH/state, and posts to PATH/ask."""

import json
import mimetypes
from importlib.metadata import distribution
from pathlib import Path
from string import Template

from fastapi import FastAPI, Response
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles

_HERE = Path(__file__).parent
_EVERY_PAGE = ("theme", "controls", "table", "dice", "roster")
_FIGHT = ("ground", "map", "areas", "prompts", "boards", "log", "dialogs", "sideways")
_DESK = ("prompts", "log", "dialogs", "home", "desk", "desk-dialogs", "encounters", "map", "odds", "workshop")


def register(site: FastAPI) -> None:
    def page(path: str, script: str, styles: tuple[str, ...], **props: str) -> None:
        links = "".join(f'<link rel="stylesheet" href="/static/css/{name}.css">' for name in _EVERY_PAGE + styles)
        html = template.substitute(script=script, styles=links, props=json.dumps(props))

        @site.get(path)
        async def serve() -> Response:
            return HTMLResponse(html, headers={"cache-control": "no-store"})

    template = Template((_HERE / "page.html").read_text("utf-8"))
    page("/", "home", ("dialogs", "home"))
    page("/encounter/{number}", "desk/desk", _DESK, page="Setup")
    page("/campaigns", "desk/desk", _DESK, page="Campaigns")
    page("/campaign/{number}", "desk/desk", _DESK, page="Campaign")
    page("/fight/{number}", "fight/page", _FIGHT)
    page("/p/{key}", "phone/page", (*_FIGHT, "phone"))

    # Windows' registry may call a script plain text, which a browser will not run as a module.
    mimetypes.add_type("text/javascript", ".js")
    # Vue and the fonts. NiceGUI is installed for these files, and is never imported.
    site.mount("/static/packaged", StaticFiles(directory=str(distribution("nicegui").locate_file("nicegui/static"))))
    site.mount("/static", StaticFiles(directory=_HERE / "static"))
