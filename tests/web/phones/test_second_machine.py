"""Sharing, from a browser in another network namespace. The table has one too, so the host's is left alone."""

import ctypes
import os
import shlex
import shutil
import subprocess
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest
from browsing import PHONE, Server, Tab, find_chromium
from playwright.sync_api import Error, expect

TABLE, GUEST = (f"affray-{name}-{os.getpid()}" for name in ("table", "guest"))
ADDRESS, GUEST_ADDRESS = "192.168.77.1", "192.168.77.2"


def ip(line):
    subprocess.run(["ip", *line.split()], check=True, capture_output=True)


@contextmanager
def inside(namespace):
    """Sockets and processes that this thread makes meanwhile are in it."""
    setns = ctypes.CDLL(None).setns
    with Path("/proc/thread-self/ns/net").open() as home, Path("/run/netns", namespace).open() as there:
        assert setns(there.fileno(), 0) == 0
        try:
            yield
        finally:
            assert setns(home.fileno(), 0) == 0


@pytest.fixture
def cable():
    """Joins the two machines. Call it with "delete" to take the guest off the network, and "add" to bring it back."""
    if not shutil.which("ip"):
        pytest.skip("This test needs Linux and iproute2.")
    with ExitStack() as made:
        try:
            for name in (TABLE, GUEST):
                ip(f"netns add {name}")
                made.callback(ip, f"netns delete {name}")
            ip(f"-n {TABLE} link add wire type veth peer name wire netns {GUEST}")
        except subprocess.CalledProcessError as error:
            pytest.skip(f"Network namespaces cannot be made here: {error.stderr.decode().strip()}")
        for name, address in ((TABLE, ADDRESS), (GUEST, GUEST_ADDRESS)):
            # An IPv6 address would turn up a moment later, and Chromium drops its requests at any such change.
            ip(f"-n {name} link set wire addrgenmode none")
            for line in (f"address add {address}/24 dev wire", "link set lo up", "link set wire up"):
                ip(f"-n {name} {line}")
        yield lambda change: ip(f"-n {GUEST} address {change} {GUEST_ADDRESS}/24 dev wire")


@pytest.fixture
def guest(browser, cable, tmp_path):
    script = tmp_path / "chromium"
    script.write_text(f'#!/bin/sh\nexec ip netns exec {GUEST} {shlex.quote(find_chromium())} --no-proxy-server "$@"\n')
    script.chmod(0o755)
    with closing(browser.browser_type.launch(executable_path=script)) as launched:
        yield launched


def test_joining_a_dropped_link_and_stop_sharing(guest, cable, rooms, tmp_path):
    with inside(TABLE), closing(Server(tmp_path)) as server:
        page, key = rooms(server)
        base, api = f"http://{ADDRESS}:{server.port}", page.replace("/fight/", "/api/fights/")
        ana = Tab(guest, server, PHONE)
        figure, offline = ana.page.locator(".figure[data-name=Ana]"), ana.page.locator(".offline")
        with pytest.raises(Error, match="ERR_CONNECTION_REFUSED"):
            guest.new_page().goto(f"{base}/p/{key}")

        sharing = server.call("POST", "/api/sharing", {"on": True})[1]
        server.key = sharing["referee"]["key"]
        assert sharing["address"] == ADDRESS
        assert ana.page.goto(base + page).status == 403
        ana.page.goto(server.call("GET", f"{api}/links")[1]["links"][0]["url"])
        expect(ana.page.locator(".go")).to_be_visible()

        tablet = Tab(guest, server)
        tablet.page.goto(f"{base}{page}?key={server.key}")
        assert not tablet.page.evaluate("isSecureContext")
        tablet.button("Players").click()
        tablet.button("Copy link").click()
        expect(tablet.button("Copied")).to_be_visible()
        tablet.button("Close").click()
        command = tablet.page.get_by_label("Command", exact=True)
        command.press("Control+V")
        expect(command).to_have_value(f"{base}/p/{key}")
        tablet.page.close()

        cable("delete")
        ana.page.locator(".go").click()
        expect(offline).to_be_visible()
        server.call("POST", f"{api}/enter", {"line": "set Ana at 1,1"})
        cable("add")
        expect(figure).to_have_attribute("data-square", "1,1")
        expect(ana.page.locator(".offline, .message.bad")).to_have_count(0)

        server.call("POST", "/api/sharing", {"on": False})
        expect(offline).to_be_visible()
        server.call("POST", f"{api}/enter", {"line": "set Ana at 2,2"})
        with pytest.raises(Error, match="ERR_CONNECTION_REFUSED"):
            guest.new_page().goto(f"{base}/p/{key}")
        expect(figure).to_have_attribute("data-square", "1,1")
        server.call("POST", "/api/sharing", {"on": True})
        expect(figure).to_have_attribute("data-square", "2,2")
        assert server.errors == ""
