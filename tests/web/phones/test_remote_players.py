"""`--public-url`, behind a real Caddy with TLS on loopback."""

import os
import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection, HTTPSConnection
from pathlib import Path
from select import select

import pytest
from browsing import PHONE, Server, Tab
from playwright.sync_api import expect
from table_talk import affray

from affray.errors import Malformed
from affray.web.public import Allowance, Limits, read_public_url
from affray.web.replies import TooMany

MANUAL = Path(__file__).parents[3] / "docs" / "phones.md"
# Keeps Caddy to one port on loopback, with a certificate of its own making.
ALONE = """{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
}
"""


def until(check):
    deadline = time.monotonic() + 30
    while not check():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as free:
        url = f"https://localhost:{free.getsockname()[1]}"
    with closing(Server(tmp_path_factory.mktemp("public"), "--public-url", url)) as server:
        server.public_url, server.public_host = url, url.removeprefix("https://")
        yield server
        assert server.errors == ""


@pytest.fixture(scope="module")
def proxy(public, needs, tmp_path_factory):
    """Runs the manual's own Caddyfile. Gives the status of a GET through it."""
    caddy, folder = needs(shutil.which("caddy"), "Caddy"), tmp_path_factory.mktemp("caddy")
    (recipe,) = re.findall(r"```caddyfile\n(.*?)```", MANUAL.read_text("utf-8"), re.S)
    recipe = recipe.replace("table.example.org", public.public_host).replace(":8642", f":{public.port}")
    (folder / "Caddyfile").write_text(ALONE + recipe)
    home = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))

    def get(path, **headers):
        trust = ssl.create_default_context(cafile=folder / "caddy/pki/authorities/local/root.crt")
        with closing(HTTPSConnection(public.public_host, context=trust, timeout=30)) as connection:
            connection.request("GET", path, headers=headers)
            return connection.getresponse().status

    def answers():
        with suppress(OSError):
            return get("/")

    with subprocess.Popen([caddy, "run"], cwd=folder, env=os.environ | home, stderr=subprocess.DEVNULL) as process:
        try:
            until(answers)
            yield get
        finally:
            process.kill()


def test_the_referee_sends_a_link_and_a_player_plays_through_the_proxy(browser, public, proxy, rooms):
    page, key = rooms(public)
    referee, ana = Tab(browser, public, ignore_https_errors=True), Tab(browser, public, PHONE, ignore_https_errors=True)
    with closing(referee.page), closing(ana.page):
        referee.page.goto(f"{public.public_url}{page}?key={public.key}")
        referee.button("Players").click()
        link = referee.page.get_by_label("Link for Ana")
        expect(link).to_have_value(f"{public.public_url}/p/{key}")
        ana.page.goto(link.input_value())
        ana.page.locator("[data-verb=open]").click()
        with ana.step():
            ana.page.locator(".go").click()
        expect(referee.log).to_contain_text("opens the door")
        assert all(cookie["secure"] for tab in (referee, ana) for cookie in tab.page.context.cookies())
        assert ana.page.evaluate("(path) => fetch(path).then((reply) => reply.status)", f"{page}/state") == 403
        referee.button("Revoke").click()
        expect(ana.page.get_by_text("This seat is closed")).to_be_visible()


def test_every_request_needs_a_key_even_from_this_machine(public, proxy, rooms):
    page, key = rooms(public)
    api = page.replace("/fight/", "/api/fights/")
    for path in ("/", "/state", page, f"{page}/state", api, "/api/sharing", "/static/js/home.js", "/p/0", "/p/0/state"):
        assert (proxy(path), public.call("GET", path, key="")[0]) == (403, 403), path
    assert [proxy(path, Authorization=f"Bearer {key}") for path in (api, f"{api}/links", page)] == [200, 403, 403]
    assert proxy(page, Authorization=f"Bearer {public.key}") == 200


def test_only_the_public_name_and_its_own_pages_are_served(public):
    def status(**headers):
        return public.call("GET", "/state", **headers)[0]

    assert status(Host=public.public_host, Origin=public.public_url) == 200
    assert status(Origin=public.public_url) == 200  # from a proxy that puts our own name in Host
    assert status(Host="elsewhere.example") == 403
    for origin in ("https://elsewhere.example", f"http://{public.public_host}", "null", ""):
        assert status(Host=public.public_host, Origin=origin) == 403
    assert public.call("POST", "/api/sharing", {"on": False}, Host=public.public_host)[0] == 400


def test_a_proxy_that_was_left_running_is_not_taken_for_the_referee(server):
    assert server.call("GET", "/state", **{"X-Forwarded-For": "192.0.2.1"})[0] == 403
    refusal = server.call("GET", "/state", Host="table.example.org", Via="1.1 Caddy")[1]
    assert "--public-url" in refusal["mistake"]


def test_a_key_has_sixteen_requests_waiting_at_most(public, rooms):
    page, key = rooms(public)
    state = f"/p/{key}/state"
    tag = public.call("GET", state, key="")[1]["tag"]
    with ExitStack() as held:
        waiting = [held.enter_context(closing(HTTPConnection("127.0.0.1", public.port))) for _ in range(17)]
        for connection in waiting:
            connection.request("GET", f"{state}?after={tag}")
        answered, _, _ = select([connection.sock for connection in waiting], [], [], 20)
        assert [c.getresponse().status for c in waiting if c.sock in answered] == [429]
        assert public.call("GET", f"/p/{public.seats(page)['Table screen']}/state", key="")[0] == 200
    until(lambda: public.call("GET", state, key="")[0] == 200)


def test_a_key_has_a_burst_and_then_a_steady_rate():
    now = 100.0
    limits = Limits(lambda: now)

    def admitted(key):
        count = 0
        with suppress(TooMany):
            while count < 100:
                with limits.admit(key, Allowance(waiting=1, burst=20, rate=5), may_wait=True):
                    count += 1
        return count

    assert [admitted("a"), admitted("a"), admitted("b")] == [20, 0, 20]
    now += 2
    assert admitted("a") == 10
    now += 3600
    assert admitted("a") == 20


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (" HTTPS://Table.Example.org:443/ ", "https://table.example.org"),
        ("table.example.org:8443", "https://table.example.org:8443"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
        ("https://[2001:db8::1]:8443", "https://[2001:db8::1]:8443"),
    ],
)
def test_an_address_is_read_as_a_browser_would_send_it(typed, read):
    assert read_public_url(typed) == read


@pytest.mark.parametrize("typed", ["", "https://", "https://a b", "https://a:x", "https://a/b", "https://me@a", "a..b"])
def test_a_bad_address_is_refused(typed):
    with pytest.raises(Malformed):
        read_public_url(typed)


def test_plain_http_is_refused(tmp_path):
    run = affray("serve", "--no-browser", "--data", tmp_path, "--port", 0, "--public-url", "http://table.example.org")
    assert run.returncode
    assert "must start with https://" in run.stderr
