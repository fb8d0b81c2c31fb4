"""Edge, defense, wounds and the referee's tools, at a live table."""

from collections import Counter

import pytest
from runners import duel, scenario
from table_talk import Game, fight_of

from affray.ai.tables import QuietTable
from affray.errors import Mistake
from affray.formats.scenario import examples, load
from affray.rules.sr6.declaring import Attack
from affray.session.views.view import log

ASKED = {"orders": "ask"}
DEFENDER = ASKED | {"skills": "Athletics 2, Close Combat 4", "willpower": 5}
GRUNTS = {"role": "grunt", "count": 2, "orders": "never"}


def edgy(points=7):
    """Ana has thrown nothing yet of an attack that earns no Edge."""
    return duel(ASKED | {"edge": points}, {"armor": "Armor Jacket"}).type("ss bo")


@pytest.mark.parametrize(
    ("entries", "hits", "left"),
    [
        (["554422211", "none"], 2, 7),
        (["554422211", "reroll 2", "6 1"], 3, 5),
        (["554422211", "plus 2"], 4, 3),
        (["554422211", "buy"], 3, 4),
        (["554422211", "misses", "3h"], 5, 3),
        (["2h2", "buy"], 3, 4),
        (["2h2", "plus 2", "1"], 3, 5),
        (["2h2", "+1", "0"], 2, 7),
        (["2h6", "unglitch"], 2, 3),
    ],
)
def test_edge_after_the_throw(entries, hits, left):
    game = edgy().type(*entries)
    assert game.asking.endswith(f"beat {hits} hits")
    assert game["Ana"].edge.points == left


@pytest.mark.parametrize(
    ("thrown", "spend", "reason"),
    [
        ("1h5", "misses", "glitch"),
        ("553322211", "plus", "not that many 4s"),
        ("554422211", "plus 3", "costs 6 Edge"),
        ("554422211", "buy 2", "no such count"),
        ("554422211", "bribe", "unknown"),
    ],
)
def test_edge_that_cannot_be_spent(thrown, spend, reason):
    game = edgy(4).type(thrown)
    with pytest.raises(Mistake, match=reason):
        game.type(spend)
    assert game["Ana"].edge.points == 4


@pytest.mark.parametrize(("typed", "reason"), [("7h3", "cannot show"), ("4 5", "or 4h1"), ("4x", "not dice")])
def test_mistyped_pools(typed, reason):
    with pytest.raises(Mistake, match=reason):
        edgy().type(typed)


def test_glitches_need_more_than_half():
    assert "GLITCH" not in edgy().type("0h4").log
    assert "no hits, a CRITICAL GLITCH" in edgy().type("0h5").log


def test_edge_added_to_the_pool_explodes_and_is_the_only_spend():
    game = duel(ASKED | {"edge": 6}, {"armor": "Armor Jacket"}).type("ss bo boost", "665" + "2" * 12, "6 2", "5")
    assert game.asking.endswith("beat 5 hits")
    assert game["Ana"].edge.points == 2


def test_edge_gained_is_limited_for_the_round_and_in_all():
    game = duel({"orders": "never", "edge": 1, "weapons": ["Warhawk"]})
    for _ in range(3):
        game.type("ss bo then", "set Ana majors 1", "0h")
    assert game["Ana"].edge.points == 3
    assert game.type("done", "done", "ss bo")["Ana"].edge.points == 4
    assert duel({"edge": 7, "weapons": ["Warhawk"]}).type("ss bo")["Ana"].edge.points == 7


def test_the_defender_gains_edge_and_a_group_shares_it():
    game = duel(bo=GRUNTS | {"armor": "Armor Vest", "professional-rating": 2}).type("fa bos")
    assert game.log.count("gains 1 Edge for DR 6 against AR 2") == 1
    game.type("set Bo 2 edge +1", "add Bo", "3")
    assert [game.fight.rules.card(game.fight, game[f"Bo {n}"]).supplies[0].now for n in (1, 2, 3)] == [4] * 3


def test_awards_to_different_grunts_of_a_group_add_up():
    game = duel(bo=GRUNTS).type("set Bo 1 edge +1", "aim", "set Bo 2 edge +1", "move")
    assert [game[f"Bo {n}"].edge.points for n in (1, 2)] == [5, 5]


def test_an_award_adds_to_the_groups_edge_whatever_that_grunts_rating():
    setting = scenario(bo=GRUNTS | {"count": 1, "group": "gang", "professional-rating": 4})
    setting["combatant"].append(setting["combatant"][1] | {"name": "Cy", "professional-rating": 1})
    game = Game(setting).type("set Cy edge +1")
    assert [game[name].edge.points for name in ("Bo", "Cy")] == [5, 5]


