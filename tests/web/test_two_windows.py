"""The set-up and a roster, each open in a window while the other changes."""

from desks import Desk
from playwright.sync_api import expect


def come_back_to(desk):
    with desk.step():
        desk.page.evaluate("dispatchEvent(new Event('focus'))")


def test_a_form_left_open_saves_over_nobody_else(new_tab):
    first, second = Desk(new_tab()), Desk(new_tab())
    first.open("/new").type("Opposition", "thug, guard")
    first.show("Edit Guard")
    first.fill(Name="Sergeant")
    second.open(first.address).click("Remove Thug")
    second.type("Opposition", "boss")
    come_back_to(first)
    first.click("Save")
    expect(first.page.locator(".card strong")).to_have_text(["Sergeant", "Boss"])

    first.show("Edit Boss")
    come_back_to(second)
    second.click("Remove Boss")
    second.type("Opposition", "marine")
    come_back_to(first)
    first.show("Save")
    expect(first.dialog).to_contain_text("no longer here")
    expect(first.page.locator(".card strong")).to_have_text(["Sergeant", "Marine"])


def test_later_gear_reaches_the_roster_and_a_changed_fight_is_carried_again(tab, server):
    desk, page = Desk(tab).open(fight := server.fight("marquis", "set Marquis stats 116", "finish")), tab.page
    page.get_by_role("link", name="Keep the characters").click()
    page.get_by_label("A new campaign").fill("Court")
    desk.leave("Start a campaign with them", "**/campaign/*")
    roster = page.url.removeprefix(server.url)
    desk.leave("New encounter", "**/encounter/*")
    desk.show("Own gear")
    desk.fill(Name="Zapper", Based_on="Carbine")
    desk.click("Save")
    desk.open(roster).show("Edit Marquis")
    desk.pick("Weapons", "zapper")
    desk.click("Save")
    expect(tab.card("Marquis")).to_contain_text("Zapper 10/10")

    notice = page.get_by_text("This fight has changed since it was carried over")
    with page.expect_response("**/carry/*/state"):
        tab.open(fight)
    expect(notice).to_have_count(0)
    tab.command("set Marquis stats 222")
    expect(notice.get_by_role("link", name="Carry it again")).to_be_visible()
    expect(desk.open(roster).page.locator(".fought.due")).to_contain_text("Changed since it was carried over")
    desk.show("Carry again")
    desk.click("Carry it anyway")
    expect(tab.card("Marquis").locator(".gauge b")).to_have_text(["2", "2", "2"])
    expect(page.locator(".carried")).to_have_count(1)
