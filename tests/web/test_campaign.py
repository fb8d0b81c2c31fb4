"""Campaigns in the browser."""

import re

from desks import Desk
from playwright.sync_api import expect
from table_talk import ruin

CREW = """Name;UPP;Skills;Weapons;Armor
Ana Reyes;8A9987;Rifle-2;Rifle;Cloth
Zoë;977886;Rifle-1 Medical-1;Rifle;Mesh
"""
ANIMAL = "1 Grazer 6000kg 90/40 jack 12 horns A9 F3 S1"


def stats(card):
    return expect(card.locator(".gauge b"))


def keep_the_characters(desk):
    desk.page.get_by_role("link", name="Keep the characters").click()
    desk.page.wait_for_selector(".desk")


def test_a_crew_fights_an_animal_heals_for_three_days_and_fights_again(tab):
    desk, page, ana = Desk(tab).open("/"), tab.page, tab.card("Ana Reyes")
    page.get_by_role("link", name="Campaigns").click()
    desk.show("New campaign")
    desk.dialog.get_by_role("textbox").fill("Saturday")
    desk.show("ct-book")
    desk.leave("Start the campaign", "**/campaign/*")
    desk.show("Import")
    desk.choose("crew.csv", CREW.encode("cp1252"))
    desk.click("Add 2")
    expect(tab.card("Zoë")).to_contain_text("Mesh")

    desk.leave("New encounter", "**/encounter/*")
    desk.paste("Opposition", ANIMAL)
    desk.click("Add 1")
    desk.click("Long")
    desk.leave("Start the fight", "**/fight/*")
    # In one round the grazer can neither reach them nor be dropped.
    tab.command("dice all program", "auto round", "set Ana current 059", "finish Party")
    rifle = ana.locator(".kit span").first.inner_text()
    assert rifle != "Rifle 20/20"

    desk.leave("Carry over to Saturday", "**/campaign/*")
    roster = desk.address
    stats(ana).to_have_text(["0", "5", "9"])
    expect(ana).to_contain_text("3 days of rest")
    expect(page.get_by_role("button", name="Carry over")).to_have_count(0)
    desk.click("Undo")
    stats(ana).to_have_text(["8", "10", "9"])
    desk.click("Carry over")
    page.get_by_label("Tended by").select_option("1")
    desk.click("8 hours")
    stats(ana).to_have_text(["8", "10", "9"])
    desk.click("Undo")
    page.get_by_label("Tended by").select_option("0")
    desk.click("1 day")
    expect(ana).to_contain_text("hurt")
    expect(ana).to_contain_text(re.compile("(2 days|4[89] hours) of rest"))
    desk.click("Undo")
    desk.click("3 days")
    stats(ana).to_have_text(["8", "10", "9"])

    desk.show("Copy Saturday against")
    expect(page.locator(".encounter")).to_have_count(2)
    desk.leave("Start Saturday against", "**/fight/*")
    stats(ana).to_have_text(["8", "10", "9"])
    expect(ana).to_contain_text(rifle)
    tab.command("auto fight")
    expect(tab.prompt).to_have_attribute("data-kind", "over")

    desk.open(roster).show("Edit Zoë", "Take away Mesh")
    desk.pick("Armor", "cloth")
    desk.click("Save")
    desk.show("Carry over")
    expect(desk.dialog).to_contain_text("Zoë did not start")
    desk.click("Carry it anyway")
    expect(page.locator(".carried")).to_have_count(2)


