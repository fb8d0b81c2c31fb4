"""The map under a player's finger."""

import pytest
from mapped import person
from playwright.sync_api import expect
from pointing import Pointer


def tap(tab, x, y):
    tab.page.touchscreen.tap(*Pointer(tab).pixel(x, y))


def enter(server, page, line):
    assert server.call("POST", page.replace("/fight/", "/api/fights/") + "/enter", {"line": line})[0] == 200


@pytest.mark.parametrize("x", [4.3, 4.5, 5], ids=["on the figure's rim", "on the door", "just beyond"])
def test_a_player_opens_a_door_and_walks_through(shared, rooms, phone, x):
    ana = phone(rooms(shared)[1])
    pointer = Pointer(ana)
    expect(ana.page.locator(".rings .rim")).not_to_have_count(0)
    tap(ana, x, 2)
    expect(pointer.says).to_contain_text("The door is in Ana")
    with ana.step():
        tap(ana, x, 2)
    expect(pointer.figure("Bo")).to_be_visible()


def test_the_floor_beyond_an_open_door_can_be_tapped(shared, rooms, phone):
    ana = phone(rooms(shared, "map open 5,2")[1])
    expect(ana.page.locator(".rings .rim")).not_to_have_count(0)
    tap(ana, 7, 2)
    expect(ana.page.locator(".route")).to_be_visible()
    with ana.step():
        tap(ana, 7, 2)
    expect(Pointer(ana).figure("Ana")).to_have_attribute("data-square", "7,2")


def test_a_square_where_someone_has_fallen_can_be_tapped(shared, rooms, phone):
    people = [person("ct-updated", name, at) for name, at in (("Ana", (4, 2)), ("Al", (2, 2)), ("Bo", (10, 2)))]
    ana = phone(rooms(shared, "set Al condition out", combatant=people)[1])
    expect(ana.page.locator(".rings .rim")).not_to_have_count(0)
    tap(ana, 2, 2)
    expect(ana.page.locator(".route")).to_be_visible()
    with ana.step():
        tap(ana, 2, 2)
    expect(Pointer(ana).figure("Ana")).to_have_attribute("data-square", "2,2")


@pytest.mark.parametrize("surprise", ["A", "B"], ids=["in their own turn", "in the enemy's"])
def test_tapping_an_enemy_gives_distance_and_cover(shared, rooms, phone, surprise):
    ana = phone(rooms(shared, "map open 5,2", surprise=surprise)[1])
    if surprise == "A":
        ana.page.locator("[data-verb=walk]").tap()  # so that no attack is showing its line already
    expect(Pointer(ana).figure("Bo")).to_be_visible()
    tap(ana, 10, 2)
    expect(Pointer(ana).says).to_contain_text("9 m, medium · in cover")  # 6 squares of 1.5 m


def test_a_phone_keeps_its_own_figure_in_view(shared, rooms, phone):
    people = [person("ct-updated", "Ana", (2, 2)), person("ct-updated", "Bo", (55, 35), role="npc")]
    page, key = rooms(shared, map="60x40", combatant=people, surprise="B")
    ana = phone(key)
    expect(Pointer(ana).figure("Ana")).to_be_in_viewport(ratio=0.9)
    enter(shared, page, "set Ana at 40,5")
    expect(Pointer(ana).figure("Ana")).to_have_attribute("data-square", "40,5")
    expect(Pointer(ana).figure("Ana")).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize(("width", "height"), [(667, 320), (932, 380)])
def test_a_phone_held_sideways_plays_a_turn(shared, rooms, phone, width, height):
    _, key = rooms(shared, "map open 5,2", "dice Ana typed")
    ana = phone(key, {"width": width, "height": height})
    for part in (Pointer(ana).figure("Ana"), ana.page.locator(".vitals"), ana.page.locator(".go")):
        expect(part).to_be_in_viewport(ratio=0.9)
    ana.page.locator("[data-verb=snapshot]").tap()
    with ana.step():
        ana.page.locator(".go").tap()
    for face in (1, 6):
        expect(ana.button(f"Face {face}")).to_be_in_viewport(ratio=0.9)
    ana.throw("1 1")
    ana.button("Log").tap()
    expect(ana.page.locator(".table > .log")).to_contain_text("Bo")


def test_with_no_enemy_in_sight_the_turn_opens_on_done(shared, rooms, phone):
    ana = phone(rooms(shared)[1])
    expect(ana.page.locator(".go")).to_contain_text("Done")
    ana.choose("walk")
    expect(ana.page.locator(".declaring")).to_contain_text("Moves on the spot.")
