"""Playing numbered fights with no log, and counting how they end."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec import Struct, field

from affray.ai.tables import QuietTable
from affray.engine.combatant import Combatant
from affray.engine.conditions import DEAD, DOWN
from affray.engine.play.turns import verdict
from affray.engine.questions import Choice, T
from affray.engine.ruleset import AnyFight
from affray.solve.batch import play_out

MOST_FIGHTS = 10**9
PC_DIES, PC_DOWN, ALL_PCS_DOWN, UNDECIDED = "pc-dies", "pc-down", "all-pcs-down", "undecided"
ALL_DOWN, OUT_OF_TIME = "all_down", "round_limit"  # the two ways that a fight is undecided
CAPTIVE = "captive"
_EXAMPLES = 5
_BATCH_COMBATANTS = 640  # combatants in the fights that are played at once


class CountingTable(QuietTable):
    """The table for one simulated fight. Its dice, and the whims that it deals, follow from the seed and the number."""

    def __init__(self, fight: AnyFight, seed: int, number: int) -> None:
        super().__init__(seed * 2 * MOST_FIGHTS + number)
        tactic_seed = int(self.random() * 2**30)
        for c in fight.people.values():
            c.tactic_seed = tactic_seed
        self._people = fight.people
        self.attacks = self.hits = 0
        self.ammo: dict[str, int] = defaultdict(int)

    def choose(self, choice: Choice[T]) -> T:
        if choice.who and getattr(self._people[choice.who].orders, choice.kind, "") == "never":
            return choice.declined()
        return choice.default()

    def attacked(self, throws: int, hits: int, *, told: bool = False) -> None:
        self.attacks += throws
        self.hits += hits

    def fired(self, who: str, ammo: int) -> None:
        self.ammo[who] += ammo


class Tally(Struct):
    """Whole numbers only, so that the sum is the same however the fights were shared out."""

    fights: int = 0
    attacks: int = 0
    hits: int = 0
    wins: Counter[str | None] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    fates: Counter[tuple[str, str, str]] = field(default_factory=Counter)  # by id, condition and `_departure`
    ammo: Counter[str] = field(default_factory=Counter)
    events: Counter[str] = field(default_factory=Counter)
    examples: dict[str, list[int]] = field(default_factory=dict)  # the first fights with each event

    def count(self, number: int, ended: AnyFight, table: CountingTable, roster: list[str], pcs: list[str]) -> None:
        assert ended.outcome
        self.attacks += table.attacks
        self.hits += table.hits
        self.wins[ended.outcome.winner] += 1
        self.rounds[ended.round] += 1
        self.fates.update([(c.id, c.body.condition, _departure(c)) for c in map(ended.people.__getitem__, roster)])
        for who, ammo in table.ammo.items():
            self.ammo[who] += ammo
        for event in events_of(ended, pcs):
            self.events[event] += 1
            if self.events[event] <= _EXAMPLES:
                self.examples.setdefault(event, []).append(number)

    def add(self, later: "Tally") -> None:
        self.fights += later.fights
        self.attacks += later.attacks
        self.hits += later.hits
        for name in ("wins", "rounds", "fates", "ammo", "events"):
            getattr(self, name).update(getattr(later, name))
        for event, numbers in later.examples.items():
            self.examples[event] = [*self.examples.get(event, ()), *numbers][:_EXAMPLES]


def _departure(c: Combatant) -> str:
    return c.left or (CAPTIVE if c.effects and c.captive and c.body.condition != DEAD else "")


def victory(side: str) -> str:
    return f"{side} wins"


def events_of(ended: AnyFight, pcs: Iterable[str]) -> list[str]:
    """What a fight might be picked out for."""
    assert ended.outcome
    if ended.outcome.winner:
        events = [victory(ended.outcome.winner)]
    else:
        events = [UNDECIDED, ALL_DOWN if verdict(ended) else OUT_OF_TIME]
    conditions = {ended.people[who].body.condition for who in pcs}
    if not conditions.isdisjoint(DOWN):
        events.append(PC_DOWN)
        if DEAD in conditions:
            events.append(PC_DIES)
        if conditions <= DOWN:
            events.append(ALL_PCS_DOWN)
    return events


def batches(numbers: range, combatants: int) -> list[range]:
    """The fights to play at once, if each has so many in it."""
    size = max(1, _BATCH_COMBATANTS // combatants)
    return [numbers[first : first + size] for first in range(0, len(numbers), size)]


def play_fights(start: AnyFight, seed: int, numbers: range) -> Tally:
    tally = Tally(fights=len(numbers))
    roster = [c.id for c in start.roster()]
    pcs = [who for who in roster if start[who].role == "pc"]
    for some in batches(numbers, len(start.people)):
        games = [(fight := start.copy(), CountingTable(fight, seed, number)) for number in some]
        play_out(games)
        for number, (fight, table) in zip(some, games, strict=True):
            tally.count(number, fight, table, roster, pcs)
    return tally
