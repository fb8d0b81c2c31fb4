"""The shortened words on buttons and beside risks."""

import pytest
from browsing import PHONE
from playwright.sync_api import expect
from table_talk import Game

SCORES = {"body": 3, "agility": 3, "reaction": 1, "strength": 3, "willpower": 2, "intuition": 1, "edge": 4}
RUNNER = {"attributes": SCORES, "skills": "Firearms 1, Athletics 2", "weapons": ["Uzi IV"]}
SHOOTING = {
    "rules": "sr6",
    "range": "near",
    "combatant": [
        RUNNER | {"name": "Ana", "side": "Red", "dice": "typed"},
        RUNNER | {"name": "Bo", "side": "Blue", "role": "pc"},
    ],
}
TWO_HITS = ("6 1", "sa no-edge", "5 5 2 2")


@pytest.mark.parametrize(
    ("rules", "verb", "brief", "whole"),
    [
        ("t5", "snap", "3D for 15-", "3D for 15- (range 1D, snap +2D)"),  # DEX 7, skill 3, Size 5, range -1, unaware +1
        ("megatraveller", "snapshot", "2D+4 for 11+", "2D+4 for 11+ (Difficult)"),  # skill 3, DEX +1
    ],
)
def test_the_list_of_actions_leaves_the_working_to_the_details(tab, server, rules, verb, brief, whole):
    skill, band = {"t5": ("Fighter-3", "vshort"), "megatraveller": ("Rifle-3", "medium")}[rules]
    ana = {"name": "Ana", "side": "Red", "upp": "777777", "skills": skill, "weapons": ["Rifle"]}
    people = [ana, {"name": "Bo", "side": "Blue", "upp": "777777"}]
    tab.open(server.fight({"rules": rules, "range": band, "surprise": "Red", "combatant": people}))
    offer = tab.page.locator(f"[data-verb={verb}]")
    offer.click()
    expect(offer.locator(".offer-name small")).to_have_text(brief)
    expect(tab.prompt).to_contain_text(whole)


def test_a_defense_says_what_it_costs_and_the_last_throw_is_set_apart(new_tab, server):
    tab = new_tab(size=PHONE).open(server.fight(SHOOTING, *TWO_HITS))
    expect(tab.button("Full Defense + Dodge + Add Edge")).to_contain_text("1 Major and 1 Minor, 4 Edge")
    expect(tab.page.locator(".latest")).to_have_text("Ana throws the attack on Bo [5 5 2 2] 2 hits")


def test_a_risk_explains_its_answer_without_repeating_it():
    game = Game(SHOOTING).type(*TWO_HITS, "set Bo edge 1", "dodge", "5 5 2 2")
    explained = {risk.answer: risk.explanation for risk in game.prompts[0].risks}
    assert (explained["none"], explained["reroll"]) == ("", "reroll 1 die for 1 Edge")
