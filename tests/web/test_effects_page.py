"""Effects and counters on cards, tokens, phones and the roster, in real Chromium."""

from browsing import PHONE, Tab
from desks import Desk
from playwright.sync_api import expect
from table_talk import fight_of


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
    expect(page.locator(".roster > .effects")).not_to_contain_text("through round")
    tab.command("effect npcs wet")
    expect(page.locator(".figure .affected").first).to_have_text("W")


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


def test_a_set_up_gives_them_and_its_file_keeps_them(tab):
    desk = Desk(tab).open("/new")
    desk.type("Party", "Ana 777777 Rifle-1, Rifle")
    desk.type("Opposition", "boss")
    desk.show("Edit Ana")
    desk.dialog.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
    desk.fill(Effects="drugged 10 minutes, marked", Counters="luck 2")
    desk.click("Save")
    expect(desk.card("Ana")).to_contain_text("Effects: drugged for 10 minutes, marked")
    ana = fight_of(desk.download(tab.button("Save as a file"))[1].decode()).roster()[0]
    assert ([active.effect.name for active in ana.effects], ana.counters) == (["drugged", "marked"], (("luck", 2),))


def test_a_shadowrun_roster_shows_them_and_passes_time_for_them(tab, server):
    tab.open(server.fight("sr6-warehouse", "effect pcs fever 2 days", "counter pcs luck 1", "finish"))
    desk = Desk(tab)
    desk.page.get_by_role("link", name="Keep the characters").click()
    desk.page.get_by_label("A new campaign").fill("Feverish")
    desk.leave("Start a campaign with them", "**/campaign/*")
    card = desk.page.locator(".member").first
    with desk.step():
        card.get_by_role("button", name="One luck more").click()
    expect(card.locator(".effect > span")).to_have_text(["fever for 48 hours", "luck 2"])
    desk.click("3 days")
    expect(card.locator(".effect > span")).to_have_text(["luck 2"])
