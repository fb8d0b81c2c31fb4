"""A mage's turn, on the referee's page and on a phone."""

from browsing import PHONE, Tab
from playwright.sync_api import expect

from affray.formats.scenario import read_scenario


def wrens_turn():
    scenario = read_scenario("sr6-extraction")
    wren, *others = scenario["combatant"]
    wren |= {"initiative-dice": 5, "dice": "program", "attributes": wren["attributes"] | {"intuition": 30}}
    return scenario | {"combatant": [wren, *(each | {"dice": "program"} for each in others)]}


def test_the_referee_amps_a_fireball(tab, server):
    tab.open(server.fight(wrens_turn()))
    tab.choose('"cast fireball"')
    tab.prompt.get_by_role("group", name="Amp Up").get_by_role("button", name="+2").click()
    expect(tab.prompt).to_contain_text("drain 10")
    expect(tab.prompt.locator(".at-risk")).to_contain_text("It may stop Wren (")
    expect(tab.prompt).not_to_contain_text("Stunbolt")
    tab.press("Enter")
    expect(tab.log).to_contain_text("Wren casts Fireball (Amp Up 2, radius")


def test_a_player_casts_on_themself(browser, shared):
    tab = Tab(browser, shared, size=PHONE, has_touch=True, is_mobile=True)
    tab.page.goto(f"{shared.url}/p/{shared.seats(shared.fight(wrens_turn()))['Wren']}")
    tab.choose('"cast increase reflexes"')
    expect(tab.prompt.get_by_role("group", name="Target").get_by_role("button", pressed=True)).to_contain_text("Wren")
    expect(tab.prompt.locator("[data-verb=move]")).to_be_visible()
    with tab.step():
        tab.prompt.locator(".go").click()
    expect(tab.page.locator("body")).to_contain_text("Increase Reflexes on Wren")
    tab.page.close()
    assert tab.faults == []
