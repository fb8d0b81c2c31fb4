"""Choosing a map and placing people on the set-up page."""

import re
from io import BytesIO

from desks import Desk
from PIL import Image
from playwright.sync_api import expect
from pointing import Pointer

DUEL = b"""
rules = "ct-updated"
combatant = [
  {name = "Ana", side = "Crew", role = "pc", upp = "777777", at = 3},
  {name = "Pirate", side = "Pirates", upp = "777777", count = 2},
]
"""


def staged(tab):
    desk = Desk(tab).open("/new")
    with desk.step():
        desk.drop("duel.toml", DUEL.decode())
    desk.show("Choose a map")
    return desk, Pointer(tab)


def test_placing_people_on_the_deck(tab):
    desk, pointer = staged(tab)
    desk.click("Deck")
    expect(pointer.says).to_contain_text("Tap a square for Ana")
    pointer.click(6, 0)
    expect(desk.alert).to_contain_text("6,0 is in a wall")
    pointer.click(8, 5)
    expect(pointer.says).to_contain_text("Tap a square for Pirate")
    pointer.click(13, 8)
    expect(pointer.figure("Pirate 2")).to_be_visible()
    pointer.drag((8, 5), (10, 4))
    expect(pointer.figure("Ana")).to_have_attribute("data-square", "10,4")
    desk.show("Done")
    desk.leave("Start the fight", "**/fight/*")
    expect(pointer.figure("Ana")).to_have_attribute("data-square", "10,4")
    expect(pointer.figure("Pirate 1")).to_have_attribute("data-square", "13,8")


def test_uploading_a_picture(tab):
    desk, pointer = staged(tab)
    desk.choose("notes.png", b"not a picture")
    expect(desk.alert).to_contain_text("notes.png: the picture is damaged")
    Image.new("RGB", (600, 400), "teal").save(png := BytesIO(), "PNG")
    desk.choose("../Cave (15x10).png", png.getvalue())
    floor, image = pointer.sheet.locator(".floor"), pointer.sheet.locator("image")
    expect(floor).to_have_attribute("width", "15")
    assert tab.page.request.get(tab.server.url + image.get_attribute("href")).body() == png.getvalue()
    desk.show("Line up the grid")
    tab.page.get_by_role("spinbutton", name="Square", exact=True).fill("50")
    desk.click("Use this grid")
    desk.show("Done")
    assert b'file = "Cave (15x10).png"' in desk.download(tab.button("Save as a file"))[1]
    desk.leave("Start the fight", "**/fight/*")
    expect(floor).to_have_attribute("width", "12")
    assert tab.page.request.get(tab.server.url + image.get_attribute("href")).body() == png.getvalue()


def test_drawing_and_erasing_before_the_fight(tab):
    desk, pointer = staged(tab)
    desk.click("Blank grid")
    pointer.use("Draw")
    with desk.step():
        pointer.drag((4.5, 1.5), (4.5, 6.5))
    desk.show("Crate")
    for square in ((7, 3), (9, 3)):
        with desk.step():
            pointer.click(*square)
    expect(pointer.sheet.locator(".crate")).to_have_attribute("d", re.compile("M9"))
    pointer.use("Erase")
    with desk.step():
        pointer.click(7, 3)
    pointer.use("Place")
    pointer.drag(map(int, pointer.figure("Ana").get_attribute("data-square").split(",")), (9, 3))
    expect(desk.alert).to_contain_text("9,3")
    desk.show("Done")
    assert b'draw = ["wall 5,2 5,7", "crate 9,3"]' in desk.download(tab.button("Save as a file"))[1]
    desk.leave("Start the fight", "**/fight/*")
    expect(pointer.sheet.locator(".wall")).to_have_attribute("d", re.compile("^M5,2"))
