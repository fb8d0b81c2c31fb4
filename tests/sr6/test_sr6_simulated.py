"""A simulation passes over the Edge that its defaults would never spend, and comes to the same fight."""

import pytest

from affray.analysis.changes import changed, read_source
from affray.analysis.tally import CountingTable
from affray.engine.memo import Memo
from affray.rules.sr6.edge import LEAST_TO_ATTACK, LEAST_TO_DEFEND, usual_spend
from affray.rules.sr6.pools import Detailed, dice


class AskingAll(CountingTable):
    simulates = False


CHANGES = [
    {},
    {"range": "close", "Guard.weapons": "Stun Baton", "Cammy.orders": "never", "Cammy.edge-points": 7},
    {"surprise": "Runners", "Guard 2.professional-rating": 2, "Guard 3.arrives": 2, "Sergeant.edge-points": 7},
    {"range": "close", "Runners.tactic": "random", "Security.tactic": "random", "Patch.weapons": "Predator, Predator"},
    {"Runners.physical": 9, "Runners.stun": 9, "Guard.weapons": "AK-97 with smartgun", "Guard.cover": "IV"},
    {"Security.loaded": 7, "Security.spare": 4, "Bentene.loaded": 11, "Bentene.spare": 0, "range": 55},
    {"range": "close", "Runners.weapons": "Combat Knife, Predator with smartgun", "Runners.two-weapons": True},
    {"Runners.weapons": "Predator with smartgun, Predator", "Runners.loaded": 5, "walking-fire": "on"},
]


@pytest.mark.parametrize("changes", CHANGES)
def test_a_simulation_ends_as_if_every_question_were_asked(changes):
    start = changed(read_source("sr6-loading-dock"), {"rounds": 8, **changes})
    memo = Memo(start)
    for number in range(40):
        quick, slow = start.copy(), start.copy()
        tables = CountingTable(quick, 3, number, memo), AskingAll(slow, 3, number)
        quick.play_out(tables[0])
        slow.play_out(tables[1])
        assert quick.key() == slow.key()
        assert len({(table.attacks, table.hits, *table.ammo.values()) for table in tables}) == 1


def test_nothing_is_spent_from_a_purse_that_a_simulation_passes_over():
    for handful, _ in dice(9, Detailed).outcomes:
        assert not usual_spend(handful, None, LEAST_TO_ATTACK - 1)
        assert not any(usual_spend(handful, short, LEAST_TO_DEFEND - 1) for short in range(5))
