"""The cells of an odds grid, which are worked out one at a time."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import prod
from typing import Any

from msgspec import Struct

from affray.analysis.changes import Changes
from affray.analysis.odds import BUDGET, Odds
from affray.analysis.odds_grid.attack import ChosenAttack, FightFor, ReadyAttack
from affray.engine.ruleset import AnyFight
from affray.errors import Illegal, Mistake, StorageTrouble
from affray.names import fold

MOST_CELLS = 400


class Cell(Struct):
    """With neither odds nor a refusal, it is still to be worked out."""

    vary: dict[str, str]
    attack: ReadyAttack | None = None
    odds: Odds | None = None
    refusal: Mistake | None = None

    def as_dict(self) -> dict[str, Any]:
        return {"vary": self.vary} | (self.odds.as_dict() if self.odds else {"illegal": str(self.refusal)})


class OddsGrid:
    """A cell for every mix of the values in `vary`, each with the `changes` too. The last name varies fastest."""

    def __init__(
        self,
        fight_for: FightFor,
        attack: ChosenAttack,
        vary: Mapping[str, Sequence[object]],
        changes: Changes | None = None,
        budget: float = BUDGET,
    ) -> None:
        self.vary = {name: list(dict.fromkeys(map(str, values))) for name, values in vary.items()}
        if not 1 <= (count := prod(map(len, self.vary.values()))) <= MOST_CELLS:
            raise Illegal(f"That makes {count:,} cells. A grid has from 1 to {MOST_CELLS}.")
        varied = set(map(fold, vary))
        self.changes = {name: value for name, value in (changes or {}).items() if fold(name) not in varied}
        self.attack, self._budget = attack, budget
        self.cells = [Cell(dict(zip(vary, mix, strict=True))) for mix in product(*self.vary.values())]
        fights: dict[str, AnyFight] = {}

        def built_once(others: Changes) -> AnyFight:
            if (key := repr(others)) not in fights:
                fights[key] = fight_for(others)
            return fights[key]

        for cell in self.cells:
            try:
                cell.attack = ReadyAttack(built_once, attack, self.changes | cell.vary)
            except StorageTrouble:
                raise
            except Mistake as mistake:
                self._refuse(cell, mistake)

    @property
    def pending(self) -> list[Cell]:
        return [cell for cell in self.cells if not cell.odds and not cell.refusal]

    def working(self) -> Iterator[Cell]:
        """Work out each cell that is left. The caller may stop between any two, and go on later."""
        for cell in self.pending:
            assert cell.attack
            try:
                cell.odds = cell.attack.odds(self._budget)
            except Mistake as mistake:
                self._refuse(cell, mistake)
            yield cell

    def finished(self) -> "OddsGrid":
        for _ in self.working():
            pass
        return self

    def _refuse(self, refused: Cell, mistake: Mistake) -> None:
        """A value that no cell can read is mistyped, and a grid with nothing legal has nothing to show."""
        refused.refusal = mistake
        for name, value in refused.vary.items():
            refusals = (cell.refusal for cell in self.cells if cell.vary[name] == value)
            if all(each and not isinstance(each, Illegal) for each in refusals):
                raise mistake
        if self.cells[0].refusal and all(cell.refusal for cell in self.cells):
            raise self.cells[0].refusal

    def as_dict(self) -> dict[str, Any]:
        """What `affray odds --vary --json` prints."""
        return {"cells": [cell.as_dict() for cell in self.cells]}
