"""Throwing by a tap on the sheet, in real Chromium."""

from browsing import PHONE, Tab
from playwright.sync_api import expect

SURGERY = {
    "rules": "ct-simple",
    "range": "close",
    "combatant": [
        {"name": "Doc", "side": "Crew", "role": "pc", "upp": "7A8997", "morale": 15, "skills": "Medical-2 Vacc Suit-1"},
        {"name": "Thug", "side": "Gang", "count": 2, "upp": "777777", "morale": 2, "weapons": ["Dagger"]},
    ],
}


def test_the_referee_calls_an_opposed_throw(server, tab):
    tab.open(server.fight(SURGERY, "1 1"))
    tab.card("Doc").locator(".card-head").click()
    tab.button("Medical").click()
    expect(tab.page.locator(".sheet-throw")).to_contain_text("72.2% to succeed")  # 26 of 36 make 6
    for name in ("Medical", "STR", "Opposed", "Thug 1", "Thug 2"):
        tab.page.locator(".sheet-throw").get_by_role("button", name=name).click()
    expect(tab.page.locator(".sheet-throw")).to_contain_text("to beat them all")
    tab.click("Throw")
    tab.throw("6 6")
    expect(tab.log).to_contain_text("Doc beats Thug")


def test_a_player_throws_from_their_phone(browser, shared):
    phone = Tab(browser, shared, size=PHONE, has_touch=True, is_mobile=True)
    phone.page.goto(f"{shared.url}/p/{shared.seats(shared.fight(SURGERY, '1 1'))['Doc']}")
    phone.button("Sheet").tap()
    phone.button("Vacc Suit").tap()
    phone.page.get_by_label("Needs").fill("10")
    expect(phone.page.locator(".sheet-throw")).to_contain_text("27.8% to succeed")  # 10 of 36 make 9
    phone.click("Throw")
    expect(phone.prompt).to_contain_text("2D+1 for 10+")
    phone.throw("4 5")
    expect(phone.prompt).to_contain_text("Your turn")
    phone.button("Close work").tap()
    expect(phone.page.locator("[data-verb=grab]")).to_be_visible()
    phone.page.close()
    assert phone.faults == []
