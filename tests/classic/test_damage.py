"""Damage, with every die scripted. `4 3` is the chest, `6 3` the head, `5 1` an arm and `1 1` a lower leg."""

from itertools import permutations, product
from random import Random

import pytest
from duels import Bout, duel, in_order
from table_talk import Game, affray

from affray.errors import Illegal, Malformed
from affray.rules.classic.defense.bruises import Bruises
from affray.rules.classic.defense.questions import Placing
from affray.rules.classic.fighter import Person

HIT = "6 5"
FISTS = {"weapons": []}


@pytest.mark.parametrize(
    ("weapon", "armor", "location", "damage"),
    [
        ("Autopistol", "Cloth", "4 3", "3D-8"),
        ("SMG", "none", "4 3", "3D+5"),
        ("Laser Rifle", "Combat Armor", "4 3", "5D-14"),
        ("Hands", "none", "4 3", "1D+1"),
        ("Autopistol", "Cloth", "6 3", "4D+1"),
        ("Autopistol", "Cloth", "1 1", "2D-8"),
        ("Autopistol", "Mesh", "5 1", "2D-3"),
        ("Autopistol", "Mesh", "1 1", "2D+1"),
        ("Autopistol", "Flak Jacket", "4 3", "3D-5"),
        ("Autopistol", "Combat Environment Suit", "6 3", "4D-10"),
        ("Autopistol", "Diplo", "4 3", "3D-4"),
        ("Autopistol", "Jack", "4 3", "3D+1"),
        ("Hands", "Jack", "4 3", "1D-2"),
        ("Hands", "none", "1 1", "1D+1"),
        ("Laser Carbine", "Reflec", "4 3", "4D-18"),
        ("Laser Carbine", "Ablat", "4 3", "4D-13"),
        ("Autopistol", "Ablat", "4 3", "3D-2"),
    ],
)
def test_simple_damage_figures(weapon, armor, location, damage):
    game = Game(in_order(duel(ana={"weapons": weapon}, bo={"armor": armor})))
    game.type("=2 =9", "attack Bo +4")
    game.type(" ".join([HIT, "1 1"][: len(game.prompts)]))
    game.type(" ".join([location] * len(game.prompts)))
    assert f": {damage} (" in game.prompts[0].text


def person(stats):
    return Person(stats=stats, full=stats, blooded=True)


def test_the_revolver_against_cloth():
    bout = Bout(bo={"armor": "Cloth", "current": "717"})
    # 5, 4 and 1 do 2 points, which fall on DEX; the Stun Check of 7 then fails against END 6.
    assert bout.do("fire Bo", HIT, "4 3", "5 4 1", "3", "3 4", "2 2 2").state() == "706 out"
    assert bout["Bo"].unconscious == 6 * 4


@pytest.mark.parametrize(("stat", "left"), [("1", "006"), ("4", "600"), ("5", "060")])
def test_gunshots_carry_right(stat, left):
    assert Bout().do("fire Bo", HIT, "4 3", "6 6 2", stat).state() == f"{left} serious"


def test_a_passed_stun_check_raises_the_stat_to_one():
    assert Bout().do("fire Bo", HIT, "4 3", "2 2 2", "1", "3 4").state() == "177 stunned"


def test_end_zero_fails_without_a_throw():
    assert Bout().do("fire Bo", HIT, "4 3", "2 2 2", "6", "1 1 1").state() == "770 out"


def test_someone_out_throws_no_check():
    assert Bout(bo={"current": "077"}).do("fire Bo", HIT, "4 3", "1 1 1", "3", "1 1 1").state() == "037 out"


def test_every_declared_attack_is_resolved():
    dice = [HIT] * 3 + ["4 3"] * 3 + ["6 6 1", "1", "1 1 1", "1", "1 1 1", "1"]
    assert Bout().do("panic Bo", *dice).state() == "000 dead"


def test_simple_blows_are_placed_die_by_die_and_point_by_point():
    assert Bout(ana=FISTS).do("swing Bo", HIT, "4 3", "5", "str dex").state() == "267 hurt"


def test_a_blows_excess_goes_where_the_defender_says():
    bout = Bout(ana=FISTS, bo={"current": "277"})
    assert bout.do("swing Bo", HIT, "4 3", "5", "str>dex end", "1 1").state() == "146 stunned"