def test_only_ambidexterity_gives_the_off_hand_edge():
    pair = {"weapons": ["Predator", "Predator"], "edge": 1}
    assert duel(pair).type("ss bo off-hand")["Ana"].edge.points == 1
    assert duel(pair | {"qualities": "Ambidextrous"}).type("ss bo off-hand")["Ana"].edge.points == 2


@pytest.mark.parametrize(
    ("answer", "pool", "majors", "minors"),
    [("none", 6, 1, 2), ("dodge", 8, 1, 1), ("block", 10, 1, 1), ("", 10, 1, 1), ("full defense and dodge", 13, 0, 1)],
)
def test_defense_actions(answer, pool, majors, minors):
    game = duel(bo=DEFENDER, range="close").type("swing bo", "2h", answer)
    assert (game.prompts[0].dice, game["Bo"].majors, game["Bo"].minors) == (pool, majors, minors)


def test_full_defense_lasts_the_round_and_gunfire_cannot_be_blocked():
    game = duel({"orders": "never"}, DEFENDER).type("ss bo then", "set Ana majors 2", "1h")
    with pytest.raises(Mistake, match="Only a melee attack"):
        game.type("block")
    assert game.type("full", "2h", "ss bo", "1h", "none").prompts[0].dice == 11
    assert game.type("2h", "done", "done", "ss bo", "1h", "none").prompts[0].dice == 6


def test_a_dodge_meets_the_strongest_attack():
    game = duel({"orders": "never"}, DEFENDER).type("fa bo x3", "1h 3h 0h", "dodge 1")
    assert [prompt.dice for prompt in game.prompts] == [6, 8]


def test_a_defender_spends_edge_after_the_throw_or_before():
    game = duel({"orders": "never"}, DEFENDER | {"edge": 4}).type("ss bo", "2h", "none", "2h")
    assert game.prompts[0].default.startswith("buy")
    assert "Ana misses Bo, 2 against 3" in game.type("").log
    assert duel({"orders": "never"}, DEFENDER | {"edge": 4}).type("ss bo", "2h", "boost").prompts[0].dice == 10


def test_wounds_reduce_attack_and_defense_but_not_soak():
    game = duel({"physical": 3, "stun": 5, "orders": "never"}, {"physical": 6, "stun": 3}).type("ss bo")
    assert [game.type(*entries).prompts[0].dice for entries in ((), ("1h",), ("1h",))] == [9 - 2, 6 - 3, 3]
    assert game.type("1h").state("Bo") == "P8/10 S3/10 hurt"


@pytest.mark.parametrize(
    ("bo", "damage", "state"),
    [
        ({}, "10P", "P10/10 S0/10 out"),
        ({}, "10S", "P0/10 S10/10 out"),
        ({}, "13 stun", "P3/10 S10/10 out"),
        ({}, "15", "P15/10 S0/10 serious"),
        ({}, "16", "P16/10 S0/10 dead"),
        ({"body": 5, "willpower": 2}, "1", "P1/11 S0/9 hurt"),
        ({"role": "grunt", "willpower": 5}, "11P", "11/11 dead"),
        ({"role": "grunt", "physical": 2}, "8S", "10/10 out"),
        ({"role": "grunt", "monitor": 12}, "3", "3/12 hurt"),
    ],
)
def test_monitors(bo, damage, state):
    assert duel(bo=bo).type(f"damage bo {damage} direct").state("Bo") == state


def test_a_grunt_gives_up_only_past_the_rating_and_after_every_declared_attack():
    game = duel({"orders": "never"}, GRUNTS).type("damage Bo 2 3 direct", "fa bo1 x2", "1h 1h", "0h 0h", "0h 0h")
    assert (game.state("Bo 1"), game["Bo 1"].left, game["Bo 2"].left) == ("8/10 hurt", "gave up", "")


def test_zapped_for_two_rounds():
    game = duel().type("damage bo 1S(e) direct", "done")
    for _ in range(2):
        assert (game["Bo"].initiative, game.acting) == (5, "Bo")
        assert "zapped" in game.offer("sprint").refusal
        game.type("done", "done")
    assert (game["Bo"].initiative, game.offer("sprint").refusal) == (7, "")


def test_initiative_is_thrown_once_and_ties_go_by_edge():
    game = Game(scenario({"dice": "typed"}, {"dice": "typed", "edge": 1})).type("3 3")
    assert game.acting == "Bo"
    game.type("set Ana initiative 20", "done", "done")
    assert (game.fight.round, game.acting, game.log.count("throws initiative")) == (2, "Ana", 2)


