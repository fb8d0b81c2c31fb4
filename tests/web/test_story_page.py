"""The story on the referee's page and a phone, copying it, and a campaign's webhook."""

from contextlib import closing

from browsing import PHONE, Server, Tab
from discord_stand_in import ADDRESS, TOKEN, stand_in
from duels import duel, in_order
from playwright.sync_api import expect
from table_talk import affray

MISS, HIT = ("snapshot Bo -3", "1 1"), ("snapshot Bo -3", "6 5", "5 2", "1 1 1", "1")


def test_an_attack_folds_when_it_is_over_and_opens_for_a_correction(new_tab, server):
    tab = new_tab(folded=True).open(server.fight(in_order(duel()), "=2 =3", *HIT[:2]))
    throw = tab.log.get_by_role("button", name="Ana throws the attack on Bo")
    expect(throw).to_be_visible()
    tab.command(*HIT[2:])
    expect(throw).to_be_hidden()
    tab.log.get_by_text("Ana hits Bo in the chest: 4 points.").click()
    throw.click()
    expect(tab.page.locator("dialog[open]")).to_contain_text("Correct a throw")


def test_a_phone_is_told_of_an_npcs_miss(browser, shared):
    page = shared.fight(in_order(duel(bo={"role": "pc"})), "=2 =3", *MISS)
    phone = Tab(browser, shared, PHONE).open(f"/p/{shared.seats(page)['Bo']}")
    with closing(phone.page):
        phone.page.locator(".panes button", has_text="Log").click()
        expect(phone.log.last.get_by_text("Ana misses Bo.")).to_be_visible()
    assert phone.faults == []


def test_earlier_passages_are_fetched(tab, server):
    tab.open(server.fight(in_order(duel()), "=2 =3", *MISS, *(f"note {number}" for number in range(20))))
    expect(tab.log).not_to_contain_text("Ana misses Bo.")
    tab.button("Show earlier").click()
    expect(tab.log).to_contain_text("Ana misses Bo.")


def test_a_copy_starts_where_the_last_one_ended(new_tab, server):
    tab = new_tab(permissions=["clipboard-read", "clipboard-write"])
    tab.open(server.fight(in_order(duel()), "=2 =3", *MISS))

    def copied(button):
        tab.button("Export").click()
        with tab.page.expect_response(lambda response: '"add"' in (response.request.post_data or "")):
            tab.button(button).click()
        tab.page.keyboard.press("Escape")
        return tab.page.evaluate("navigator.clipboard.readText()")

    assert "- Ana misses Bo." in copied("Copy")
    tab.command("tell Rain")
    second = copied("Copy since my last post")
    assert ("misses" in second, "Rain" in second, "Status in round 1" in second) == (False, True, True)


def test_a_webhook_is_connected_and_stopped_on_the_campaigns_page(browser, tmp_path, monkeypatch):
    affray("campaign", "new", "Court", "marquis", "--data", tmp_path)
    with stand_in(monkeypatch) as discord, closing(Server(tmp_path)) as server:
        tab = Tab(browser, server).open("/campaign/1")
        with closing(tab.page):
            panel = tab.page.get_by_role("region", name="Discord")
            for text, shown in (("my channel", "not the address"), (ADDRESS, "posted as they happen")):
                panel.get_by_role("textbox").fill(text)
                tab.button("Connect").click()
                expect(panel).to_contain_text(shown)
            assert discord.posted == ["- *Affray will post the fights of Court here.*"]
            assert TOKEN not in tab.page.content() + str(server.call("GET", "/campaign/1/discord"))
            tab.button("Stop posting").click()
            expect(panel.get_by_role("textbox")).to_have_value("")
        assert (tab.faults, server.errors) == ([], "")
