"""A short evening in each game: a campaign is founded, fights with a player on a phone, and moves as a file."""

import re

import pytest
from browsing import PHONE, Tab
from desks import Desk
from playwright.sync_api import expect

TRAVELLER = "Name;UPP;Skills;Weapons\nAna;FFF987;Rifle-2;Rifle"
RUNNER = "Name;Body;Agility;Reaction;Strength;Willpower;Intuition;Skills;Weapons\nAna;9;6;5;3;5;4;Firearms 5;AK-97"
GAMES = dict.fromkeys(("ct-simple", "ct-updated", "ct-book", "t5", "megatraveller", "cepheus"), TRAVELLER) | {
    "sr6": RUNNER
}
TWO_LEFT = re.compile(r" 2(/| mags)")


@pytest.fixture
def screens(browser, shared):
    tabs = Tab(browser, shared), Tab(browser, shared, size=PHONE, has_touch=True, is_mobile=True)
    yield tabs
    for tab in tabs:
        tab.page.close()
    assert [fault for tab in tabs for fault in tab.faults] == []


def found_a_campaign(desk, name, game):
    desk.show("New campaign")
    desk.dialog.get_by_role("textbox").fill(name)
    desk.show(game)
    desk.leave("Start the campaign", "**/campaign/*")
    desk.paste("", GAMES[game])
    desk.click("Add 1")


def answer(laptop, phone):
    """On the phone: what it offers, or a 4 on every die."""
    kind = laptop.prompt.get_attribute("data-kind")
    expect(phone.prompt).to_have_attribute("data-kind", kind)
    if kind == "throw":
        phone.page.get_by_label("Faces", exact=True).fill("4 " * phone.prompt.locator(".hands .die").count())
    with laptop.step(), phone.step():
        phone.prompt.locator("[data-key~=Enter]").click()


def play_to_her_attack(laptop, phone):
    """The thug does nothing, so she lives to make it."""
    while (heading := laptop.prompt.locator("h2").inner_text()) != "Ana\u2019s turn":
        if heading.startswith("Ana"):
            answer(laptop, phone)
        else:
            laptop.command("done")
    answer(laptop, phone)


@pytest.mark.parametrize("game", GAMES)
def test_an_evening(screens, shared, game):
    laptop, phone = screens
    desk, page = Desk(laptop).open(f"/campaigns?key={shared.key}"), laptop.page
    found_a_campaign(desk, f"Evening of {game}", game)
    desk.leave("New encounter", "**/encounter/*")
    desk.type("Opposition", "1 thug")
    desk.leave("Start the fight", "**/fight/*")
    laptop.command("orders Thug reactions never", "note she is expected")
    phone.open(f"/p/{shared.seats(page.url.removeprefix(shared.url))['Ana']}")

    play_to_her_attack(laptop, phone)
    answer(laptop, phone)
    laptop.button("Open all").click()
    laptop.log.get_by_role("button", name="Ana throws").filter(has_text="Thug").first.click()
    desk.fill(Faces="1 " * desk.dialog.locator(".faces .die").count())
    laptop.click("Correct it")
    expect(laptop.log).to_contain_text("is corrected to 1 1")
    laptop.click("Undo")
    expect(laptop.log).not_to_contain_text("is corrected")
    laptop.command(f"set Ana {'magazines' if game == 't5' else 'loaded'} 2", "finish Party")
    expect(phone.page.locator(".turn")).to_contain_text("Victory for Party")
    assert "she is expected" not in phone.page.content()

    desk.leave("Carry over to", "**/campaign/*")
    expect(laptop.card("Ana")).to_contain_text(TWO_LEFT)
    name, data = desk.download(page.get_by_role("link", name="Export"))
    desk.open("/campaigns").choose(name, data)
    expect(page.locator(".bar-title")).to_have_text(f"Evening of {game} 2")
    expect(laptop.card("Ana")).to_contain_text(TWO_LEFT)
