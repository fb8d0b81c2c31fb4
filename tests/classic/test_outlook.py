"""What the wounded are told of their recovery."""

from table_talk import Game


def test_nobody_is_fit_before_they_wake():
    people = [{"name": name, "side": name, "upp": "777777"} for name in ("Ana", "Bo")]
    game = Game({"rules": "ct-updated", "combatant": people}).type("set Ana stats 077", "set Ana condition out")
    ana = game["Ana"]
    ana.unconscious = 44  # rounds of 15 seconds, while her 7 points heal in 7 minutes
    assert game.fight.rules.outlook(game.fight, ana) == "wakes in 11 min; fit in 11 min"
