"""Effects and counters on cards, tokens, phones and the roster, in real Chromium."""

from browsing import PHONE, Tab
from playwright.sync_api import expect


def test_an_effect_goes_on_several_people_and_comes_off_by_a_tap(tab, server):
    page = tab.open(server.fight("sr6-loading-dock", "set npcs squad off", ".")).page
    page.locator(".roster-foot").get_by_role("button", name="Effect").click()
    dialog = page.locator("dialog")
    for name in ("Guard 1", "Guard 2"):
        dialog.get_by_role("button", name=name).click()
    dialog.get_by_label("Effect", exact=True).fill("blin")
    dialog.locator(".offered").get_by_role("button", name="blinded").click()
    dialog.get_by_label("Level").fill("2")
    with tab.step():
        dialog.get_by_role("button", name="Apply").click()
    expect(page.locator(".card .effect")).to_have_text(["blinded 2 close"] * 2)
    expect(page.locator(".ground [data-effects=B]")).to_have_count(2)
    tab.command("counter Guard 1 psi 1", "effect scene zero-G 3")
    tab.card("Guard 1").get_by_role("button", name="One psi less").click()
    expect(tab.card("Guard 1").get_by_role("button", name="One psi less")).to_be_disabled()
    for where in (tab.card("Guard 2"), page.locator(".roster > .effects")):
        with tab.step():
            where.get_by_role("button", name="End").click()
    expect(page.locator(".roster .effect:not(.counted)")).to_have_count(1)


def test_a_modifier_on_an_area_lasts_until_it_is_removed(tab, server):
    page = tab.open(server.fight("boarding", ".")).page
    page.keyboard.press("r")
    dialog = page.locator("dialog")
    for name in ("Lasting modifier", "an area"):
        dialog.get_by_role("button", name=name).click()
    dialog.get_by_label("Around").select_option(index=1)
    for label, text in {"Radius": "3", "Plus or minus": "-2", "Name": "steam"}.items():
        dialog.get_by_label(label, exact=True).fill(text)
    dialog.get_by_role("button", name="Apply").click()
    expect(page.locator(".roster > .effects")).to_contain_text("steam -2")
    expect(page.locator(".roster > .effects")).not_to_contain_text("round")


def test_a_player_spends_their_own_counter_and_ends_nothing(browser, shared):
    page = shared.fight("starport", ".", "counter pcs luck 2", "effect Oku shaken 2")
    phone = Tab(browser, shared, size=PHONE, has_touch=True, is_mobile=True)
    phone.page.goto(f"{shared.url}/p/{shared.seats(page)['Oku']}")
    vitals = phone.page.locator(".vitals")
    vitals.get_by_role("button", name="One luck less").tap()
    expect(vitals.locator(".counted b")).to_have_text("1")
    expect(vitals).to_contain_text("shaken through round")
    expect(phone.page.locator(".roster .effect button")).to_have_count(2)
    phone.page.close()
    assert phone.faults == []
