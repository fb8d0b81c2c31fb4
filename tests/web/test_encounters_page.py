"""An evening prepared and run in the browser."""

from desks import Desk
from playwright.sync_api import expect


def found(desk, server, name):
    desk.open(server.fight("starport", "finish")).page.get_by_role("link", name="Keep the characters").click()
    desk.page.get_by_label("A new campaign").fill(name)
    desk.leave("Start a campaign with them", "**/campaign/*")
    return desk.address


def write(desk, label, text):
    with desk.step():
        desk.page.get_by_label(label, exact=True).fill(text)
        desk.page.keyboard.press("Tab")


def test_encounters_are_prepared_copied_ordered_and_run_in_turn(tab, server):
    desk, page = Desk(tab), tab.page
    home = found(desk, server, "Thursday")
    desk.leave("New encounter", "**/encounter/*")
    write(desk, "Title", "Ambush")
    write(desk, "Notes", "They want the <b>case")
    desk.type("Opposition", "2 thugs")
    desk.open(home).show("Copy Ambush", "Move Ambush 2 up")
    expect(page.locator(".encounter p a")).to_have_text(["Ambush 2", "Ambush"])
    expect(page.locator(".encounter").first).to_contain_text("2 \u00d7 Thug")
    expect(page.locator(".rough").first).to_contain_text("Won by Party", timeout=60_000)

    desk.leave("Start Ambush 2", "**/fight/*")
    expect(page.locator(".encounter-notes")).to_contain_text("They want the <b>case")
    tab.command("title The alley", "finish")
    desk.open(home).show("1 day")
    expect(desk.dialog).to_contain_text('"The alley"')
    desk.show("Close", "Start Ambush")
    desk.leave("Carry over, then start", "**/fight/*")
    tab.command("finish")
    desk.leave("Carry over to Thursday", "**/campaign/*")
    expect(page.locator(".encounter .carried")).to_have_count(2)


def test_an_npc_is_kept_in_the_library_and_a_change_of_game_is_asked_about(tab, server):
    desk, page = Desk(tab), tab.page
    found(desk, server, "Friday")
    desk.open("/new").show("Open")
    desk.click("A Predator")
    desk.show("Stock NPCs")
    with desk.step():
        desk.dialog.locator(".card").first.click()
    page.locator("[data-side] .card .opener").first.click()
    desk.fill(Name="Old Mick")
    desk.show("NPC", "Keep in library")
    expect(tab.button("In your library")).to_be_disabled()
    desk.show("Close")
    desk.type(page.locator("[data-side]").last.get_attribute("data-side"), "2 old micks")
    expect(desk.card("Old Mick").locator(".counter b")).to_have_text("2")

    page.get_by_label("Campaign", exact=True).select_option(label="Friday")
    expect(desk.dialog).to_contain_text("another game")
    desk.show("Leave it as it is")
    expect(desk.card("Old Mick")).to_be_visible()
    expect(page.get_by_label("Campaign", exact=True)).to_have_value("0")