def test_surprise_gives_one_round_without_defense_actions():
    game = Game(scenario({"dice": "typed", "orders": "never"}, DEFENDER | {"dice": "typed"}) | {"surprise": "Red"})
    assert game.type("1", "ss bo", "1h").prompts[0].dice == 6
    assert game.type("2h", "6").acting == "Bo"


def test_a_mage_and_a_medic_have_a_turn():
    game = duel({"stun": 3}).type("minor shouts a warning", "other casts a fireball", "roll Ana 8 vs Bo 6")
    assert [prompt.dice for prompt in game.prompts] == [7, 6]
    assert "Ana wins by 2" in game.type("3h 1h").log
    assert (game["Ana"].majors, game["Ana"].minors) == (0, 1)
    assert game.type("damage bo 7P: fireball", "2h").state("Bo") == "P5/10 S0/10 hurt"
    assert "1 hit and a GLITCH, failure" in game.type("roll Ana 5 (2) flat first aid", "1h3").log
    assert game.type("heal bo 2", "heal ana full").state("Bo") == "P3/10 S0/10 hurt"
    assert game.state("Ana") == "P0/10 S0/10 unhurt"


def test_the_referees_modifiers_are_dice():
    game = duel().type("mod scene -2 smoke 2", "mod bo +1 against flare", "ss bo -1")
    assert game.prompts[0].dice == 9 - 2 + 1 - 1
    assert game.type("dm +3").prompts[0].dice == 10


def test_someone_new_mid_fight():
    scores = "body 5, agility 4, reaction 2, strength 6, willpower 3, intuition 2"
    game = duel().type(f"add Troll side=Blue attributes={scores} weapons=AK with smartgun skills=Firearms 3")
    assert game.type("set Troll attributes bod 9").state("Troll") == "P0/13 S0/10 unhurt"
    assert game["Troll"].weapons[0].smart


def test_players_do_not_see_an_npcs_numbers():
    game = duel({"role": "pc", "orders": "never"}, {"skills": "Athletics 2", "edge": 3})
    game.type("ss bo", "4h", "1h", "1h")
    seen = "\n".join(map(str, log(game.session, game["Ana"].id)))
    assert "Bo is hurt" in seen
    assert not any(secret in seen for secret in ("Reaction +3, Intuition +3, Dodge", "DR 3", "P5/10", "against 1"))


@pytest.mark.parametrize(
    "skills",
    [
        "Firearms 5 (Pistols +2)",
        "firearms-5 (pistol)",
        "FIREARMS 5 (Pistols 7);",
        ["Firearms 5(Pistols)"],
        {"firearms": "5 (Pistols)"},
    ],
)
def test_skills_as_people_write_them(skills):
    assert duel({"skills": skills, "weapons": "predator"}).type("ss bo").prompts[0].dice == 12


@pytest.mark.parametrize(
    ("ana", "reason"),
    [
        ({"skills": "Firarms 5"}, 'Did you mean "Firearms"'),
        ({"skills": "Firearms 5 (Pistles)"}, 'Did you mean "Pistols"'),
        ({"skills": "Firearms"}, "not a skill and its rank"),
        ({"qualities": "Ambidexterous"}, 'Did you mean "Ambidextrous"'),
        ({"attributes": {"body": 3}}, "give agility, reaction"),
        ({"weapons": [{"name": "Katana", "with": ["smartgun"]}]}, "only a gun"),
        ({"weapons": [{"name": "Uzi", "with": ["gas-vnt"]}]}, 'Did you mean "gas-vent"'),
        ({"edge-points": 8}, "from 0 to 7"),
    ],
)
def test_a_bad_sheet_is_named(ana, reason):
    with pytest.raises(Mistake, match=reason):
        fight_of(scenario(ana))


def test_the_examples_tactics_use_the_house_rules():
    used = Counter()
    for name in (name for name, example in examples().items() if example["rules"] == "sr6"):
        for seed in range(10):
            fight, table = load(name), QuietTable(seed)
            while fight.running:
                if isinstance(attack := fight.stages[-1], Attack):
                    mode = attack.uses[0].mode.name if attack.uses else "swing"
                    used.update([(mode, len({s.target for s in attack.declaration.strikes}) > 1), attack.spend])
                fight.step(table)
    assert all(used[kind] for kind in (("swing", True), ("burst", True), ("wide", True), ("fa", True), "anticipation"))
