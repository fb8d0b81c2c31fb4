"""What a Shadowrun combatant could do, and what it is worth."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from math import ceil
from typing import TYPE_CHECKING

from msgspec.structs import replace

from affray.engine.actions import Action
from affray.engine.modifiers import net
from affray.engine.tactician import DONE, RELOAD, Idea, Points, Tactician, toll
from affray.errors import Illegal
from affray.rules.sr6 import edge
from affray.rules.sr6.attacks import BOTH, EDGE_WORDS, GROUP, SWING, manner_of, mark_of, shots_at, suits_anticipation
from affray.rules.sr6.carried import Carried, Fitted
from affray.rules.sr6.chances import boxes_through, hits_of
from affray.rules.sr6.economy import MAJOR, price
from affray.rules.sr6.edge import ANTICIPATION
from affray.rules.sr6.gear import BAND_ENDS, FREE, ONE, UNARMED, WIDE, DamageValue, Mode
from affray.rules.sr6.maneuvers import MOVE, SPRINT
from affray.rules.sr6.runner import Figures, Runner, ShadowFight
from affray.rules.sr6.sheet import Sheet
from affray.rules.sr6.strikes import Hand, Manner, Mark, lay_out
from affray.values import Value

if TYPE_CHECKING:
    from affray.rules.sr6.shadowrun import Shadowrun6

_PER_ROUND = 0.006  # what a round of ammunition costs, as a share of the attack
_EDGE, _SIDEARM = 0.04, 0.85  # the same for a point of Edge, and what is left after changing weapon
_ON_ARRIVAL, _NEXT_TURN, _SOME_DAY = 0.9, 0.45, 0.01
_TARGETS = {ONE: (1,), WIDE: (2,), FREE: (2, 3)}


@lru_cache(maxsize=1 << 12)
def _points(pool: int, guard: int, dv: DamageValue, body: int) -> Points:
    through = boxes_through(dv, hits_of(pool), hits_of(guard), body)
    return tuple([(boxes, chance) for boxes, chance in through.items() if boxes])


@lru_cache(maxsize=1 << 14)
def _worth(
    sheet: Sheet,
    figures: Figures,
    hands: tuple[Hand, ...],
    among: int,
    mark: Mark,
    manner: Manner,
    body: int,
    need: int,
) -> float:
    """Against the last of so many targets like this one."""
    shots = shots_at([mark] * among, hands, hands[0].mode.spread if hands[0].mode else SWING)
    try:
        strikes = lay_out(sheet, figures, shots, manner).strikes[-len(shots) // among :]
    except Illegal:
        return 0.0
    edge_won = strikes[0].advantage
    return toll(tuple([_points(s.pool, net(s.guard), s.dv, body) for s in strikes]), need) * (1 + _EDGE * edge_won)


@lru_cache(maxsize=1 << 10)
def _modes(rules: Shadowrun6, carried: Carried) -> tuple[Mode, ...]:
    """Those that it has the rounds for."""
    loaded = carried.magazine.loaded if carried.magazine else 0
    return tuple([mode for mode in rules.modes.values() if carried.fitted.has(mode) and mode.rounds <= loaded])


def _ways(fight: ShadowFight, carried: Carried, other: Fitted | None) -> Iterator[tuple[Mode | None, int, bool]]:
    """Each mode, with how many targets, and whether the `other` hand joins in."""
    if not carried.magazine:
        yield from ((None, among, both) for among in (1, 2, 3) for both in (False, True)[: 1 + bool(other)])
    for mode in _modes(fight.rules, carried):
        yield from ((mode, among, False) for among in _TARGETS[mode.spread])
        if other and other.has(mode) and mode.spread == ONE:
            yield from ((mode, among, True) for among in (1, 2))


def _can_anticipate(fight: ShadowFight, actor: Runner) -> bool:
    return edge.purse_of(fight, actor).points >= edge.COSTS[ANTICIPATION]


class Arms(Value, frozen=True, cache_hash=True):
    """What a choice reads of someone's weapons."""

    weapons: tuple[Hashable, ...]
    two_weapons: bool


@lru_cache(maxsize=1 << 12)
def _arms(rules: Shadowrun6, weapons: tuple[Carried, ...], two_weapons: bool) -> Arms:
    def read(c: Carried) -> Hashable:
        if not c.magazine:
            return c.fitted
        # A smartgun's setting matters only when it joins in a blow with the other hand.
        setting = c.setting if two_weapons or not c.smart else ""
        return c.fitted, setting, _modes(rules, c), c.magazine.loaded > 0, c.magazine.spare == 0

    return _one_of_each(Arms(tuple(map(read, weapons)), two_weapons))


@lru_cache(maxsize=1 << 10)
def _one_of_each(arms: Arms) -> Arms:
    """So that a memo finds them without comparing them."""
    return arms