def test_strength_and_weakness_change_a_blows_damage():
    # A sword is +3 against no armor, +1 for STR A and -3 when weakened.
    bout = Bout(ana={"weapons": "Sword", "upp": "A77777", "current": "977"})
    assert bout.do("swing Bo", HIT, "4 3", "2 3", "str dex end").state() == "546 hurt"


def test_ablat_wears_away_under_lasers():
    bout = Bout("ct-book", ana={"weapons": "Laser Rifle"}, bo={"armor": "Ablat", "upp": "FFF777"})
    assert bout.modifiers("fire Bo")["against Ablat"] == -7
    bout.do("fire Bo +4", "6 6", "1 1 1 1 1", "1")
    assert bout.modifiers("fire Bo")["against Ablat"] == -6


def test_the_marquis(tmp_path):
    typing = [
        *("6 6", "=2 =9", "panic Marquis"),
        *("6 1  6 5  5 5", "1 1  5 1  2 1"),
        *("1 3 6", "dex dex dex-4"),
        *("4 1 6", "2", "1", "str dex-2"),
        *("2 4 2", "0 4", "3", "2 3", "end"),
        "end",
    ]
    run = affray("play", "marquis", "--typed", "all", "--data", tmp_path, typing=typing)
    assert (run.returncode, run.stderr) == (0, "")
    story = [
        "2D+2 for 8+, 3 times: DEX +1, close range +1, stationary target +2, panic fire -2",
        "lower left leg",
        "upper left arm",
        "upper left leg",
        "Marquis: 4C8 to 468, hurt.",
        "Marquis: 468 to 268, hurt.",
        "Marquis: 268 to 128, hurt.",
        "[2 3] = 5 against END 8, passed",
        "Marquis: 108 to 116, stunned.",
        "Marquis is stunned, and loses this action.",
        "Round 2",
        "Marquis (116 of 4C8) heals 1 point",
        "Marquis heals 1 point.",
    ]
    rest = run.stdout
    for line in story:
        assert line in rest
        rest = rest.partition(line)[2]
    assert run.stdout.count("Stun Check: [") == 1


@pytest.mark.parametrize(
    ("attack", "location", "random"),
    [("1 2", "4 3", 0), ("1 3", "4 3", 1), ("1 3", "5 1", 0), ("1 2", "6 3", 1), ("2 4", "1 1", 2), ("6 5", "6 3", 3)],
)
def test_how_many_dice_are_random(attack, location, random):
    game = Game(in_order(duel("ct-updated"))).type("=2 =9", "aimed Bo", attack, location)  # at +6
    assert game.prompts[0].colors == ("random",) * random + ("bruise",) * (3 - random)


def test_updated_damage_is_lost_in_an_empty_stat():
    bout = Bout("ct-updated", bo={"current": "277"})
    # Both random dice fall on STR, and the rest is dumped there after the one Stun Check.
    assert bout.do("aimed Bo", "2 4", "4 3", "6 6 6", "1", "1", "1 1", "str").state() == "177 stunned"


def test_doubles_make_it_all_carry():
    bout = Bout("ct-updated", bo={"current": "277"})
    assert bout.do("aimed Bo", "2 2", "4 3", "6 1 1", "1", "1 1", "end").state() == "134 stunned"


def test_two_stats_at_zero_are_serious_whatever_the_check_said():
    bout = Bout("ct-updated", bo={"current": "217"})
    assert bout.do("aimed Bo", "1 3", "4 3", "2 1 1", "1", "1 1", "dex").state() == "007 serious"


def test_the_check_comes_after_the_bruises_if_they_empty_the_stat():
    assert Bout("ct-updated").do("aimed Bo", "1 2", "4 3", "6 6 6", "dex", "6 6", "1 1 1").state() == "707 out"


def test_first_blood_then_placed_dice():
    bout = Bout("ct-book", bo={"upp": "5AF777"})
    assert bout.do("fire Bo", HIT, "1 2 1", "3").state() == "56F hurt"
    assert bout.do("fire Bo", HIT, "3 3 2", "end dex str").state() == "33C hurt"
    assert bout.do("fire Bo", HIT, "6 1 1", "str>end end").state() == "037 out"


