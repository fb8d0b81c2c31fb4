"""The rule workshop and the list of kept house rules, in the browser."""

import tomllib

from desks import Desk
from playwright.sync_api import expect

DUEL = """
rules = "ct-simple"
range = "short"
combatant = [
  {name = "Ana", side = "Red", role = "pc", upp = "777777", weapons = ["Autopistol"]},
  {name = "Bo", side = "Blue", upp = "777777"},
]
"""


def at_a_duel(tab):
    desk = Desk(tab).open("/new")
    with desk.step():
        desk.drop("duel.toml", DUEL)
    desk.show("Rule workshop")
    return desk, desk.dialog.locator(".rule-odds tr", has_text="To hit").locator("td")


def close(desk):
    desk.show("Close")
    expect(desk.page.locator("dialog")).to_have_count(0)


def test_a_rule_is_written_tried_kept_revised_and_renamed(tab):
    desk, to_hit = at_a_duel(tab)
    desk.show("New rule")
    dm = desk.dialog.get_by_role("textbox", name="DM")
    desk.fill(Name="<i>Steady")
    dm.fill("attacker.grit")
    expect(desk.alert).to_contain_text("attacker.counter('grit')")
    expect(tab.button("Save")).to_be_disabled()
    dm.fill("")
    desk.dialog.get_by_label("Names: Attacker").select_option("attacker.dex")
    tab.page.keyboard.type(" - 6")
    # The pistol is +2 at short range, for 8+: 26 of 36, and with +1 more 30.
    expect(to_hit).to_have_text(["To hit", "72.2%", "83.3%", "+11.1"])
    expect(desk.dialog.locator(".figures-table", has_text="Side by side")).to_contain_text("After")

    close(desk)
    desk.show("Rule workshop")
    expect(dm).to_have_value("attacker.dex - 6")
    with desk.step():
        desk.dialog.get_by_role("button", name="Save", exact=True).click()
    desk.show("Keep as house rules")
    desk.fill(Name="Calm")
    desk.click("Keep")

    desk.show("<i>Steady")
    dm.fill("2")
    expect(to_hit).to_have_text(["To hit", "83.3%", "91.7%", "+8.3"])
    with desk.step():
        desk.dialog.get_by_role("button", name="Save", exact=True).click()
    desk.show("Keep as house rules")
    desk.click("Revise")
    desk.show("Choose the rules", "Rename Calm")
    desk.fill(New_name="Calmer")
    tab.page.keyboard.press("Enter")
    name, data = desk.download(tab.button("Save Calmer as a file"))
    saved = tomllib.loads(data.decode())
    assert (name, saved["name"]) == ("Calmer.toml", "Calmer")
    assert saved["rule"] == [{"name": "<i>Steady", "on": "attack", "dm": 2}]

    desk.show("Take Calmer off the list", "Take them off")
    expect(tab.button("Reopen Calmer")).to_be_visible()
    expect(tab.button("Take Calmer off the list")).to_have_count(0)
    close(desk)
    desk.leave("Start the fight", "**/fight/*")
    expect(tab.open("/").page.locator(".tag", has_text="Calmer")).to_have_count(1)


def test_an_example_s_effect_is_tried_on_someone(tab):
    desk, to_hit = at_a_duel(tab)
    desk.show("Winged", "winged")
    expect(to_hit).to_have_text(["To hit", "72.2%", "41.7%", "-30.6"])
    desk.dialog.get_by_label("Who starts with it").select_option("Nobody")
    expect(to_hit).to_have_text(["To hit", "72.2%", "72.2%", ""])
    desk.show("Discard")
    expect(tab.button("Save")).to_be_disabled()
