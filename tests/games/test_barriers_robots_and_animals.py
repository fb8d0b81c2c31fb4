"""Doors and walls that give way, robots, and animals' codes (traveller-gear.md)."""

import pytest
from duels import Bout, duel
from hazards import Scene, each_edition, fate, played
from table_talk import Game

from affray.engine.actions import Action
from affray.engine.moves import allowances
from affray.errors import Illegal, Mistake
from affray.rules.traveller.hazards.barriers import barrier_meant

ROOMS = {"size": "6x3", "draw": ["wall 3,0 3,3", "door 3,0 3,1"]}
LASER = {"weapons": ["Laser Rifle"]}


def rooms(rules, scene, ana=None):
    return Scene(rules, {"at": [2, 0], **(ana or {})}, {"at": [5, 0]}, map=ROOMS, scene=scene)


@each_edition
def test_a_locked_door_is_forced_on_strength(rules):
    scene = rooms(rules, "locked at 3,0")
    with pytest.raises(Illegal, match="locked"):
        scene.turn_of("Ana").type("open")
    assert not scene.does("Ana", "force", "4 4").fight.ground.sees(scene["Ana"], scene["Bo"])
    assert scene.does("Ana", "force", "3 4").fight.ground.sees(scene["Ana"], scene["Bo"])


def test_an_iris_valve():
    ana = {"upp": "AA7777", "armor": "Vacc Suit", **LASER}
    bout = Bout("ct-simple", ana=ana, scene="iris valve, unpowered")
    assert bout.plan("force").cost.endswith("(58.3%)")  # +1 +2 +2 -3 leaves 7 to make
    with pytest.raises(Illegal, match="jammed"):
        bout.do("breach", "1 1 1 1 1").plan("force")
    for scene in ("iris valve, locked", "hatch"):
        with pytest.raises(Illegal, match="cannot"):
            Bout("ct-simple", scene=scene).plan("force")


def test_damage_adds_up_with_no_map():
    bout = Bout("ct-simple", ana={"weapons": ["Laser Rifle", "Revolver"]}, scene="sliding door, locked")
    for _ in range(3):
        bout.do("breach", "6 6 6 6 6")
    assert bout.do("breach revolver", "6 6 3").fight.effects[0].damage == 91.5
    assert bout.do("breach laser rifle", "1 2 2 2 2").fight.effects == ()
    assert bout["Ana"].weapons[0].magazine.loaded == 96
    with pytest.raises(Illegal, match="nothing"):
        Bout("ct-simple", scene="bulkhead").plan("breach")


@each_edition
def test_a_grenade_is_spent_on_a_bulkhead(rules):
    scene = Scene(rules, {"weapons": ["Hand Grenade"]}, scene="bulkhead").does("Ana", "breach")
    assert scene.fight.effects[0].damage >= 4
    with pytest.raises(Illegal, match="nothing"):
        scene.turn_of("Ana").type("breach")


def test_megatraveller_has_a_third_of_the_points():
    bout = Bout("megatraveller", ana=LASER, scene="partition")
    assert [bool(bout.do("breach").fight.effects) for _ in range(12)] == [True] * 11 + [False]  # 3 a shot, of 34


def test_a_hole_takes_one_square_out_of_a_wall():
    scene = rooms("ct-simple", "partition", {"weapons": ["FGMP-15"], "at": [1, 2]})
    scene.does("Ana", "breach 4,2", "=60")
    assert not scene.fight.ground.can_step((2, 2), (3, 2))
    ground = scene.does("Ana", "breach 3,2", "=40").fight.ground
    assert [ground.can_step((2, y), (3, y)) for y in range(3)] == [False, False, True]
    assert not scene.type("undo", "undo").fight.ground.can_step((2, 2), (3, 2))


@each_edition
def test_the_tactics_get_through_a_locked_door(rules):
    for scene in ("locked", "locked, iris valve"):
        ana = {"at": [0, 0], "tactic": "aggressive", **LASER}
        weak = [{"name": "iris valve", "barrier": "points 20, door"}]
        scenario = duel(rules, 4, ana, {"at": [5, 2], "tactic": "hold-position"}, map=ROOMS, scene=scene, effect=weak)
        del scenario["range"]
        assert any(c.target for c in played(scenario).values())


@pytest.mark.parametrize(("rules", "hits"), [("ct-simple", (20, 30)), ("megatraveller", (7, 10)), ("t5", (20, 30))])
def test_a_robot(rules, hits):
    scene = Scene(rules, bo={"robot": "service 100", "weapons": ["Revolver"]})
    assert (scene["Bo"].body.written, scene["Bo"].armors[0].name) == (hits, "Mesh")
    for line in ("evade", "walk Ana evading"):
        with pytest.raises(Illegal, match="cannot evade"):
            scene.turn_of("Bo").type(line)
    direct = "" if rules == "megatraveller" else "direct"
    states = [scene.type(f"damage Bo {n} {direct}")["Bo"].body.condition for n in (hits[0] - 1, 1, hits[1] - 1)]
    assert states == ["hurt", "out", "out"]
    assert scene.type("rest Bo 3 days").reopened()["Bo"].body.condition == "out"
    assert scene.type(f"damage Bo 1 {direct}")["Bo"].body.condition == "dead"


