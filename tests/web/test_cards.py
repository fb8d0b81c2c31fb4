"""The order of play: a stat changed on its card, a squad's one card, and adding someone."""

import pytest
from playwright.sync_api import expect

from affray.formats.scenario import read_scenario


def swarm():
    scenario = read_scenario("starport")
    scenario["combatant"][-1] |= {"count": 24, "squad": True}
    return scenario


@pytest.mark.parametrize(
    ("example", "who", "gauge", "score", "shown"),
    [
        ("starport", "Oku", "END", 10, 10),
        ("animal-attack", "Chaser 1", "hits", 3, 7),
        ("mt-boarding", "Imani", "hits", 1, 3),
        ("sr6-loading-dock", "Guard 1", "Boxes", 2, 2),
    ],
)
def test_a_stat_is_changed_by_tapping_it(tab, server, example, who, gauge, score, shown):
    card = tab.open(server.fight(example, "set npcs squad off", ".")).card(who)
    stat = card.locator(".stat", has_text=gauge)
    stat.click()
    card.get_by_role("button", name=str(score), exact=True).click()
    expect(stat.locator("b")).to_have_text(str(shown))
    expect(card.locator(".condition")).to_have_text("hurt")
    expect(tab.page.locator("dialog")).to_have_count(0)


def test_a_squad_has_one_card_and_one_turn(tab, server):
    page = tab.open(server.fight(swarm(), ".", "set thugs initiative -9", "done")).page
    expect(page.locator(".roster .card")).to_have_count(6)
    expect(tab.prompt.locator("h2")).to_have_text("Thug 1 and 23 more")
    tab.click("Only Thug 1")
    expect(tab.prompt.locator("h2")).to_contain_text("turn")
    tab.card("Thug").get_by_role("button", name="Thug 7,").click()
    page.locator("dialog .stat", has_text="DEX").click()
    page.locator("dialog").get_by_role("button", name="0", exact=True).click()
    expect(tab.card("Thug")).to_contain_text("23 standing")


def test_adding_someone(tab, server):
    page = tab.open(server.fight("starport", ".")).page
    line = page.get_by_label("Who joins")
    tab.button("Add someone").click()
    line.fill("2 thugs")
    line.press("Enter")
    expect(tab.card("Thug 5")).to_contain_text("Submachinegun")
    tab.button("Add someone").click()
    page.locator("dialog .stock .card[data-name='Thug']").click()
    expect(tab.card("Thug B")).to_be_visible()
    tab.button("Add someone").click()
    tab.button("Crew").click()
    line.fill("nobody at all")
    line.press("Enter")
    expect(page.locator("dialog [role=alert]")).to_contain_text("nobody at all")
    line.fill("Medic 797876 Medical-2, Revolver")
    line.press("Enter")
    expect(tab.card("Medic")).to_contain_text("Revolver")


def test_the_examples_are_grouped_by_game(tab):
    page = tab.open("/").page
    expect(page.get_by_role("region", name="Classic Traveller")).to_contain_text("Firefight at Berth Nine")
    expect(page.get_by_role("region", name="Shadowrun")).not_to_contain_text("Firefight at Berth Nine")
