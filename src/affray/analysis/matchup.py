"""Asking for odds by name: the Python API, which `affray odds` uses too."""

import re
from collections.abc import Callable, Mapping, Sequence
from os import PathLike, fspath

from affray.analysis.odds import BUDGET, Odds, odds_of, ranking, read_defense
from affray.engine.attacks.forecast import Request
from affray.engine.combatant import Combatant
from affray.engine.play.mentions import person
from affray.engine.ruleset import AnyFight
from affray.errors import Illegal, within
from affray.formats import scenario
from affray.ground.line import Line
from affray.names import unknown


def load(
    source: str | PathLike[str] | Mapping[str, object],
    rules: str | None = None,
    options: Mapping[str, object] | None = None,
    warn: Callable[[str], None] = lambda message: None,
) -> AnyFight:
    """A fight from a scenario file, a bundled example's name, or a dict with a scenario's keys."""
    if isinstance(source, Mapping):
        return scenario.set_up(scenario.tidy(source), rules, options, warn)
    return scenario.load(fspath(source), rules, options, warn)


class Matchup:
    """An attacker and their targets. With no targets named, an attack is on the nearest enemies.

    An area attack's target can be a square of the map, such as "5,3".
    """

    def __init__(self, fight: AnyFight, attacker: str, *targets: str, range: str | float | None = None) -> None:
        self.fight = fight = fight.copy()
        self.attacker = _named(fight, attacker)
        squares = [name for name in targets if re.fullmatch(r"\s*\d+\s*,\s*\d+\s*", name)]
        if squares and (range is not None or not fight.ground.mapped):
            raise Illegal(f"{squares[0]} is a square, which needs the scenario's map and no other range.")
        self._squares = tuple(map(fight.ground.read_place, squares))
        self.targets = people = [_named(fight, name) for name in targets if name not in squares]
        for c in (self.attacker, *people):
            c.arrives = 0
        if self.attacker.down:
            raise Illegal(f"{self.attacker.name} is {self.attacker.body.condition}, and cannot attack.")
        if not (people or squares) and not fight.enemies(self.attacker):
            raise Illegal(f"{self.attacker.name} has no enemy in sight. Name a target.")
        self._targets = tuple(c.id for c in people)
        if range is not None:
            with within("range"):
                self._stand_off(people or fight.enemies(self.attacker)[:1], scenario.distance(fight.rules, range))

    def _stand_off(self, targets: Sequence[Combatant], metres: float) -> None:
        """Put the targets, and whoever stands with the first, at that distance, with everyone else far behind."""
        fight = self.fight
        near = {c.id for c in (*targets, *fight.neighbors(targets[0], self.attacker))}
        near |= {c.id for c in fight.people.values() if c.place == targets[0].place}
        fight.ground = Line()
        for c in fight.people.values():
            c.place = metres if c.id in near else metres + 1e6
        self.attacker.place = 0.0

    def odds(
        self,
        action: str = "",
        *,
        weapon: str = "",
        mode: str = "",
        call: str = "",
        split: Sequence[int] = (),
        edge: str = "",
        words: Sequence[str] = (),
        dm: int = 0,
        defense: str | None = None,
        budget: float = BUDGET,
    ) -> Odds:
        """The odds of one action: the plain attack, unless another is named."""
        request = Request(
            action, self._targets, weapon, mode, call, tuple(split), edge, tuple(words), dm, self._squares
        )
        defense = read_defense(self.fight, defense)
        declared = self.fight.rules.forecaster.action(self.fight, self.attacker, request, defense)
        return odds_of(self.fight, self.attacker, declared, defense, budget)

    def ranking(
        self,
        *,
        weapon: str = "",
        mode: str = "",
        call: str = "",
        split: Sequence[int] = (),
        edge: str = "",
        words: Sequence[str] = (),
        dm: int = 0,
        defense: str | None = None,
        budget: float = BUDGET,
    ) -> list[Odds]:
        """Every attack that fits what is given, those that stop most targets first."""
        request = Request("", self._targets, weapon, mode, call, tuple(split), edge, tuple(words), dm, self._squares)
        return ranking(self.fight, self.attacker, request, defense, budget)


def _named(fight: AnyFight, name: str) -> Combatant:
    tokens = name.split()
    found = person(tokens, fight.roster())
    if not found or found[1] < len(tokens):
        raise unknown(name, (c.name for c in fight.roster()), "combatant")
    return found[0]