def test_runners_boxes_are_ticked_and_their_campaign_moves_as_a_file(tab, server):
    desk, page = Desk(tab).open(server.fight("sr6-predators", "set Bentene stun 4", "finish")), tab.page
    keep_the_characters(desk)
    page.get_by_label("A new campaign").fill("Runners")
    desk.leave("Start a campaign with them", "**/campaign/*")
    ticked = tab.card("Bentene").locator(".track [aria-pressed=true]")
    expect(ticked).to_have_count(4)
    desk.click("Stun box 1")
    desk.click("Physical box 2")
    expect(ticked).to_have_count(3)
    desk.click("Stun box 1")
    expect(ticked).to_have_count(2)

    name, data = desk.download(page.get_by_role("link", name="Export"))
    desk.open("/campaigns").choose("notes.affray", b"not an export")
    expect(desk.alert).to_contain_text("notes.affray: it is not a file from")
    desk.choose(name, data)
    expect(page.locator(".bar-title")).to_have_text("Runners 2")
    expect(ticked).to_have_count(2)
    desk.click("Undo")
    expect(ticked).to_have_count(3)


def test_a_fight_moves_as_a_file(tab, server):
    desk = Desk(tab).open(address := server.fight("marquis", "note the lights go out"))
    desk.show("Export")
    name, data = desk.download(tab.page.get_by_role("link", name="Export the whole fight"))
    desk.open("/campaigns").choose(name, data)
    expect(tab.log).to_contain_text("the lights go out")
    assert re.search(r"/fight/\d+$", tab.page.url)[0] != address


def test_a_campaign_is_renamed_and_deleted_while_it_is_in_the_set_up(tab, server):
    desk, page = Desk(tab).open(server.fight("starport", "finish")), tab.page
    keep_the_characters(desk)
    page.get_by_label("A new campaign").fill("Mondya")
    desk.leave("Start a campaign with them", "**/campaign/*")
    address = page.url.removeprefix(server.url)
    desk.show("Rename")
    desk.dialog.get_by_role("textbox").fill("Monday")
    desk.click("Rename")
    expect(page.locator(".bar-title")).to_have_text("Monday")
    desk.leave("New encounter", "**/encounter/*")
    expect(page.locator(".card")).to_have_count(4)

    desk.open(address).show("Delete the campaign")
    desk.leave("Delete it", "**/campaigns")
    expect(page.locator(".overview")).not_to_contain_text("Monday")
    expect(desk.open("/new").page.get_by_role("status")).to_have_text("Add someone to each side.")


def test_a_damaged_campaign_is_deleted_from_the_list(tab, server):
    desk, page = Desk(tab).open(fight := server.fight("starport", "finish")), tab.page
    keep_the_characters(desk)
    page.get_by_label("A new campaign").fill("Ruined")
    desk.leave("Start a campaign with them", "**/campaign/*")
    address = page.url.removeprefix(server.url)
    desk.leave("New encounter", "**/encounter/*")
    ruin(server.folder, int(address.rpartition("/")[2]))
    expect(desk.open(address).page.locator(".notice")).to_contain_text("is damaged")
    page.get_by_role("link", name="Back to the campaigns").click()
    desk.show("Delete Ruined")
    with page.expect_navigation():
        desk.show("Delete it")
    expect(page.locator(".overview")).not_to_contain_text("Ruined")
    expect(desk.open("/new").page.get_by_role("status")).to_have_text("Add someone to each side.")
    expect(desk.open(fight).page.locator(".card").first).to_be_visible()


def test_a_deleted_fight_takes_its_links_and_leaves_its_number_unused(tab, server):
    kept, doomed = server.fight("marquis", title="Kept"), server.fight("marquis", title="Doomed")
    key = server.seats(doomed)["Table screen"]
    tab.open("/").button("Delete Kept").click()
    tab.page.get_by_role("button", name="Keep it").click()
    tab.page.get_by_role("button", name="Delete Doomed").click()
    tab.page.get_by_role("button", name="Delete it").click()
    expect(tab.page.locator(".saved strong").first).to_have_text("Kept")
    assert server.call("GET", f"/p/{key}/state")[0] == 403
    assert server.fight("marquis") != doomed
    expect(tab.open(doomed).page.locator(".notice")).to_contain_text("There is no saved fight")
    expect(tab.open(kept).prompt).to_be_visible()
