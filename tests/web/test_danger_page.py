"""Danger, balance and the whole evening in the browser."""

from contextlib import closing

from desks import Desk
from playwright.sync_api import expect
from referees import campaign_of

from affray.desk.encounters.from_file import prepare_from
from affray.desk.storage.desk_store import DeskStore


def test_head_counts_are_compared_in_order_and_a_balance_is_taken_up(tab):
    desk = Desk(tab).open("/new")
    desk.type("Party", "guard")
    desk.type("Opposition", "3 marines")
    desk.show("How dangerous")
    desk.page.get_by_label("How many fights").select_option("500")
    desk.page.get_by_label("Compare").select_option("How many: Marine")
    rows = desk.dialog.locator(".figures-table").first.locator("td:first-child")
    expect(rows).to_have_text(["1 marine", "2 marines", "3 marines (now)", "4 marines", "5 marines", "7 marines"])
    desk.page.get_by_label("Balance").select_option(label="How many: Marine")
    desk.click("Use 1 marine")
    expect(desk.page.get_by_role("status")).to_contain_text("1 of Opposition")


def test_the_whole_evening(tab):
    with closing(DeskStore(tab.server.folder)) as store:
        campaign = campaign_of("starport", store, "A long night")
        for name in ("marquis", "starport"):
            prepare_from(store, name, campaign.id)
    desk = Desk(tab).open(f"/campaign/{campaign.id}")
    desk.show("Simulate the whole evening")
    desk.page.get_by_label("Rest before").select_option("1 day")
    encounters, pcs = (desk.dialog.locator(".figures-table").nth(index) for index in (0, 1))
    expect(encounters.locator("td:nth-child(2)")).to_have_text(["-", "1 day"])
    expect(pcs.locator("td:first-child")).to_have_text(["Reyes", "Oku", "Vash", "Lindqvist"])
