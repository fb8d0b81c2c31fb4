"""Setting up a fight in the browser."""

import json
import re
from contextlib import closing

import pytest
from browsing import PHONE, Server, Tab
from desks import Desk
from playwright.sync_api import expect
from table_talk import fight_of

RUNNER = {
    "system": "SHADOWRUN6",
    "streetName": "Wicket",
    "attributes": [
        {"id": name, "points": 2, "modifiedValue": value}
        for name, value in zip(
            ["BODY", "AGILITY", "REACTION", "STRENGTH", "WILLPOWER", "INTUITION", "EDGE"],
            [4, 7, 6, 3, 4, 5, 3],
            strict=True,
        )
    ],
    "skills": [
        {"name": "Firearms", "id": "firearms", "rating": 4, "specializations": [{"name": "Heavy Pistols"}]},
    ],
    "longRangeWeapons": [
        {
            "name": "Ares Predator VI",
            "subtype": "Heavy Pistols",
            "damage": "3P",
            "attackRating": "10/10/8/-/-",
            "mode": "SA,BF",
            "ammunition": "15(c)",
        }
    ],
    "armors": [{"name": "Lined Coat", "rating": 3}],
}
STAT_BLOCK = """Night Porter
B A R S W L I C ESS
3 4 2 3 2 2 3 2 6
DR I/ID AC CM MOVE
6 5/1 A1, I2 9 10/15/+1
Skills: Athletics 1, Fire-
arms 2
Gear: Armor vest (+3), thermos flask
Weapons:
Beretta 101T [Light Pistol, DV 2P, SA, Attack Ratings 9/8/6/\u2014/\u2014]
"""


@pytest.fixture
def desk(tab):
    return Desk(tab).open("/new")


def test_from_nothing_to_the_end_of_the_fight(tab):
    desk, page = Desk(tab).open("/"), tab.page
    page.get_by_role("link", name="New fight").click()
    expect(tab.button("Start the fight")).to_be_disabled()
    desk.show("Choose the rules")
    desk.click("ct-updated")
    desk.show("Options")
    expect(desk.dialog).to_contain_text("-6 or -9 beyond short range")
    desk.click("partial")
    desk.show("Done", "By form")
    desk.fill(Name="<b>Ana</b>", UPP="8A99", Skills="SMG-2")
    expect(desk.dialog.locator(".verdict")).to_contain_text("UPP:")
    desk.fill(UPP="8A9987")
    desk.pick("Weapons", "subm")
    desk.pick("Armor", "clo")
    desk.click("Add")
    desk.type("Party", "Oku 9B7765 Rifle-1, Rifle, Mesh")
    desk.type("Opposition", "4 thugs")
    desk.click("One Thug fewer")

    page.get_by_label("Select all of Opposition").check()
    desk.show("Arm")
    desk.pick("Weapons", "shotg")
    desk.click("Apply")
    desk.show("Move")
    desk.fill(At="3")
    desk.click("Apply")
    desk.click("Hide")
    expect(desk.card("Thug").locator(".tag")).to_have_text(["at 3", "hidden"])
    desk.click("Reveal")
    page.get_by_label("Title").fill("At the gate")
    desk.leave("Start the fight", "**/fight/*")

    expect(page.locator(".bar-title")).to_have_text("At the gate")
    expect(page.locator(".card")).to_have_count(5)
    expect(tab.card("<b>Ana</b>")).to_contain_text(re.compile("<b>Ana</b>.*Submachinegun 30/30.*Cloth", re.S))
    expect(tab.card("Thug 3")).to_contain_text("Shotgun 10/10")
    tab.command("auto fight")
    expect(tab.prompt).to_have_attribute("data-kind", "over")


def test_an_imported_runner_fights_a_pasted_stat_block(desk):
    """Wicket attacks with Agility 7 + Firearms 4 + 2, and defends with 6 + 5. The porter has 4 + 2, and 2 + 3.

    The porter also dodges, which adds his Athletics of 1.
    """
    tab, page = desk.tab, desk.page
    desk.drop("wicket.json", json.dumps(RUNNER))
    expect(desk.dialog).to_contain_text("The rules are now sr6")
    desk.click("Add 1")
    desk.paste("Opposition", STAT_BLOCK)
    expect(desk.dialog.locator(".skipped")).to_contain_text("thermos flask")
    desk.click("Add 1")
    desk.leave("Start the fight", "**/fight/*")

    def dice_of(name):
        while not (asked := re.search(rf"{name} throws (\d+) dice", tab.prompt.inner_text())):
            tab.press("Enter")
        return int(asked[1])

    tab.command("dice all typed", ".", "set Porter initiative 30", "set Wicket initiative 1")
    if page.locator(".card.acting").get_attribute("data-name") == "Wicket":
        tab.command("done")
    tab.command("ss Wicket")
    assert dice_of("Night Porter") == 6
    tab.throw("522222")
    assert dice_of("Wicket") == 11
    tab.throw("5" * 11)
    while tab.prompt.locator("h2").inner_text() != "Wicket\u2019s turn":
        tab.command("done" if tab.prompt.get_attribute("data-kind") == "action" else ".")
    tab.command("ss Porter")
    assert dice_of("Wicket") == 13
    tab.throw("5" * 13)
    assert dice_of("Night Porter") == 5 + 1
    expect(tab.log).to_contain_text(re.compile("dodge", re.I))


