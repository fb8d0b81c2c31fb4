"""How each bundled example plays out when the tactics play everyone.

Run it as `python benchmarks/examples.py [SCENARIO ...]`. The fights are seeded, so any machine gives the same figures.
"""

import sys
from statistics import mean

from affray.ai.tables import QuietTable
from affray.engine.questions import Choice, T
from affray.engine.ruleset import AnyFight
from affray.formats.scenario import examples, load

FIGHTS = 300


class NotingTable(QuietTable):
    """It notes who gets to choose an action."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.acted: set[str] = set()

    def choose(self, choice: Choice[T]) -> T:
        if choice.kind == "action":
            self.acted.add(choice.who)
        return choice.default()


def played(opening: AnyFight, seed: int) -> tuple[int, bool, bool]:
    """The rounds that it took, whether every PC acted, and whether the PCs won."""
    fight, table = opening.copy(), NotingTable(seed)
    for c in fight.people.values():
        c.tactic_seed = seed
    fight.play_out(table)
    pcs = [c for c in fight.people.values() if c.role == "pc"]
    won = fight.outcome is not None and fight.outcome.winner == fight.camp(pcs[0].side)
    return fight.round, all(c.id in table.acted for c in pcs), won


if __name__ == "__main__":
    for source in sys.argv[1:] or examples():
        opening = load(source)
        rounds, acted, won = map(mean, zip(*(played(opening, seed) for seed in range(FIGHTS)), strict=True))
        print(f"{source}: {rounds:.1f} rounds, every PC acts in {acted:.0%}, the PCs win {won:.0%}")