def test_a_security_robot_has_reflec_against_lasers():
    def dm(gun):
        return Bout("ct-book", 25, {"weapons": [gun]}, {"robot": "security 200"}).modifiers("fire Bo")

    assert (dm("Rifle")["against Battle Dress"], dm("Laser Rifle")["against Reflec"]) == (-5, -8)


def test_robots_ignore_morale():
    more = [{"name": "Cy", "current": "077"}, {"name": "Di", "current": "077"}]
    assert "morale" not in Scene("ct-book", bo={"robot": 100}, more=more).round(3).log


def herd(behavior, name="Beast", count=2, seed=1, **scenario):
    beasts = {"name": name, "count": count, "hits": "10/5", "weapons": ["teeth"], "behavior": behavior}
    game = Game(duel("ct-book", 50, {"upp": "7F7777"}, beasts, **scenario), seed)
    beast = game[f"{name} {count}" if count > 1 else name]
    return game, "flees" if beast.routed else "attacks" if beast.attacking else "waits"


@pytest.mark.parametrize(
    ("behavior", "more", "does"),
    [
        ("A2 F2", {}, "attacks"),
        ("F2 A2", {}, "flees"),
        ("A13 F2", {}, "flees"),
        ("A13 F13", {}, "waits"),
        ("A0 F13", {"name": "Chaser"}, "attacks"),
        ("A0 F13", {"name": "Chaser", "count": 1}, "waits"),
        ("filter A0 F2", {}, "attacks"),
        ("pouncer A0 F0", {}, "waits"),
        ("pouncer A0 F0", {"surprise": "Blue"}, "attacks"),
        ("pouncer A0 F0", {"surprise": "Red"}, "flees"),
        ("grazer F0 A2", {}, "flees"),
        ("hunter A0 F0", {}, "waits"),
    ],
)
def test_the_codes(behavior, more, does):
    assert herd(behavior, **more)[1] == does


def test_a_code_is_the_least_throw_that_succeeds():
    for seed in range(12):
        game, does = herd("A7", seed=seed)
        assert (does == "attacks") == (int(game.log.partition(" for 7+")[0].split()[-1]) >= 7)


def test_the_undecided_do_nothing_unless_the_option_is_off():
    assert herd("A13")[0].type("done").acting == "Ana"
    assert herd("A13", options={"animal-codes": "off"})[0].type("done").acting.startswith("Beast")


def test_a_loss_brings_a_throw_to_flee():
    game, _ = herd("A2 F2")
    assert game.type("damage Beast 1 10")["Beast 2"].routed
    game, _ = herd("A2 F13")
    assert "morale of" not in game.type("damage Beast 1 10", "done", "done").log


@pytest.mark.parametrize("behavior", ["A5 A7", "fierce", "A5 F7 S2", "dragon A5"])
def test_bad_codes(behavior):
    with pytest.raises(Mistake, match="behavior"):
        herd(behavior)


def test_emp_harms_only_robots():
    ana = {"weapons": ["Zapper R=2 EMP-2"]}
    assert fate(Bout("t5", 4, ana), "fire Bo")[1]["unhurt"] == pytest.approx(1)
    hit, fates = fate(Bout("t5", 4, ana, {"robot": 50}), "fire Bo")
    assert fates["out"] == pytest.approx(hit * 6 / 36)


@pytest.mark.parametrize(("scene", "lines"), [(["iris valve at 8,4"], []), ([], ["effect area 8,4 1m iris valve"])])
def test_a_door_that_fills_a_square_is_named_by_it(scene, lines):
    people = [{"name": name, "side": name, "upp": "777777", "at": [x, 4]} for name, x in (("Ana", 7), ("Bo", 20))]
    fight = Game({"rules": "ct-simple", "map": "warehouse", "scene": scene, "combatant": people}).type(*lines).fight
    assert barrier_meant(fight, fight.roster()[0], Action("force")).kind.name == "iris valve"


def test_the_help_for_run_holds_for_a_fast_animal():
    beast = {"name": "Cat", "hits": "10/5", "weapons": ["teeth"], "pace": 3}
    fight = Game(duel("ct-book", 50, {}, beast)).fight
    cat = next(c for c in fight.roster() if c.name == "Cat")
    assert dict(allowances(fight, cat))["run"] == 3 * 12
    assert fight.rules.verbs["run"].help.startswith("up to 12 m a point of speed")
