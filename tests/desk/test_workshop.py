"""Writing rules and effects at the desk, and what becomes of them in files, campaigns and kept house rules."""

import tomllib

import pytest
from referees import ANA, HOUSE, Referee
from table_talk import fight_of

from affray.analysis.matchup import Matchup
from affray.analysis.odds_grid.attack import ChosenAttack
from affray.analysis.simulation import simulate
from affray.analysis.summaries import setting
from affray.desk import rulebooks
from affray.desk.campaigns.campaign import Campaign
from affray.desk.campaigns.fights import found_from
from affray.desk.setup import edits
from affray.desk.setup.danger import Running
from affray.desk.setup.view import as_file
from affray.desk.storage import exports
from affray.desk.storage.desk_store import DeskStore
from affray.desk.workshop.checking import problems
from affray.desk.workshop.drafts import Item, draft_of
from affray.desk.workshop.renaming import rename_house_rules
from affray.desk.workshop.trying import Given, Revision, fight_change, odds_change
from affray.desk.workshop.view import workshop_view
from affray.errors import Mistake, Stale
from affray.formats.house_rules import read_house_rules
from affray.formats.scenario import pasted_scenario
from affray.rules import RULE_SETS
from affray.session.session import Session

BO = {"name": "Bo", "side": "Opposition", "upp": "777777"}
STEADY = b"""# Ours
name = "Steady hands"
rules = "ct-simple"
[options]
aiming-dm = 3
[[rule]]
Name = "Steady"
on = "Attack"
dm = 1
[[effect]]
name = "dazed"
rule = {on = "attack", dm = -2}
"""


def rule(name="Steady", on="attack", **values):
    return Item("rule", {"name": name, "on": on, **values})


def dazed(dm=-2):
    return Item("effect", {"name": "dazed", "rule": [{"on": "attack", "dm": dm}]})


def write(referee, *items):
    return referee.do(edits.WriteRules(list(items), workshop_view(referee.bench.setup.rules).seen))


def amounts(rules):
    """The DM of each rule and each effect's rule."""
    written = rules.written
    return {each.name: each.amount("dm") for each in (*written.rules, *(r for e in written.effects for r in e.rules))}


def in_force(referee):
    return amounts(referee.bench.fight().rules)


@pytest.fixture
def referee():
    return Referee().do(edits.Add([ANA, BO]))


@pytest.mark.parametrize(
    ("item", "place", "said"),
    [
        (rule("", dm="1"), (None, "name"), "Give it a name."),
        (rule(), (None, "on"), "Fill in what it changes."),
        (rule(dm="1", when="mele"), (None, "when"), '"melee"'),
        (rule(dm="-attacker.grit"), (None, "dm"), "attacker.counter('grit')"),
        (rule(on="damage", dice="1D"), (None, "dice"), "set dice to 1"),
        (rule(on="wound", apply="dazzed"), (None, "apply"), '"dazed"'),
        (rule(on="wound", spend={"luck": "target.nerve"}), (None, "spend"), "nerve"),
        (Item("effect", {"name": "Dazed"}), (None, "name"), "Another effect"),
        (Item("effect", {"name": "ill", "lasts": "soon"}), (None, "lasts"), "3 rounds"),
        (
            Item("effect", {"name": "ill", "rule": [{"on": "check", "dm": 1}, {"on": "round", "damage": "x"}]}),
            (1, "damage"),
            "",
        ),
    ],
)
def test_a_mistake_is_told_at_its_field_and_is_not_saved(referee, item, place, said):
    (problem,) = problems(referee.bench, [dazed(), item])
    assert (problem.item, (problem.rule, problem.field)) == (1, place)
    assert said in problem.message
    assert " = " not in problem.message
    with pytest.raises(Mistake):
        write(referee, dazed(), item)
    assert in_force(referee) == {}


def test_a_counter_is_known_if_someone_has_it_or_a_rule_spends_it(referee):
    reads = rule(dm="attacker.grit")
    assert problems(referee.bench, [reads, rule("Spent", "hit", spend={"grit": ""})]) == []
    referee.do(edits.Add([BO | {"name": "Cy", "counters": "grit 2"}]))
    assert problems(referee.bench, [reads]) == []


def test_an_effect_may_lead_to_a_later_one_with_a_name_like_its_own(referee):
    first = Item("effect", {"name": "poisoned", "rule": [{"on": "end", "apply": "poisoned 2"}]})
    write(referee, first, Item("effect", {"name": "poisoned 2"}))
    assert [each.sound for each in referee.view.written] == [True, True]


