"""Attack throws. Each expected DM is added up by hand from the weapon table."""

import pytest
from duels import Bout

from affray.errors import Illegal, Malformed

SMG = {"weapons": ["SMG"]}
RIFLE = {"weapons": ["Auto Rifle"]}
CROWD = {"bo": {"group": "g"}, "more": [{"name": name, "group": "g"} for name in ("Cy", "Di", "Ed", "Flo")]}


@pytest.mark.parametrize(
    ("rules", "ana", "line", "dms", "cost"),
    [
        # A revolver is +2 at short range, and an SMG +3.
        ("ct-simple", {}, "snapshot Bo walking", [2], "1 shot"),
        ("ct-simple", {}, "snapshot Bo", [4], "1 shot"),
        ("ct-simple", {}, "aimed Bo", [4], "1 shot"),
        ("ct-simple", {}, "panic Bo", [-1] * 3, "3 shots"),
        ("ct-simple", {}, "rapid Bo Cy", [-4] * 2, "2 shots"),
        ("ct-simple", SMG, "snapshot Bo walking", [3] * 2, "4 shots"),
        ("ct-simple", SMG, "panic Bo", [1] * 3, "12 shots"),
        ("ct-simple", SMG, "rapid Bo Cy", [-1] * 2, "8 shots"),
        # Both targets are stationary, for +2.
        ("ct-updated", {}, "aimed Bo", [6], "1 shot"),
        ("ct-updated", {}, "panic Bo", [2] * 3, "3 shots"),
        ("ct-updated", {}, "panic Bo x2", [2] * 2, "2 shots"),
        ("ct-updated", {}, "rapid Bo Cy", [0] * 2, "2 shots"),
        ("ct-updated", SMG, "panic Bo", [3] * 6, "12 shots"),
        ("ct-updated", SMG, "rapid Bo Cy", [1] * 4, "8 shots"),
        # Against no armor a revolver is +1, and an SMG +5.
        ("ct-book", {}, "snapshot Bo", [3], "1 shot"),
        ("ct-book", {}, "panic Bo", [1] * 3, "6 shots"),
        ("ct-book", SMG, "panic Bo", [6] * 6, "30 shots"),
        # An automatic rifle is 0 at short range on automatic, and +1 with single shots.
        ("ct-simple", RIFLE, "aimed Bo", [2] * 2, "4 shots"),
        ("ct-simple", RIFLE, "aimed Bo single", [3], "1 shot"),
        ("ct-simple", RIFLE, "panic Bo single", [-2] * 3, "3 shots"),
    ],
)
def test_throws_and_ammunition(rules, ana, line, dms, cost):
    bout = Bout(rules, ana=ana, more=[{"name": "Cy"}])
    assert (bout.dms(line), bout.plan(line).cost) == (dms, cost)


def test_every_modifier_is_itemized():
    ana = {"upp": "797777", "skills": "Pistol-2 Revolver-1"}
    bout = Bout(
        range="medium", ana=ana, bo={"speed": 2, "evading": True, "cover": True}, options={"darkness": "partial"}
    )
    assert bout.modifiers("aimed Bo -1") == {
        "skill": 2,
        "DEX": 1,
        "medium range": -3,
        "evading": -2,
        "referee": -1,
        "target's speed": -2,
        "aiming": 2,
        "cover": -4,
        "darkness": -6,
    }


