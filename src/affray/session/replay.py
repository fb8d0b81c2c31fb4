"""One simulated fight, played again with its full log."""

from collections import defaultdict, deque
from random import Random
from typing import Any

from affray.analysis.tally import MOST_FIGHTS, CountingTable
from affray.dice.readings import Dice
from affray.engine.questions import Choice, T, Throw
from affray.engine.ruleset import AnyFight
from affray.engine.table import Table
from affray.errors import Illegal
from affray.session.checkpoint import AnswerSlot, Checkpoint
from affray.session.live_table import LiveTable
from affray.session.session import Session
from affray.session.storage.store import Store
from affray.session.unattended import everything
from affray.solve.batch import play_out


class _Recorder(CountingTable):
    def __init__(self, fight: AnyFight, seed: int, number: int) -> None:
        super().__init__(fight, seed, number)
        self.results: dict[tuple[str, str], deque[tuple[Dice[Any], Any]]] = defaultdict(deque)

    def throw(self, throw: Throw[T]) -> T:
        result = super().throw(throw)
        self.results[throw.who, throw.kind].append((throw.dice, result))
        return result

    throw_all = Table.throw_all


class _Replayer(LiveTable):
    """A simulated throw has a result and no faces, so each is given faces that fit its result."""

    def __init__(self, fight: AnyFight, seed: int, number: int) -> None:
        played = fight.copy()
        self._recorder = recorder = _Recorder(played, seed, number)
        super().__init__(Checkpoint(played.copy()), seed, everything)
        play_out([(played, recorder)], by_trees=False)
        self._results, self._random = recorder.results, Random(f"{seed}/{number}").random

    def types_dice(self, who: str) -> bool:
        return False

    def asks(self, who: str, kind: str) -> bool:
        return False

    def _reveal(self) -> None:
        """The simulation revealed nothing, and who is unseen bears on squads and on the way that a PC flees."""

    def _chosen(self, choice: Choice[Any]) -> Any:
        """As the simulation chose, and not as a player would be advised to."""
        option = self._recorder.choose(choice)
        if choice.kind == "action":
            self._begin_action(self._slot(choice.who, choice.kind, choice.prompt()))
        return option

    def _thrown(self, throw: Throw[Any]) -> AnswerSlot:
        dice, result = self._results[throw.who, throw.kind].popleft()
        slot = self._slot(throw.who, throw.kind, (throw.why, throw.dice.count))
        return self._fill(slot, throw, dice.typed_for(result, self._random), False)


def replay(fight: AnyFight, seed: int, number: int) -> Session:
    """Fight `number` of the simulation with this seed, finished and not saved."""
    if not 1 <= number <= MOST_FIGHTS:
        raise Illegal(f"A fight's number is from 1 to {MOST_FIGHTS:,}.")
    return Session.start(Store(None), fight, seed, table=_Replayer(fight, seed, number))