def test_an_import_is_corrected_in_the_preview(desk):
    desk.paste("Party", "Vash 777777 Rifle-1\nlikes long walks\nIlse 868A97 Pilot-1")
    vash, ilse = desk.card("Vash"), desk.card("Ilse")
    vash.get_by_role("button", name="Rifle").click()
    ilse.get_by_role("button", name="Correct").click()
    desk.fill(UPP="86")
    expect(desk.tab.button("Add")).to_be_disabled()
    desk.fill(UPP="969A97")
    expect(desk.dialog.locator(".skipped")).to_contain_text("likes long walks")
    desk.click("Add 2")
    expect(vash).to_contain_text("Rifle 20/20")
    expect(ilse.locator(".gauge b")).to_have_text(["9", "6", "9"])


def test_own_gear_and_house_rules_go_into_a_file_that_opens_again(desk):
    desk.drop("ours.toml", 'name = "Ours"\nrules = "ct-updated"\n[options]\naiming-dm = 3')
    expect(desk.page.locator(".rulebook")).to_contain_text("Ours")
    desk.show("Own gear", "Armor")
    desk.fill(Name="Duster", Based_on="Cloth +2", AV="many")
    desk.show("Save")
    expect(desk.alert).to_contain_text("whole number")
    desk.fill(AV="3")
    desk.show("torso")
    desk.click("Save")
    desk.type("Party", "Ana 777777 Rifle-1, Rifle, Duster")
    desk.type("Opposition", "boss")
    name, data = desk.download(desk.tab.button("Save as a file"))
    fight = fight_of(data.decode())
    assert (name, fight.rules.options["aiming-dm"]) == ("Party against Opposition.toml", "3")
    assert [(armor.name, armor.value, armor.covers) for armor in fight.roster()[0].armor] == [("Duster", 3, ("torso",))]

    desk.click("Clear")
    desk.show("Open")
    desk.choose(name, data)
    expect(desk.card("Ana")).to_contain_text("Duster")


def test_nothing_is_lost_to_a_restart_or_a_reload(browser, tmp_path):
    with closing(Server(tmp_path)) as server, closing((tab := Tab(browser, server)).page):
        desk = Desk(tab).open("/new")
        desk.type("Opposition", "3 pirates")
        desk.show("By form")
        desk.fill(Name="Half-typed")
        address = desk.address
        desk.page.goto("about:blank")
        server.close()
        server.start()
        desk.open(address)
        expect(desk.card("Pirate").locator(".counter b")).to_have_text("3")
        desk.show("By form")
        expect(desk.dialog.get_by_label("Name", exact=True)).to_have_value("Half-typed")
        desk.show("Close")
        desk.click("Undo")
        expect(desk.card("Pirate")).to_have_count(0)


def test_a_party_is_kept_and_brought_into_another_fight(desk):
    desk.type("Party", "Vash 777777 Rifle-1, Rifle")
    desk.show("Keep this party")
    desk.fill(Name="Vash's lot")
    desk.click("Keep")
    desk.show("Open")
    desk.click("Nightwing")
    expect(desk.card("Vash")).to_have_count(0)
    desk.page.get_by_label("Campaign").select_option(label="Vash's lot")
    desk.click("Change anyway")
    expect(desk.card("Vash")).to_contain_text("Rifle 20/20")


def test_a_double_click_removes_one(desk):
    desk.type("Opposition", "thug, guard, boss")
    with desk.step():
        desk.tab.button("Remove Thug").dblclick(delay=100)
    desk.type("Party", "marine")
    expect(desk.page.locator(".card strong")).to_have_text(["Marine", "Guard", "Boss"])


def test_how_dangerous_it_is_on_a_phone(new_tab):
    desk = Desk(new_tab(size=PHONE, has_touch=True, is_mobile=True)).open("/new")
    page = desk.page
    desk.type("Party", "marine")
    desk.type("Opposition", "civilian")
    desk.show("How dangerous")
    # Bare hands cannot hurt a marine in combat armor.
    expect(page.locator(".tiles p", has_text="Opposition").locator("b")).to_have_text("0%")
    page.get_by_label("How many fights").select_option("10000")
    page.get_by_label("Compare").select_option("Rule sets")
    desk.show("Stop")
    expect(page.locator(".figures-table").first.locator("td:first-child")).to_contain_text(
        ["ct-simple", "ct-updated", "ct-book"]
    )
    expect(desk.dialog).to_contain_text("stopped short of 10,000")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_problems_are_told_without_a_scenario_files_words(desk):
    desk.type("Party", "Ana 777777")
    desk.type("Opposition", "2 thugs")
    desk.show("Choose a map")
    desk.click("Deck")
    desk.show("Done")
    expect(desk.page.get_by_role("status")).to_have_text(
        'say where Party starts: set "at" for one of them, to a square of the map such as 5,3.'
    )
    desk.show("Choose the rules")
    desk.click("sr6")
    expect(desk.card("Ana")).to_contain_text('These rules have no "upp".')
