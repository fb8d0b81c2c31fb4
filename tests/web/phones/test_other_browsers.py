"""Firefox, and browsers that are old or too old."""

import pytest
from firefox import find_firefox, firefox
from playwright.sync_api import expect

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS {}_1 like Mac OS X) AppleWebKit/605.1.15 CriOS/120.0 Mobile Safari/604.1"
MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/{}.1 Safari/605.1.15"
ANDROID = "Mozilla/5.0 (Linux; Android 10; wv) AppleWebKit/537.36 Version/4.0 Chrome/{}.0.0.0 Mobile Safari/537.36"
FIREFOX = "Mozilla/5.0 (X11; Linux x86_64) Gecko/20100101 Firefox/{}.0"
# What Safari 15.0 lacks, and can be taken away from Chromium.
AS_SAFARI_15 = """
for (const name of ["at", "findLast", "findLastIndex", "toSorted", "toReversed", "toSpliced", "with"])
  delete Array.prototype[name];
for (const name of ["groupBy", "hasOwn"]) delete Object[name];
for (const name of ["showModal", "close"]) delete HTMLDialogElement.prototype[name];
"""


def test_a_player_plays_a_turn_in_firefox(shared, rooms, needs, tmp_path):
    needs(find_firefox(), "Firefox")
    _, key = rooms(shared, "map open 5,2")
    with firefox(tmp_path) as browser:
        browser.send("Navigate", url=f"{shared.url}/p/{key}")
        assert browser.style(".terrain .floor", "fill") == "rgb(248, 245, 236)"
        browser.click("[data-verb=snapshot]")
        browser.find("[data-verb=snapshot][aria-pressed=true]")
        browser.click(".go")
        browser.find(".table[aria-busy=false]:not([data-version='1'])")
        assert int(browser.text(".vitals .gauge:last-child b")) < 30  # a full magazine


def test_a_turn_and_a_dialog_without_what_safari_15_lacks(shared, rooms, phone):
    ana = phone(None)
    ana.page.add_init_script(AS_SAFARI_15)
    ana.open(f"/p/{rooms(shared, 'map open 5,2')[1]}")
    ana.button("Sheet").tap()
    expect(ana.page.locator("dialog[open]")).to_be_in_viewport(ratio=1)
    ana.button("Close").tap()
    ana.page.locator("[data-verb=snapshot]").tap()
    with ana.step():
        ana.page.locator(".go").tap()


@pytest.mark.parametrize(("agent", "oldest"), [(IPHONE, 15), (MAC, 15), (ANDROID, 100), (FIREFOX, 100)])
def test_an_older_browser_is_told(phone, agent, oldest):
    for version in (oldest - 1, oldest):
        tab = phone(None, user_agent=agent.format(version))
        tab.page.route("**/js/phone/page.js", lambda route: route.abort())  # as if it could not run the rest
        tab.page.goto(f"{tab.server.url}/p/key")
        expect(tab.page.get_by_text("too old for Affray")).to_have_count(int(version < oldest))
