"""An undecided fight says whether nobody was left or time ran out."""

import csv

import pytest
from table_talk import fight_of

from affray.analysis import reports, summaries
from affray.analysis.comparison import compare
from affray.analysis.simulation import first_fight, simulate
from affray.cli.screens.results import ResultsScreen
from affray.desk.setup.danger import Running, assess


def mirror(**fields):
    people = [{"name": name, "side": name, "upp": "777777", **fields} for name in ("Red", "Blue")]
    return {"rules": "ct-book", "range": "medium", "rounds": 2, "combatant": people}


# Attacks are simultaneous, these cannot miss, and 16D is more than anyone can take.
CERTAIN_DEATH = mirror(weapons=["FGMP-15"], skills="High Energy Weapons-4")
OUT_OF_REACH = mirror(tactic="hold-position")


@pytest.mark.parametrize(
    ("scenario", "all_down", "said", "unsaid"),
    [(CERTAIN_DEATH, 1, "Nobody left", "Round limit"), (OUT_OF_REACH, 0, "Round limit", "Nobody left")],
)
def test_each_output_names_the_cause(scenario, all_down, said, unsaid, capsys):
    fight = fight_of(scenario)
    result = simulate(fight, 10, seed=1, jobs=1)
    compared = compare(scenario, {"armor": ["Jack", "Mesh"]}, 10, seed=1, jobs=1)
    for data in (result.as_dict(), *compared.as_dict()["variants"]):
        assert [data[key]["p"] for key in ("undecided", "all_down", "round_limit")] == [1, all_down, 1 - all_down]
    assert compared.as_dict()["variants"][1]["differences"]["all_down"]["p"] == 0
    assert first_fight(fight, "all-down", 5, 1) == (1 if all_down else None)

    shown = []
    for each in (result, compared):
        figures = {row["measure"]: row["value"] for row in csv.DictReader(summaries.as_csv(each).splitlines()[:12])}
        assert (float(figures["undecided"]), float(figures["all_down"])) == (1, all_down)
        ResultsScreen().show(each)
        shown += [" ".join(capsys.readouterr().out.split()), reports.as_html(each)]
    alone, varied = (assess(fights, 10, Running()) for fights in ({"": fight}, {"a": fight, "b": fight}))
    shown += [str(alone.headlines), str(alone.charts), str(varied.charts), str(varied.tables)]
    assert [(said.split()[0] in text, unsaid in text, "Undecided" in text) for text in shown] == [
        (True, False, False)
    ] * 8