class ShadowTactician(Tactician[Runner, ShadowFight]):
    def own(self, fight: ShadowFight, actor: Runner) -> Hashable:
        arms, body = _arms(fight.rules, actor.weapons, actor.two_weapons), actor.body
        actions = actor.majors, actor.minors_spent, actor.moved, actor.aimed, actor.aiming
        return arms, actions, body.penalty, body.zapped > 0, _can_anticipate(fight, actor)

    def seen(self, fight: ShadowFight, enemy: Runner) -> Hashable:
        return enemy.body.penalty, enemy.body.zapped > 0, enemy.full_defense

    def need(self, enemy: Runner) -> int:
        body = enemy.body
        if enemy.pack:
            return max(1, min(body.physical_size, enemy.gives_up_at) - body.boxes)
        return body.physical_size - body.physical // 3 * 3

    def scene(self, fight: ShadowFight, actor: Runner, action: Action) -> Hashable:
        # No spend costs more than Anticipation.
        if action.words and (GROUP in action.words or (action.word(EDGE_WORDS) and not _can_anticipate(fight, actor))):
            return None
        return fight.round == 1

    def ideas(self, fight: ShadowFight, actor: Runner, enemy: Runner, manner: str) -> Iterator[Idea]:
        distance = fight.ground.distance(actor, enemy)
        for slot, carried in enumerate((*actor.weapons, fight.rules.unarmed)):
            if carried.magazine and not carried.magazine.loaded:
                if carried.magazine.spare != 0 and not slot:
                    yield Idea(0.3, RELOAD)
                elif (
                    carried.magazine.spare != 0 and slot >= len(actor.in_hand) and actor.weapons[0].name != carried.name
                ):
                    yield Idea(_SOME_DAY, Action("draw", weapons=(carried.name,)))
                continue
            mark, bands = mark_of(fight, actor, enemy, not carried.magazine), carried.fitted.weapon.ar
            if bands[mark.band] is not None:
                yield from self._attacks(fight, actor, slot, carried, enemy, mark)
            elif nearer := [band for band in range(mark.band) if bands[band] is not None]:
                there = replace(mark, band=nearer[-1])
                ideas = self._attacks(fight, actor, slot, carried, enemy, there)
                worth = max([idea.worth for idea in ideas if idea.among == 1], default=0.0)
                yield from _closing(actor, enemy, worth, distance - BAND_ENDS[nearer[-1]])

    def _attacks(
        self, fight: ShadowFight, actor: Runner, slot: int, carried: Carried, enemy: Runner, mark: Mark
    ) -> Iterator[Idea]:
        other = actor.weapons[1].fitted if actor.two_weapons and not slot else None
        weapons, need = (carried.name,) if slot else (), self.need(enemy)
        keen = _SIDEARM if slot and carried.name != UNARMED else 1
        spends = ("", ANTICIPATION) if _can_anticipate(fight, actor) else ("",)
        manners = [manner_of(fight, actor, DONE, spend, 0) for spend in spends]
        for mode, among, both in _ways(fight, carried, other):
            hands: tuple[Hand, ...] = (Hand(carried.fitted, mode, False),)
            if both and other:
                hands += (Hand(other, mode, True),)
            for manner in manners if suits_anticipation(hands, max(among, len(hands))) else manners[:1]:
                spend = manner.edge
                worth = _worth(actor.sheet, actor.figures, hands, among, mark, manner, enemy.figures.body, need)
                words = (BOTH,) * both + (spend,) * bool(spend)
                cost = _PER_ROUND * mode.rounds * len(hands) + 2 * _EDGE * bool(spend) if mode else 0
                yield Idea(worth * keen, Action(mode.name if mode else SWING, (), words, weapons), cost, among)

    def routine(self, fight: ShadowFight, actor: Runner) -> Action | None:
        return None if price(actor, MAJOR) else DONE

    def can_flee(self, actor: Runner) -> bool:
        return True

    def wait(self, fight: ShadowFight, actor: Runner, enemies: Sequence[Runner]) -> Action:
        return Action("defend") if enemies and not actor.full_defense else DONE


def _closing(actor: Runner, enemy: Runner, worth: float, way: float) -> Iterator[Idea]:
    """A move is a Minor and leaves the attack, and a sprint takes its place."""
    can_move = actor.minors and not actor.moved
    turns = ceil(max(0, way - MOVE * bool(can_move)) / (MOVE + SPRINT))
    worth = max(worth * _ON_ARRIVAL * _NEXT_TURN ** min(turns, 4), min(worth, _SOME_DAY))
    if can_move or not actor.body.zapped:
        yield Idea(worth, Action("move" if can_move else "sprint", (enemy.id,)), moves=True)
