"""A run of encounters with one party, who take the wounds of each into the next."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Self

from msgspec import Struct, field, to_builtins
from msgspec.structs import replace

from affray.analysis.simulation import Share
from affray.analysis.summaries import Tabulation, chance_said
from affray.analysis.tally import CountingTable, batches
from affray.analysis.unplayed import Unplayed, merged, unplayed_in
from affray.analysis.workers import Work, Workers
from affray.engine.combatant import GAVE_UP, REMOVED, Combatant
from affray.engine.conditions import DEAD
from affray.engine.ruleset import AnyFight
from affray.names import percent
from affray.referee.party import Carry, bring, players, refitted
from affray.referee.rulings import Rest
from affray.solve.batch import play_out

PC_COLUMNS = (
    ("Sees the end", "is alive after the last encounter, and the party was never beaten"),
    ("On their feet", "sees the end, and is not down then"),
)
ENCOUNTER_COLUMNS = (
    ("Reached", "the party was not beaten earlier; the other chances are among these evenings"),
    ("Beaten", "every PC who fought is down or has given up, which ends the evening"),
)
_SEEDS_APART = 1_000_003  # so that each encounter and rest has its own dice


class Encounter(Struct, frozen=True):
    fight: AnyFight  # with the party as it is before the evening
    issue: Callable[[AnyFight], None] | None = None  # gives the members whatever they have for this fight alone
    rest: Rest | None = None  # before it


class Prospects(Struct):
    """One PC's."""

    sees_the_end: Share
    on_their_feet: Share
    dies: Share


class EncounterResult(Struct):
    title: str
    rest: str  # before it
    reached: Share
    won: Share | None = None  # like the next two, among the evenings that reach it, if any does
    beaten: Share | None = None
    pc_dies: Share | None = None


class Evening(Struct):
    title: str
    seed: int
    evenings: int
    wanted: int  # more than `evenings` if it was stopped
    all_see_the_end: Share
    beaten: Share
    pc_dies: Share
    pcs: dict[str, Prospects]
    encounters: list[EncounterResult]
    unplayed: Unplayed = {}

    def as_dict(self) -> dict[str, Any]:
        """What `affray evening --json` prints."""
        return {**to_builtins(self), "complete": self.evenings == self.wanted}

    @property
    def setting(self) -> str:
        short = f" of {self.wanted:,}" if self.evenings < self.wanted else ""
        return f"{self.evenings:,}{short} evening{'s' * (self.wanted > 1)}, seed {self.seed}"

    def headlines(self) -> dict[str, Share]:
        return {
            "Every PC sees the end": self.all_see_the_end,
            "The party is beaten": self.beaten,
            "A PC dies": self.pc_dies,
        }

    def pcs_table(self) -> Tabulation:
        rows = [[name, *map(chance_said, (p.sees_the_end, p.on_their_feet, p.dies))] for name, p in self.pcs.items()]
        return Tabulation(["", "Sees the end", "On their feet", "Dies"], rows)

    def encounters_table(self) -> Tabulation:
        rows = [
            [e.title, e.rest or "-", percent(e.reached.p), *map(chance_said, (e.won, e.beaten, e.pc_dies))]
            for e in self.encounters
        ]
        return Tabulation(["", "Rest before", "Reached", "Won", "Beaten", "A PC dies"], rows, 2)


class EveningTally(Struct):
    evenings: int = 0
    events: Counter[tuple[str, object]] = field(default_factory=Counter)  # each with an encounter's index or a PC's id

    def add(self, later: Self) -> None:
        self.evenings += later.evenings
        self.events.update(later.events)


def simulate_evening(
    roster: AnyFight,
    encounters: Sequence[Encounter],
    n: int,
    seed: int,
    workers: Workers,
    so_far: Callable[[Evening], None] | None = None,
) -> Evening:
    """`roster` is a campaign's, and is left unchanged. `so_far` is given the result as it sharpens."""
    combatants, tally = sum(len(each.fight.people) for each in encounters), EveningTally()
    summed = partial(_summed, roster, encounters, tally, n, seed)
    work = Work(partial(_play, roster, encounters), combatants, tally)
    workers.play([work], n, seed, (lambda: so_far(summed())) if so_far else None)
    return summed()


