"""The stages under the plain solver, against figures calculated independently."""

import pytest
from table_talk import fight_of

from affray.analysis.solver import solve
from affray.engine.actions import Action, plan


def odds(distance, people, verb):
    fight = fight_of({"rules": "t5", "range": distance, "combatant": people})
    ana, *targets = fight.people.values()
    planned = plan(fight, ana, Action(verb, tuple(c.id for c in targets)))
    fight.stages = []
    fight.push(*planned.stages)
    full = ana.in_hand.magazines
    ammo = solve(fight, lambda after: full - after[ana.id].in_hand.magazines)
    fates = [solve(fight, lambda after, who=c.id: after[who].body.condition) for c in targets]
    return [dict(attack.figures) for attack in planned.attacks], ammo, fates


def near(chances):
    return pytest.approx(chances, abs=1e-9)


def test_autofire_at_an_evading_grunt():
    ana = {"name": "Ana", "side": "Red", "upp": "787777", "weapons": ["Assault Rifle"]}
    bo = {"name": "Bo", "side": "Blue", "upp": "777777", "armor": "Mesh", "evading": True, "role": "grunt"}
    figures, ammo, fates = odds("short", [ana | {"skills": "Fighter-1 Slug Thrower-1"}, bo], "auto")
    assert figures == [{"dice": 4, "target_number": 12}]
    assert ammo == near({0: 30 / 36, 1: 3 / 36, 2: 1 / 36, 3: 1 / 36, 4: 1 / 36})
    assert fates[0] == near({"unhurt": 0.791140752807, "out": 0.208859247193})


def test_snapfire_at_two_with_an_ammo_code():
    gun = {"name": "Pistol-6 R=2 Bullet-2 M=3+", "magazines": 9}
    people = [
        {"name": "Ana", "side": "Red", "upp": "7A7777", "weapons": [gun], "skills": "Fighter-3"},
        {"name": "Bo", "side": "Blue", "upp": "777777"},
        {"name": "Cy", "side": "Blue", "upp": "5A8777", "armor": "Jack"},
    ]
    figures, ammo, (bo, cy) = odds("vshort", people, "snap")
    assert figures == [{"dice": 5, "target_number": 17}] * 2
    assert ammo == near({0: 0.891975308642, 1: 0.104938271605, 2: 0.003086419753})
    assert bo == near({"unhurt": 0.5, "hurt": 0.046296296296, "out": 0.372685185185, "serious": 0.081018518519})
    assert cy == near(
        {"unhurt": 0.638888888889, "hurt": 0.206790123457, "out": 0.153549382716, "serious": 0.000771604938}
    )
