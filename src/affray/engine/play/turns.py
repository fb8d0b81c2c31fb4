"""Rounds, turns and the end of the fight.

There is no pointer into the order of play. `fight.waiting` holds those who still have a turn, so
adding, removing or reordering people can neither give a turn nor cost one.
"""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any

from affray.dice.readings import total
from affray.engine.combatant import FLED, GAVE_UP, Combatant, standing
from affray.engine.conditions import DOWN
from affray.engine.effects.timing import EndTurn, StartTurn, start_round, turns_taken_with_others
from affray.engine.fight import MOST_ROUNDS, Outcome, Stage, Stages
from affray.engine.hooks import EngineFight
from affray.engine.maps.rising import fallen_on_the_map, make_room_or_share, with_room_to_rise
from affray.engine.maps.visibility import known_as, unseen
from affray.engine.play.squads import form_squads
from affray.engine.questions import REFEREE, Pick, Throw
from affray.engine.table import Table
from affray.engine.words import everyone

_TIE_DIE, _ID = total(1), attrgetter("id")


class Opening(Stage, frozen=True):
    def run(self, fight: EngineFight, table: Table) -> Stages:
        return (*fight.rules.opening(fight), NEW_ROUND)


class NewRound(Stage, frozen=True):
    def run(self, fight: EngineFight, table: Table) -> Stages:
        fight.round += 1
        table.say("Round {}", fight.round, kind="round")
        for c in fight.people.values():
            if c.arrives and c.arrives <= fight.round and not c.left:
                c.arrives = 0
                make_room_or_share(fight, [c])
                table.say("{@} arrives.", c.id)
        upkeep = with_room_to_rise(fight.rules.upkeep(fight), fallen_on_the_map(fight))
        return (*upkeep, *start_round(fight, table), GIVE_TURNS, NEXT_TURN)


class GiveTurns(Stage, frozen=True):
    """Give a turn to everyone who can act and has none this round."""

    def run(self, fight: EngineFight, table: Table) -> Stages:
        if people := without_a_turn(fight):
            squads = form_squads(fight, people)
            fight.rules.initiative(fight, people, table)
            for leader, *others in squads:
                for c in others:
                    fight.rules.share_initiative(fight, c, leader)
            for c in people:
                c.last_turn = fight.round
            line_up(fight, [c.id for c in people], table)
        return ()


def without_a_turn(fight: EngineFight) -> list[Combatant]:
    people = [c for c in standing(fight.people.values()) if c.last_turn < fight.round]
    return [c for c in people if not fight.surprised(c)] if fight.surprise else people


def line_up(fight: EngineFight, joining: Iterable[str], table: Table) -> None:
    """Put those waiting, and those `joining` them, in order of play."""
    people = list(map(fight.people.__getitem__, (*fight.waiting, *joining)))
    fight.waiting = tuple(map(_ID, _in_order(people, list(map(fight.rules.rank, people)), table, 0)))


def _in_order(people: Sequence[Combatant], ranks: Sequence[Any], table: Table, depth: int) -> list[Combatant]:
    if len(untied := dict(zip(ranks, people, strict=True))) == len(people):
        return list(map(untied.__getitem__, sorted(untied)))
    ties: dict[Any, list[Combatant]] = {}
    for rank, c in zip(ranks, people, strict=True):
        ties.setdefault(rank, []).append(c)
    order: list[Combatant] = []
    for rank in sorted(ties):
        tied = ties[rank]
        order += break_tie(tied, table, depth) if len(tied) > 1 else tied
    return order


def break_tie(tied: Sequence[Combatant], table: Table, depth: int = 0) -> Sequence[Combatant]:
    rivals: dict[str, list[Combatant]] = {}  # a squad counts as one
    for c in tied:
        rivals.setdefault(c.leader or c.id, []).append(c)
    if len(rivals) < 2:
        return tied
    for c, *others in rivals.values():
        if len(c.tie_dice) == depth:
            # Secret, or a tie would tell a player that someone hidden shares their number.
            c.tie_dice += (table.throw(Throw(c.id, _TIE_DIE, "a tie in the order of play", secret=True)),)
        for other in others:
            other.tie_dice = c.tie_dice
    return _in_order(tied, [-c.tie_dice[depth] for c in tied], table, depth + 1)


