"""The encounter sheet and the players' cards, as Chromium prints them."""

import re
from io import BytesIO

import pytest
from desks import Desk
from PIL import Image
from playwright.sync_api import expect

from affray.formats.maps import Upload
from affray.formats.scenario import example_texts, read_scenario

# In pixels, inside margins of 12 mm
A4_WIDTH, LETTER_HEIGHT = int((210 - 24) / 25.4 * 96), int((279.4 - 24) / 25.4 * 96)
MISFITS = """height => [...document.querySelectorAll("main *:not(svg *)")].filter((part) => {
    const box = part.getBoundingClientRect();
    const whole = getComputedStyle(part).breakInside === "avoid";
    return box.right > innerWidth + 1 || (whole && box.height > height);
}).map((part) => part.outerHTML.slice(0, 100))"""


@pytest.mark.parametrize("example", ["mt-boarding", "sr6-warehouse"])
def test_both_fit_a4_and_letter(new_tab, server, example):
    page, fight = new_tab(size={"width": A4_WIDTH, "height": LETTER_HEIGHT}).page, server.fight(example)
    page.emulate_media(media="print")
    for kind in ("sheet", "cards"):
        page.goto(f"{server.url}{fight}/paper/{kind}")
        assert page.evaluate(MISFITS, LETTER_HEIGHT) == []
        most = page.locator("section").count()
        for size, points in (("A4", b"59"), ("Letter", b"612")):
            pages = re.findall(rb"/MediaBox \[0 0 (\d+)", page.pdf(format=size))
            assert 1 <= len(pages) <= most
            assert pages[0].startswith(points)


def test_a_fight_prints_with_its_picture(tab, server):
    Image.new("RGB", (600, 400), "teal").save(png := BytesIO(), "PNG")
    people = [entry | {"at": [4 * n, 2]} for n, entry in enumerate(read_scenario("marquis")["combatant"])]
    ground = {"file": Upload("cave.png", png.getvalue()), "pixels": 40}
    tab.open(server.fight({"rules": "ct-updated", "map": ground, "combatant": people}))
    with tab.page.expect_popup() as opened:
        tab.page.get_by_role("link", name="Print").click()
    sheet = opened.value
    drawn = Image.open(BytesIO(sheet.locator(".map").screenshot())).convert("RGB")
    assert max(drawn.getcolors(1 << 20))[1] == (0, 128, 128)
    sheet.evaluate("() => { window.print = () => { document.title = 'printed' } }")
    sheet.get_by_role("button", name="Print").click()
    expect(sheet).to_have_title("printed")
    sheet.get_by_role("link", name="cards").click()
    expect(sheet.locator(".card h2")).to_have_text(["Marquis"])
    sheet.close()


def test_a_set_up_prints_once_it_is_ready(tab):
    desk = Desk(tab).open("/new")
    desk.show("Print")
    expect(desk.alert).to_contain_text("Add someone")
    with desk.step():
        desk.drop("marquis.toml", example_texts()["marquis"])
    with tab.page.expect_popup() as opened:
        desk.show("Print")
    expect(opened.value.locator("h2")).to_have_text(["Player characters", "Klue Assassin"])
    expect(opened.value.locator(".notes")).to_have_text(read_scenario("marquis")["about"])
    opened.value.close()