@pytest.mark.parametrize(
    ("setting", "name", "value"),
    [
        ({"range": "close", "bo": {"evading": True}}, "evading", -1),
        ({"range": "long", "bo": {"evading": True}}, "evading", -4),
        ({"bo": {"cover": "concealment"}}, "concealment", -1),
        ({"range": "long", "options": {"darkness": "total"}}, "darkness", -9),
        ({"options": {"darkness": "total"}}, "darkness", None),
        ({"ana": {"upp": "767777"}}, "DEX", -2),
        ({"ana": {"upp": "797777", "current": "717"}}, "DEX", 1),
        ({"ana": {"untrained": True}}, "untrained", -5),
        ({"ana": {"skills": "Pilot-3 Gun Cbt (Revolver)-2"}}, "skill", 2),
        ({"ana": {"untrained": True, "skills": "Revolver-0"}}, "untrained", None),
        ({"ana": {"weapons": ["Autopistol"], "skills": "auto pistol-3"}}, "skill", 3),
        ({"range": 51, "ana": {"weapons": [{"name": "Rifle", "with": "telescopic sights"}]}}, "telescopic sights", 4),
        (
            {"range": 50, "ana": {"weapons": [{"name": "Rifle", "with": "telescopic sights"}]}},
            "telescopic sights",
            None,
        ),
        ({"rules": "ct-updated", "bo": {"speed": 1}}, "stationary target", None),
        ({"rules": "ct-updated", "bo": {"speed": 2, "current": "077"}}, "stationary target", 2),
        ({"rules": "ct-book", "bo": {"armor": "Cloth +2"}}, "against Cloth +2", -1),
        ({"rules": "ct-book", "bo": {"armor": "Vacc Suit"}}, "against Vacc Suit", -3),
        ({"rules": "ct-book", "bo": {"armor": "Battle Dress"}}, "against Battle Dress", -5),
        ({"rules": "ct-book", "bo": {"armor": "Mesh and Reflec"}}, "against Mesh", -1),
        ({"rules": "ct-book", "ana": {"weapons": "Laser Rifle"}, "bo": {"armor": "Mesh+Reflec"}}, "against Reflec", -8),
    ],
)
def test_one_modifier(setting, name, value):
    assert Bout(**setting).modifiers("fire Bo").get(name) == value


def test_drawing_and_attacking():
    bout = Bout(ana={"weapons": ["Dagger", "Revolver"]})
    assert bout.modifiers("fire Bo revolver")["drawing"] == -3
    bout.do("fire Bo revolver", "1 1")
    assert [str(weapon) for weapon in bout["Ana"].weapons] == ["Revolver 5/6", "Dagger"]


@pytest.mark.parametrize(
    ("setting", "line", "reason"),
    [
        ({"range": "close"}, "aimed Bo", "close range"),
        ({"range": "long"}, "panic Bo", "only to medium"),
        ({"range": "long"}, "rapid Bo", "only to medium"),
        ({"range": "very long"}, "fire Bo", "cannot attack at very long"),
        ({"range": 501, "ana": RIFLE}, "fire Bo", "beyond very long"),
        ({"range": "medium"}, "swing Bo", "No blow lands at medium"),
        ({"ana": {"weapons": "Laser Rifle"}}, "panic Bo", "too slow"),
        ({"ana": {"weapons": "Dagger"}}, "aimed Bo", "no gun"),
        ({}, "fire Bo auto", "no automatic"),
        ({}, "panic Bo x2", "always three"),
        ({}, "fire Bo high", "Called shots are off"),
        ({"ana": {"weapons": {"name": "Revolver", "loaded": 0}}}, "fire Bo", "empty"),
        ({"ana": {"weapons": {"name": "SMG", "loaded": 3}}}, "fire Bo", "has 3 shots, and this takes 4"),
        ({"more": [{"name": "Cy", "at": -20}]}, "rapid Bo Cy", "45 degrees"),
        ({"rules": "ct-book"}, "aimed Bo", "printed game has no aiming"),
        ({"rules": "ct-book"}, "watch Bo", "printed game has no watching"),
    ],
)
def test_an_illegal_attack_says_why(setting, line, reason):
    with pytest.raises(Illegal, match=reason):
        Bout(**setting).plan(line)


def test_the_referee_can_say_that_targets_are_in_arc():
    assert len(Bout(more=[{"name": "Cy", "at": -20}]).dms("rapid Bo Cy in-arc")) == 2


def test_a_low_magazine_pays_for_a_reduced_attack():
    bout = Bout("ct-updated", ana={"weapons": {"name": "SMG", "loaded": 9}})
    assert (len(bout.dms("panic Bo")), bout.plan("panic Bo").cost) == (4, "8 shots")
    bout = Bout(ana={"weapons": {"name": "Auto Rifle", "loaded": 3}})
    assert (len(bout.dms("fire Bo")), bout.plan("fire Bo").cost) == (1, "1 shot")