def _living(roster: AnyFight) -> list[Combatant]:
    return [c for c in roster.roster() if c.body.condition != DEAD]


def _play(start: AnyFight, encounters: Sequence[Encounter], seed: int, numbers: range) -> EveningTally:
    tally, pcs = EveningTally(len(numbers)), [c.id for c in players(_living(start))]
    for some in batches(numbers, max(len(each.fight.people) for each in encounters)):
        rosters = {number: start.copy() for number in some}
        going_on = list(some)
        for index, encounter in enumerate(encounters):
            own_seed, games = seed + 2 * index * _SEEDS_APART, {}
            for number in going_on:
                if encounter.rest:
                    _rest(
                        rosters[number], encounter.rest, CountingTable(rosters[number], own_seed - _SEEDS_APART, number)
                    )
                fight = _entered(encounter, rosters[number])
                games[number] = fight, CountingTable(fight, own_seed, number)
            play_out(games.values())
            for number, (fight, table) in games.items():
                members = [c for c in _living(rosters[number]) if c.id in fight.people]
                events = _events(fight, players([fight[c.id] for c in members]), pcs)
                tally.events.update((event, index) for event in events)
                carried = tuple(replace(fight[c.id], role=c.role, orders=c.orders) for c in members)
                Carry("", fight.title, carried, fight.rules.gear).apply(rosters[number], table)
                if "beaten" in events:
                    going_on.remove(number)
        for number, roster in rosters.items():
            dead = [who for who in pcs if roster[who].body.condition == DEAD]
            tally.events.update(("dies", who) for who in dead)
            tally.events["pc dies", None] += bool(dead)
            if number in going_on:
                tally.events.update(("sees the end", who) for who in pcs if who not in dead)
                tally.events.update(("on their feet", who) for who in pcs if not roster[who].down)
                tally.events["all see the end", None] += not dead
    return tally


def _rest(roster: AnyFight, rest: Rest, table: CountingTable) -> None:
    living = _living(roster)
    if roster.rules.recovers or any(active.rounds for c in living for active in c.effects):
        replace(rest, people=tuple(c.id for c in living)).apply(roster, table)
        roster.play_out(table)
    for c in living:
        if not c.down:
            c.top_up()


def _entered(encounter: Encounter, roster: AnyFight) -> AnyFight:
    """The encounter's fight, with its members as the roster now has them."""
    fight = encounter.fight.copy()
    party = [refitted(c, roster.rules.gear, fight.rules) for c in _living(roster) if c.id in fight.people]
    bring(fight, party)
    if encounter.issue:
        encounter.issue(fight)
    for c in roster.roster():
        if c.body.condition == DEAD and c.id in fight.people:
            fight[c.id].left = REMOVED  # and not dropped, since someone may have been set to watch them
    return fight


def _events(ended: AnyFight, members: Sequence[Combatant], pcs: Sequence[str]) -> list[str]:
    assert ended.outcome
    events = ["reached"]
    if any(ended.camp(c.side) == ended.outcome.winner for c in members):
        events.append("won")
    elif members and all(c.down or c.captive or c.left == GAVE_UP for c in members):
        events.append("beaten")
    if any(c.id in pcs and c.body.condition == DEAD for c in members):
        events.append("pc dies")
    return events


def _summed(roster: AnyFight, encounters: Sequence[Encounter], tally: EveningTally, wanted: int, seed: int) -> Evening:
    n, events = tally.evenings, tally.events

    def result(index: int, encounter: Encounter) -> EncounterResult:
        reached, rest = events["reached", index], encounter.rest.said if encounter.rest else ""
        shares = (Share.of(events[event, index], reached) for event in ("won", "beaten", "pc dies") if reached)
        return EncounterResult(encounter.fight.title, rest, Share.of(reached, n), *shares)

    return Evening(
        roster.title,
        seed,
        n,
        wanted,
        Share.of(events["all see the end", None], n),
        Share.of(sum(events["beaten", index] for index in range(len(encounters))), n),
        Share.of(events["pc dies", None], n),
        {
            c.name: Prospects(
                *(Share.of(events[event, c.id], n) for event in ("sees the end", "on their feet", "dies"))
            )
            for c in players(_living(roster))
        },
        [result(*each) for each in enumerate(encounters)],
        merged(unplayed_in(each.fight) for each in encounters),
    )
