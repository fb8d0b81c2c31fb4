"""A scenario built edit by edit, as the browser's set-up page does it."""

import tomllib
from contextlib import closing

import pytest
from referees import ANA, HOUSE, Referee
from table_talk import affray, fight_of

from affray.desk.campaigns import fights as campaign_fights
from affray.desk.campaigns.amending import amend
from affray.desk.campaigns.view import campaign_view
from affray.desk.setup import danger, edits, newcomers
from affray.desk.setup.editor import SetupEditor
from affray.desk.setup.maps import ChooseMap, Draw, Erase, Stand, staging
from affray.desk.setup.sheets import boxes
from affray.desk.setup.view import as_file
from affray.desk.storage.desk_store import KEPT_STEPS
from affray.engine.characters.roster import enlist, give_orders
from affray.errors import Mistake, Stale
from affray.formats.scenario import example_texts, gather, load
from affray.rules import RULE_SETS, rule_set
from affray.session.views.map_view import map_view


@pytest.fixture
def referee():
    return Referee().do(edits.Add([ANA])).type("2 thugs")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_stock_npc_can_fight(rules):
    fight = gather({"rules": rules})
    for entry in fight.rules.stock():
        enlist(fight, entry | {"side": "any"})
    assert len(fight.people) >= 10
    assert Referee().do(edits.ChooseRules(rules)).type("a guard", "Party").type("4 thugs").view.problem == ""


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("4 thugs", [("Thug", 4)]),
        ("Four Police Officers", [("Police officer", 4)]),
        ("thug x3, 2 bosses and an assassin", [("Thug", 3), ("Boss", 2), ("Assassin", 1)]),
        ("3 Docker 978654 Brawling-1", [("Docker", 3)]),
    ],
)
def test_a_typed_line(line, expected):
    found = newcomers.find(line, rule_set("ct-simple")(), [])
    assert [(entry.name, entry.fields.get("count", 1)) for entry in found.entries] == expected


@pytest.mark.parametrize(("line", "said"), [("4 thgus", 'mean "Thug"'), ("0 thugs", "1 to 500"), ("499 thugs", "500")])
def test_a_line_that_is_refused(referee, line, said):
    with pytest.raises(Mistake, match=said):
        referee.type(line)
    assert list(referee.people) == ["Ana", "Thug 1", "Thug 2"]


def test_more_of_a_kind_join_their_like_and_others_get_a_letter(referee):
    referee.type("thug").type("2 thugs", "Party")
    assert list(referee.people) == ["Ana", "Thug B 1", "Thug B 2", "Thug 1", "Thug 2", "Thug 3"]


def test_the_form_follows_the_declared_fields():
    def form(rules):
        return {box.name: box for box in boxes(gather({"rules": rules}))}

    classic, shadowrun = form("ct-book"), form("sr6")
    assert [name for name, box in classic.items() if box.section == "main"] == ["upp", "skills", "weapons", "armor"]
    assert (classic["military"].form, classic["terms"].form, classic["tactic"].form) == ("flag", "text", "choice")
    assert classic["weapons"].values == ("loaded", "spare")
    assert "3D" in classic["weapons"].gear["Rifle"]
    assert {"body", "intuition", "edge"} <= set(shadowrun["attributes"].values)


@pytest.mark.parametrize("name", example_texts())
def test_an_example_opens_and_saves_as_the_same_fight(name):
    def state(fight):
        return fight.title, fight.rules.options, fight.ground, fight.people, fight.allies, fight.neutral, fight.surprise

    referee = Referee().do(edits.OpenScenario(name))
    assert referee.view.problem == ""
    saved, original = fight_of(as_file(referee.bench)), load(name)
    assert {c.name: repr(c) for c in saved.roster()} == {c.name: repr(c) for c in original.roster()}
    for c in saved.roster():
        if c.role == "pc":
            give_orders(c, {"dice": "main"})  # the browser's default
    assert repr(state(referee.bench.fight())) == repr(state(saved))


@pytest.mark.parametrize("line", ['rules = "{}"', 'rules = "ct-simple"\nmap = {{file = "{}"}}'])
def test_an_uploaded_scenario_names_no_file(referee, tmp_path, line):
    file = tmp_path / ("plan.txt" if "map" in line else "house.toml")
    file.write_bytes(b"#####\n#...#\n#####\n" if "map" in line else HOUSE)
    text = line.format(file.as_posix()) + '\n[[combatant]]\nname = "A"'
    with pytest.raises(Mistake, match="file"):
        referee.do(edits.OpenScenario("mine.toml", text.encode()))
    assert "Ana" in referee.people


def test_a_scenario_finds_house_rules_that_were_opened_before(referee):
    text = b'rules = "house.toml"\n[[combatant]]\nName = "A"\nUPP = "777777"\nArmour = "Duster"'
    referee.do(edits.OpenHouseRules("house.toml", HOUSE), edits.OpenScenario("mine.toml", text))
    assert (referee.view.rules, referee.view.sides[0].people[0].sheet.armor) == ("Our table", "Duster")


