import os

import pytest
from browsing import PHONE, Tab
from mapped import person

# Ana has surprise, and stands by a closed door. Bo is at the far end of the room beyond, behind a crate.
ROOMS = {
    "rules": "ct-updated",
    "surprise": "A",
    "map": {"size": "12x5", "draw": ["wall 5,0 5,5", "door 5,2 5,3", "crate 9,2"]},
    "combatant": [person("ct-updated", "Ana", (4, 2)), person("ct-updated", "Bo", (10, 2), role="npc")],
}


@pytest.fixture
def rooms():
    """Saves that fight on a server, after some lines. Gives its path and Ana's key."""

    def saved(server, *lines, **changes):
        page = server.fight(ROOMS, "dice all program", *lines, **changes)
        return page, server.seats(page)["Ana"]

    return saved


@pytest.fixture
def phone(browser, shared):
    tabs = []

    def joined(key, size=PHONE, **settings):
        tabs.append(Tab(browser, shared, size, has_touch=True, is_mobile=True, **settings))
        return tabs[-1].open(f"/p/{key}") if key else tabs[-1]

    yield joined
    for tab in tabs:
        tab.page.close()
    assert [fault for tab in tabs for fault in tab.faults if "Failed to load resource" not in fault] == []


@pytest.fixture(scope="session")
def needs():
    """Skips without a program, but fails in CI, which installs it."""

    def found(path, name):
        if not path:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This test needs {name}.")
        return path

    return found
