import os
from contextlib import closing

import pytest
from browsing import Server, Tab, chromium, find_chromium


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with closing(Server(tmp_path_factory.mktemp("table"))) as running:
        yield running


@pytest.fixture(scope="package")
def browser():
    if not find_chromium():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("The browser tests need Chromium. Install it, or set CHROMIUM to its path.")
    with chromium() as launched:
        yield launched


@pytest.fixture
def new_tab(browser, server):
    """Opens tabs, and fails the test if any of them, or the server, reported an error."""
    tabs, errors = [], server.errors

    def opened(folded=False, **settings):
        tabs.append(Tab(browser, server, **settings))
        if not folded:  # so that any throw in the log can be clicked
            tabs[-1].page.add_init_script("if (location.host) localStorage.setItem('affray-log-open', true)")
        return tabs[-1]

    yield opened
    for tab in tabs:
        tab.page.close()
    assert [fault for tab in tabs for fault in tab.faults] == []
    assert server.errors == errors


@pytest.fixture
def tab(new_tab):
    return new_tab()


@pytest.fixture(scope="session")
def shared(tmp_path_factory):
    """A server with sharing on, which still listens on loopback alone."""
    with closing(Server(tmp_path_factory.mktemp("shared"), "--lan", "--address", "127.0.0.1")) as running:
        yield running
        assert running.errors == ""
