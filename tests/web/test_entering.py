"""What someone has entered is kept, and Enter does what is shown."""

import pytest
from browsing import PHONE, Tab
from playwright.sync_api import expect
from pointing import Pointer

INITIATIVE = ("dice all typed", "6")  # of the Marquis example: Klue's throw and the Marquis's are then open
FIRST_HIT = (*INITIATIVE, "1 1 6 6", "panic marquis", "61 65 55", "11 51 21", "1 3 6")
POOR_SHOT = ("6 6", "dice gangers typed", "burst g1 g2 both 10/5", "4422222256 11145")
FULL_AUTO = ("", "done")  # of the loading dock: it is then Bentene's turn
FACES = "((dice) => dice.map((die) => +die.dataset.face))"


def elsewhere(server, path, line):
    """A line from another window."""
    status, reply = server.call("POST", path.replace("/fight/", "/api/fights/") + "/enter", {"line": line})
    assert status == 200, reply


def interrupt(tab, path, line="tell The lights flicker."):
    with tab.step():
        elsewhere(tab.server, path, line)


def faces(tab):
    return tab.page.get_by_label("Faces", exact=True)


def expect_thrown(tab, words, *shown):
    dice = tab.log.locator("li > button", has_text=words).last.locator(".die")
    expect(dice).to_have_count(len(shown))
    assert dice.evaluate_all(FACES) == list(shown)


def expect_shares(tab, *shares):
    expect(tab.prompt.locator(".shares b")).to_have_text([str(share) for share in shares])


@pytest.fixture
def phone(browser, shared):
    """Opens a fight on one character's phone."""
    tab = Tab(browser, shared, size=PHONE, has_touch=True, is_mobile=True)

    def joined(path, name):
        tab.page.goto(f"{shared.url}/p/{shared.seats(path)[name]}")
        return tab

    yield joined
    tab.page.close()
    assert tab.faults == []


@pytest.mark.parametrize("settle", [lambda tab: tab.click("Settle the rest"), lambda tab: tab.press(".")])
def test_settling_uses_the_faces_entered(tab, server, settle):
    tab.open(server.fight("marquis", *INITIATIVE))
    tab.button("Face 6").click()
    tab.page.keyboard.type(" 5 1")
    tab.page.keyboard.press(".")
    expect(tab.page.get_by_role("alert")).to_contain_text("1 face for a throw of 2D")
    expect(faces(tab)).to_have_value("6 5 1")
    tab.page.keyboard.press("Backspace")
    settle(tab)
    expect(tab.prompt).to_have_attribute("data-kind", "action")
    expect_thrown(tab, "Klue throws initiative", 6, 5)
    tab.press("u")
    expect(faces(tab)).to_have_value("")


def test_playing_the_npcs_uses_the_faces_entered(tab, server):
    tab.open(server.fight("marquis", *INITIATIVE, "1 1 6 6", "set Klue role npc", "panic marquis"))
    faces(tab).fill("1 2 1 3")
    tab.click("Play NPCs")
    for shown in ((1, 2), (1, 3)):
        assert list(shown) in tab.log.locator("li .faces").evaluate_all(
            f"all => all.map(({{ children }}) => {FACES}([...children]))"
        )


@pytest.mark.parametrize(
    ("typed", "answer", "left", "name"),
    [
        ("3 4 5", "klue: 1 1", "5", "Marquis"),
        ("3", "marquis: 1 1", "3", "Klue"),
        ("marquis: 5", "1 1", "marquis: 5", "Marquis"),
    ],
)
def test_anothers_answer_leaves_half_typed_dice_with_their_throw(tab, server, typed, answer, left, name):
    tab.open(path := server.fight("marquis", *INITIATIVE))
    tab.page.keyboard.type(typed)
    interrupt(tab, path, answer)
    expect(faces(tab)).to_have_value(left)
    tab.page.keyboard.type(" 2")
    tab.press("Enter")
    expect_thrown(tab, f"{name} throws initiative", int(left[-1]), 2)


def test_dice_wait_out_a_throw_that_interrupts_them(tab, server):
    tab.open(path := server.fight("marquis", *INITIATIVE))
    faces(tab).fill("3 4 5")
    interrupt(tab, path, "roll Klue 3D")
    expect(faces(tab)).to_have_value("")
    interrupt(tab, path, "1 1 1")
    expect(faces(tab)).to_have_value("3 4 5")
    expect(tab.page.get_by_role("alert")).to_have_count(0)


def test_enter_meant_for_a_question_just_answered_does_not_answer_the_next(tab, server):
    tab.open(path := server.fight("marquis", *INITIATIVE))
    tab.page.keyboard.type("3 4")
    tab.page.evaluate("now => { performance.now = () => now; }", 0)
    interrupt(tab, path, "1 1 6 6")
    expect(tab.page.get_by_role("alert")).to_contain_text("Another window")
    tab.page.keyboard.press("Enter")
    expect(tab.page.locator(".table")).to_have_attribute("aria-busy", "false")
    expect(tab.prompt).to_have_attribute("data-kind", "action")
    tab.page.evaluate("now => { performance.now = () => now; }", 1000)
    tab.press("Enter")


