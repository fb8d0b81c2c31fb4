"""Rounds, turns and the end of the fight.

There is no pointer into the order of play. `fight.waiting` holds those who still have a turn, so
adding, removing or reordering people can neither give a turn nor cost one.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby

from affray.dice.readings import total
from affray.engine.combatant import Combatant
from affray.engine.fight import AnyFight, Outcome, Stage, Stages
from affray.engine.questions import REFEREE, Pick, Throw
from affray.engine.roster import make_room
from affray.engine.table import Table


class Opening(Stage, frozen=True):
    def run(self, fight: AnyFight, table: Table) -> Stages:
        return (*fight.rules.opening(fight), NEW_ROUND)


class NewRound(Stage, frozen=True):
    def run(self, fight: AnyFight, table: Table) -> Stages:
        fight.round += 1
        table.say("Round {}", fight.round, kind="round")
        for item in fight.lasting:
            if item.until < fight.round:
                table.say(
                    "{} ends{}.",
                    item.modifier.name,
                    (" for {@}", item.who) if item.who else "",
                    secret=item.who or None,
                )
        fight.lasting = tuple(item for item in fight.lasting if item.until >= fight.round)
        for c in fight.people.values():
            if 0 < c.arrives <= fight.round and not c.left:
                c.arrives = 0
                make_room(fight, [c])
                table.say("{@} arrives.", c.id)
        return (*fight.rules.upkeep(fight), MUSTER, NEXT_TURN)


class Muster(Stage, frozen=True):
    """Give a turn to everyone who can act and has none this round."""

    def run(self, fight: AnyFight, table: Table) -> Stages:
        if people := without_a_turn(fight):
            fight.rules.initiative(fight, people, table)
            for c in people:
                c.last_turn = fight.round
            line_up(fight, [c.id for c in people], table)
        return ()


def without_a_turn(fight: AnyFight) -> list[Combatant]:
    people = [c for c in fight.people.values() if c.last_turn < fight.round and c.standing]
    return [c for c in people if fight.camp(c.side) == fight.camp(fight.surprise)] if fight.surprise else people


def line_up(fight: AnyFight, joining: Iterable[str], table: Table) -> None:
    """Put those waiting, and those `joining` them, in order of play."""
    people = sorted((fight[who] for who in (*fight.waiting, *joining)), key=fight.rules.rank)
    fight.waiting = tuple(
        [c.id for _, tied in groupby(people, key=fight.rules.rank) for c in draw_lots(list(tied), table)]
    )


def draw_lots(tied: Sequence[Combatant], table: Table, depth: int = 0) -> Sequence[Combatant]:
    if len(tied) < 2:
        return tied
    for c in tied:
        if len(c.lots) == depth:
            # Secret, or a tie would tell a player that someone hidden shares their number.
            c.lots += (table.throw(Throw(c.id, total(1), "a tie in the order of play", secret=True)),)
    ranked = groupby(sorted(tied, key=lambda c: -c.lots[depth]), key=lambda c: c.lots[depth])
    return [c for _, still in ranked for c in draw_lots(list(still), table, depth + 1)]


class NextTurn(Stage, frozen=True):
    def run(self, fight: AnyFight, table: Table) -> Stages:
        fight.acting = ""
        # In a simultaneous round the fallen keep their turn; otherwise they are passed over when it comes.
        able = fight.rules.keeps_turn
        while fight.waiting and not able(fight[fight.waiting[0]]):
            fight.waiting = fight.waiting[1:]
        if ending := _ending(fight):
            offer = ("{} End the fight?", _announcement(ending))
            if table.choose(Pick(REFEREE, "ending", offer)) == "yes":
                fight.push(self)
                finish(fight, ending, table)
                return ()
            play_on(fight)
        if not fight.waiting:
            return (NEW_ROUND,)
        return (*take_turn(fight, fight.rules.next_up(fight, table)), self)


def take_turn(fight: AnyFight, who: str) -> Stages:
    fight.waiting = tuple([other for other in fight.waiting if other != who])
    fight.acting = who
    stages: Stages = fight.rules.turn(fight, fight[who])
    return stages


def verdict(fight: AnyFight) -> Outcome | None:
    """How the fight stands, if no hostile pair is left or due."""
    sides = {
        c.side
        for c in fight.people.values()
        if not c.left and (not c.down or (c.id in fight.waiting and fight.rules.keeps_turn(c)))
    }
    camps = {fight.camp(side) for side in sides if side not in fight.neutral}
    if len(camps) > 1:
        return None
    return Outcome(camps.pop(), "No enemy is left in the fight") if camps else Outcome(None, "Nobody is left standing")


def _ending(fight: AnyFight) -> Outcome | None:
    decided = verdict(fight)
    if not decided:
        fight.played_on = False
    elif not fight.played_on:
        return decided
    if not fight.waiting and fight.round >= fight.limit:
        return decided or Outcome(None, f"The limit of {fight.limit} rounds is reached")
    return None


def _announcement(outcome: Outcome) -> str:
    return f"{outcome.reason}: " + (f"victory for {outcome.winner}." if outcome.winner else "no side wins.")


def finish(fight: AnyFight, outcome: Outcome, table: Table) -> None:
    fight.outcome, fight.shelved = outcome, len(fight.stages)
    table.say("{}", _announcement(outcome), kind="end")


def play_on(fight: AnyFight) -> None:
    fight.outcome, fight.shelved = None, 0
    fight.played_on = True
    if fight.round >= fight.limit:
        fight.limit *= 2


OPENING, NEW_ROUND, MUSTER, NEXT_TURN = Opening(REFEREE), NewRound(REFEREE), Muster(REFEREE), NextTurn(REFEREE)
