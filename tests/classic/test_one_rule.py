"""The stages that run the table also give exact odds and quiet fights. The figures were worked out separately."""

import pytest
from duels import Bout

from affray.analysis.solver import solve
from affray.engine.conditions import CONDITIONS, DOWN
from affray.engine.table import QuietTable
from affray.formats.scenario import load


def test_an_updated_snapshot_against_the_best_defense():
    bout = Bout("ct-updated", ana={"skills": "Revolver-1"}, bo={"armor": "Mesh", "speed": 1})
    bo = bout["Bo"].id
    odds = solve(
        bout.declare("snapshot Bo walking"), lambda fight: fight[bo].down, lambda choice, odds: [odds.get(True, 0)]
    )
    assert odds[True] == pytest.approx(0.040683005616, abs=1e-11)
    assert sum(odds.values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("bout", "line", "chances"),
    [
        (
            Bout(ana={"skills": "Revolver-1"}, bo={"armor": "Cloth", "speed": 1}),
            "snapshot Bo walking",
            (0.629972565158, 0.267799306508, 0.013861810389, 0.035054132303, 0.048977861606, 0.004334324036),
        ),
        (
            Bout(
                range="medium",
                ana={"upp": "788977", "weapons": "Rifle", "skills": "Rifle-3"},
                bo={"armor": "Cloth"},
                options={"called-shots": "shift"},
            ),
            "aimed Bo high",
            (0.429755372657, 0.347365112026, 0.019040463217, 0.046791250699, 0.127367207743, 0.02968059366),
        ),
        (
            Bout(
                "ct-book",
                "medium",
                {"upp": "787777", "weapons": "Rifle", "skills": "Rifle-1"},
                {"upp": "5A8777", "armor": "Mesh"},
            ),
            "snapshot Bo",
            (0.277777777778, 0.133744855967, 0, 0.502657750343, 0.085819615912, 0),
        ),
    ],
)
def test_the_chance_of_each_condition(bout, line, chances):
    odds = solve(bout.declare(line), lambda fight: fight[bout["Bo"].id].body.condition)
    assert [odds.get(condition, 0) for condition in CONDITIONS] == pytest.approx(chances, abs=1e-11)


def test_a_thousand_fights_with_no_log():
    opening = load("starport")
    winners = set()
    for seed in range(1000):
        fight = opening.copy()
        fight.play_out(QuietTable(seed))
        winners.add(fight.outcome.winner)
        assert all(c.left or c.body.condition in DOWN for c in fight.roster() if c.side != fight.outcome.winner)
    assert winners == {"Crew", "Hijackers"}
