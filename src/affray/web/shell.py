"""What every page has: the theme, and the bar along the top."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nicegui import ui

STATIC = Path(__file__).with_name("static")
HOME = ("Back to your fights", "/")


def dress(title: str, *stylesheets: str) -> None:
    """Give a page its title, the theme, and more files from static/css."""
    ui.page_title(f"{title} · Affray" if title else "Affray")
    ui.add_head_html('<script src="/static/js/theme.js"></script>')
    for name in ("theme", "controls", *stylesheets):
        ui.add_head_html(f'<link rel="stylesheet" href="/static/css/{name}.css">')


@contextmanager
def frame(*stylesheets: str) -> Iterator[None]:
    """A page under the bar."""
    dress("", *stylesheets)
    with ui.element("header").classes("bar"):
        ui.link("Affray", "/").classes("brand")
        ui.element("div").classes("bar-tools")
        with ui.element("button").classes("bar-button").props('aria-label="Light or dark"') as switch:
            icon("contrast")
        switch.on("click", js_handler="() => switchTheme()")
    with ui.element("main").classes("page"):
        yield


def text(tag: str, words: str, classes: str = "") -> ui.element:
    """Words that are never read as markup."""
    label = ui.label(words).classes(classes)
    label.tag = tag
    return label


def icon(name: str) -> ui.element:
    return text("i", name, "material-icons").props('aria-hidden="true"')


def trouble(message: str, back: tuple[str, str] = HOME) -> None:
    """A page that has only bad news."""
    with frame(), ui.element("section").classes("panel notice"):
        text("h2", "That cannot be opened")
        text("p", message)
        ui.link(*back).classes("button primary")
