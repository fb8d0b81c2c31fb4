"""The set-up and campaign pages, used as a referee would."""

from contextlib import closing, contextmanager
from pathlib import Path

from affray.desk.rulebooks import Rulebook
from affray.desk.setup.state import USUAL_SIDES, Setup
from affray.desk.storage.desk_store import DeskStore


class Desk:
    """A tab on one of those pages. It starts with nothing set up."""

    def __init__(self, tab):
        self.tab, self.page = tab, tab.page
        self.card, self.dialog, self.alert = tab.card, tab.page.locator("dialog[open]"), tab.page.get_by_role("alert")
        blank = Setup(Rulebook("ct-simple"), sides=list(USUAL_SIDES)).encoded()
        with closing(DeskStore(tab.server.folder)) as shelf:
            shelf.add_encounter(blank, version=0)

    def open(self, path):
        self.tab.open(path)
        return self

    @property
    def address(self):
        return self.page.url.removeprefix(self.tab.server.url)

    @contextmanager
    def step(self):
        before = self.page.locator(".desk").get_attribute("data-version")
        yield
        self.page.wait_for_selector(f".desk[aria-busy=false]:not([data-version='{before}'])")

    def show(self, *names):
        """Press buttons that change nothing yet."""
        for name in names:
            self.tab.button(name).click()

    def click(self, name):
        with self.step():
            self.show(name)

    def leave(self, name, address):
        self.show(name)
        self.page.wait_for_url(address)
        self.tab.connected()

    def fill(self, **boxes):
        for label, text in boxes.items():
            self.dialog.get_by_label(label.replace("_", " "), exact=True).fill(text)

    def pick(self, label, search):
        self.fill(**{label: search})
        self.page.keyboard.press("Enter")

    def type(self, side, line):
        self.page.get_by_label(f"Add to {side}").fill(line)
        with self.step():
            self.page.keyboard.press("Enter")

    def paste(self, side, text):
        within = self.page.locator(f"[data-side='{side}']") if side else self.page
        within.get_by_role("button", name="Import").click()
        self.fill(Characters=text)
        self.show("Read it")

    def drop(self, name, text):
        files = self.page.evaluate_handle(
            "([name, text]) => { const all = new DataTransfer(); all.items.add(new File([text], name)); return all }",
            [name, text],
        )
        self.page.dispatch_event(".desk", "drop", {"dataTransfer": files})

    def choose(self, name, data):
        self.page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})

    def download(self, control):
        with self.page.expect_download() as saved:
            control.click()
        return saved.value.suggested_filename, Path(saved.value.path()).read_bytes()
