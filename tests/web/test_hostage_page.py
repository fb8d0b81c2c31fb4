"""A hostage taken on the referee's page and on a phone, in real Chromium."""

from contextlib import closing

from browsing import PHONE, Tab
from duels import duel, in_order
from playwright.sync_api import expect


def standoff(**ana):
    scenario = duel("ct-updated", "close", ana=ana, more=[{"name": "Cy", "at": 20, "weapons": ["Rifle"]}])
    return in_order(scenario), "=2 =3 =4"


def test_the_referee_takes_a_hostage_and_is_asked_before_the_shot(server, tab):
    tab.open(server.fight(*standoff()))
    tab.choose("hostage")
    tab.click("Take hostage: Bo")
    expect(tab.card("Ana")).to_contain_text("holding Bo hostage")
    tab.command("done", "aimed Ana")
    expect(tab.prompt).to_contain_text("Attack the hostage, Bo?")


def test_a_player_does_so_on_a_phone(browser, shared):
    page = shared.fight(*standoff(role="pc"))
    phone = Tab(browser, shared, size=PHONE, has_touch=True, is_mobile=True)
    with closing(phone.page):
        phone.page.goto(f"{shared.url}/p/{shared.seats(page)['Ana']}")
        phone.choose("hostage")
        phone.page.locator(".mark", has_text="Bo").tap()
        phone.click("Take hostage: Bo")
        for line in ("done", "aimed Ana"):
            shared.call("POST", page.replace("/fight/", "/api/fights/") + "/enter", {"line": line})
        expect(phone.prompt).to_contain_text("Attack the hostage, Bo?")
        phone.click("Yes")
        expect(phone.prompt).to_contain_text("draw")
    assert phone.faults == []