def test_placed_dice_outlast_an_update_and_are_what_is_settled(tab, server):
    tab.open(path := server.fight("marquis", *FIRST_HIT))
    for _ in range(4):
        tab.die(3).get_by_label("Spend armor").click()
    for number in (1, 2, 3):
        tab.die(number).get_by_role("button", name="END", exact=True).click()
    result = tab.page.get_by_label("The result").locator(".gauge b")
    expect(result).to_have_text(["4", "12", "2"])
    interrupt(tab, path)
    expect(result).to_have_text(["4", "12", "2"])
    tab.click("Settle the rest")
    expect(tab.log).to_contain_text("Marquis: 4C8 to 4C2")


def test_enter_takes_the_edge_spend_that_is_highlighted(tab, server):
    tab.open(path := server.fight("sr6-predators", *POOR_SHOT))
    highlighted, twos = tab.prompt.locator(".primary"), tab.prompt.locator(".tray").get_by_role("img", name="die 2")
    expect(highlighted).to_contain_text("Reroll misses (4 Edge)")
    for die in range(5):
        twos.nth(die).click()
    expect(highlighted).to_have_count(0)
    tab.page.keyboard.press("Enter")
    for die in range(4):
        twos.nth(die).click()
    interrupt(tab, path)
    expect(highlighted).to_contain_text("Reroll 1 die (1 Edge)")
    tab.press("Enter")
    expect(tab.log).to_contain_text("Bentene spends 1 Edge to reroll 1 die, leaving 3.")


def full_auto(tab):
    """Three attacks on one guard, with a die passed from the first to the second."""
    tab.page.locator("[data-verb=fa]").click()
    tab.page.locator(".mark", has_text="Guard 1").click()
    tab.page.locator("#numbers").fill("3")
    expect_shares(tab, 5, 5, 5)
    tab.button("5 dice").click()
    expect_shares(tab, 4, 6, 5)


def test_a_split_outlasts_options_other_actions_and_updates(tab, server):
    tab.open(path := server.fight("sr6-loading-dock", *FULL_AUTO))
    full_auto(tab)
    tab.prompt.locator(".words").get_by_role("button", name="Take Aim").click()
    expect_shares(tab, 4, 7, 5)
    expect(tab.page.locator("#numbers")).to_have_value("4/7/5")
    tab.page.locator("[data-verb=burst]").click()
    expect_shares(tab)
    tab.page.locator("[data-verb=fa]").click()
    tab.prompt.locator(".words").get_by_role("button", name="Take Aim").click()
    expect_shares(tab, 4, 6, 5)
    interrupt(tab, path, "mod Bentene -2 smoke 1")
    expect_shares(tab, 4, 4, 5)
    tab.press("Enter")
    expect(tab.prompt.locator(".question")).to_contain_text(["4 dice", "4 dice", "5 dice"])


def test_a_players_draft_outlasts_an_update(shared, phone):
    tab = phone(path := shared.fight("sr6-loading-dock", *FULL_AUTO), "Bentene")
    full_auto(tab)
    interrupt(tab, path)
    expect_shares(tab, 4, 6, 5)
    interrupt(tab, path, "roll Cammy 3")
    expect(tab.prompt).to_have_count(0)
    interrupt(tab, path, "1 1 1")
    expect_shares(tab, 4, 6, 5)
    interrupt(tab, path, "hide Guard 1")
    expect(tab.prompt.locator(".go")).not_to_contain_text("Guard 1")


def test_a_note_is_typed_on_through_an_update(tab, server):
    tab.open(path := server.fight("marquis", *INITIATIVE, "1 1 6 6"))
    tab.choose("other")
    tab.page.get_by_label("Note").fill("reads the w")
    interrupt(tab, path)
    tab.page.keyboard.type("arrant")
    tab.press("Enter")
    expect(tab.log).to_contain_text("reads the warrant")


def test_a_maps_reach_follows_an_update_under_a_draft(tab, server):
    people = [
        {"name": "Ana", "side": "Crew", "role": "pc", "upp": "777777", "at": "8,5"},
        {"name": "Thug", "side": "Gang", "upp": "777777", "at": "14,5"},
    ]
    scenario = {"rules": "ct-updated", "map": "deck", "surprise": "Crew", "combatant": people}
    tab.open(path := server.fight(scenario, "."))
    rim = Pointer(tab).sheet.locator(".rings .rim").first
    before = rim.get_attribute("d")
    tab.page.locator("[data-verb=evade]").click()
    interrupt(tab, path, "set Ana at 22,5")
    expect(rim).not_to_have_attribute("d", before)
    expect(tab.page.locator("[data-verb=evade]")).to_have_attribute("aria-pressed", "true")


def test_a_correction_outlasts_an_update(tab, server):
    tab.open(path := server.fight("marquis", *INITIATIVE, "1 1"))
    tab.log.get_by_title("Correct throw 2").click()
    tab.page.locator("dialog").get_by_label("Faces", exact=True).fill("3")
    interrupt(tab, path, "6 6")
    tab.click("Correct it")
    expect_thrown(tab, "Marquis throws Morale", 3)