def test_automatic_panic_fire_spends_three_bursts():
    assert Bout(ana=SMG).do("panic Bo", "1 1", "1 1", "1 1")["Ana"].weapons[0].magazine.loaded == 18


def test_no_natural_throw_hits_or_misses_by_itself():
    assert Bout().do("fire Bo +2", "1 1", "4 3", "=3", "1").state() == "377 hurt"
    assert Bout().do("fire Bo -9", "6 6").state() == "777 unhurt"


@pytest.mark.parametrize(
    ("rules", "range", "line", "dms"),
    [
        ("ct-simple", "short", "snapshot Bo walking", [3 + 4]),
        ("ct-simple", "medium", "aimed Bo", [3 + 2 + 3]),
        ("ct-simple", "long", "snapshot Bo walking", [-3 + 2]),
        ("ct-simple", "short", "panic Bo", [3 - 2] * 3),
        ("ct-updated", "short", "panic Bo", [3 + 2 - 2 + 4] * 3),
        ("ct-book", "very long", "snapshot Bo", [-9 + 5 + 1]),
    ],
)
def test_one_throw_autofire(rules, range, line, dms):
    assert Bout(rules, range, ana=SMG, options={"autofire": "one-throw"}).dms(line) == dms


def test_the_one_throw_dms_can_be_set():
    options = {"autofire": "one-throw", "one-throw-dms": [1, 6, 1, 1, 1]}
    assert Bout(ana=SMG, options=options).modifiers("fire Bo")["autofire"] == 6
    with pytest.raises(Malformed, match="five DMs"):
        Bout(options={"one-throw-dms": "4,3"})


def caught(bout, line):
    return [(bout.fight.name(attack.target), dict(attack.figures)["dm"]) for attack in bout.plan(line).attacks]


def test_a_burst_catches_two_neighbors_who_are_not_evading():
    more = [{"name": "Cy", "group": "g", "evading": True}, *CROWD["more"][1:], {"name": "Far", "group": "g", "at": 9}]
    bout = Bout(ana=SMG, bo=CROWD["bo"], more=more)
    assert caught(bout, "snapshot Bo walking") == [("Bo", 3), ("Bo", 3), ("Di", 0), ("Ed", 0)]
    assert [name for name, _ in caught(bout, "panic Bo")] == ["Bo", "Bo", "Bo", "Di", "Ed"]
    assert [name for name, _ in caught(bout, "rapid Bo Di")] == ["Bo", "Di"]
    assert [name for name, _ in caught(bout, "fire Bo alone")] == ["Bo", "Bo"]
    assert [name for name, _ in caught(bout, "fire Bo beside Far")] == ["Bo", "Bo", "Far"]


def test_a_burst_catches_friends_too():
    bout = Bout(ana=SMG, bo={"group": "g"}, more=[{"name": "Pal", "side": "Red", "group": "g", "at": 4}])
    assert caught(bout, "fire Bo")[-1][0] == "Pal"


def test_a_shotgun_catches_three_at_no_penalty():
    bout = Bout(ana={"weapons": "Shotgun"}, **CROWD)
    assert caught(bout, "snapshot Bo walking") == [("Bo", 1), ("Cy", 1), ("Di", 1), ("Ed", 1)]


def test_a_shell_attacks_each_neighbor_for_half_the_dice_only_if_it_hits():
    setting = {"range": "medium", "ana": {"weapons": "LAG HE"}, "bo": {"group": "g"}, "more": CROWD["more"][:1]}
    assert Bout(**setting).do("fire Bo", "1 1", "6 6").state("Cy") == "777 unhurt"
    bout = Bout(**setting).do("fire Bo", "6 6", "6 6", "4 3", "4 3", "1 1 1 1", "1", "1 1", "1 1", "1")
    assert (bout.state("Bo"), bout.state("Cy")) == ("177 stunned", "277 hurt")