class NextTurn(Stage, frozen=True):
    def run(self, fight: EngineFight, table: Table) -> Stages:
        fight.acting = ""
        if fight.turns_awaited and (shared := turns_taken_with_others(fight)):
            return (*shared, self)
        # In a simultaneous round the fallen keep their turn; otherwise they are passed over when it comes.
        keeps_turn = fight.rules.keeps_turn
        while fight.waiting and not keeps_turn(fight.people[fight.waiting[0]]):
            fight.waiting = fight.waiting[1:]
        fight.waiting = fight.waiting or fight.rules.second_turns(fight)
        if ending := _ending(fight):
            offer = ("{} End the fight?", _announcement(ending))
            if out_of_rounds(fight) or table.choose(Pick(REFEREE, "ending", offer)) == "yes":
                fight.push(self)
                finish(fight, ending, table)
                return ()
            play_on(fight)
        if not fight.waiting:
            return (NEW_ROUND,)
        return (*take_turn(fight, fight.rules.next_up(fight, table)), self)


def take_turn(fight: EngineFight, who: str) -> Stages:
    waiting = fight.waiting
    fight.waiting = (
        waiting[1:] if waiting and waiting[0] == who else tuple([other for other in waiting if other != who])
    )
    fight.acting = who
    turn = fight.rules.turn(fight, fight.people[who])
    return (StartTurn(who), *turn, EndTurn(who)) if who in fight.turns_awaited else turn


def verdict(fight: EngineFight) -> Outcome | None:
    """How the fight stands, if no hostile pair is left or due."""
    side = None
    for c in fight.people.values():
        if c.side == side or c.left or c.side in fight.neutral or (c.effects and c.captive):
            continue
        if c.body.condition not in DOWN or (c.id in fight.waiting and fight.rules.keeps_turn(c)):
            if side is not None and fight.hostile(side, c.side):
                return None
            side = c.side
    if side is None:
        return Outcome(None, "Nobody is left standing")
    return Outcome(fight.camp(side), "No enemy is left in the fight")


def _ending(fight: EngineFight) -> Outcome | None:
    decided = verdict(fight)
    if not decided:
        fight.played_on = False
    elif not fight.played_on:
        return decided
    if not fight.waiting and fight.round >= (limit := min(fight.limit, MOST_ROUNDS)):
        return decided or Outcome(None, f"The limit of {limit} rounds is reached")
    return None


def _announcement(outcome: Outcome) -> str:
    return f"{outcome.reason}: " + (f"victory for {outcome.winner}." if outcome.winner else "no side wins.")


def finish(fight: EngineFight, outcome: Outcome, table: Table) -> None:
    fight.outcome, fight.stages_on_hold = outcome, len(fight.stages)
    if table.logs:
        _tell_who_left(fight, table)
        # A win by a side that the players cannot see must read the same as no win at all.
        winner = outcome.winner and known_as(fight, outcome.winner)
        public = ("{}", _announcement(Outcome(winner, outcome.reason)) if winner else "The fight is over.")
        table.say("{}", _announcement(outcome), kind="end", secret=REFEREE, public=public)


def _tell_who_left(fight: EngineFight, table: Table) -> None:
    for how in (FLED, GAVE_UP):
        # The unseen have a line of their own, which the players do not get.
        for hidden in (False, True):
            if people := [c.id for c in fight.roster() if c.left == how and unseen(fight, c) == hidden]:
                table.say("{}: {}.", how.capitalize(), everyone(people), kind="action")


def out_of_rounds(fight: EngineFight) -> bool:
    """The last round that any fight may have is over."""
    return fight.round >= MOST_ROUNDS and not fight.waiting and not fight.acting


def play_on(fight: EngineFight) -> None:
    fight.outcome, fight.stages_on_hold = None, 0
    fight.played_on = True
    if fight.round >= fight.limit:
        fight.limit = min(2 * fight.limit, MOST_ROUNDS)


OPENING, NEW_ROUND, GIVE_TURNS, NEXT_TURN = Opening(REFEREE), NewRound(REFEREE), GiveTurns(REFEREE), NextTurn(REFEREE)
