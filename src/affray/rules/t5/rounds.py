"""What starts a round: coming round, the end of surprise, the order of play and declaring suppression."""

from collections.abc import Sequence

from msgspec.structs import replace

from affray.engine.conditions import STUNNED
from affray.engine.effects.secrecy import initiative_dm
from affray.engine.fight import Stage, Stages
from affray.engine.maps.visibility import lift_surprise, unseen
from affray.engine.questions import REFEREE
from affray.engine.table import Table
from affray.rules.t5.attacks import ALARM
from affray.rules.t5.fighter import Fighter
from affray.rules.t5.options import T5Fight
from affray.rules.t5.suppression import Declaration
from affray.rules.t5.tactics import suppression_worth_making
from affray.rules.traveller.recovery import MINUTES_OUT, asleep, come_round, start_the_wait
from affray.rules.traveller.upp import DEX

ROUNDS_A_MINUTE = 1


class Upkeep(Stage, frozen=True):
    def run(self, fight: T5Fight, table: Table) -> Stages:
        if fight.game_state == ALARM:
            fight.game_state = None
            lift_surprise(fight, table, "The alarm is raised: surprise is over.")
        for c in fight.people.values():
            c.began_with, c.declared, c.committed, c.suppression, c.stopped = (), None, False, None, False
            if c.body.condition in MINUTES_OUT and c.present and asleep(c.body) and not c.is_robot:
                _count_down_to_waking(c, table)
        return ()


def _count_down_to_waking(c: Fighter, table: Table) -> None:
    if not start_the_wait(c, ROUNDS_A_MINUTE) and c.unconscious is not None:
        c.unconscious -= 1
        if c.unconscious <= 0:
            come_round(c, table)


def place_in_order(c: Fighter) -> tuple[bool, bool, int]:
    """Lowest first (t5.md, "Our rulings")."""
    # Ruling: those who declared suppression, then those whose tactic would, then the rest, each by highest DEX.
    return not c.committed, not c.declared, -(c.initiative or 0)


def order_of_play(fight: T5Fight, people: Sequence[Fighter], table: Table) -> None:
    """Settle what `place_in_order` reads."""
    for c in people:
        c.began_with, c.moved = c.body.stats, 0
        c.initiative = c.body.stats[DEX] + initiative_dm(fight, c, table)
    _declare_suppression(fight, people, table)


def _declare_suppression(fight: T5Fight, people: Sequence[Fighter], table: Table) -> None:
    """By tactic, and then by asking (t5.md, "Declaring suppression")."""
    gunners = [
        c
        for c in people
        if (held := c.in_hand).weapon.auto
        and not (held.empty or c.routed or c.body.condition == STUNNED or c.orders.reactions == "never")
    ]
    # One suppressor is enough for a side, or nobody would ever attack.
    suppressing_sides = {c.side for c in fight.people.values() if c.declared and not c.hidden}
    for c in gunners:
        if not fight.surprise and c.side not in suppressing_sides and (action := suppression_worth_making(fight, c)):
            c.declared = action
            if not c.hidden:  # a hidden suppressor must not change what their friends do
                suppressing_sides.add(c.side)
    # Someone who acts before every enemy loses nothing by waiting for their turn, and so is not asked.
    # One answer can bring an enemy's turn forward, so the rest are looked at again.
    unasked = [c for c in gunners if table.asks(c.id, "reactions")]
    to_act = [*people, *(fight[who] for who in fight.waiting)]
    while asked := [c for c in unasked if _enemy_comes_first(fight, c, to_act)]:
        for c, action in zip(asked, table.choose_all([Declaration(fight, c) for c in asked]), strict=True):
            c.declared, c.committed = action, action is not None
            unasked.remove(c)


def _enemy_comes_first(fight: T5Fight, c: Fighter, to_act: Sequence[Fighter]) -> bool:
    """Whether an enemy would come before them, or tie, if they declared nothing.

    On a map with no enemy in view a PC is always asked, so that being asked does not reveal an unseen enemy.
    """
    own = place_in_order(replace(c, declared=None))
    enemies = [other for other in to_act if fight.hostile(c.side, other.side) and not other.hidden]
    if c.role == "pc" and fight.ground.mapped:
        enemies = [other for other in enemies if not unseen(fight, other)]
        if not enemies:
            return not fight.surprise
    return any(place_in_order(other) <= own for other in enemies)


UPKEEP = Upkeep(REFEREE)