@pytest.mark.parametrize("game", RULE_SETS)
def test_every_example_on_offer_can_be_saved_and_played(game):
    referee = Referee().do(edits.ChooseRules(game)).type("a guard", "Party").type("a thug")
    examples = workshop_view(referee.bench.setup.rules).examples
    assert ("Critical hits" in [each.name for each in examples]) == (game not in ("sr6", "megatraveller"))
    for example in examples:
        write(referee, *example.items)
        assert draft_of(referee.bench.setup.rules) == [item for item in example.items if item.kind != "weapon"]
        assert referee.bench.fight().rules.written.rules


def test_the_odds_before_and_after(referee):
    def to_hit(revision):
        row = odds_change(referee.bench, revision, ChosenAttack("Ana", ("Bo",), dm=-5)).rows[1]
        return row.before, row.after, row.change

    # Rifle-2, her DEX (+1) and short range (+1) leave -1, so she needs 9: 10 of 36. At +1 it is 15, at -2 it is 3.
    assert to_hit(Revision([], [rule(dm="1")])) == ("27.8%", "41.7%", "+13.9")
    assert to_hit(Revision([], [dazed()])) == ("27.8%", "27.8%", "")
    assert to_hit(Revision([], [dazed()], Given("Ana", "dazed"))) == ("27.8%", "8.3%", "-19.4")
    assert to_hit(Revision([], [rule(dm="attacker.counter('grit')")], Given("Ana", counters="grit 1")))[1] == "41.7%"


def test_both_fights_are_played_on_the_same_seeds(referee):
    def rows(item):
        danger = fight_change(referee.bench, Revision([], [item]), 30)(Running())
        return [row[1:] for row in danger.tables[0][1].rows]

    before, after = rows(rule(dm=1, when="round > 90"))
    assert before == after
    before, after = rows(rule(dm=-20))
    assert before != after


def test_saving_can_be_undone_and_never_undoes_another_window(referee):
    seen = workshop_view(referee.bench.setup.rules).seen
    write(referee, rule(dm="+1"), dazed())
    assert [(each.kind, each.name) for each in referee.view.written] == [("effect", "dazed"), ("rule", "Steady")]
    with pytest.raises(Stale):
        referee.do(edits.WriteRules([], seen))
    assert in_force(write(referee, dazed())) == {"dazed": -2}
    referee.retrace(back=True)
    assert in_force(referee) == {"Steady": 1, "dazed": -2}


def test_a_saved_scenario_has_only_the_rule_that_counts(referee):
    referee.do(edits.OpenHouseRules("steady.toml", STEADY))
    scenario = b'rules = "steady.toml"\n[[rule]]\nname = "steady"\non = "attack"\ndm = 3\n'
    referee.do(edits.OpenScenario("fight.toml", scenario), edits.Add([ANA, BO]))
    assert amounts(fight_of(pasted_scenario(as_file(referee.bench))).rules) == {"steady": 3, "dazed": -2}
    assert in_force(referee.do(edits.KeepHouseRules("Both"))) == {"steady": 3, "dazed": -2}


def test_a_rule_that_another_game_lacks_is_marked_and_can_be_mended(referee):
    write(referee, rule("Head", "damage", when="zone == 'head'", points=1)).do(edits.ChooseRules("ct-book"))
    assert [each.sound for each in referee.view.written] == [False]
    assert [each.field for each in problems(referee.bench, draft_of(referee.bench.setup.rules))] == ["when"]
    assert write(referee, rule("Head", "damage", points=1)).view.problem == ""


def test_an_own_weapon_applies_an_effect(referee):
    weapon = next(form for form in write(referee, dazed()).view.gear_forms if form.name == "weapon")
    assert (weapon.parts[-1].name, weapon.parts[-1].choices[-1]) == ("applies", "dazed")
    referee.do(edits.PutGear("weapon", None, {"name": "Stunner", "like": "Revolver", "applies": ["dazed", "slow"]}))
    assert referee.view.gear[0].values["applies"] == "dazed, slow"
    assert [each.apply for each in referee.bench.fight().rules.written.rules] == [("dazed", "slow")]


def test_kept_house_rules_are_reopened_and_revised(referee):
    referee.do(edits.OpenHouseRules("ours.toml", HOUSE), edits.ChooseRules("ct-book"))
    view = referee.do(edits.ReopenHouseRules("Our table")).view
    assert (view.rules, [owned.values["name"] for owned in view.gear]) == ("Our table", ["Duster"])
    referee.do(edits.PutGear("armor", view.gear[0].id, None))
    write(referee, rule(dm=1)).do(edits.KeepHouseRules("Our table", revise=True))
    book = rulebooks.rulebook(referee.shelf, "Our table")
    assert (book.file, referee.view.unkept) == ("ours", False)
    assert tomllib.loads(book.text) == {
        "name": "Our table",
        "rules": "ct-updated",
        "options": {"aiming-dm": 3},
        "rule": [{"name": "Steady", "on": "attack", "dm": 1}],
    }


