"""A twodsix actor, dropped on a new set-up."""

import json

from desks import Desk
from playwright.sync_api import expect

STATS = ("strength", "dexterity", "endurance", "intelligence", "education", "socialStanding")
GUN = {"damage": "3d6", "ammo": 24, "rangeBand": "15/60"}
ACTOR = {
    "name": "Vey",
    "type": "traveller",
    "_stats": {"systemId": "twodsix"},
    "system": {"characteristics": {stat: {"value": 8} for stat in STATS}},
    "items": [
        {"name": "Gun Combat", "type": "skills", "system": {"value": 2}},
        {"name": "Needler", "type": "weapon", "system": GUN},
        {"name": "Long Tom", "type": "weapon", "system": GUN},
    ],
}


def test_each_gun_keeps_the_range_that_is_chosen_for_it(tab):
    desk = Desk(tab).open("/new")
    desk.drop("vey.json", json.dumps(ACTOR))
    expect(desk.dialog).to_contain_text("The rules are now cepheus")
    for gun, row in (("Needler", "pistol"), ("Long Tom", "shotgun")):
        desk.dialog.locator(".doubt", has_text=gun).get_by_role("button", name=row, exact=True).click()
    with tab.page.expect_request(
        lambda request: '"entries"' in (request.post_data or "") and "add" in request.post_data
    ) as sent:
        desk.click("Add 1")
    (entry,) = sent.value.post_data_json["edit"]["entries"]
    assert [(gun["name"], gun["range"]) for gun in entry["weapons"]] == [("Needler", "pistol"), ("Long Tom", "shotgun")]
    expect(desk.card("Vey")).to_contain_text("Needler")
