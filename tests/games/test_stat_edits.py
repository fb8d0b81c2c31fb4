"""One stat or monitor set by the referee, in decimals."""

import pytest
from table_talk import Game

from affray.errors import Mistake
from affray.formats.scenario import read_scenario

EDITIONS = ("ct-simple", "ct-updated", "ct-book", "t5", "megatraveller")


def pair(rules):
    people = [{"name": name, "side": name, "upp": "ACB765"} for name in ("Oku", "Dex")]
    return Game({"rules": rules, "combatant": people})


@pytest.mark.parametrize("rules", EDITIONS)
def test_one_stat_is_set_and_the_others_stay(rules):
    game = pair(rules).type("set Oku dex 3", "set Dex DEX 11", "set Oku end -2", "set Oku dex +1")
    assert (game["Oku"].body.stats, game["Oku"].body.condition) == ((10, 4, 9), "hurt")
    assert game["Dex"].body.stats == (10, 11, 11)
    assert game.type("set Dex dex +5")["Dex"].body.condition == "unhurt"
    assert game.type("set Dex str 0")["Dex"].body.condition == "out"


@pytest.mark.parametrize("rules", EDITIONS)
@pytest.mark.parametrize("condition", ["stunned", "out"])
def test_a_small_correction_brings_nobody_round(rules, condition):
    game = pair(rules).type("add Oku", "set Oku 2 dex 5", f"set Oku 2 condition {condition}", "set Oku 2 dex 4")
    assert (game["Oku 2"].body.stats[1], game["Oku 2"].body.condition) == (4, condition)


@pytest.mark.parametrize("value", ["13", "C", "three"])
def test_a_score_past_the_unwounded_one_is_refused(value):
    with pytest.raises(Mistake, match="from 0 to 12"):
        pair("ct-updated").type(f"set Oku dex {value}")


def test_an_animal_has_hits_and_no_stats():
    game = Game(read_scenario("animal-attack")).type("set Chaser 1 taken 4")
    assert game["Chaser 1"].body.taken == 4
    with pytest.raises(Mistake, match="an animal has no DEX"):
        game.type("set Chaser 1 dex 3")


def test_a_grunts_one_monitor_counts_both_kinds():
    game = Game(read_scenario("sr6-alley")).type("set Punk 1 stun 2", "set Punk 1 boxes 5")
    assert (game["Punk 1"].body.physical, game["Punk 1"].body.stun) == (3, 2)
    assert game.type("set Punk 1 boxes 0")["Punk 1"].body.condition == "unhurt"
