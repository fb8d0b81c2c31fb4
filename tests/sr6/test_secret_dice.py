"""A PC throws the pool that their player knows, and the program settles the rest (sr6.md, "Rulings on secrets")."""

from collections import Counter
from itertools import combinations, product

import pytest
from runners import duel, planned, scenario
from table_talk import Game

from affray.analysis.odds import odds_of
from affray.engine.play.grammar import read_action
from affray.errors import Illegal
from affray.rules.sr6.secret_dice import Lot
from affray.session.commands import players
from affray.session.views.view import log, view


def with_secret(dice, ana=(), bo=()):
    """Ana knows of Agility 5 and Firearms 4."""
    setting = scenario({"role": "pc", "dice": "typed", **dict(ana)}, {"dice": "typed", **dict(bo)})
    setting["rule"] = [{"name": "Big", "on": "attack", "dm": f"{dice} * target.body // 3"}]
    game = Game(setting)
    return game.type(" ".join("6" * p.dice if p.name == "Ana" else "1" * p.dice for p in game.prompts))


@pytest.mark.parametrize(("pool", "hits", "picked"), [(5, 2, 2), (7, 3, 1), (9, 4, 3), (4, 3, 3), (6, 6, 2)])
def test_the_lot_favors_no_set_of_dice(pool, hits, picked):
    sets = Counter(sum(die < hits for die in each) for each in combinations(range(pool), picked))
    lot = Lot(pool, hits, picked)
    read = Counter(lost for faces in product(range(1, 7), repeat=lot.count) if (lost := lot.read(faces)) >= 0)
    expected = pytest.approx({lost: n / sets.total() for lost, n in sets.items()})
    assert {lost: n / read.total() for lost, n in read.items()} == expected
    assert dict(lot.outcomes) == expected


def test_dice_that_are_struck_out_take_their_hits():
    game = with_secret(-2).type("ss Bo")
    assert game.asking.startswith("Ana throws 9 dice")
    assert game.asking.endswith("the program then strikes out 2 dice, in secret")
    assert view(game.session, game["Ana"].id).prompts[0].text == "Ana throws 9 dice for the attack on Bo"
    assert "hits Bo, 7 against 0" in game.type("9h", "0h").log


def test_a_secret_that_leaves_no_dice_is_a_miss_and_no_refusal():
    game = with_secret(-12).type("ss Bo", "9h")
    assert "Ana misses Bo." in map(str, log(game.session, game["Ana"].id))


@pytest.mark.parametrize("line", ["ss Bo", "fa Bo 4/5", "grab Bo"])
@pytest.mark.parametrize("dice", [-3, 2])
def test_the_odds_are_those_of_the_whole_pool(line, dice):
    def odds(dm):
        rule = {"name": "Big", "on": "attack", "dm": dm}
        whole = line if isinstance(dm, str) else line.replace("/5", f"/{5 + dice}")
        fight, _ = planned(
            scenario({"role": "pc", "skills": "Firearms 4, Close Combat 4"}, range="close") | {"rule": [rule]}, whole
        )
        ana = fight.roster()[0]
        found = odds_of(fight, ana, read_action(fight, ana, whole), "none")
        return [attack.hit for attack in found.attacks], found.targets["Bo"].damage

    for secret, in_the_open in zip(odds(f"{dice} * target.body // 3"), odds(dice), strict=True):
        assert secret == pytest.approx(in_the_open)


def test_a_hit_that_edge_buys_is_never_struck_out():
    game = with_secret(-12, {"edge": 3}, {"defense-rating": 9}).type("ss Bo", "4h", "buy", "0h")
    assert "hits Bo, 1 against 0" in game.log


def test_the_referee_may_split_the_whole_pool_and_a_player_may_not():
    game = with_secret(2)
    with pytest.raises(Illegal, match="the pool is 9 dice"):
        players.answer(game.session, game["Ana"].id, {game.prompts[0].id: "fa Bo 6/5"})
    assert [prompt.dice for prompt in game.type("fa Bo 6/5").prompts] == [6, 5]


@pytest.mark.parametrize(("dr", "dice", "left"), [(1, 12, 0), (9, 9, 3)])
def test_a_spend_that_is_a_point_short_is_made_only_if_the_attack_earns_one(dr, dice, left):
    game = duel({"role": "pc", "edge": 3}, {"defense-rating": dr}).type("ss Bo boost")
    assert (game.prompts[0].dice, game["Ana"].edge.points) == (dice, left)
    assert ("goes ahead without the boost" in game.log) == bool(left)


def test_an_npc_is_refused_it():
    with pytest.raises(Illegal, match="would have 3"):
        planned(scenario({"edge": 3}, {"defense-rating": 9}), "ss Bo boost")
