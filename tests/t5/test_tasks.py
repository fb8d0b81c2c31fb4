from collections import Counter
from itertools import product
from random import Random

import pytest

from affray.rules.t5.tasks import task

DRAIN = (1, 1, 0, 2, 3, 4)


def by_the_book(faces, dice, target, drain):
    counted = faces[:dice]
    ones, sixes = counted.count(1) >= 3, counted.count(6) >= 3
    success = True if ones and not sixes else False if sixes and not ones else sum(counted) <= target
    return success, drain[faces[0] - 1] if drain and faces[0] == faces[1] else 0


@pytest.mark.parametrize("drain", [(), DRAIN])
@pytest.mark.parametrize(("dice", "target"), [(1, 4), (2, 7), (3, -1), (3, 18), (4, 12), (5, 17), (6, 20), (6, 21)])
def test_the_odds_match_every_way_the_dice_can_fall(dice, target, drain):
    throw = task(dice, target, drain)
    ways = Counter(by_the_book(faces, dice, target, drain) for faces in product(range(1, 7), repeat=throw.count))
    odds = {(result.success, result.magazines): chance for result, chance in throw.outcomes}
    assert odds == pytest.approx({result: n / 6**throw.count for result, n in ways.items()})


@pytest.mark.parametrize(
    ("faces", "target", "success"),
    [
        ((1, 1, 1, 6), 2, True),
        ((6, 6, 6, 1), 30, False),
        ((1, 1, 1, 6, 6, 6), 21, True),
        ((1, 1, 1, 6, 6, 6), 20, False),
        ((6, 6), 12, True),
        ((1, 1), 1, False),
    ],
)
def test_three_ones_succeed_and_three_sixes_fail(faces, target, success):
    assert task(len(faces), target).read(faces).success == success


def test_a_task_of_many_dice_has_few_outcomes():
    outcomes = task(60, 20, DRAIN).outcomes
    assert len(outcomes) <= 10
    assert sum(chance for _, chance in outcomes) == pytest.approx(1)


def test_simulated_dice_follow_the_odds():
    random = Random(1).random
    drawn = [task(5, 17, DRAIN).draw(random) for _ in range(20_000)]
    assert sum(result.success for result in drawn) / len(drawn) == pytest.approx(0.5, abs=0.015)
    assert sum(result.magazines for result in drawn) / len(drawn) == pytest.approx(11 / 36, abs=0.025)


@pytest.mark.parametrize("written", ["3D 9-", "3D 9", "3d under 9", "3D for 9"])
def test_the_referee_calls_for_a_task(duel, written):
    assert "= 9 for 9-, success" in duel().type(f"roll Ana {written} first aid", "2 3 4").log


def test_a_free_task_can_be_spectacular(duel):
    assert "= 9 for 5-, success on three 1s" in duel().type("roll Ana 4D 5-", "1 1 6 1").log


def test_the_better_margin_wins_an_opposed_task(duel):
    game = duel(bo={"dice": "typed"}).type("roll Ana 2D 9 vs Bo 2D 7", "3 3 2 4")
    assert "Ana wins by 2" in game.log
