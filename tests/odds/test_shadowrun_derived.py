"""Change what a hit is, or who wins a tie, and Shadowrun's odds, best split, advice and tactics all follow."""

import sys
from itertools import product

import icepool
import pytest
from icepool import Again, Die
from odds.duels import duel, runner
from runners import duel as at_the_table

import affray
from affray.engine.effects.attack_rules import NO_RULES
from affray.errors import Illegal
from affray.rules.sr6 import exchange, pools
from affray.rules.sr6.characters.stats import Stats
from affray.rules.sr6.gear.tables import DamageValue
from affray.rules.sr6.odds import assumptions, trial


class Model:
    """The attack, worked out apart with icepool."""

    def __init__(self, least_hit=5, defender_wins_ties=False):
        self.least_hit, self.lead = least_hit, int(defender_wins_ties)
        self.die = Die([int(face >= least_hit) for face in range(1, 7)])
        self.exploding = Die([int(face >= least_hit) for face in range(1, 6)] + [1 + Again], again_depth=18)

    def boxes(self, made, stopped, dv, body):
        def through(made, stopped, soak):
            return max(0, dv + made - stopped - soak) if made and made - stopped >= self.lead else 0

        return icepool.map(through, made, stopped, body @ self.die)


def forget_the_dice():
    for name, module in list(sys.modules.items()):
        for thing in vars(module).values() if name.startswith("affray.rules.sr6") else ():
            getattr(thing, "cache_clear", lambda: None)()


@pytest.fixture(params=["as printed", "4s hit", "the defender wins ties"])
def model(request, monkeypatch):
    if request.param == "4s hit":
        monkeypatch.setattr(pools, "is_hit", lambda face: face >= 4)
    if request.param == "the defender wins ties":
        monkeypatch.setattr(exchange, "hits_to_stop", lambda made: made)
    forget_the_dice()
    yield Model(4 if request.param == "4s hit" else 5, request.param == "the defender wins ties")
    forget_the_dice()


def near(expected):
    return pytest.approx(expected, abs=1e-9)


def chances(die):
    return {n: float(die.probability(n)) for n in die.outcomes()}


def at_least(die, boxes):
    return float(die.probability(">=", boxes))


# Nine dice. The AK-97 deals 6P semi-automatic and 5P on full auto, and Body 3 has ten boxes.
GUNNER = runner(agility=5, skills="Firearms 4", weapons=["AK-97"], edge=4)


@pytest.mark.parametrize("edge", ["", "boost", "plus"])
def test_the_odds_follow(model, edge):
    made = 13 @ model.exploding if edge == "boost" else 9 @ model.die
    if edge == "plus":
        faces = Die([icepool.Vector([int(f >= model.least_hit), int(f == model.least_hit - 1)]) for f in range(1, 7)])
        made = (9 @ faces).map(lambda hits, near_misses: hits + min(1, near_misses), star=True)
    fight = duel("sr6", GUNNER, runner(body=4, reaction=4, intuition=4), range="near")
    found = affray.Matchup(fight, "Ana", "Bo").odds("sa", edge=edge).targets["Bo"].damage
    wanted = chances(model.boxes(made, 8 @ model.die, 6, 4))
    assert {boxes: found.get(boxes, 0) for boxes in wanted} == near(wanted)


def test_the_best_split_follows(model):
    # The dice of each target's defense, after wounds, and the boxes that drop them.
    targets = [(3, 2), (2, 5), (6, 1)]
    people = [runner(reaction=dice + (10 - need) // 3 - 1, intuition=1, physical=10 - need) for dice, need in targets]

    def stopped(split):
        boxes = [
            model.boxes(n @ model.die, dice @ model.die, 5, 3) for n, (dice, _) in zip(split, targets, strict=True)
        ]
        return sum(at_least(dealt, need) for dealt, (_, need) in zip(boxes, targets, strict=True))

    best = max((split for split in product(range(1, 8), repeat=3) if sum(split) == 9), key=stopped)
    odds = affray.Matchup(duel("sr6", GUNNER, *people, range="near"), "Ana", "Bo", "Cy", "Di").odds("fa")
    assert tuple(attack.figures["pool"] for attack in odds.attacks) == best
    assert odds.stopped == near(stopped(best))


def risks_of_falling(game):
    return {risk.answer: risk.down for risk in game.prompts[0].risks}


def test_the_advice_on_two_attacks_follows(model):
    bo = {"role": "pc", "skills": "Athletics 2", "reaction": 1, "intuition": 1}
    game = at_the_table({"weapons": ["AK-97"]}, bo).type("fa bo x2 no-edge", "3h 2h")

    def falls(first, second):
        return at_least(model.boxes(3, first @ model.die, 5, 3) + model.boxes(2, second @ model.die, 5, 3), 10)

    pools_by_answer = {"none": (2, 2), "dodge 1": (4, 2), "dodge 2": (4, 4), "full": (5, 5)}
    pools_by_answer |= {"full dodge 1": (7, 5), "full dodge 2": (7, 7)}
    found = risks_of_falling(game)
    assert len(found) == 5
    assert found == near({answer: falls(*pools_by_answer[answer]) for answer in found})


def test_the_advice_on_edge_follows(model):
    bo = {"role": "pc", "reaction": 2, "intuition": 2, "physical": 5, "edge-points": 2}
    game = at_the_table({"weapons": ["AK-97"]}, bo).type("sa no-edge", "2h", "none", "6 2 2")
    rerolled = {"none": 0, "reroll": 1, "reroll 2": 2}
    wanted = {answer: at_least(model.boxes(2, 1 + n @ model.die, 6, 3), 5) for answer, n in rerolled.items()}
    assert risks_of_falling(game) == near(wanted)


def test_the_tactics_follow(model):
    wanted = chances(model.boxes(7 @ model.die, 5 @ model.die, 4, 3))
    del wanted[0]
    rules = duel("sr6", GUNNER, runner(), range="near").rules
    assert dict(trial._points(rules, 7, 5, DamageValue(4), Stats(body=3), NO_RULES, "")) == near(wanted)


def test_ten_attacks_on_one_who_dodges_are_exact():
    """Each is one die with a hit one time in three, so the first two that have a hit meet a Dodge."""
    ana = runner(agility=6, skills="Firearms 4", weapons=["AK-97"], edge=0)
    fight = duel("sr6", ana, runner(skills="Athletics 3", reaction=1, intuition=1), range="near")
    odds = affray.Matchup(fight, "Ana", "Bo").odds("fa", split=(1,) * 10, defense="dodge")
    model = Model()
    dodged, plain = (model.boxes(1, dice @ model.die, 5, 3) for dice in (5, 2))
    boxes = (10 @ model.die).map(lambda hits: min(hits, 2) @ dodged + max(0, hits - 2) @ plain)
    assert odds.exact
    assert odds.targets["Bo"].down == near(at_least(boxes, 10))


def test_a_search_for_a_split_that_is_too_long_is_refused(monkeypatch):
    monkeypatch.setattr(assumptions, "_FOR_A_SPLIT", 0.001)
    ana = affray.Matchup(duel("sr6", GUNNER, runner(), runner(), range="near"), "Ana", "Bo", "Cy")
    with pytest.raises(Illegal, match="best split of 9 dice"):
        ana.odds("fa")
    assert ana.odds("fa", split=(5, 4)).exact
