"""The lack of a log changes no simulated fight."""

import pytest

from affray.analysis.changes import changed, read_source
from affray.analysis.tally import CountingTable


class Logging(CountingTable):
    logs = True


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
def test_a_simulation_ends_the_same_with_a_log(changes):
    start = changed(read_source("sr6-loading-dock"), {"rounds": 8, **changes})
    for number in range(40):
        quick, slow = start.copy(), start.copy()
        tables = CountingTable(quick, 3, number), Logging(slow, 3, number)
        quick.play_out(tables[0])
        slow.play_out(tables[1])
        assert quick.key() == slow.key()
        assert tables[0].ammo == tables[1].ammo
        assert len({(table.attacks, table.hits) for table in tables}) == 1