def test_house_rules_are_spelled_out_in_a_saved_file_and_their_gear_outlasts_them(referee):
    referee.do(edits.OpenHouseRules("house.toml", HOUSE), edits.Change(referee.who("Ana"), {"armor": "Duster"}))
    saved = fight_of(as_file(referee.bench))
    assert (saved.rules.name, saved.rules.options["aiming-dm"]) == ("ct-updated", "3")
    assert saved.roster()[0].armor[0].value == 4
    referee.do(edits.ChooseRules("ct-updated"))
    assert (referee.people["Ana"].armor[0].value, referee.bench.fight().rules.options["aiming-dm"]) == (4, "2")


def test_other_house_rules_of_one_name_replace_nothing(referee):
    for text in (HOUSE, HOUSE, HOUSE.replace(b"= 3", b"= 1")):
        referee.do(edits.OpenHouseRules("house.toml", text))
    assert [book.name for book in referee.view.rulebooks if book.base] == ["Our table", "Our table 2"]


def test_options_and_gear_kept_as_house_rules(referee):
    gear = edits.PutGear("weapon", None, {"name": "Hand Cannon", "like": "Revolver", "dice": "5", "magazine": ""})
    referee.do(edits.SetOption("darkness", "total"), gear, edits.KeepHouseRules("Ours"))
    kept = tomllib.loads(referee.bench.setup.rulebook.text)
    assert (kept["options"], kept["weapon"][0]["name"], referee.view.gear) == ({"darkness": "total"}, "Hand Cannon", [])


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ('rules = "t5"\n[[weapon]]\nname = "Pike"\nrange = 1', "house rules"),
        ('Rules = "t5"\r\nrange = 5', "scenario"),
        ('rules = "t5"\r[[combatant]]', "scenario"),
        ("[[ Combatant ]]", "scenario"),
        ("Ana 777777\n[Rifle]", "characters"),
    ],
)
def test_a_file_is_known_by_what_is_in_it(text, kind):
    assert newcomers.kind_of(text.encode("utf-16")) == kind


def test_another_games_rules_lose_nobody(referee):
    referee.do(edits.SetOption("darkness", "total"), edits.SetScene("range", "very long"), edits.ChooseRules("sr6"))
    assert referee.view.problem == "Correct Ana and 1 more first."
    assert referee.do(edits.ChooseRules("ct-book")).view.problem == ""


def test_several_are_armed_moved_and_hidden_at_once(referee):
    referee.do(
        edits.Change(
            referee.who("Ana", "Thug"), {"weapons": ["Shotgun"], "at": "12", "hidden": True}, keep_weapons=True
        )
    )
    assert [(c.place, c.hidden) for c in referee.people.values()] == [(12, True)] * 3
    assert referee.weapons("Ana") == ("Shotgun 10/10", "Rifle 20/20")
    with pytest.raises(Mistake, match="Ana: weapons"):
        referee.do(edits.Change(referee.who("Ana", "Thug"), {"weapons": ["Ray gun"]}))


def test_sides_keep_their_stand_when_renamed(referee):
    referee.type("police officer", "Law").type("civilian", "Crowd")
    referee.do(edits.TakeStand("Law", "allied", "Party"), edits.TakeStand("Crowd", "neutral"))
    fight = referee.do(edits.SetScene("surprise", "Law"), edits.NameSide("Law", "Police")).bench.fight()
    assert (fight.allies, fight.neutral, fight.surprise) == ((("Party", "Police"),), ("Crowd",), "Police")
    fight = referee.do(edits.RemoveSide("Police")).bench.fight()
    assert (fight.allies, fight.surprise) == ((), "")


def test_it_is_saved_with_its_undo_and_refuses_a_stale_window(tmp_path):
    with closing(Referee(tmp_path).do(edits.Add([ANA]), edits.Clear()).shelf):
        pass
    again = Referee(tmp_path)
    with closing(again.shelf) as shelf:
        assert (again.bench.names, shelf.retrace(1, 2, back=True), again.bench.names) == ([], "clearing", ["Ana"])
        with pytest.raises(Stale):
            edits.edit(shelf, 1, 2, edits.Remove([0]))


def test_old_steps_are_dropped():
    shelf = Referee().do(*(edits.SetScene("title", f"No. {n}") for n in range(KEPT_STEPS + 5))).shelf
    for _ in range(KEPT_STEPS):
        shelf.retrace(1, shelf.latest(1).version, back=True)
    assert (shelf.latest(1).undo, SetupEditor(shelf, 1).setup.scenario["title"]) == (None, "No. 4")


def test_a_kept_party_is_placed_armed_and_carried(referee):
    referee.do(edits.Change(referee.who("Ana"), {"at": "-3"}), edits.KeepParty("Party", "Saturday"))
    (ana,) = referee.who("Ana")
    referee.do(edits.Change([ana], {"weapons": ["Shotgun", "Rifle"]}, keep_weapons=True))
    assert (referee.people["Ana"].place, referee.weapons("Ana")) == (-3, ("Shotgun 10/10", "Rifle 20/20"))

    number = referee.fought("set Ana loaded 4", "set Ana current 5A9")
    assert "not carried over yet" in referee.view.warnings[0]
    campaign_fights.carry(referee.shelf, referee.bench.campaign, number)
    assert (str(referee.people["Ana"].body), referee.weapons("Ana")[0]) == ("5A9", "Shotgun 4/10")
    assert referee.view.warnings == []
    assert referee.do(edits.Remove([ana])).view.problem == "Add someone to Party."


