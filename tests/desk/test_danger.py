"""What the set-up's "How dangerous is this?" works out."""

import os
from time import sleep

import pytest
from referees import ANA, Referee

from affray.analysis.workers import WarmPool
from affray.desk.setup import danger, edits
from affray.desk.setup.danger import Running


@pytest.fixture
def referee():
    return Referee().do(edits.Add([ANA])).type("3 thugs")


def first_column(table):
    return [row[0] for row in table[1].rows]


def test_head_counts_are_named_and_measured_against_the_present_one(referee):
    counts = [danger.Alternative("", edits.Change(referee.who("Thug"), {"count": n}), n == 3) for n in (1, 3, 7)]
    side_by_side, changes = danger.compared(referee.bench, counts, 10)(Running()).tables
    assert first_column(side_by_side) == ["1 thug", "3 thugs (now)", "7 thugs"]
    assert (changes[0], first_column(changes)) == ("Change from 3 thugs (now)", ["1 thug", "7 thugs"])
    explained = " ".join(heading for heading, _ in side_by_side[2])
    assert all(heading.startswith("Won by") or heading in explained for heading in side_by_side[1].headings)


@pytest.mark.parametrize(
    ("name", "count", "said"),
    [
        ("Boss", 1, "4 bosses"),
        ("Heavy", 2, "4 heavies"),
        ("Police officer", 1, "4 police officers"),
        ("Kessler", 1, "4 \u00d7 Kessler"),
        ("Crewman", 2, "4 \u00d7 Crewman"),
        ("Thug B", 2, "4 \u00d7 Thug B"),
    ],
)
def test_only_a_plain_word_is_made_plural(referee, name, count, said):
    referee.do(edits.Add([{"name": name, "side": "Opposition", "upp": "777777", "count": count}]))
    assert danger.head_count(referee.bench, referee.who(name)[0], 4) == said


def test_figures_come_from_the_first_batch_on(referee):
    shown = []
    final = danger.compared(referee.bench, [], 100)(Running(so_far=lambda draw: shown.append(draw().setting)))
    assert "10 fights (stopped short of 100)" in shown[0]  # a first batch holds 40 combatants
    assert shown[-1] == final.setting


def test_a_balance_offers_the_head_count_that_it_found(referee):
    referee.do(edits.Change(referee.who("Thug"), {"count": 9}))
    found = danger.balanced(referee.bench, referee.who("Thug")[0], 0.95, 30)(Running())
    rows = first_column(found.tables[0])
    assert (rows[0], rows[-1]) == ("1 thug", "9 thugs (now)")
    assert len(referee.do(found.offer.edit).people) == 2


def test_a_balance_can_search_a_sides_skill(referee):
    found = danger.balanced(referee.bench, "Opposition", 0.5, 10)(Running())
    assert ("Opposition at skill 2" in first_column(found.tables[0]), found.offer) == (True, None)


def test_a_warm_pool_works_here_until_its_processes_are_up_and_then_keeps_them():
    with WarmPool(1) as pool:
        assert pool.submit(os.getpid).result() == os.getpid()
        while (worker := pool.submit(os.getpid).result()) == os.getpid():
            sleep(0.02)
        assert pool.submit(os.getpid).result() == worker
