"""Small Traveller fights in which nobody does anything unless told to."""

import pytest
from duels import duel
from table_talk import Game, fight_of

from affray.ai.tables import QuietTable
from affray.engine.attacks.forecast import QUICK
from affray.engine.conditions import CONDITIONS
from affray.solve.budget import Budget
from affray.solve.prospect import Prospect

CLASSIC = ("ct-simple", "ct-updated", "ct-book")
each_edition = pytest.mark.parametrize("rules", [*CLASSIC, "megatraveller", "t5"])


class Scene(Game):
    def __init__(self, rules, ana=None, bo=None, more=(), range=4, options=None, **scenario):
        quiet = {"megatraveller": {"interrupts": "off"}, "t5": {"ammo-dice": "off"}}.get(rules, {})
        scenario = duel(rules, range, ana, bo, more, quiet | (options or {}), **scenario)
        if "map" in scenario:
            del scenario["range"]
        super().__init__(scenario)

    def go_on(self):
        return self.type({"action": "done", "ending": "no"}.get(self.prompts[0].kind, ""))

    def turn_of(self, name):
        while not (self.prompts[0].kind == "action" and self.acting == name):
            self.go_on()
        return self

    def round(self, number):
        while self.fight.round < number:
            self.go_on()
        return self

    def does(self, name, line, *dice):
        """The program throws whatever dice are not given."""
        self.turn_of(name).type("dice all typed", line)
        for thrown in dice:
            self.reopened().type(thrown)
        return self.type("dice all program")

    def under(self, name):
        return [active.effect.name for active in self[name].effects]


def fate(bout, line):
    """The chance of a hit, and of each condition that Bo may be left in."""
    prospect = Prospect(bout.fight, bout.plan(line), [bout["Bo"].id], QUICK)
    return prospect.hits[0][1], dict.fromkeys(CONDITIONS, 0) | prospect.fates(Budget(60))[bout["Bo"].id]


def played(scenario, seed=1):
    fight = fight_of(scenario)
    fight.play_out(QuietTable(seed))
    return {c.name: c for c in fight.people.values()}
