"""How the program plays a MegaTraveller combatant."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from math import ceil
from typing import TYPE_CHECKING

from msgspec.structs import replace

from affray.engine.actions import Action
from affray.engine.moves import TOUCHING
from affray.errors import Illegal
from affray.rules.megatraveller.attacks import ARC, BURST, MOST_TARGETS, ROUNDS, attacker_of, mark_of, paid_auto
from affray.rules.megatraveller.fighter import Carried, Fighter, MegaFight
from affray.rules.megatraveller.maneuvers import WALK
from affray.rules.megatraveller.penetration import damage
from affray.rules.megatraveller.ranges import REACH
from affray.rules.megatraveller.shots import Attacker, Mark, Shot, blow, gun_shot
from affray.rules.megatraveller.sides import POOL_WORDS, pool_of
from affray.rules.megatraveller.throws import column_dice
from affray.rules.traveller.called_shots import zone_dice
from affray.rules.traveller.tasks import MOST_DM

if TYPE_CHECKING:
    from affray.rules.megatraveller.megatraveller import MegaTraveller

_DONE, _FLEE = Action("done"), Action("flee")
_STOPS = (TOUCHING, *(reach - 1 for reach in REACH[1:]))  # a place well inside each band
_PER_ROUND = 0.004  # what a round of ammunition is worth, in enemies dropped
_THEN_RELOAD = 0.65  # what is left of an attack that costs the next turn
_WOUNDING = 0.5  # a wound that drops nobody, against its share of one that does
_SIDEARM = 0.9  # so that they keep to the weapon in hand when there is little in it

Option = tuple[float, Action]


@lru_cache(maxsize=1 << 14)
def worth(shot: Shot, to_drop: int) -> float:
    """The chance that a throw drops its target, with some credit for a lesser wound."""
    return sum(
        hit * there * (1 if points >= to_drop else _WOUNDING * points / to_drop)
        for column, hit in column_dice(shot.task.need, shot.task.dm).outcomes
        if column is not None
        for zone, there in zone_dice(shot.aim, shot.chart).outcomes
        if (points := damage(shot.impact, zone, column)[0])
    )


@lru_cache(maxsize=1 << 14)
def best_attack(
    rules: MegaTraveller, by: Attacker, mark: Mark, to_drop: int, auto: int, rapid: bool, calls: tuple[str, ...]
) -> tuple[float, str]:
    """The worth of an attack on one target, and the call that makes the most of it."""
    try:
        if not by.weapon.fires_as:
            return worth(blow(rules, by, mark, False), to_drop), ""
        plain = worth(gun_shot(rules, by, mark, rapid, ""), to_drop)
    except Illegal:
        return 0.0, ""
    called = 1 if auto > BURST or (auto and rapid) else 1 + auto

    def with_call(call: str) -> float:
        each = worth(gun_shot(rules, by, mark, rapid, call), to_drop)
        return 1 - (1 - each) ** called * (1 - plain) ** (1 + auto - called)

    call = max(calls, key=with_call) if rules.options["called-shots"] != "off" else ""
    return with_call(call), call


def standard(fight: MegaFight, actor: Fighter) -> Action:
    """Get to a range where the weapon works, and take the attack likeliest to drop someone."""
    return _play(fight, actor, ("", "high", "low"))


def merciful(fight: MegaFight, actor: Fighter) -> Action:
    """The same, but every shot is called low."""
    return _play(fight, actor, ("low",))


def _play(fight: MegaFight, actor: Fighter, calls: tuple[str, ...]) -> Action:
    if actor.turn.acted:
        return _DONE
    enemies = fight.enemies(actor)[:MOST_TARGETS]
    options = list(_reloads(actor, enemies))
    for index, carried in enumerate((*actor.weapons, fight.rules.hands)):
        if enemies and (not carried.magazine or carried.magazine.loaded):
            for value, action in _options(fight, actor, carried, enemies, calls):
                if index and action.name not in ("walk", "run"):
                    value, action = value * _SIDEARM, replace(action, weapons=(carried.name,))
                options.append((value, action))
    value, action = max(options, key=lambda option: option[0], default=(0.0, _DONE))
    if value <= 0:
        return _DONE if actor.turn.moved or not enemies else _FLEE
    return _with_pool(fight, actor, action) if fight.rules.verbs[action.name].attack else action


def _reloads(actor: Fighter, enemies: list[Fighter]) -> Iterator[Option]:
    """An empty gun is reloaded unless there is a fair attack to make without it."""
    for gun in () if actor.turn.moved else actor.weapons:
        magazine = gun.magazine
        if magazine and not (enemies and magazine.loaded) and magazine.refilled() != magazine:
            in_hand = gun is actor.weapons[0]
            yield (0.25 if in_hand else 0.2), Action("reload", weapons=() if in_hand else (gun.name,))


def _with_pool(fight: MegaFight, actor: Fighter, action: Action) -> Action:
    """Share the pool with the friends who have yet to act."""
    if not (left := pool_of(fight, actor)):
        return action
    side = fight.camp(actor.side)
    friends = [c for c in map(fight.people.__getitem__, fight.waiting) if fight.camp(c.side) == side]
    share = min(MOST_DM, ceil(left / (1 + sum([c.standing and not c.hidden for c in friends]))))
    return replace(action, words=(*action.words, POOL_WORDS[share - 1]))


def _options(
    fight: MegaFight, actor: Fighter, carried: Carried, enemies: list[Fighter], calls: tuple[str, ...]
) -> Iterator[Option]:
    rules, magazine = fight.rules, carried.magazine
    by, auto = attacker_of(fight, actor, carried, _DONE), paid_auto(carried, 1)
    if not magazine:
        reach = REACH[carried.weapon.reach]
        enemies = enemies[:1] + [c for c in enemies[1:] if fight.ground.distance(actor, c) <= reach]
    marks = [(c, mark_of(fight, actor, c, not magazine)) for c in enemies]
    seen = [(c, mark) for c, mark in marks if fight.ground.sees(actor, c)]
    for enemy, mark in seen:
        for burst in (0, auto) if auto else (0,):
            value, call = best_attack(rules, by, mark, enemy.body.to_drop, burst, False, calls)
            verb = "swing" if not magazine else "autofire" if burst else "snapshot"
            yield value * (1 - _PER_ROUND * ROUNDS[burst]), Action(verb, (enemy.id,), (call,) if call else ())
    if magazine and len(seen) > 1:
        together = [(c, mark) for c, mark in seen if fight.ground.in_arc(actor, (seen[0][0], c), ARC)]
        targets = [c for c, _ in together]
        if 1 < len(targets) <= magazine.loaded and fight.ground.in_arc(actor, targets, ARC):
            burst = paid_auto(carried, len(targets))
            each = [best_attack(rules, by, mark, c.body.to_drop, burst, True, calls[:1]) for c, mark in together]
            # A target that cannot be tried at all would make the whole action illegal.
            if min(each)[0]:
                words = tuple(filter(None, ("auto" * bool(burst), each[0][1])))
                value = sum([value for value, _ in each])
                yield value * _THEN_RELOAD, Action("rapid", tuple([c.id for c in targets]), words)
    if not actor.turn.moved:
        enemy, mark = marks[0]
        distance = fight.ground.distance(actor, enemy)
        value, verb, metres = _approach(rules, by, mark, enemy.body.to_drop, auto, calls, distance)
        if seen and verb:
            yield value, Action(verb, (enemy.id,), metres=metres)
        elif not seen:
            yield _PER_ROUND, Action("run", (enemy.id,))


@lru_cache(maxsize=1 << 14)
def _approach(
    rules: MegaTraveller, by: Attacker, mark: Mark, to_drop: int, auto: int, calls: tuple[str, ...], distance: float
) -> tuple[float, str, float | None]:
    """The best nearer band to make for: by the attack on arriving, or the one after, less for each turn it takes."""
    best: tuple[float, str, float | None] = (0.0, "", None)
    for band, stop in enumerate(_STOPS[: mark.band]):
        way, there = distance - stop, replace(mark, band=band)
        speed, turns = 1 if way <= WALK else 2, ceil(way / (2 * WALK))
        arriving = best_attack(rules, replace(by, speed=speed), there, to_drop, auto, False, calls)[0]
        settled = best_attack(rules, by, there, to_drop, auto, False, calls)[0]
        value = 0.9 * max(arriving / turns**1.5, settled / (turns + 1) ** 1.5)
        if value > best[0]:
            best = (value, "walk" if speed == 1 else "run", round(way, 6) if band and turns == 1 else None)
    return best