def test_automatic_group_hits_need_the_target_hit_and_count_as_a_plain_eight():
    setting = {"ana": {"weapons": "Shotgun"}, "bo": {"group": "g", "armor": "Battle Dress"}, "more": CROWD["more"][:1]}
    setting |= {"rules": "ct-updated", "options": {"group-hits": "automatic"}}
    assert Bout(**setting).do("fire Bo -9", "1 1").state("Cy") == "777 unhurt"
    # No random dice and no carrying: 4D and 5 single points all go on STR, and the excess is lost.
    bout = Bout(**setting).do("fire Bo -5", "4 4", "4 3", "4 3", "1 1 1 1", "6 6 6 6", "str", "1 1")
    assert bout.state("Cy") == "177 stunned"


def test_only_grunts_who_do_not_evade_are_hit_without_a_throw():
    more = [{"name": "Cy", "role": "grunt"}, {"name": "Di"}, {"name": "Ed", "role": "grunt", "evading": True}]
    more = [{"group": "g", **c} for c in more]
    bout = Bout(ana={"weapons": "Shotgun"}, bo={"group": "g"}, more=more, options={"group-hits": "grunts"})
    assert [attack.throw.startswith("2D") for attack in bout.plan("fire Bo").attacks] == [True, False, True, True]


@pytest.mark.parametrize(
    ("ana", "line", "called"),
    [
        ({}, "panic Bo high", [True] * 3),
        (SMG, "aimed Bo low", [True] * 2),
        (SMG, "panic Bo left", [True] + [False] * 5),
        (SMG, "rapid Bo Cy right", [True] + [False] * 3),
    ],
)
def test_full_auto_calls_only_its_first_shot(ana, line, called):
    bout = Bout("ct-updated", ana=ana, more=[{"name": "Cy"}], options={"called-shots": "shift"})
    plain = bout.dms(line.rpartition(" ")[0])
    assert bout.dms(line) == [dm - 2 * is_called for dm, is_called in zip(plain, called, strict=True)]


SWORD = {"weapons": "Sword", "upp": "A77777", "skills": "Sword-2"}


@pytest.mark.parametrize(
    ("rules", "bo", "defense"),
    [
        ("ct-simple", {"weapons": "Cutlass", "skills": "Cutlass-1"}, {"parry": -1, "block": -2}),
        ("ct-updated", {"skills": "Brawling-3"}, {"parry": -3, "block": -1}),
        ("ct-simple", {"weapons": "Rifle", "skills": "Rifle-3 Cudgel-1"}, {"parry": -1, "block": -1}),
        ("ct-simple", {"weapons": "Revolver", "skills": "Revolver-3 Brawling-2"}, {"parry": -2, "block": -1}),
        ("ct-simple", {"weapons": "Sword", "skills": "Sword-2", "evading": True}, {"evading": -1}),
        ("ct-simple", {"weapons": "Sword", "skills": "Sword-2", "current": "077"}, {}),
        ("ct-simple", {"weapons": "Pike", "untrained": True}, {"untrained defender": 3}),
        ("ct-book", {"weapons": "Sword", "skills": "Sword-1"}, {"parry": -1, "no armor": 3}),
    ],
)
def test_melee_modifiers(rules, bo, defense):
    assert Bout(rules, ana=SWORD, bo=bo).modifiers("swing Bo") == {"skill": 2, "STR": 1, "short range": 1, **defense}


def test_house_rule_blows_weaken_with_any_wound():
    assert Bout(ana=SWORD | {"current": "A67"}).modifiers("swing Bo")["weakened"] == -3


def test_book_blows_weaken_after_end_of_them():
    bout = Bout("ct-book", ana={"weapons": "Sword", "upp": "772777", "current": "672"})
    for _ in range(2):
        assert "weakened" not in bout.modifiers("swing Bo")
        bout.do("swing Bo", "1 1")
    assert bout.modifiers("swing Bo")["weakened"] == -3


def test_an_animal_borrows_a_row_and_adds_its_own_dm():
    beast = {"hits": "20/9", "weapons": "horns as pike+1"}
    scenario = {"ana": beast}
    assert Bout(**scenario).modifiers("attack Bo") == {"horns": 1, "short range": 4, "block": -1}