def test_first_bloods_excess_falls_on_another_at_random():
    assert Bout("ct-book").do("fire Bo", HIT, "3 3 3", "1", "4").state() == "075 out"


@pytest.mark.parametrize(
    ("setting", "attack", "whole"),
    [
        ("margin-4", "5 4", True),
        ("margin-4", "4 4", False),
        ("doubles", "3 3", True),
        ("doubles", "6 5", False),
        ("boxcars", "6 6", True),
        ("boxcars", "5 5", False),
        ("never", "6 6", False),
    ],
)
def test_one_stat_wounds(setting, attack, whole):
    bout = Bout("ct-book", options={"one-stat-wound": setting})  # the attack is at +3
    bout.do("fire Bo", attack, "1 2 3", "5" if whole else "str dex end")
    assert str(bout["Bo"].body) == ("771" if whole else "654")


def test_wound_dice_in_order():
    options = {"one-stat-wound": "never", "wound-dice": "in-order"}
    assert Bout("ct-book", options=options).do("fire Bo", HIT, "3 1 2").state() == "465 hurt"
    shotgun = Bout("ct-book", ana={"weapons": "Shotgun"}, options=options)
    assert shotgun.do("fire Bo", HIT, "3 1 2 4", "str dex end dex").state() == "425 hurt"


@pytest.mark.parametrize(("dice", "state"), [("=8", "1/4 hurt"), ("=9", "0/4 out"), ("=13", "0/0 dead")])
def test_an_animals_hits_are_one_pool(dice, state):
    assert (
        Bout(bo={"hits": "10/4", "weapons": "teeth"})
        .do(
            "fire Bo",
            HIT,
            "4 3",
            dice,
        )
        .state()
        == state
    )


def test_an_animal_averages_its_wound_number():
    # Teeth are 2D, averaging 7, so a wound number of 4 takes 3 off.
    bout = Bout("ct-book", "close", ana={"hits": "9/3", "weapons": "teeth", "wound": 4})
    assert bout.do("attack Bo", HIT, "3 4", "1").state() == "377 hurt"


@pytest.mark.parametrize(
    ("text", "error"),
    [("777", Illegal), ("dex-5", Illegal), ("dex-2", Illegal), ("luck", Malformed), ("d d d d", Malformed)],
)
def test_a_wrong_placement_is_refused(text, error):
    with pytest.raises(error):
        Placing("", person((7, 7, 7)), Bruises((1, 3, 6), -4, False), ()).read(text)


def test_armor_that_is_not_steered_comes_off_the_highest_dice():
    assert Placing("", person((7, 7, 7)), Bruises((1, 3, 6), -3, False), ()).read("s d e").after == (6, 4, 4)


def every_line(stats, bruises):
    """By brute force: each way to spend the armor, each order of the pieces, each stat for each."""

    def drop(stats, points):
        for stat in range(3):
            after = tuple(max(0, now - points) if i == stat else now for i, now in enumerate(stats))
            excess = points - stats[stat]
            if bruises.carries and excess > 0 and any(after):
                yield from drop(after, excess) if stats[stat] else ()
            else:
                yield after

    lines = set()
    for left in product(*(range(die + 1) for die in bruises.dice)):
        if sum(left) == max(0, sum(bruises.dice) + min(0, bruises.adjustment)):
            for order in set(permutations(left + (1,) * max(0, bruises.adjustment))):
                reached = {stats}
                for points in order:
                    reached = {after for now in reached for after in drop(now, points)}
                lines |= reached
    return lines


def test_the_options_are_every_legal_result_and_the_default_is_one():
    random = Random(7)
    for _ in range(150):
        stats = tuple(random.randint(0, 8) for _ in range(3))
        dice = tuple(random.randint(1, 6) for _ in range(random.randint(1, 3)))
        bruises = Bruises(dice, random.randint(-5, 2), random.random() < 0.5)
        placing = Placing("", person(stats), bruises, ())
        lines = [placement.after for placement in placing.options()]
        assert sorted(lines) == sorted(every_line(stats, bruises))
        assert placing.default().after in lines
