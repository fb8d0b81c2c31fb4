"""Links, hidden tabs, and a table that does not reply."""

from playwright.sync_api import expect

SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_opening_players_makes_no_link(shared, phone):
    cast = [{"name": name, "side": name, "role": "pc", "upp": "777777"} for name in ("Ines", "Jory")]
    page = shared.fight({"rules": "ct-updated", "combatant": cast})
    links = page.replace("/fight/", "/api/fights/") + "/links"
    # The table screen's link may be in another test's fight, and an offer to bring it would mask the fault.
    shared.call("POST", links)
    before = shared.call("GET", links)[1]
    referee = phone(None).open(f"{page}?key={shared.key}")
    referee.button("Players").tap()
    expect(referee.button("Ines")).to_be_visible()
    referee.button("Jory").tap()
    expect(referee.page.get_by_alt_text("QR code for Jory")).to_be_visible()
    after = shared.call("GET", links)[1]
    assert [new["name"] for old, new in zip(before["links"], after["links"], strict=True) if old != new] == ["Jory"]


def test_a_hidden_tab_asks_for_nothing_and_catches_up_when_shown(shared, rooms, phone):
    page, key = rooms(shared)
    ana = phone(None)
    ana.page.clock.install()
    ana.open(f"/p/{key}")
    ana.page.evaluate(SET_HIDDEN, True)
    ana.page.evaluate(
        "() => { const real = fetch; window.asked = []; fetch = (to, how) => (asked.push(to), real(to, how)); }"
    )
    shared.call("POST", page.replace("/fight/", "/api/fights/") + "/enter", {"line": "set Ana at 1,1"})
    ana.page.clock.run_for(120_000)
    assert [address for address in ana.page.evaluate("asked") if "/state" in address] == []
    ana.page.evaluate(SET_HIDDEN, False)
    expect(ana.page.locator(".figure[data-name=Ana]")).to_have_attribute("data-square", "1,1")


def test_the_table_did_not_reply_clears_when_it_does(shared, rooms, phone):
    ana = phone(rooms(shared)[1])
    expect(ana.page.locator(".go")).to_be_visible()
    ana.page.route("**/p/*/{ask,state}?*", lambda route: route.abort())
    ana.page.locator(".go").tap()
    expect(ana.page.locator(".message")).to_contain_text("The table did not reply")
    ana.page.unroute_all()
    expect(ana.page.locator(".message, .offline")).to_have_count(0)


def test_a_link_that_goes_silent_is_reported(shared, rooms, phone):
    ana = phone(None)
    ana.page.clock.install()
    ana.open(f"/p/{rooms(shared)[1]}")
    ana.page.route("**/state?*", lambda route: None)  # never answered
    with ana.page.expect_request("**/state?*"):
        ana.page.evaluate("dispatchEvent(new Event('online'))")
    ana.page.clock.run_for(36_000)
    expect(ana.page.locator(".offline")).to_be_visible()
