"""The action panel, in real Chromium."""

import re

import pytest
from browsing import PHONE
from mapped import person
from playwright.sync_api import expect

SHORT_LAPTOP = {"width": 1366, "height": 650}


def ambush(rules, **scenario):
    people = [
        person(rules, name, at, dice="program") for name, at in (("Ana", (1, 1)), ("Bo", (8, 1)), ("Bea", (4, 2)))
    ]
    if "map" not in scenario:
        people = [c | {"at": c["at"][0]} for c in people]
    return {"rules": rules, "surprise": "A", "combatant": people, **scenario}


@pytest.mark.parametrize(
    ("rules", "ground", "size"),
    [
        *((rules, {}, SHORT_LAPTOP) for rules in ("ct-updated", "megatraveller", "t5", "sr6")),
        ("sr6", {"map": "12x8"}, SHORT_LAPTOP),
        ("sr6", {"map": "12x8"}, PHONE),
    ],
)
def test_done_is_always_in_sight(new_tab, server, rules, ground, size):
    scenario = ambush(rules, **ground)
    scenario["combatant"][2]["side"] = "A"
    tab = new_tab(size=size).open(server.fight(scenario))
    first = tab.page.locator(".card.acting").get_attribute("data-name")
    tab.page.locator(".offer").last.click()
    expect(tab.button("Done")).to_be_in_viewport(ratio=1)
    tab.button("More").click()
    expect(tab.button("Done")).to_be_in_viewport(ratio=1)
    tab.click("Done")
    expect(tab.card(first)).not_to_have_attribute("aria-current", "true")


def test_full_auto_mixes_targets_and_repeats_and_outlasts_a_look_elsewhere(tab, server):
    page = tab.open(server.fight(ambush("sr6"))).page
    shares = page.locator(".shares .chip")
    tab.choose("fa")
    page.locator(".mark", has_text="Bo").click()
    for name in ("One more at Bo", "One more at Bo", "Also Bea", "One fewer at Bo"):
        tab.button(name).click()
    tab.button("Keep the turn").click()
    for look in ("sa", "move", "surrender", "fa"):
        tab.choose(look)
        expect(page.locator(f"[data-verb={look}]")).to_have_attribute("aria-pressed", "true")
    expect(shares).to_contain_text(["Bo", "Bo", "Bea"])
    expect(shares).to_have_count(3)
    expect(tab.button("Keep the turn")).to_have_attribute("aria-pressed", "true")


def test_the_weapon_in_hand_is_marked_and_its_missing_modes_take_no_room(tab, server):
    scenario = ambush("sr6")
    scenario["combatant"][0]["weapons"] = ["Ares Predator VI", "FN P93 Praetor"]
    page = tab.open(server.fight(scenario)).page
    tab.choose("sa")
    weapons = page.get_by_role("group", name="Weapon").get_by_role("button")
    expect(weapons.first).to_have_text("Ares Predator VIin hand")
    tab.button("More").click()
    expect(page.locator("[data-verb^=hv], [data-verb=open]")).to_have_count(0)
    tab.button("FN P93").click()
    expect(page.locator("[data-verb=fa]")).to_contain_text("FN P93 Praetor")


@pytest.mark.parametrize(("rules", "tools"), [("megatraveller", ["Interrupt"]), ("sr6", [])])
def test_a_reaction_by_hand_is_named_as_the_game_names_it(tab, server, rules, tools):
    tab.open(server.fight(ambush(rules))).button("Referee").click()
    expect(tab.button("Damage")).to_be_visible()
    expect(tab.page.locator("dialog[open] button", has_text=re.compile("^(Set off|Interrupt)"))).to_have_text(tools)
