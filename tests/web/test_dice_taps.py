"""An attack with real dice is the action and then one sheet. These count the taps."""

import pytest
from browsing import PHONE, Tab
from playwright.sync_api import expect
from runners import runner

COUNT_TAPS = "window.taps = 0; addEventListener('click', () => window.taps++, true)"


def ambush(rules, dice="main", **ana):
    if rules == "sr6":
        people = [
            runner("Ana", "Red", agility=5, edge=5, skills="Firearms 4", weapons=["Uzi IV"]),
            runner("Bo", "Blue", body=9, armor="Armor Jacket"),
        ]
    else:
        skills = "Fighter-4" if rules == "t5" else "Rifle-4"
        people = [
            {"name": "Ana", "side": "Red", "upp": "7F7777", "skills": skills, "weapons": ["Rifle"]},
            {"name": "Bo", "side": "Blue", "upp": "FFF777"},
        ]
    people = [people[0] | {"role": "pc", "dice": "program"} | ana, people[1] | {"orders": "never"}]
    return {"rules": rules, "range": "10 m", "surprise": "Red", "combatant": people}, f"dice Ana {dice}"


on_both = pytest.mark.parametrize("phone", [False, True])


@pytest.fixture
def phone():
    return True


@pytest.fixture
def seat(phone, browser, shared):
    """Opens a fight on Ana's phone, or on the referee's page."""
    tab = Tab(browser, shared, **({"size": PHONE, "has_touch": True, "is_mobile": True} if phone else {}))

    def opened(*fight):
        path = shared.fight(*fight)
        tab.open(f"/p/{shared.seats(path)['Ana']}" if phone else f"{path}?key={shared.key}")
        tab.page.evaluate(COUNT_TAPS)
        return tab

    yield opened
    tab.page.close()
    assert tab.faults == []


def tap_faces(tab, *faces):
    with tab.step():
        for face in faces:
            tab.button(f"Face {face}").click()


def tap(tab, name):
    tab.page.get_by_role("button", name=name, exact=True).click()


def tap_count(tab, name):
    with tab.step():
        tap(tab, name)


def act(tab, verb):
    tab.page.locator(f"[data-verb={verb}]").click()
    with tab.step():
        tab.prompt.locator(".go").click()


def expect_done(tab):
    """The sheet has given way to its one line."""
    expect(tab.page.get_by_role("group", name="Last dice")).to_be_visible()
    expect(tab.page.locator(".made, .tray")).to_have_count(0)


def taps(tab):
    return tab.page.evaluate("window.taps")


@on_both
@pytest.mark.parametrize(
    ("rules", "verb", "sheets"),
    [("ct-updated", "snapshot", 3), ("megatraveller", "snapshot", 2), ("t5", "aimed", 2), ("sr6", "sa", 1)],
)
def test_one_tap_a_die_and_at_most_three_more(seat, rules, verb, sheets):
    tab, dice = seat(*ambush(rules, "typed")), 0
    act(tab, verb)
    for thrown in range(sheets):
        expect(tab.prompt.locator(".made tr")).to_have_count(thrown)
        count = tab.prompt.locator(".hand .die").count()
        tap_faces(tab, *[(5, 2, 3)[die % 3] for die in range(count)])
        dice += count
    expect_done(tab)
    assert dice >= 4
    assert taps(tab) <= dice + 3


def test_a_shot_by_totals_is_four_taps(seat):
    tab = seat(*ambush("ct-simple"))
    act(tab, "snapshot")
    tap_count(tab, "Total 9")
    expect(tab.prompt.locator(".made tr")).to_contain_text(["a hit", "location"])
    tap_count(tab, "Total 8")
    expect_done(tab)
    assert taps(tab) == 4


def test_edge_is_picked_on_the_sheet(seat):
    tab = seat(*ambush("sr6"))
    act(tab, "sa")
    tap(tab, "Reroll misses (4 Edge)")
    tap_count(tab, "Hits 2")
    expect(tab.prompt.locator(".question")).to_contain_text("7 dice for the reroll")
    tap_count(tab, "Hits 3")
    expect_done(tab)
    assert taps(tab) == 5


def test_a_glitch_asks_for_its_ones_and_then_offers_edge(seat):
    tab = seat(*ambush("sr6"), "sa bo")
    tap(tab, "Glitch")
    tap(tab, "1s 6")
    tap_count(tab, "Hits 1")
    expect(tab.prompt.locator(".tray")).to_contain_text("1 hit and a GLITCH")
    expect(tab.button("Cancel the glitch (4 Edge)")).to_be_visible()


def test_one_tapped_face_is_not_a_number_of_hits(seat):
    tab = seat(*ambush("sr6"), "sa bo")
    tap(tab, "Face 3")
    tab.button("Use these").click()
    expect(tab.page.get_by_role("alert")).to_contain_text("1 face for a throw of 9 dice")
    tab.page.get_by_label("Faces", exact=True).fill("3")
    expect(tab.prompt.locator(".whole")).to_have_text("Hits 3")
    assert "2D" not in tab.page.locator("#app").inner_html()


@on_both
def test_one_wrong_die_is_changed_before_and_after_it_goes_in(seat):
    tab = seat(*ambush("ct-simple"), "snapshot bo", "6 5")
    tap(tab, "Face 6")
    tap(tab, "Face 2")
    tab.prompt.locator(".hand .die").first.click()
    tap(tab, "Face 1")
    tab.button("Change the 5").click()
    tap_faces(tab, 4)
    expect(tab.prompt.locator(".made .die").nth(1)).to_have_attribute("data-face", "4")
    expect(tab.page.get_by_label("Faces", exact=True)).to_have_value("1 2")
    tap_faces(tab, 3)
    tab.button("Change the 3: Ana throws the damage").click()
    tap_faces(tab, 5)
    last = tab.page.get_by_role("group", name="Last dice").locator(".die")
    assert last.evaluate_all("dice => dice.map((die) => +die.dataset.face)") == [6, 4, 1, 2, 5]


def test_tapped_dice_go_in_once_the_others_have_thrown(tab, server):
    tab.open(path := server.fight("marquis", "dice all typed", "6"))
    expect(tab.prompt.locator("table.throws tr")).to_have_count(2)
    tap(tab, "Total 4")
    server.call("POST", path.replace("/fight/", "/api/fights/") + "/enter", {"line": "marquis: 6 6"})
    expect(tab.prompt).to_have_attribute("data-kind", "action")


def test_an_example_started_in_the_browser_has_the_main_order(tab):
    tab.open("/").page.locator(".example", has_text="The Marquis").click()
    tab.page.wait_for_url("**/fight/*")
    state = tab.server.call("GET", "/api/fights/" + tab.page.url.rpartition("/")[2])[1]["state"]
    orders = [dict(row["sheet"])["Orders"] for row in state["view"]["rows"] if row["role"] == "pc"]
    assert orders
    assert all("dice main" in order for order in orders)
