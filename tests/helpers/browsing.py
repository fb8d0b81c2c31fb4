"""The real server and the system's Chromium, for tests, benchmarks and screenshots."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

from playwright.sync_api import expect, sync_playwright
from table_talk import fight_of

from affray.formats.scenario import read_scenario
from affray.session.commands.entries import enter
from affray.session.session import Session
from affray.session.storage.store import Store

LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 390, "height": 844}
_QUIET = [
    "--disable-gpu",
    "--disable-lcd-text",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
]

expect.set_options(timeout=20_000)
# The command itself, but a fight that is started from a page always gets the same seed.
SEEDED = [sys.executable, "-c", "import secrets, affray.cli; secrets.randbelow = lambda n: 1; affray.cli.main()"]


def find_chromium():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=_QUIET)


class Server:
    """`affray serve` on a free port."""

    def __init__(self, folder, *options):
        self.folder, self.port, self.options, self.key = Path(folder), 0, options, ""
        self.start()

    def start(self):
        command = [*SEEDED, "serve", "--no-browser", "--data", self.folder, "--port", str(self.port), *self.options]
        with (self.folder / "errors.txt").open("a") as errors:
            self._process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, text=True)
        announced = re.search(r"(http://[\d.]+:(\d+))(?:/\?key=(\w+))?", self._process.stdout.readline())
        assert announced, self.errors
        self.url, self.port, self.key = announced[1], int(announced[2]), announced[3] or ""

    def close(self):
        self._process.kill()
        self._process.wait()
        self._process.stdout.close()

    @property
    def pid(self):
        return self._process.pid

    def call(self, method, path, body=None, key=None, address="127.0.0.1", **headers):
        """The status and the reply, as JSON if it is. It sends the referee's key unless given another, or ""."""
        key = self.key if key is None else key
        with closing(HTTPConnection(address, self.port, timeout=60)) as connection:
            headers |= {"Authorization": f"Bearer {key}"} if key else {}
            connection.request(method, path, None if body is None else json.dumps(body), headers)
            response = connection.getresponse()
            data = response.read()
            return response.status, json.loads(data) if response.getheader(
                "content-type"
            ) == "application/json" else data

    def seats(self, page):
        """A key for each PC and the table screen of the fight at that page, by name."""
        links = page.replace("/fight/", "/api/fights/") + "/links"
        return {
            s["name"]: self.call("POST", f"{links}/{s['who']}")[1]["key"] for s in self.call("GET", links)[1]["links"]
        }

    @property
    def errors(self):
        return (self.folder / "errors.txt").read_text()

    def fight(self, scenario, *lines, seed=1, **changes):
        """Save a fight, from an example's name or a scenario, after some typed lines. Returns its path."""
        scenario = read_scenario(scenario) if isinstance(scenario, str) else scenario
        with closing(Store(self.folder)) as store:
            session = Session.start(store, fight_of(scenario | changes), seed)
            for line in lines:
                enter(session, line)
        return f"/fight/{session.id}"


class Tab:
    """A page, used as a referee would. It notes every console error, and every request to anywhere else."""

    def __init__(self, browser, server, size=LAPTOP, **settings):
        self.server, self.faults = server, []
        self.page = page = browser.new_page(viewport=size, **settings)
        page.set_default_timeout(20_000)
        page.on("console", self._check_message)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("request", self._check_address)
        self.prompt, self.log = page.locator(".prompt"), page.locator(".log")

    def _check_message(self, message):
        """Chromium calls every refusal an error, but a page expects them, except for one of its own files."""
        refusal = re.search(r"status of (40[0349]|503)", message.text) and "/static/" not in message.location["url"]
        if message.type == "error" and not refusal:
            self.faults.append(message.text)

    def _check_address(self, request):
        if not re.match(rf"(data|blob):|http://127\.0\.0\.1:{self.server.port}/", request.url):
            self.faults.append(f"a request to {request.url}")

    def open(self, path):
        self.page.goto(self.server.url + path)
        return self.connected()

    def connected(self):
        self.page.wait_for_selector("#app > *")
        return self

    @property
    def version(self):
        return int(self.page.locator(".table").get_attribute("data-version"))

    @contextmanager
    def step(self):
        """Waits for what is done inside it to move the fight on."""
        before = self.version
        yield
        self.page.wait_for_selector(f".table[aria-busy=false]:not([data-version='{before}'])")

    def button(self, name):
        """By the start of its name, in the open dialog if there is one."""
        dialog = self.page.locator("dialog[open]")
        within = dialog if dialog.count() else self.page
        return within.get_by_role("button", name=re.compile(f"^{re.escape(name)}")).first

    def click(self, name):
        with self.step():
            self.button(name).click()

    def choose(self, verb):
        """An action by its typed name, from behind More if that is where it is."""
        self.page.locator(".verbs").wait_for()
        button = self.page.locator(f"[data-verb={verb}]")
        if not button.count():
            self.page.locator(".verbs").get_by_role("button", name="More", exact=True).click()
        button.click()

    def press(self, key):
        with self.step():
            self.page.keyboard.press(key)

    def command(self, *lines):
        for line in lines:
            self.page.get_by_label("Command", exact=True).fill(line)
            self.press("Enter")
        self.page.keyboard.press("Escape")

    def throw(self, faces):
        self.page.get_by_label("Faces", exact=True).fill(faces)
        self.press("Enter")

    def card(self, name):
        return self.page.locator(f".card[data-name='{name}']")

    def die(self, number):
        return self.page.get_by_role("group", name=f"Die {number}", exact=True)
