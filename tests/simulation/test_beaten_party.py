"""Deaths stop rising with the enemy's numbers once the party is sure to lose, and the results say why."""

import affray
from affray.analysis import summaries
from affray.formats.scenario import read_scenario

STARPORT = read_scenario("starport")


def test_a_party_that_is_sure_to_lose_is_told_so_beside_its_deaths():
    unarmed = [c for c in read_scenario("bar-brawl")["combatant"] if c.get("role") == "pc"]
    hijackers = [c for c in STARPORT["combatant"] if c["side"] == "Hijackers"]
    scenario = STARPORT | {"combatant": unarmed + hijackers}
    variants = affray.compare(scenario, {"Thug.count": [3, 7]}, 30, seed=1, jobs=1).variants
    table = summaries.side_by_side(variants)
    assert all(row[table.headings.index("Every PC ends down")].startswith("100%") for row in table.rows)
    assert "Nobody attacks the fallen" in summaries.columns_said(variants)


def test_a_party_that_mostly_wins_needs_no_such_note():
    variants = affray.compare(STARPORT, {"Thug.count": [0, 1]}, 30, seed=1, jobs=1).variants
    assert "fallen" not in summaries.columns_said(variants)