def test_the_terminal_carries_a_fight_in_which_gear_was_issued(tmp_path):
    referee = Referee(tmp_path).do(edits.Add([ANA])).type("2 thugs").do(edits.KeepParty("Party", "Saturday"))
    with closing(referee.shelf):
        referee.do(edits.Change(referee.who("Ana"), {"weapons": ["Shotgun", "Rifle"]}, keep_weapons=True))
        referee.fought("set Ana current 5A9")
    carried = affray("campaign", "carry", "Saturday", "--data", tmp_path)
    assert (carried.returncode, carried.stderr) == (0, "")
    assert "5A9" in carried.stdout


def test_keeping_a_party_leaves_it_where_it_stood_on_a_map():
    referee = Referee().do(edits.OpenScenario("boarding"))
    before = repr(referee.people)
    assert repr(referee.do(edits.KeepParty("Crew", "Saturday")).people) == before


def test_a_campaign_brings_its_house_rules_back(referee):
    referee.do(edits.OpenHouseRules("house.toml", HOUSE), edits.KeepParty("Party", "Saturday"))
    campaign = referee.bench.setup.campaign
    referee.do(edits.OpenScenario("sr6-predators"), edits.Bring(campaign, anyway=True))
    assert (referee.view.rules, referee.bench.names) == ("Our table", ["Ana"])


def test_a_campaign_from_a_finished_fight(referee):
    campaign = campaign_fights.found_from(referee.shelf, "Saturday", referee.fought("set Ana current 5A9"))
    amend(campaign, *campaign.keys().values(), {"loaded": "3", "weapons": ["Carbine"], "skills": ""})
    seen = campaign_view(referee.shelf, campaign)
    assert [(row.name, row.stats, row.weapons) for row in seen.rows] == [("Ana", "5A9", ("Carbine 3/10",))]
    assert [fight.carried for fight in seen.fights] == [True]


def test_a_comparison_changes_nothing_and_escapes_names(referee):
    referee.do(edits.NameSide("Opposition", "<b>Them"))
    alternatives = [danger.Alternative(f"{n} thugs", edits.Change(referee.who("Thug"), {"count": n})) for n in (1, 6)]
    shown = danger.compared(referee.bench, alternatives, 20)(danger.Running())
    assert len(referee.people) == 3
    assert [row[0] for row in shown.tables[0][1].rows] == ["1 thugs", "6 thugs"]
    assert not any("<b>" in svg for _, svg in shown.charts)


def test_what_is_drawn_and_erased_is_in_the_fight_and_in_its_file():
    referee = Referee().do(edits.OpenScenario("boarding"))
    before = staging(referee.bench).view
    door = next(piece for piece in before.pieces if piece.kind == "door")
    referee.do(Draw("wall 1,1 2.25,1 3,2"), Erase([door]))
    referee.do(Erase([staging(referee.bench).view.pieces[-1]]))
    wanted = [(piece.kind, piece.line) for piece in before.pieces if piece != door] + [("wall", (1, 1, 2.25, 1))]
    for fight in (referee.bench.fight(), fight_of(as_file(referee.bench))):
        assert [(piece.kind, piece.line) for piece in map_view(fight).pieces] == wanted
    with pytest.raises(Mistake, match="nowhere to stand"):
        referee.do(Draw("block {},{}".format(*before.tokens[0].square)))


def test_a_wall_drawn_at_the_set_up_blocks_sight_and_hides_the_far_room():
    referee = Referee().do(edits.Add([ANA])).type("Thug 777777").do(ChooseMap(size="9x5"))
    fight = referee.do(Stand("Ana", (1, 2)), Stand("Thug", (7, 2)), Draw("wall 4,0 4,5")).bench.fight()
    assert not fight.ground.sees(*fight.roster())
    assert fight.ground.revealed.squares == {(x, y) for x in range(4) for y in range(5)}


def test_effects_on_the_scene_are_opened_changed_and_saved(referee):
    def saved():
        return [active.effect.name for active in fight_of(as_file(referee.bench)).effects]

    text = 'scene = ["zero-G", "hatch at 8,4"]\n' + example_texts()["bring-them-in"]
    referee.do(edits.OpenScenario("ship.toml", text.encode()))
    assert (referee.view.scene["scene"], saved()) == ("zero-G; hatch at 8,4", ["zero-G", "hatch"])
    with pytest.raises(Mistake, match="scene"):
        referee.do(edits.SetScene("scene", "hatch at 99,99"))
    referee.do(edits.SetScene("scene", "vacuum, hatch at 8,4"))
    assert saved() == ["vacuum", "hatch"]
    referee.do(edits.SetScene("scene", ""))
    assert saved() == []