def test_the_workshop_changes_and_removes_what_house_rules_hold(referee):
    referee.do(edits.OpenHouseRules("steady.toml", STEADY), edits.KeepParty("Party", "Saturday"))
    assert referee.bench.setup.rules.as_file() == STEADY.decode()
    write(referee, dazed(-1))
    assert (in_force(referee), referee.view.rules) == ({"dazed": -1}, "Steady hands")
    assert amounts(read_house_rules(referee.bench.setup.rules.as_file()).rule_set()) == {"dazed": -1}
    referee.do(edits.KeepHouseRules("Steady hands", revise=True))
    played = referee.campaign().session.fight.rules
    assert (amounts(played), played.options["aiming-dm"]) == ({"dazed": -1}, "3")
    for _ in range(2):
        referee.retrace(back=True)
    assert amounts(referee.campaign().session.fight.rules) == {"Steady": 1, "dazed": -2}
    assert [book.name for book in referee.view.rulebooks if book.base] == ["Steady hands"]


def test_a_new_name_reaches_campaigns_encounters_and_undo(referee):
    referee.do(edits.OpenHouseRules("steady.toml", STEADY), edits.KeepParty("Party", "Saturday"))
    with pytest.raises(Mistake, match="already"):
        rename_house_rules(referee.shelf, "Steady hands", "CT simple")
    rename_house_rules(referee.shelf, "Steady hands", "Thursday")
    assert referee.campaign().session.fight.rules.title == referee.bench.fight().rules.title == "Thursday"
    referee.retrace(back=True)
    assert (referee.view.rules, in_force(referee)) == ("Thursday", {"Steady": 1, "dazed": -2})
    assert [book.name for book in referee.view.rulebooks if book.base] == ["Thursday"]
    assert rulebooks.named_in_a_file(referee.shelf, "steady.toml").read().name == "Thursday"


def test_a_campaign_s_revised_effect_reaches_its_members(referee):
    write(referee, dazed()).do(edits.KeepParty("Party", "Saturday"))
    referee.carry(referee.fought("effect Ana dazed"))

    def borne():
        (on_roster,), (in_fight,) = referee.campaign().party[0].effects, referee.people["Ana"].effects
        assert on_roster.effect == in_fight.effect
        return [each.amount("dm") for each in on_roster.effect.rules]

    write(referee, dazed(-4))
    assert borne() == [-4]
    write(referee)
    assert borne() == []
    referee.retrace(back=True)
    assert borne() == [-4]


def test_an_encounter_keeps_its_rules_when_a_campaign_is_brought_and_then_follows_it(referee):
    referee.do(edits.KeepParty("Party", "Saturday"))
    other = Referee(shelf=referee.shelf).prepare(None).do(edits.Add([BO]))
    write(other, rule(dm=1), dazed()).do(edits.Bring(referee.campaign().id))
    assert in_force(other) == {"Steady": 1, "dazed": -2}
    write(referee, rule(dm=2))
    assert in_force(other) == {"Steady": 2, "dazed": -2}


def test_a_campaign_from_a_fight_has_its_rules_and_exports_them(referee):
    weapon = {"name": "Stunner", "like": "Revolver", "applies": "dazed"}
    scenario = {"rules": "ct-simple", "combatant": [ANA, BO], "weapon": [weapon]}
    fight = fight_of(scenario | {"rule": [rule(dm=1).values], "effect": [dazed().values]})
    campaign = found_from(referee.shelf, "Saturday", referee.rule(Session.start(referee.shelf, fight).id, "finish"))
    elsewhere = DeskStore(None)
    copy = Campaign.numbered(elsewhere, exports.restore(elsewhere, exports.exported(referee.shelf, campaign.id), "c"))
    assert amounts(copy.session.fight.rules) == {"Stunner": 0, "Steady": 1, "dazed": -2}
    assert [item.values["name"] for item in draft_of(copy.rules)] == ["dazed", "Stunner", "Steady"]


def test_house_rules_go_by_their_name_in_lists_odds_and_simulations(referee):
    referee.do(edits.OpenHouseRules("steady.toml", STEADY), edits.KeepParty("Party", "Saturday")).fought()
    assert [saved.rules for kind in ("fight", "campaign") for saved in referee.shelf.listing(kind)] == [
        "Steady hands"
    ] * 2
    fight = referee.bench.fight()
    result = simulate(fight, n=2, jobs=1)
    assert setting(result).startswith("Steady hands,")
    for told in (result.as_dict(), Matchup(fight, "Ana").odds().as_dict()):
        assert (told["rules"], told["house_rules"]) == ("ct-simple", "Steady hands")
    assert referee.do(edits.ChooseRules("ct-book")).shelf.listing("campaign")[0].rules == "ct-book"
