"""The heat map of an attack's odds, from the set-up."""

import csv

from desks import Desk
from playwright.sync_api import expect

DUEL = """
rules = "ct-simple"
range = "short"
[[combatant]]
name = "Ana"
side = "Red"
role = "pc"
upp = "777777"
weapons = ["Autopistol"]
[[combatant]]
name = "<i>Bo"
side = "Blue"
upp = "777777"
"""


def test_a_heat_map_follows_what_is_chosen(tab):
    desk = Desk(tab).open("/new")
    with desk.step():
        desk.drop("duel.toml", DUEL)
    desk.show("Odds")
    rows, box = desk.dialog.locator(".heat-map tbody tr"), desk.dialog.get_by_label
    expect(rows).to_have_count(12)
    box("Attack", exact=True).select_option("aimed")
    box("Vary down").select_option("Option: aiming dm")
    box("Values, with ; between").fill("2; 0")
    desk.show("To hit")
    # The pistol is +2 at short range, -4 at medium and -6 at long, for 8+. Nobody aims at close range.
    expect(rows.locator("td")).to_have_text(
        ["illegal (1)", "91.7%", "16.7%", "2.8%", "illegal (2)", "illegal (1)", "72.2%", "2.8%", "0%", "illegal (2)"]
    )
    rows.locator("td").nth(1).click()
    expect(desk.dialog.get_by_role("status")).to_contain_text("aimed <i>Bo, 2D+4 for 8+")
    _, saved = desk.download(tab.button("Save as CSV"))
    assert len(list(csv.DictReader(saved.decode("utf-8-sig").splitlines()))) == 10
    assert b"&lt;i&gt;Bo" in desk.download(tab.button("Save the report"))[1]

    box("Values, with ; between").fill("lots")
    desk.show("Dead")
    expect(desk.alert).to_contain_text("lots")
    box("Vary down").select_option("Rules")
    expect(rows.locator("th")).to_have_text(["ct-simple", "ct-updated", "ct-book"])
