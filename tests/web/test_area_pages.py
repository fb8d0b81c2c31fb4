"""Aiming a grenade on the referee's page and on a phone, in real Chromium."""

from browsing import PHONE, Tab
from playwright.sync_api import expect
from pointing import Pointer

ANA = {"name": "Ana", "side": "Crew", "role": "pc", "upp": "7C7777", "morale": 15}
ANA |= {"weapons": ["SMG", "Hand Grenade x2", "Smoke Grenade"]}
PEOPLE = [
    ANA | {"at": [4, 8]},
    {"name": "Oku", "side": "Crew", "upp": "777777", "morale": 2, "at": [12, 9], "group": "scrum"},
    {"name": "Bo", "side": "Gang", "upp": "767777", "morale": 2, "at": [11, 8], "group": "scrum"},
    {"name": "Cy", "side": "Gang", "upp": "767777", "morale": 2, "at": [10, 7], "group": "scrum"},
]
MAPPED = {"rules": "ct-book", "map": "warehouse", "combatant": PEOPLE}
UNMAPPED = {"rules": "ct-book", "range": 20, "combatant": [{k: v for k, v in c.items() if k != "at"} for c in PEOPLE]}


def test_the_referee_taps_a_square_sees_who_is_caught_and_leaves_a_cloud(server, tab):
    tab.open(server.fight(MAPPED))
    pointer, caught = Pointer(tab), tab.page.locator(".caught")
    tab.choose("throw")
    expect(caught).to_be_visible()
    pointer.click(11, 9)
    expect(caught).to_contain_text("At 11,9")
    expect(caught.locator(".friend")).to_have_text(["Oku"])
    expect(tab.prompt).to_contain_text("Oku would be caught too.")
    expect(pointer.sheet.locator(".burst .rim")).to_have_count(2)
    tab.page.wait_for_timeout(1500)
    pointer.click(10, 7)
    expect(caught.locator(".victim")).to_have_text(["Cy", "Bo"])
    tab.button("Smoke Grenade").click()
    expect(caught).to_contain_text("Within 3 m")
    tab.press("Enter")
    tab.throw("6 6")
    expect(pointer.sheet.locator(".cloud")).to_have_attribute("data-name", "smoke")
    expect(tab.log).to_contain_text("A cloud of smoke spreads 3 m around 10,7.")
    tab.page.wait_for_timeout(1500)
    tab.command("undo")
    expect(pointer.sheet.locator(".cloud")).to_have_count(0)


def test_with_no_map_it_is_a_list(server, tab):
    tab.open(server.fight(UNMAPPED))
    tab.choose("throw")
    expect(tab.page.locator(".caught .victim")).to_have_count(2)
    tab.page.wait_for_timeout(1500)


def test_a_player_throws_at_a_square_from_their_phone(browser, shared):
    phone = Tab(browser, shared, size=PHONE, has_touch=True, is_mobile=True)
    phone.page.goto(f"{shared.url}/p/{shared.seats(shared.fight(MAPPED))['Ana']}")
    phone.page.locator("[data-verb=throw]").tap()
    expect(phone.page.locator(".burst")).to_be_visible()
    phone.page.touchscreen.tap(*Pointer(phone).pixel(10, 8))
    expect(phone.page.locator(".caught")).to_contain_text("At 10,8")
    phone.page.wait_for_timeout(1500)
    phone.click("Throw: 10,8")
    expect(phone.prompt).to_contain_text("2D+7 for 8+")
    phone.page.close()
    assert phone.faults == []
